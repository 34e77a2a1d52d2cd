"""The figures and the small things that stand for cards. Each is drawn about the origin."""

from boardkit.draw import Element, circle, group, palette, path, rect, text

from ..state import Investigator, Monster
from . import art
from .sight import Sight

HEXAGON = "M0-56 49-28V28L0 56-49 28V-28Z"


def colour_of(seat: int) -> str:
    return palette.SEATS[(seat - 1) % len(palette.SEATS)]


def portrait(character: str, colour: str, ring: str = art.PARCHMENT) -> Element:
    return group(
        circle(0, 0, 50, fill=colour),
        *art.picture("character", character),
        circle(0, 0, 51, fill="none", stroke=ring, stroke_width=6),
    )


def investigator_figure(investigator: Investigator, *, stun: bool = True) -> Element:
    if investigator.eliminated:
        return group(circle(0, 0, 50, fill=art.NIGHT), art.mark("skull", 0, 0, 34))
    return group(
        *portrait(investigator.character, colour_of(investigator.seat)),
        [circle(38, -36, 22, fill=art.NIGHT), art.mark("stun", 38, -36, 18)]
        if stun and investigator.stun
        else None,
    )


def beast(kind: str) -> Element:
    return group(
        path(HEXAGON, fill=art.NIGHT, stroke=art.ROSE, stroke_width=6),
        art.placed(art.picture("monster", kind), 0, 0, 42),
    )


def monster_figure(sight: Sight, monster: Monster) -> Element:
    """Its number is at the top left, and its health on the heart."""
    health = str(sight.state.health_left(monster))
    return group(
        *beast(monster.kind),
        circle(-42, -34, 19, fill=art.NIGHT),
        text(str(monster.number), -42, -23, size=32, anchor="middle", bold=True),
        art.mark("health", 40, 32, 33),
        text(health, 40, 44, size=36, fill=art.NIGHT, anchor="middle", bold=True, fit=38),
        scale=0.9,
    )


def item_picture(sight: Sight, item: str) -> Element:
    """A story's own item looks like its kind, even if it has the id of one from the box."""
    printed = sight.story.all_items.get(item)
    if printed is None:
        return art.picture("mark", "hands")
    if art.has_picture("item", item) and item not in sight.story.items:
        return art.picture("item", item)
    return art.picture("kind", printed.kind)


def pile(count: int | str) -> Element:
    return group(
        rect(-28, -46, 70, 88, rx=10, fill=art.NIGHT, stroke=art.PARCHMENT, stroke_width=5),
        rect(-42, -38, 70, 88, rx=10, fill=art.CARD_BACK, stroke=art.PARCHMENT, stroke_width=6),
        text(str(count), -7, 29, size=64, anchor="middle", bold=True, fit=62),
    )
