"""Mansion's board. `wide` and `tall` arrange the same parts for a desktop and for a phone."""

from boardkit.draw import Element, board, group
from boardkit.engine import Scene

from ..declaration import rules
from . import art, meaning, tall, wide
from .sight import Sight

__all__ = ["meaning"]


@rules.draws
def draw_board(scene: Scene) -> Element:
    sight = Sight(scene)
    parts = tall.parts(sight) if sight.tall else wide.parts(sight)
    everything = group(parts, stroke_linecap="round", stroke_linejoin="round")
    label = f"{sight.name('prologue', 'story')}. {scene.status}"
    return board(everything, label=label, fill=art.NIGHT, layout=scene.layout)


@rules.names
def character_of(scene: Scene, seat: int) -> str | None:
    chosen = [one["character"] for one in scene.view["investigators"] if one["seat"] == seat]
    return scene.name(chosen[0], "character") if any(chosen) else None
