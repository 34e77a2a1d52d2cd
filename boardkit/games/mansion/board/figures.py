"""The figures and the small things that stand for cards. Each is drawn about the origin."""

from functools import lru_cache

from boardkit.draw import Element, circle, group, palette, path, rect, text

from ..state import Investigator, Monster
from . import art
from .sight import Sight

HEXAGON = "M0-56 49-28V28L0 56-49 28V-28Z"
PILE_NUMBER = 64 / 50
"""The size of the number on a pile, for each unit of its radius."""


def colour_of(seat: int) -> str:
    return palette.SEATS[(seat - 1) % len(palette.SEATS)]


@lru_cache(maxsize=64)
def portrait(character: str, colour: str, ring: str = art.PARCHMENT) -> Element:
    return group(
        circle(0, 0, 50, fill=colour),
        *art.picture("character", character),
        circle(0, 0, 51, fill="none", stroke=ring, stroke_width=6),
    )


def investigator_figure(investigator: Investigator, *, stun: bool = True) -> Element:
    if investigator.eliminated:
        return group(art.disc(0, 0, 50), art.mark("skull", 0, 0, 34))
    face = portrait(investigator.character, colour_of(investigator.seat))
    if stun and investigator.stun:
        return group(*face, art.disc(38, -36, 22), art.mark("stun", 38, -36, 18))
    return face


@lru_cache(maxsize=64)
def beast(kind: str) -> Element:
    return group(
        path(HEXAGON, fill=art.NIGHT, stroke=art.ROSE, stroke_width=6),
        art.placed(art.picture("monster", kind), 0, 0, 42),
    )


def monster_figure(sight: Sight, monster: Monster, least_text: float = 0) -> Element:
    """Its number is at the top left, and its health on the heart. They grow to stay legible."""
    return _badged(monster.kind, monster.number, sight.state.health_left(monster), least_text)


@lru_cache(maxsize=256)
def _badged(kind: str, number: int, health: int, least_text: float) -> Element:
    size = max(least_text / 0.9, 32)
    more = size - 32
    (left, top), (right, low) = (
        (-42 - more * 0.4, -34 - more * 0.4),
        (40 + more * 0.7, 32 + more / 4),
    )
    return group(
        *beast(kind),
        art.disc(left, top, size * 0.6),
        text(str(number), left, top + size * 0.35, size=size, anchor="middle", bold=True),
        art.mark("health", right, low, max(33, size * 0.88)),
        text(str(health), right, low + size * 0.37, size=max(size, 36 if health < 10 else 0),
             fill=art.NIGHT, anchor="middle", bold=True),
        scale=0.9,
    )  # fmt: skip


def item_picture(sight: Sight, item: str) -> Element:
    """A story's own item looks like its kind, even if it has the id of one from the box."""
    printed = sight.story.all_items.get(item)
    if printed is None:
        return art.picture("mark", "hands")
    if art.has_picture("item", item) and item not in sight.story.items:
        return art.picture("item", item)
    return art.picture("kind", printed.kind)


@lru_cache(maxsize=64)
def pile(count: int | str) -> Element:
    return group(
        rect(-28, -46, 70, 88, rx=10, fill=art.NIGHT, stroke=art.PARCHMENT, stroke_width=5),
        rect(-42, -38, 70, 88, rx=10, fill=art.CARD_BACK, stroke=art.PARCHMENT, stroke_width=6),
        text(str(count), -7, 29, size=64, anchor="middle", bold=True) if count else None,
    )
