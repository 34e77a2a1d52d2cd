"""What several parts of the board read off a scene."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from boardkit.engine import Scene

from ..geometry import DIRECTIONS, Openings
from ..state import Maze

T = TypeVar("T")


def once_per_scene(function: Callable[[Scene], T]) -> Callable[[Scene], T]:
    """The picture, the gestures and the answers to clicks then share one result."""
    known: WeakKeyDictionary[Scene, T] = WeakKeyDictionary()

    @wraps(function)
    def remembering(scene: Scene) -> T:
        if scene not in known:
            known[scene] = function(scene)
        return known[scene]

    return remembering


@once_per_scene
def sample(scene: Scene) -> Maze:
    """A state that fits the view. It is shared, so copy it before changing it."""
    state: Maze = scene.sample()
    return state


def decision(scene: Scene) -> list[Any]:
    """The step that is due: its name, its seat and the rest. After the end, an empty name."""
    agenda: list[list[Any]] = scene.view["agenda"]
    return agenda[0] if agenda else ["", None]


@cache
def open_sides(openings: Openings) -> tuple[str, ...]:
    return tuple(side for side in DIRECTIONS if side[0] in openings)


def doomed_rows(scene: Scene) -> list[int]:
    """The rows that fall next."""
    view, knobs = scene.view, scene.knobs
    if view["zeus"] is None or view["result"]:
        return []
    rows = list(knobs.grid.rows_from(view["zeus"]))
    coming = rows[rows.index(view["next_row"]) :] if view["next_row"] in rows else []
    return coming[: knobs.collapse_rows]
