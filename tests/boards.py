"""A board as a player meets it, without a browser: what can be clicked, and how large it is."""

import json
import re
from math import hypot

import boardkit as bk
from boardkit.engine.internal import board_of, gestures_of
from boardkit.engine.play.clicking import answer

LEAST_TEXT, LEAST_TARGET = 11, 36


def live(match, seat="mover", lang="en", layout="wide"):
    return bk.Scene(
        match, match.to_move if seat == "mover" else seat, lang, live=True, layout=layout
    )


def clickable(scene, picked=()):
    """The name of each shape that can be clicked while `picked` is in hand, in any fold."""

    menus = {
        tuple(run): shape
        for shape in board_of(scene).iterfind(".//*[@data-after]")
        for run in json.loads(shape.get("data-after"))
    }
    menu = menus.get(tuple(picked), menus.get(()))

    def walk(shape):
        when = shape.get("data-when")
        if shape.get("data-after") and shape is not menu:
            return
        if when is None or when.startswith("@") or when in picked:
            yield from filter(None, [shape.get("data-pick")])
            for child in shape:
                yield from walk(child)

    known = {click for gesture in gestures_of(scene) for click in gesture.clicks}
    turned = f"@{board_of(scene).get('data-dial', ' ').partition(' ')[0]}"
    names = dict.fromkeys(walk(board_of(scene)))
    return [name + turned if name + turned in known else name for name in names if name != "dial"]


def every_click(scene):
    """(picked, name, answer) for each shape, with each pick that a player can have in hand."""
    picks = [()]
    for picked in picks:
        for name in clickable(scene, picked):
            given = answer(scene, picked, name)
            if given.picked not in picks:
                picks.append(given.picked)
            yield picked, name, given


def _scaled(shape, scale=1.0):
    transform = shape.get("transform", "")
    for factor in re.findall(r"scale\(([-\d.e]+)", transform):
        scale *= abs(float(factor))
    for a, b in re.findall(r"matrix\(([-\d.e]+)[ ,]([-\d.e]+)", transform):
        scale *= hypot(float(a), float(b))
    yield shape, scale
    for child in shape:
        yield from _scaled(child, scale)


def too_small(scene):
    """A sentence for each text and each target that a phone would show too small."""
    for shape, scale in _scaled(board_of(scene)):
        if shape.text and shape.tag in ("text", "tspan") and shape.get("font-size"):
            if (size := float(shape.get("font-size")) * scale) < LEAST_TEXT - 0.01:
                yield f"{shape.text!r} is {size:.1f} high"
        elif name := shape.get("data-pick") or shape.get("data-opens"):
            halo = shape.find("*[@class='bk-halo']")
            sides = [float(halo.get(side)) * scale for side in ("width", "height")]
            if min(sides) < LEAST_TARGET - 0.01:
                yield f"{name} is {sides[0]:.0f} by {sides[1]:.0f}"


def by_clicks(scene):
    """Each move that clicks on the shapes in sight can make, with the shortest run that does."""
    made = {}
    for picked, name, given in every_click(scene):
        if given.moves:
            made.setdefault(given.moves[0], [*picked, name])
    return made
