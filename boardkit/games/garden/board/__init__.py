"""Garden's board: the maze, the heroes' sheets, a stage for cards and dice, and the controls."""

from boardkit import draw
from boardkit.draw import Element
from boardkit.engine import Scene

from ..declaration import rules
from ..geometry import TURNS
from . import gestures
from .controls import controls
from .from_scene import decision
from .maze import maze
from .sheets import sheets
from .stage import stage

__all__ = ["board", "gestures"]


@rules.draws
def board(scene: Scene) -> Element:
    placing = scene.moves and decision(scene)[0] == "place"
    return draw.board(
        stage(scene),
        controls(scene),
        sheets(scene),
        maze(scene),
        label=f"{scene.say('title')}. {scene.status}",
        dial=TURNS if placing else (),
    )
