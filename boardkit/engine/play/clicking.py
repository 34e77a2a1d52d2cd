"""What a click on a board comes to: a move, a change of pick, or a reason."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..core.move import Move
from ..rules.referee import Refusal
from .scene import Gesture, Scene


class Answer(NamedTuple):
    """What is `picked` afterwards, and the `moves` that are made or the `refusal` that is shown.

    A click with neither, which leaves the pick as it was, is only told what it fell on.
    """

    picked: tuple[str, ...] = ()
    moves: Sequence[Move] = ()
    refusal: Refusal | None = None


def answer(scene: Scene, picked: Sequence[str], name: str) -> Answer:
    """The browser settles the first three cases by itself, to save the wait, and asks the rest."""
    picked = tuple(picked)
    if going_on := _begun_by(scene, (*picked, name)):
        return _following(scene, going_on, (*picked, name))
    if name in picked[:1]:
        return Answer()
    anew = _begun_by(scene, (name,))
    if anew and all(len(gesture.clicks) > 1 for gesture in anew):
        return Answer((name,))
    if picked and _is_added(scene, picked[0]) and not _is_added(scene, name):
        return Answer(picked)  # A square that cannot be flown to must not be walked to instead.
    means = scene._in_force.hooks.means
    is_asked = scene._live and not _is_added(scene, name)
    meant = means(scene._standard, [*picked, name]) if means and is_asked else None
    if isinstance(meant, Move):
        return trying(scene, [meant], picked)
    if meant:
        return Answer(picked, refusal=scene._match.game._referee.refusal(*meant))
    return _following(scene, anew, (name,)) if anew else Answer(picked)


def _is_added(scene: Scene, name: str) -> bool:
    """A game's own board knows nothing of the buttons for added moves."""
    return scene._standard is not scene and any(run[0] == name for run in scene._drawn[1])


def trying(scene: Scene, moves: Sequence[Move], picked: tuple[str, ...] = ()) -> Answer:
    """These moves, unless the first is refused. Then the pick stays in hand."""
    if moves[0] in scene.moves:
        return Answer((), moves)
    return Answer(
        picked, refusal=scene._match.game._referee.for_player(scene._state.copy(), moves[0])
    )


def refusal_for_player(scene: Scene, notation: str) -> Refusal | None:
    """Why the move that a shape or a button names is not legal, in words that need no notation."""
    rules, state = scene._match.game._in_force, scene._state.copy()
    clicked = (move for gesture in scene._gestures for move in gesture.moves)
    named = (
        move for move in chain(rules.referee.candidates(state), clicked) if str(move) == notation
    )
    move = next(named, None) or rules.moves_by_notation.get(notation)
    return rules.referee.for_player(state, move) if move else state.why_not(notation)


def _begun_by(scene: Scene, clicks: tuple[str, ...]) -> list[Gesture]:
    return [each for each in scene._gestures if tuple(each.clicks[: len(clicks)]) == clicks]


def _following(scene: Scene, gestures: list[Gesture], clicks: tuple[str, ...]) -> Answer:
    whole = [gesture.moves for gesture in gestures if len(gesture.clicks) == len(clicks)]
    if not whole:
        return Answer(clicks)
    return trying(scene, max(whole, key=lambda moves: moves[0] in scene.moves), clicks[:-1])
