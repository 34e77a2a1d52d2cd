"""What stands on the tiles: heroes, characters, temples, amber and markers."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from boardkit import draw
from boardkit.draw import Element, group, palette
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..geometry import Square
from . import emblems
from .faces import medallion, words_of
from .from_scene import once_per_scene
from .layout import MazeLayout

CROWDED = 0.72
"""The size of figures that share a tile."""
NUMBER = 15
"""The size of the smallest number on a figure."""


class Figure(NamedTuple):
    key: str
    words: str
    art: Element
    numbered: Element | None = None
    """The same with its life or value, for wherever that can be read."""


@once_per_scene
def figures_on(scene: Scene) -> dict[Square, list[Figure]]:
    """The figures of each square that has any, the hindmost first."""
    found = defaultdict(list)
    for square, figure in _all_figures(scene):
        found[square].append(figure)
    return dict(found)


def figures(scene: Scene, layout: MazeLayout, *, gliding: bool = True) -> Iterator[Element]:
    """Only one picture of the maze may have `gliding` figures, since each has its own key."""
    for square, crowd in figures_on(scene).items():
        for place, figure in enumerate(crowd):
            yield _standing(figure, layout, square, place, len(crowd), gliding)


@lru_cache(maxsize=512)
def _standing(
    figure: Figure, layout: MazeLayout, square: Square, place: int, crowd: int, gliding: bool
) -> Element:
    """Those who share a tile stand in a ring."""
    (x, y), scale = layout.centre(square), layout.scale * layout.figure_size
    if crowd > 1:
        angle = tau * (place / crowd + 5 / 8)
        x, y = x + cos(angle) * layout.side * 0.27, y + sin(angle) * layout.side * 0.27
        scale *= CROWDED if crowd < 4 else CROWDED**2
    is_legible = NUMBER * scale >= layout.least_type
    art = figure.numbered if figure.numbered is not None and is_legible else figure.art
    shapes = draw.tooltip(figure.words), emblems.put(art, (x, y), scale)
    return draw.keyed(figure.key, *shapes) if gliding else group(*shapes)


def _all_figures(scene: Scene) -> Iterator[tuple[Square, Figure]]:
    view, mystery, amber = scene.view, scene.say("board.mystery"), scene.say("board.amber")
    if view["well"]:
        name = next(iter(scene.knobs.content.well), None)
        words = words_of(scene, name) if name else scene.say("board.well")
        yield view["well"], Figure("well", words, emblems.well())
    for square, deity in view["temples"].items():
        yield square, Figure(deity, words_of(scene, deity), _temple(medallion(scene, deity)))
    for square in view["mysteries"]:
        yield square, Figure(f"mystery {square}", mystery, emblems.mystery())
    for square, value in view["amber"].items():
        aside = square in scene.knobs.grid.fountains
        known = None if value == HIDDEN else _stone(str(value), aside)
        yield square, Figure(f"amber {square}", amber, _stone("", aside), known)
    for name, character in view["characters"].items():
        art, life = medallion(scene, name), character["life"]
        words = character_words(scene, name)
        yield character["at"], Figure(name, words, _character(art), _character(art, life))
    for seat, hero in enumerate(view["heroes"]):
        if hero["at"] in view["tiles"]:
            yield hero["at"], Figure(f"hero {seat}", scene.name(seat, "seat"), _hero(seat))


def character_words(scene: Scene, name: str) -> str:
    """Its card, and its life if it is wounded."""
    words, life = words_of(scene, name), scene.view["characters"][name]["life"]
    if life == scene.knobs.content.character[name].life:
        return words
    return f"{words}; {scene.say('board.life_left', n=life)}"


@lru_cache(maxsize=64)
def _temple(crest: Element) -> Element:
    return group(*emblems.temple(), group(crest, at=(0, 4), scale=0.25), scale=1.08)


@lru_cache(maxsize=64)
def _stone(value: str, aside: bool) -> Element:
    """It lies aside on a fountain, so as not to hide it."""
    return emblems.put(emblems.amber(value), (9, 9) if aside else (0, 0), 0.72)


@lru_cache(maxsize=128)
def _character(portrait: Element, life: int | None = None) -> Element:
    if life is None:
        return group(portrait, scale=0.43)
    heart = group(
        emblems.sign(emblems.HEART, 0, 0, 30, palette.PAPER),
        emblems.sign(emblems.HEART, 0, 0, 25, palette.RED),
        draw.text(str(life), 0, 5, size=NUMBER, anchor="middle", bold=True),
        at=(16, 15),
    )
    return group(_character(portrait), heart)


@lru_cache(maxsize=2)
def _hero(seat: int) -> Element:
    return emblems.put(emblems.hero(seat), (0, 0), 0.9)
