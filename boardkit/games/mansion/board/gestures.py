"""The clicks that make each move.

A button or a card is named like its move, and needs nothing here. The other names are spaces
("c3"), "house", "investigator 2", "monster 1", "item 2 knife", "summon hound" and "rouse",
a card that cannot be played now ("card sprain"), and in a menu "then use bandage".
"""

from collections.abc import Iterator

from boardkit.engine import Gesture, Move, Scene

from ..declaration import rules
from ..floorplan import Space
from ..moves import Attack, Drop, Give, Hide, Next, Prowl, Rouse, Strike, Summon, Use, Walk
from ..state import Investigator, Monster
from ..story import HANDS
from .sight import Sight

PICKING_SPACES = ("turn", "prowl", "hide")
"""The decisions in which every space takes clicks. In the rest, the house is one shape."""
HOUSE = "house"
PICKING_INVESTIGATORS = ("order", "strike", "trade")
"""The decisions in which an investigator's figure takes clicks."""
Choices = dict[str, Move]
"""With something in hand, the move that a click on each name makes."""


def name_of(figure: Investigator | Monster) -> str:
    if isinstance(figure, Monster):
        return f"monster {figure.number}"
    return f"investigator {figure.seat}"


def takes_clicks(sight: Sight, figure: Investigator | Monster) -> bool:
    if isinstance(figure, Monster):
        return sight.decision not in ("", "prowl", "hide") and not sight.house_is_covered
    return sight.decision in PICKING_INVESTIGATORS


def space_takes_clicks(sight: Sight, space: Space) -> bool:
    is_a_lair = sight.decision == "spend" and space in sight.story.keeper.lairs
    return is_a_lair or sight.decision in PICKING_SPACES


def space_moves(sight: Sight) -> dict[Space, Move]:
    """The move on offer for each space that has one."""
    spaces_of = sight.story.plan.spaces_of
    steps: list[Walk | Prowl] = [*sight.offered(Walk), *sight.offered(Prowl)]
    found: dict[Space, Move] = {step.space: step for step in steps}
    return found | {space: hide for hide in sight.offered(Hide) for space in spaces_of[hide.room]}


def menus(sight: Sight) -> dict[str, Choices]:
    """The buttons to choose from after a click on an item or on a monster."""
    found: dict[str, Choices] = {}
    for move in sight.scene.offers:
        if isinstance(move, Use | Drop):
            found.setdefault(f"item {sight.asked[1]} {move.item}", {})[_entry(move)] = move
        elif isinstance(move, Attack):
            found.setdefault(f"monster {move.monster}", {})[_entry(move)] = move
        elif isinstance(move, Give):
            takers = found.setdefault(f"item {move.giver} {move.item}", {})
            takers[f"investigator {move.seat}"] = move
    for monster in sight.view["monsters"]:
        # A figure covers most of its space, so a click on it may be meant for the space.
        name, walk = f"monster {monster['number']}", Walk(monster["space"])
        if name in found and walk in sight.legal:
            found[name][_entry(walk)] = walk
    return found


def _entry(move: Move) -> str:
    """A move's button in a menu. Under the move's own name it would count while out of sight."""
    return f"then {move}"


def opens(sight: Sight, choices: Choices) -> bool:
    """A menu of nothing but forbidden moves stays shut, and the click shows the clause at once."""
    return not sight.legal.isdisjoint(choices.values())


def keeper_aims(sight: Sight) -> dict[str, Choices]:
    """The keeper's buttons that need a second click."""
    found: dict[str, Choices] = {}
    for move in sight.scene.offers:
        if isinstance(move, Summon):
            # Otherwise a click on a monster that stands in the lair would rouse it.
            there = [one for one in sight.view["monsters"] if one["space"] == move.space]
            targets = [*(f"monster {one['number']}" for one in there), move.space]
            found.setdefault(f"summon {move.kind}", {}).update(dict.fromkeys(targets, move))
        elif isinstance(move, Rouse):
            found.setdefault("rouse", {})[f"monster {move.monster}"] = move
    return found


def _every_gesture(sight: Sight) -> Iterator[Gesture]:
    in_hand = {
        k: each for k, each in (menus(sight) | keeper_aims(sight)).items() if opens(sight, each)
    }
    for first, seconds in in_hand.items():
        yield from (Gesture([first, second], [move]) for second, move in seconds.items())
    for space, move in space_moves(sight).items():
        yield Gesture([space], [move])
    for move in sight.scene.offers:
        if isinstance(move, Next | Strike):
            yield Gesture([f"investigator {move.seat}"], [move])
        elif isinstance(move, Rouse):
            yield Gesture([f"monster {move.monster}"], [move])
        elif isinstance(move, Attack) and move.weapon != HANDS:
            weapon, monster = f"item {sight.asked[1]} {move.weapon}", f"monster {move.monster}"
            for first, second in ((weapon, monster), (monster, weapon)):
                if first in in_hand:
                    yield Gesture([first, second], [move])


@rules.gestures
def gestures(scene: Scene) -> Iterator[Gesture]:
    """On a phone, a figure that is alone and takes clicks hides its space."""
    sight = Sight(scene)
    crowds = sight.crowds if sight.tall else {}
    hidden = {s for s, crowd in crowds.items() if len(crowd) == 1 and takes_clicks(sight, crowd[0])}
    return (gesture for gesture in _every_gesture(sight) if hidden.isdisjoint(gesture.clicks))
