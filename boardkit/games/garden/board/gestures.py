"""The clicks that make moves. Buttons need none: each is named like its move."""

from collections.abc import Iterator

from boardkit.engine import Gesture, Scene

from ..declaration import rules
from ..geometry import TILES, TURNS, least_turn
from ..moves import Exit, Go, Lead, Passage, Place, Return
from .from_scene import decision
from .reach import reach, standing

GATE = "gate"
MEANS = ("seal", "life")


def shears(means: str) -> str:
    """The name of the button that starts a passage."""
    return f"cut {means}"


@rules.gestures
def gestures(scene: Scene) -> Iterator[Gesture]:
    step, seat, *_ = decision(scene)
    if step == "place":
        yield from _placing(scene)
    elif step in ("walk", "lead"):
        yield from _walking(scene)
    elif step == "return":
        homes = {"entrance": scene.knobs.grid.entrances[seat], "well": scene.view["well"]}
        for move in scene.offers:
            if isinstance(move, Return) and homes[move.to]:
                yield Gesture([homes[move.to]], [move])


def _placing(scene: Scene) -> Iterator[Gesture]:
    shape = TILES[scene.view["drawn"]].shape
    for square in scene.knobs.grid.squares:
        for turn in TURNS:
            yield Gesture([f"{square}@{turn}"], [Place(square, least_turn(shape, turn))])


def _walking(scene: Scene) -> Iterator[Gesture]:
    within = reach(scene)
    for square, route in within.routes.items():
        yield Gesture([square], route.moves)
    beside = scene.knobs.grid.neighbours[standing(scene.sample())]
    for move in scene.offers:
        if isinstance(move, Go | Lead) and beside[move.direction] not in within.routes:
            yield Gesture([beside[move.direction]], [move])
    if decision(scene)[0] == "walk":
        yield Gesture([GATE], within.way_out or [Exit()])
        yield from _cutting(scene)


def _cutting(scene: Scene) -> Iterator[Gesture]:
    """The button, then the tile beyond the hedge. If no hedge can be cut, the button says why."""
    state = scene.sample()
    for means in MEANS:
        cuts = [move for move in scene.offers if isinstance(move, Passage) and move.means == means]
        if any(cut in scene.moves for cut in cuts):
            for cut in cuts:
                yield Gesture([shears(means), state.beside(standing(state), cut.direction)], [cut])
        elif cuts:
            # A reason that holds for every hedge tells more than "there is no tile that way".
            telling = min(cuts, key=lambda cut: state.why_not(cut).clause == "passage.cut")
            yield Gesture([shears(means)], [telling])
