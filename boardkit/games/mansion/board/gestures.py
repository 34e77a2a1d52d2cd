"""The clicks that make each move.

A button or a card is named like its move, and needs nothing here. The other names are spaces
("c3"), "investigator 2", "monster 1", "item 2 knife", "summon hound" and "rouse", and in
a menu "then use bandage".
"""

from collections.abc import Iterator

from boardkit.engine import Gesture, Move, Scene

from ..declaration import rules
from ..floorplan import Space
from ..moves import (
    Attack,
    Drop,
    Give,
    Hide,
    Next,
    Prowl,
    Rouse,
    Strike,
    Summon,
    Use,
    Walk,
)
from .sight import Sight

PICKING_INVESTIGATORS = ("order", "strike", "trade")
"""The decisions in which an investigator's sheet and figure take clicks."""


def space_moves(sight: Sight) -> dict[Space, Move]:
    """What a click on each space tries. One out of reach is tried too, to be told why not."""
    plan = sight.story.plan
    match sight.decision:
        case "turn":
            here = sight.state.mover.space
            return {space: Walk(space) for space in plan.room_of if space != here}
        case "prowl":
            monster = sight.state.monster(sight.asked[2])
            return {s: Prowl(monster.number, s) for s in plan.room_of if s != monster.space}
    return {space: hide for hide in sight.offered(Hide) for space in plan.spaces_of[hide.room]}


def menus(sight: Sight) -> dict[str, list[Move]]:
    """The moves to choose from after a click on an item or on a monster."""
    found: dict[str, list[Move]] = {}
    for move in sight.scene.offers:
        if isinstance(move, Use | Drop):
            found.setdefault(f"item {sight.state.to_move} {move.item}", []).append(move)
        elif isinstance(move, Attack):
            found.setdefault(f"monster {move.monster}", []).append(move)
    for monster in sight.state.monsters:
        # A figure covers most of its space, so a click on it may be meant for the space.
        if (name := f"monster {monster.number}") in found and Walk(monster.space) in sight.legal:
            found[name].append(Walk(monster.space))
    return found


def entry(move: Move) -> str:
    """A move's button in a menu. Under the move's own name it would count while out of sight."""
    return f"then {move}"


def opens(sight: Sight, menu: list[Move]) -> bool:
    """A menu of nothing but forbidden moves stays shut, and the click shows the clause at once."""
    return not sight.legal.isdisjoint(menu)


def keeper_aims(sight: Sight) -> dict[str, dict[str, Move]]:
    """The keeper's buttons that need a second click, with the move for each target."""
    found: dict[str, dict[str, Move]] = {}
    for move in sight.scene.offers:
        if isinstance(move, Summon):
            # Otherwise a click on a monster that stands in the lair would rouse it.
            covering = [f"monster {one.number}" for one in sight.state.monsters_at(move.space)]
            targets = dict.fromkeys([*covering, move.space], move)
            found.setdefault(f"summon {move.kind}", {}).update(targets)
        elif isinstance(move, Rouse):
            found.setdefault("rouse", {})[f"monster {move.monster}"] = move
    return found


@rules.gestures
def gestures(scene: Scene) -> Iterator[Gesture]:
    sight = Sight(scene)
    two_clicks = {name: {entry(move): move for move in menu} for name, menu in menus(sight).items()}
    for gift in sight.offered(Give):
        takers = two_clicks.setdefault(f"item {gift.giver} {gift.item}", {})
        takers[f"investigator {gift.seat}"] = gift
    for first, seconds in (two_clicks | keeper_aims(sight)).items():
        moves = list(seconds.values())
        if opens(sight, moves):
            yield from (Gesture([first, second], [move]) for second, move in seconds.items())
        else:
            yield Gesture([first], moves[:1])
    for space, move in space_moves(sight).items():
        yield Gesture([space], [move])
    for move in scene.offers:
        if isinstance(move, Next | Strike):
            yield Gesture([f"investigator {move.seat}"], [move])
        elif isinstance(move, Rouse):
            yield Gesture([f"monster {move.monster}"], [move])
