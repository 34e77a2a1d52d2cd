"""`Rules`: the declaration of a game. Its decorators tie short functions to clauses."""

import copy
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import Field, dataclass, field, is_dataclass
from functools import wraps
from inspect import signature, unwrap
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from boardkit.draw.fields import Kind

from ..core.knobs import Knobs, specs
from ..core.move import Move
from ..core.state import State
from ..errors import ContentError, RuleError
from ..inputs.files import read_toml
from ..inputs.shapes import checked
from ..inputs.values import brief, suggest
from ..text.texts import Texts, starting_texts
from .board import checked_board
from .hooks import Hooks
from .nearest import nearest
from .rerun import Edition, set_earlier_ones_apart

F = TypeVar("F", bound=Callable[..., Any])
Origin = Literal["printed", "reading", "added"]
Watches = bool | Literal["moves"]
Kinds = type[Move] | tuple[type[Move], ...]


@dataclass(frozen=True)
class DeclaredClause:
    """A clause as it is declared, in Python or in rulebook.toml."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    text: str
    title: str = ""
    origin: Origin = "added"
    note: str = ""
    knobs: tuple[str, ...] = ()
    refusal: str = ""
    events: dict[str, str] = field(default_factory=dict)
    important: tuple[str, ...] = ()
    """Those of its events that a player must not miss."""


@dataclass(frozen=True)
class Example:
    """How to reach a position in which `move` shows a clause."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    move: str = ""
    knobs: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    position: dict[str, Any] | None = None
    after: tuple[str, ...] = ()
    rig: dict[str, tuple[int | str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class TourStep(Example):
    """A position, and the `move` that a learner is to make. Its sentence is the text "tour.<name>".

    more: further moves that the same clicks make, as in a walk.
    then: moves that follow by themselves, such as a rival's answer.
    """

    more: tuple[str, ...] = ()
    then: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rule:
    """One function, and the part that it plays in its clause."""

    clause: str
    role: Literal["allows", "effect", "follows", "offers"]
    function: Callable[..., Any]
    kinds: tuple[type[Move], ...] = ()
    step: str | None = None
    watches: Watches = False
    fixed: bool = False
    when: str | None = None
    about: Callable[[Any, Any], Mapping[str, Any]] | None = None
    triggers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trigger:
    """A moment that an added rule can be tied to, and what it gets there after the state."""

    when: str
    gets: tuple[str, ...] = ()
    meanings: tuple[tuple[str, str], ...] = ()


SETUP = Trigger("Once, when a new match has been set up.")
"""The engine pulls this one itself, after `begins`, unless a game declares its own."""


@dataclass(frozen=True)
class Turn:
    """A decision at which moves can be added. `Rules.acts` explains the parts."""

    goes_on: Callable[[Any, Move, bool], None]
    requires: tuple[Callable[..., Any], ...]


@dataclass(frozen=True)
class Window:
    """A decision that is usually declined with `passing`, and the moments at which it comes."""

    passing: Move
    moments: tuple[str, ...]
    stops: tuple[str, ...]
    seats: tuple[int, ...] | None = None


def _kinds(of: Kinds) -> tuple[type[Move], ...]:
    return of if isinstance(of, tuple) else (of,)


def _through_the_game(function: Callable[..., Any], index: int) -> Callable[..., Any]:
    """What one rule calls to reach another: whichever function is in force in the state's game."""

    def with_any(state: State[Any], /, *args: Any, **options: Any) -> Any:
        in_force = state.game._referee.functions[index]
        return in_force(state, *args, **options) if options else in_force(state, *args)

    # Python calls much faster without stars, so the two commonest shapes have their own.
    def with_none(state: State[Any]) -> Any:
        return state.game._referee.functions[index](state)

    def with_one(state: State[Any], one: Any) -> Any:
        return state.game._referee.functions[index](state, one)

    takes = signature(function).parameters
    plain = all(p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in takes.values())
    if not plain or len(takes) not in (1, 2):
        return with_any
    exact: Any = with_none if len(takes) == 1 else with_one
    exact.__code__ = exact.__code__.replace(co_varnames=tuple(takes))  # For calls by keyword.
    return cast(Callable[..., Any], exact)


class Rules:
    """All that makes one game. docs/writing-a-game.md shows how to fill it.

    seats: how many play, or a function of the knobs.
    dice: the luck streams that a teacher may rig, with their number of faces.
    piles: the state's lists that are drawn from the front, which a teacher may rig too.
    """

    def __init__(
        self,
        name: str,
        *,
        state: type[State[Any]],
        knobs: type[Knobs] = Knobs,
        seats: int | Callable[[Any], int] = 2,
        dice: Mapping[str, int | Callable[[Any], int]] | None = None,
        piles: Sequence[str] = (),
        folder: Path | None = None,
    ) -> None:
        if not (isinstance(state, type) and issubclass(state, State)):
            raise RuleError(f"state= takes a subclass of bk.State, not {brief(state)}.")
        if not is_dataclass(state) or any(isinstance(v, Field) for v in vars(state).values()):
            raise RuleError(f"Put @dataclass(slots=True) above the class {state.__name__}.")
        set_earlier_ones_apart(name, sys._getframe(1).f_locals)
        self._edition = Edition()
        self.name, self.state, self.knobs, self.seats = name, state, knobs, seats
        self.dice, self.piles, self.folder = dict(dice or {}), tuple(piles), folder
        self.clauses: dict[str, DeclaredClause] = {}
        self.events: dict[str, str] = {}
        self.examples: dict[str, Example] = {}
        self.tour: dict[str, TourStep] = {}
        self.functions: list[Rule] = []
        self.windows: dict[str, Window] = {}
        self.triggers = {"setup": SETUP}
        self.turns: dict[str, Turn] = {}
        self.hooks = Hooks()
        self.texts = starting_texts()
        self.texts.add({"title": name.capitalize()}, None)
        self.texts.add({f"knob.{n}": k.help for n, k in specs(knobs).items()}, folder, literal=True)
        if folder:
            self.read(folder)

    def __repr__(self) -> str:
        return f"<Rules of {self.name}: {len(self.clauses)} clauses>"

    def _copy(self) -> "Rules":
        twin = copy.copy(self)
        for name, part in vars(self).items():
            if isinstance(part, dict | list | Texts):
                setattr(twin, name, part.copy())
        twin.hooks = copy.copy(self.hooks)
        return twin

    # Texts and examples.

    def read(self, folder: Path) -> None:
        """Take in whichever it has of rulebook.toml, texts.toml, examples.toml and tour.toml."""
        if (file := folder / "rulebook.toml").exists():
            for id, entry in _read(dict[str, DeclaredClause], file).items():
                self._enter(id, entry, folder)
        if (folder / "texts.toml").exists():
            self.texts.read(folder)
        if (file := folder / "examples.toml").exists():
            self.examples.update(_read(dict[str, Example], file))
        if (file := folder / "tour.toml").exists():
            self.tour.update(_read(dict[str, TourStep], file))

    def clause(self, id: str, text: str, *, literal: bool = False, **more: Any) -> None:
        """Declare a clause. It may have a title, origin, note, knobs, refusal, events, and
        a list of those events that are `important`."""
        entry = checked(
            DeclaredClause, {"text": text, **more}, error=RuleError, where=f"Clause {id}"
        )
        self._enter(id, entry, self.folder, join=True)
        self.texts.add({f"clause.{id}": text}, self.folder, literal=literal)

    def _enter(
        self, id: str, entry: DeclaredClause, home: Path | None, *, join: bool = False
    ) -> None:
        for name in set(entry.knobs) - set(self.knobs.model_fields):
            hint = suggest(name, self.knobs.model_fields)
            raise RuleError(f'Clause {id} names a knob "{name}" that the game lacks.{hint}')
        for key in set(entry.important) - set(entry.events):
            hint = suggest(key, entry.events)
            raise RuleError(f'Clause {id} calls "{key}" important, but has no such event.{hint}')
        for key in entry.events:
            if self.events.setdefault(key, id) != id:
                raise RuleError(f'The event "{key}" is in both {self.events[key]} and {id}.')
        # A new clause joins the end of its chapter, if that has begun.
        chapter, entries = id.partition(".")[0], list(self.clauses.items())
        kin = [n for n, (other, _) in enumerate(entries, 1) if other.partition(".")[0] == chapter]
        entries.insert(kin[-1] if kin and join else len(entries), (id, entry))
        self.clauses = dict(entries) | {id: entry}
        own = {
            "clause": entry.text,
            "heading": entry.title,
            "note": entry.note,
            "refusal": entry.refusal,
        }
        self.texts.add({f"{kind}.{id}": text for kind, text in own.items() if text}, home)
        self.texts.add({f"event.{key}": text for key, text in entry.events.items()}, home)

    def words(self, texts: Mapping[str, str], *, literal: bool = False) -> None:
        """Add texts by key. Mark users' own words `literal`: they are never read as templates."""
        self.texts.add(texts, self.folder, literal=literal)

    def example(self, clause: str, **how: Any) -> None:
        """Declare a clause's example: a move, and any of knobs, seed, position, after and rig."""
        self.examples[clause] = checked(Example, how, error=RuleError, where=f"Example {clause}")

    def _declared(self, clause: str) -> DeclaredClause:
        if not isinstance(clause, str) or clause not in self.clauses:
            title = self.texts.english["title"]
            raise RuleError(f'{title} has no clause "{clause}".{self._nearest(clause)}')
        return self.clauses[clause]

    def _nearest(self, clause: object) -> str:
        """A clause is also known by its title, its chapter's and the names of its functions."""
        texts, more = {}, {}
        for id, entry in self.clauses.items():
            texts[id] = entry.text
            with suppress(ContentError):  # Before a game is loaded, its knobs have no values.
                texts[id] = self.texts.say(f"clause.{id}", "en")
            names = [getattr(r.function, "__name__", "") for r in self.functions if r.clause == id]
            chapter = self.texts.english.get(f"chapter.{id.partition('.')[0]}", "")
            more[id] = " ".join([entry.title, chapter, *names])
        return nearest(clause, texts, more, worth=2)

    # Rules.

    def _tie(self, clause: str, role: Any, **how: Any) -> Callable[[F], F]:
        self._declared(clause)

        def decorate(function: F) -> F:
            index = len(self.functions)
            self.functions.append(Rule(clause, role, function, **how))
            if role == "follows":
                return function
            stand_in = wraps(function)(_through_the_game(function, index))
            function.__qualname__ += ".__wrapped__"  # Where pickle can find it.
            return cast(F, stand_in)

        return decorate

    def offers(self, step: str, *, clause: str) -> Callable[[F], F]:
        """A decision: `(state, seat, ...)` yields its candidate moves, forbidden ones included."""
        return self._tie(clause, "offers", step=step)

    def requires(
        self,
        clause: str,
        *,
        of: Kinds,
        about: Callable[[Any, Any], Mapping[str, Any]] | None = None,
        fixed: bool = False,
        when: str | None = None,
    ) -> Callable[[F], F]:
        """A condition: `(state, move) -> bool`. `about` gives more values for its refusal.

        Two promises save time until a house rule replaces it. `fixed`: it looks only at the move
        and the knobs. `when`: it forbids nothing while that knob is off.
        """
        return self._tie(clause, "allows", kinds=_kinds(of), about=about, fixed=fixed, when=when)

    def effect(
        self, clause: str, *, of: Kinds = (), step: str | None = None, watches: Watches = False
    ) -> Callable[[F], F]:
        """The clause's one effect, which a house rule can replace. It carries out the moves `of`
        a kind, or a `step`, or `watches` (runs after each of those), or other rules call it.

        `watches="moves"` saves time: it promises that no standard step can set the effect off.
        """
        if any(rule.clause == clause and rule.role == "effect" for rule in self.functions):
            raise RuleError(f"{clause} has an effect already. Mark later parts @rules.follows.")
        return self._tie(clause, "effect", kinds=_kinds(of), step=step, watches=watches)

    def follows(self, clause: str, *, of: Kinds = (), step: str | None = None) -> Callable[[F], F]:
        """A later part of a clause: a move or step that its effect leads to."""
        return self._tie(clause, "follows", kinds=_kinds(of), step=step)

    def window(
        self,
        step: str,
        *,
        passing: Move,
        moments: Sequence[str],
        stops: Sequence[str] = (),
        seats: Sequence[int] | None = None,
    ) -> None:
        """Mark a decision `(step, seat, moment, ...)` as an interrupt that a Table may decline.

        Until a human chooses, a Table stops at the moments in `stops`, or else at the first.
        `seats` are those that can be asked; left out, any can.
        """
        asked = None if seats is None else tuple(seats)
        self.windows[step] = Window(passing, tuple(moments), tuple(stops or moments[:1]), asked)

    # Where house rules can be added.

    def trigger(
        self, name: str, text: str, *, gets: Sequence[str] | Mapping[str, str] = ()
    ) -> None:
        """Name a moment for `add_rule`. A rule announces it with `state.trigger(name, ...)`.

        `text` says when it comes, for `game.triggers`. `gets` names the values that follow the
        name. If the first is "seat", that seat counts as to move. As a dict, it also says what
        each value is.
        """
        meanings = tuple(gets.items()) if isinstance(gets, Mapping) else ()
        self.triggers[name] = Trigger(text, tuple(gets), meanings)

    def acts(self, step: str, *, requires: Sequence[Callable[..., bool]] = ()) -> Callable[[F], F]:
        """Mark a decision as one where `add_move` offers its moves; the first is the default.

        `(state, move, uses_action)` schedules the rest of the turn after such a move. One that
        uses the action must also pass the conditions in `requires`.
        """

        def decorate(function: F) -> F:
            self.turns[step] = Turn(function, tuple(map(unwrap, requires)))
            return function

        return decorate

    # Hooks: at most one function each.

    def _hook(self, name: str, function: F) -> F:
        setattr(self.hooks, name, function)
        return function

    def begins(self, function: F) -> F:
        """`(state)` sets up a new match and schedules its first step."""
        return self._hook("begins", function)

    def completes(self, function: F) -> F:
        """`(state, given)` fills in a typed position. `given` is the set of keys that it had."""
        return self._hook("completes", function)

    def checks(self, function: F) -> F:
        """`(state)` yields a sentence for each reason why the position is impossible."""
        return self._hook("checks", function)

    def explains(self, function: F) -> F:
        """`(state, move)` may return (clause, text key, values) for a move that is not on offer."""
        return self._hook("explains", function)

    def lists(self, function: F) -> F:
        """`(knobs)` yields every move that can ever be offered, in a fixed order."""
        return self._hook("lists", function)

    def lists_more(self, function: F) -> F:
        """`(knobs)` yields the further moves that only a house rule's `offers=` could offer."""
        return self._hook("lists_more", function)

    def samples(self, function: F) -> F:
        """`(state, seat, rng)` replaces each "?" that pools and guesses have left in a sample."""
        return self._hook("samples", function)

    def rematches(self, function: F) -> F:
        """`(state)` returns the knobs that differ in a rematch."""
        return self._hook("rematches", function)

    def extends(self, function: F) -> F:
        """`(rules, knobs)` adds the clauses, rules and words that these knobs' content brings."""
        return self._hook("extends", function)

    def invents(self, function: F) -> F:
        """`(knobs, name, ...)` returns a new card's clause id and the knobs that add the card."""
        return self._hook("invents", function)

    def draws(self, function: F) -> F:
        """`(scene)` returns the board as an SVG element."""
        return self._hook("draws", function)

    def board(self, /, **fields: Kind | None) -> None:
        """Say what fields are, such as `squares=draw.Grid(width=3)`, for the kit to draw."""
        self.hooks.board, self.hooks.draws = checked_board(self.state, self.knobs, fields), None

    def names(self, function: F) -> F:
        """`(scene, seat)` may return the name of the character that a seat is playing."""
        return self._hook("names", function)

    def gestures(self, function: F) -> F:
        """`(scene)` yields a `Gesture` for each way to make moves by clicking on the board."""
        return self._hook("gestures", function)

    def means(self, function: F) -> F:
        """`(scene, clicks)` says what clicks that are no gesture were meant as: a move, which the
        rules then judge, or a reason (clause, text key, values). None says nothing."""
        return self._hook("means", function)

    def greedy(self, function: F) -> F:
        """`(seat, rng)` returns the move of the game's own greedy bot."""
        return self._hook("greedy", function)

    def odds(self, function: F) -> F:
        """`(game)` returns the object that `game.odds` is: the game's exact odds."""
        return self._hook("odds", function)

    def evaluates(self, function: F) -> F:
        """`(state, seat)` guesses that seat's chance of winning, from 0 to 1."""
        return self._hook("evaluates", function)


def _read(shape: Any, file: Path) -> Any:
    return checked(shape, read_toml(file, ContentError), error=ContentError, where=str(file))
