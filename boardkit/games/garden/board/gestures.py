"""The clicks that make moves. Buttons need none: each is named like its move."""

from collections.abc import Iterator

from boardkit.engine import Gesture, Scene

from ..declaration import rules
from ..geometry import TILES, TURNS, Square, least_turn
from ..moves import Passage, Place, Return
from .from_scene import decision, once_per_scene, sample
from .reach import reach, standing

GATE, RIVALS_GATE = "gate", "rival's gate"
MAZE_AS_A_WHOLE = "maze"
WITH_SQUARES = ("place", "walk", "lead", "return")
"""The decisions that can be made by picking a square."""
MEANS = ("seal", "life")


def shears(means: str) -> str:
    """The name of the button that starts a passage."""
    return f"cut {means}"


@rules.gestures
@once_per_scene
def gestures(scene: Scene) -> list[Gesture]:
    step = decision(scene)[0]
    if step == "place":
        return list(_placing(scene))
    if step == "return":
        return list(_returning(scene))
    return list(_walking(scene))


def squares_in_play(scene: Scene) -> set[Square]:
    """The squares at which some gesture ends."""
    return {gesture.clicks[-1].partition("@")[0] for gesture in gestures(scene)}


def _placing(scene: Scene) -> Iterator[Gesture]:
    """Every turn of the dial is listed, so that one which is forbidden is never taken for 0."""
    shape = TILES[scene.view["drawn"]].shape
    turns = {turn: least_turn(shape, turn) for turn in TURNS}
    for square in dict.fromkeys(move.square for move in scene.moves if isinstance(move, Place)):
        for turn, least in turns.items():
            yield Gesture([f"{square}@{turn}"], [Place(square, least)])


def _walking(scene: Scene) -> Iterator[Gesture]:
    within = reach(scene)
    for square, route in within.routes.items():
        yield Gesture([square], route.moves)
    if within.way_out:
        yield Gesture([GATE], within.way_out)
    for cut in scene.moves:
        if isinstance(cut, Passage):
            state = sample(scene)
            yield Gesture([shears(cut.means), state.beside(standing(state), cut.direction)], [cut])


def _returning(scene: Scene) -> Iterator[Gesture]:
    """The tall board shows only a small map then, and its buttons do the work."""
    homes = {"entrance": scene.knobs.grid.entrances[decision(scene)[1]], "well": scene.view["well"]}
    for move in scene.offers:
        if isinstance(move, Return) and (home := homes[move.to]) and scene.layout == "wide":
            yield Gesture([home], [move])
