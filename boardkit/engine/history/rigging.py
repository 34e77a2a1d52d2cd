"""Rigging luck, so that a teacher can show the case that the dice would not bring."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.state import State
from ..errors import PositionError
from ..inputs.values import as_text, brief, suggest, tidy, whole

if TYPE_CHECKING:
    from ..play.game import Game


def dice_of(game: "Game") -> dict[str, int]:
    """The number of faces of each die that can be rigged."""
    dice = game._in_force.rules.dice.items()
    return {name: faces(game.knobs) if callable(faces) else faces for name, faces in dice}


def rig(state: State[Any], name: str, values: Sequence[object]) -> list[Any]:
    """Make `values` the next rolls of a die, or bring them to the top of a pile. Returns them."""
    dice, piles = dice_of(state.game), state.game._in_force.rules.piles
    name = as_text(name, "The name of a die or pile", PositionError)
    if name not in (*dice, *piles):
        raise PositionError(
            f"There is no die or pile {brief(name)}.{suggest(name, [*dice, *piles])}"
        )
    try:
        values = tidy(values)
    except ValueError as fault:
        raise PositionError(f'Cannot rig "{name}": {fault}.') from None
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    if not values:
        raise PositionError(f'Say what "{name}" is to give next.')
    if name in dice:
        faces = [whole(value, "A die's face", PositionError) for value in values]
        if not all(1 <= face <= dice[name] for face in faces):
            raise PositionError(f'The faces of the "{name}" die go from 1 to {dice[name]}.')
        state.luck.rigged[name] = tuple(faces)
        return faces
    pile, top = getattr(state, name), []
    for value in values:
        cards = {str(card).casefold(): card for card in pile}
        card = cards.get(str(value).strip().casefold())
        if card is None:
            raise PositionError(
                f'"{name}" has no {brief(value)} left.{suggest(value, sorted(cards))}'
            )
        pile.remove(card)
        top.append(card)
    pile[:0] = top
    return top
