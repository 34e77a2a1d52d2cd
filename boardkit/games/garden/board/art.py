"""A round picture for every card. One that art.toml does not know gets its initial."""

import tomllib
from functools import lru_cache
from pathlib import Path

from boardkit import draw
from boardkit.draw import Element, palette

from . import colours

RADIUS = 50
PICTURES = tomllib.loads((Path(__file__).parent / "art.toml").read_text(encoding="utf-8"))
_LAYERS = {
    "line": ("none", palette.INK, 6),
    "ink": (palette.INK, palette.INK, 1),
    "light": (palette.PAPER, palette.PAPER, 0.8),
    "etch": ("none", palette.PAPER, 2.6),
    "dots": (palette.INK, palette.INK, 0.8),
}
"""Each layer's fill, stroke and width of stroke."""


@lru_cache(maxsize=256)
def picture(name: str, kind: str, title: str = "") -> Element:
    """The picture on a disc in the colour of its kind."""
    dark, pale = colours.KINDS[kind]
    disc = draw.circle(0, 0, RADIUS, fill=pale, stroke=dark, stroke_width=5)
    if name not in PICTURES:
        initial = (title or name)[0].upper()
        return draw.group(
            disc, draw.text(initial, 0, 23, size=64, fill=palette.INK, anchor="middle", bold=True)
        )
    layers = PICTURES[name]
    halves = (None, "scale(-1 1)") if layers.get("mirror") else (None,)
    painted = (
        draw.path(layers[layer], fill=fill, stroke=stroke, stroke_width=width, transform=half)
        for layer, (fill, stroke, width) in _LAYERS.items()
        if layer in layers
        for half in halves
    )
    return draw.group(disc, painted, stroke_linecap="round", stroke_linejoin="round")
