"""The state of a match: plain data, with an agenda of the steps still to come."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, fields
from math import isfinite
from numbers import Integral, Real
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from ..errors import BoardkitError, RuleError
from ..inputs.values import brief, whole
from . import memory, peeks, secrets
from .copying import dataclass_copier, values_of
from .events import StoredEvent, record_event
from .knobs import Knobs
from .luck import Luck
from .move import Move
from .secrets import EVERYONE, Knowers, Viewer

if TYPE_CHECKING:
    from ..play.game import Game
    from ..rules.referee import Refusal

K = TypeVar("K", bound=Knobs)
Step = tuple[Any, ...]
"""A step's name, then its arguments: public numbers and words. A decision's first is its seat."""
_SHARED = attrgetter("to_move", "turn", "agenda", "result", "luck")


@dataclass(frozen=True, slots=True)
class Result:
    """How a match ended: the winning seats, which may be none, and the clause that says so.

    `scores` has a number for each seat, in a game that gives them.
    """

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    winners: tuple[int, ...]
    clause: str
    scores: tuple[int | float, ...] | None = None

    def __repr__(self) -> str:
        scores = "" if self.scores is None else f", scores={self.scores}"
        return f"Result(winners={self.winners}, clause={self.clause!r}{scores})"

    def _as_data(self) -> dict[str, Any]:
        scores = {} if self.scores is None else {"scores": list(self.scores)}
        return {"winners": list(self.winners), "clause": self.clause, **scores}


def checked_scores(scores: Any, seats: int) -> tuple[int | float, ...]:
    """One finite number for each seat, as plain ints and floats."""
    listed = (
        [] if isinstance(scores, Mapping | Set) or not isinstance(scores, Iterable) else [*scores]
    )
    if len(listed) != seats or not all(isinstance(n, Real) and isfinite(n) for n in listed):
        raise RuleError(
            f"scores must list one number for each of the {seats} seats, not {brief(scores)}."
        )
    return tuple(int(n) if isinstance(n, Integral) else float(n) for n in listed)


class State(Generic[K]):
    """All that is true of a match at one moment. It sees everything and keeps no history.

    A game subclasses it with `@dataclass(slots=True)` and gives each field a default.
    """

    if TYPE_CHECKING:
        game: "Game"
    else:  # mypy misreads inherited slots in a dataclass.
        __slots__ = ("agenda", "asked", "game", "knobs", "luck", "result", "to_move", "turn")
        __slots__ += ("_journal", "_house_rule", "_legal", "_peeks", "_house")

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012
    __dataclass_fields__: ClassVar[dict[str, Any]]

    knobs: K
    luck: Luck
    agenda: list[Step]
    """The steps to come. The next is last."""
    asked: Step
    """The decision now due, or the one just answered while its effects run."""
    to_move: int | None
    turn: int
    """How many turns have begun. The game counts them."""
    result: Result | None
    _journal: list[StoredEvent] | None
    _house_rule: str | None
    _legal: Sequence[Move]
    _peeks: tuple[peeks.Peek, ...]
    _house: dict[str, Any] | None

    house = memory.Memory()
    """What house rules remember: plain data that everyone can see."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # @dataclass keeps these if the class has them; its own would leave the agenda out.
        cls.__eq__ = State.__eq__  # type: ignore[method-assign]
        cls.__repr__ = State.__repr__  # type: ignore[method-assign]

    def _join(self, game: "Game", luck: Luck) -> Self:
        self.game, self.knobs, self.luck = game, game.knobs, luck
        self._peeks = ()
        self._house = memory.copied(game._in_force.memory) or None
        self.agenda, self.asked, self.to_move, self.turn, self.result = [], (), None, 0, None
        self._journal, self._house_rule, self._legal = None, None, ()
        return self

    # For players, bots and students.

    def moves(self) -> list[Move]:
        """The legal moves."""
        legal = self.game._referee.moves(self)
        self._legal = tuple(legal)
        return legal

    def why_not(self, move: Move | str) -> "Refusal | None":
        """None if the move is legal, else the first clause that forbids it."""
        return self.game._referee.judge(self, move)[1]

    def apply(self, move: Move | str) -> None:
        """Make a move and run on to the next decision."""
        referee = self.game._referee
        referee.perform(self, move if move in self._legal else referee.accept(self, move))  # type: ignore[arg-type]

    def copy(self) -> Self:
        twin: Self = dataclass_copier(type(self))(self)
        twin._stand_beside(self)
        twin.luck, twin.agenda = self.luck.copy(), self.agenda.copy()
        twin._house = memory.copied(self._house) if self._house else None
        return twin

    def _stand_beside(self, other: Self) -> None:
        """Take those of the engine's parts that copies can share."""
        self.game, self.knobs, self.asked = other.game, other.knobs, other.asked
        self.to_move, self.turn, self.result = other.to_move, other.turn, other.result
        self._journal, self._house_rule, self._legal = None, None, ()
        self._peeks = other._peeks

    def view(self, seat: Viewer) -> dict[str, Any]:
        """What a seat knows, as JSON-able data with "?" for each hidden value."""
        return secrets.view(self, self._viewer(seat))

    def sample(self, seat: int | None, seed: int) -> Self:
        """A state with the same view for that seat, other secrets and fresh luck."""
        self._viewer(seat)
        twin: Self = secrets.sample(self, seat, whole(seed, "The seed"))
        return twin

    # For rules.

    def then(self, *steps: Step) -> None:
        """Schedule these steps, in this order, ahead of all that was pending."""
        self.agenda += steps[::-1]

    def tell(self, key: str, /, **args: Any) -> None:
        """Put an event in the log. A house rule may give a sentence of its own as the key."""
        if self._journal is not None:
            self._journal.append(record_event(self, key, args))

    def show(self, seat: Knowers, holder: Any, key: int | str | None = None) -> Any:
        """Show a seat, or several, a secret card, and return it. They know it while it stays put.

        `show(seat, state.deck, 0)` shows a list's first card, `show(seat, rival.hand)` all its
        cards, and `show(seat, rival, "role")` a field.
        """
        return secrets.show(self, seat, holder, key)

    def finish(self, clause: str, *winners: int, scores: Sequence[float] | None = None) -> None:
        """End the match, unless it has just ended. No pending step will run.

        `scores`, one for each seat, are then what bots play for.
        """
        for seat in winners:
            if not isinstance(seat, Integral) or not 0 <= seat < self.game.seats:
                own = " Give its .seat." if hasattr(seat, "seat") else ""
                raise RuleError(
                    f"A winner is a seat from 0 to {self.game.seats - 1}, not {brief(seat)}.{own}"
                )
        if not isinstance(clause, str):
            raise RuleError(f"finish takes a clause's id first, not {brief(clause)}.")
        points = None if scores is None else checked_scores(scores, self.game.seats)
        self.result = self.result or Result(tuple(map(int, winners)), clause, points)

    def trigger(self, name: str, *given: Any) -> None:
        """Run the added rules that are tied to one of the game's named triggers."""
        if self.game._referee.triggered:
            self.game._referee.pull(self, name, given)

    def allows(self, move: Move) -> bool:
        """Does the move pass every condition, house rules included?"""
        for condition in self.game._referee.conditions[type(move)]:  # noqa: SIM110 (all() is slower)
            if not condition(self, move):
                return False
        return True

    def side(self, seat: int) -> Sequence[int]:
        """The seats that know all that `seat` knows. A game with teams overrides this."""
        return (seat,)

    def _viewer(self, seat: Viewer) -> Viewer:
        if seat is None or (isinstance(seat, str) and seat == EVERYONE):
            return seat
        if not 0 <= whole(seat, "A seat") < self.game.seats:
            raise BoardkitError(
                f"There is no seat {brief(seat)}: they go from 0 to {self.game.seats - 1}."
            )
        return int(seat)

    def _progress(self) -> dict[str, Any]:
        """The engine's public part of the state, as JSON-able data."""
        end = self.result
        return {
            "to_move": self.to_move,
            "turn": self.turn,
            "agenda": [list(step) for step in reversed(self.agenda)],
            "result": end and end._as_data(),
            **({memory.HOUSE: memory.written(self._house)} if self._house else {}),
        }

    def _own(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State) or type(other) is not type(self):
            return NotImplemented
        own = values_of(type(self))
        return (
            own(self) == own(other)
            and _SHARED(self) == _SHARED(other)
            and (self._house or None) == (other._house or None)
            and (not (self._peeks or other._peeks) or peeks.as_data(self) == peeks.as_data(other))
        )

    def __repr__(self) -> str:
        parts = {"to_move": self.to_move, "turn": self.turn, **self._own()}
        parts |= {memory.HOUSE: self._house} if self._house else {}
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in parts.items())})"
