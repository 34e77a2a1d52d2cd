"""What several parts of the board read off a scene."""

from typing import Any

from boardkit.engine import Scene

from ..geometry import DIRECTIONS, Openings


def decision(scene: Scene) -> list[Any]:
    """The step that is due: its name, its seat and the rest. After the end, an empty name."""
    agenda: list[list[Any]] = scene.view["agenda"]
    return agenda[0] if agenda else ["", None]


def open_sides(openings: Openings) -> list[str]:
    return [side for side in DIRECTIONS if side[0] in openings]


def doomed_rows(scene: Scene) -> list[int]:
    """The rows that fall next."""
    view, knobs = scene.view, scene.knobs
    if view["zeus"] is None or view["result"]:
        return []
    rows = list(knobs.grid.rows_from(view["zeus"]))
    coming = rows[rows.index(view["next_row"]) :] if view["next_row"] in rows else []
    return coming[: knobs.collapse_rows]
