"""Garden's board: the maze, the heroes' sheets, a stage for cards and dice, and the controls."""

from collections.abc import Iterator

from boardkit import draw
from boardkit.draw import Element
from boardkit.engine import Scene

from ..declaration import rules
from ..geometry import TURNS
from . import gestures, stray_clicks
from .controls import controls
from .from_scene import decision
from .layout import CONTROLS, SHEETS, STAGE, MazeLayout
from .maze import maze
from .sheets import sheet
from .stage import stage
from .tall import tall
from .targets import targets

__all__ = ["board", "gestures", "stray_clicks"]


@rules.draws
def board(scene: Scene) -> Element:
    placing = scene.moves and decision(scene)[0] == "place"
    return draw.board(
        tall(scene) if scene.layout == "tall" else _wide(scene),
        label=f"{scene.say('title')}. {scene.status}",
        dial=TURNS if placing else (),
        layout=scene.layout,
    )


def _wide(scene: Scene) -> Iterator[Element]:
    yield from stage(scene, STAGE)
    yield from controls(scene, CONTROLS)
    for seat, box in enumerate(SHEETS.columns(2)):
        yield from sheet(scene, seat, box)
    layout = MazeLayout(scene.knobs.size)
    yield from maze(scene, layout)
    yield from targets(scene, layout)
