"""What the kit's other packages may use of the inside of a game, match, state, scene or clause.

None of it is public, and `boardkit` exports none of it. Outside the engine, no module reads the
engine's underscore names: it calls one of these.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from .core.events import Event, StoredEvent
from .core.move import Move
from .core.secrets import Viewer
from .core.state import State
from .history.replay import continued_under
from .history.soundness import check_playable as check_playable
from .history.soundness import check_position as check_position
from .history.soundness import checked_moves as checked_moves
from .history.steps import moment_of
from .history.tree import History, Moment
from .play.game import Game
from .play.match import Match
from .play.scene import Gesture, Scene
from .play.seat import Seat
from .play.whatif import WhatIf
from .rules.hooks import Hooks
from .rules.house import Override
from .rules.in_force import RulesInForce
from .rules.rulebook import title_of
from .storage.match_file import record_text

# Games.


def in_force(game: Game) -> RulesInForce:
    return game._in_force


def runnable(game: Game, overrides: Iterable[Override] | None = None, /, **knobs: Any) -> Game:
    """The game with other knobs, and those house rules (its own, unless others are given) that
    have their code and a clause to go with."""
    rules = game._in_force
    coded = (o for o in (rules.overrides if overrides is None else overrides) if not o.lacks_code)
    return Game(rules.declared, rules.values, knobs, tuple(coded), prune=True)


def hooks_of(seat: Seat) -> Hooks:
    return seat._hooks


# Matches.


def history_of(match: Match) -> History:
    return match._history


def match_at(state: State[Any]) -> Match:
    """A match with no past. The state is not checked."""
    return Match(History(Moment(state.copy(), ()), dealt=False))


def match_from(state: State[Any]) -> Match:
    """A match that begins at this state, if the rules can go on from it."""
    return Match(History(moment_of(state.copy()), dealt=False))


def seen_at(match: Match, step: int) -> Match:
    """The match at a step of its branch. Moving the one does not move the other."""
    return Match(match._history.at(step))


def playing_on(match: Match, game: Game, step: int) -> Match:
    """A copy of the match up to `step`, which goes on from there under `game`."""
    return Match(continued_under(game, match._history, step))


def text_of_match(match: Match) -> str:
    """What `match.save` writes."""
    return record_text(match._history)


def changes_of(what_if: WhatIf, lang: str) -> list[str]:
    """By title, each knob with its new value and each house rule in which its games differ."""
    new, old = what_if.match.game, what_if.original.game
    rules = new._in_force
    clauses = {clause.id: clause for game in (old, new) for clause in game.rulebook}
    house_rule = rules.texts.say("engine.house_rule", lang)
    return [
        rules.setting(name, lang)
        if name in rules.values
        else f"{house_rule} ({title_of(clauses[name], lang)})"
        for name in what_if._changes
    ]


def show_what_ifs_with(bundle: Callable[..., Any]) -> None:
    """`bundle(what_if, **options)` is to give a notebook's output. The engine has no widgets."""
    WhatIf._shown = bundle


# States, moves and events.


def checked_viewer(state: State[Any], viewer: Any) -> Viewer:
    return state._viewer(viewer)


def own_fields(state: State[Any]) -> dict[str, Any]:
    """The fields that the game declares."""
    return state._own()


def listed_moves(state: State[Any]) -> Sequence[Move]:
    """What `state.moves()` last gave at this decision, without asking the rules again."""
    return state._legal


def journal_of(state: State[Any]) -> Sequence[StoredEvent]:
    """The events of a bare state that keeps a journal."""
    return state._journal or ()


def keep_journal(state: State[Any], journal: list[StoredEvent]) -> None:
    state._journal = journal


def private_parts(move: Move) -> tuple[str, ...]:
    return move._private


def as_others_see(move: Move) -> str:
    return move._as_others_see_it()


def worded(event: Event, lang: str) -> str:
    """As `event.text`, but a text that does not fit the event raises."""
    return event._worded(lang)


# Scenes.


def board_of(scene: Scene) -> Element:
    return scene._board


def svg_of(scene: Scene) -> str:
    return scene._svg


def gestures_of(scene: Scene) -> list[Gesture]:
    return scene._gestures


def called(scene: Scene, seat: int | None) -> int | str | None:
    """The name of the character that a seat plays, or else the seat."""
    return scene._called(seat)
