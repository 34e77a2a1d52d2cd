"""The buttons that cover the foot of the board while an item or a monster is in hand."""

from collections.abc import Iterator

from boardkit.draw import Box, Element, lines_in, palette, path, pickable, rect, shown_when

from . import art, figures
from .gestures import menus, opens
from .layout import FINGER
from .sight import Sight
from .tray import PER_ROW, button, button_for

WORDS_WIDTH = 310
"""How much of a wide menu tells what was picked, to the left of its buttons."""


def open_menus(sight: Sight) -> Iterator[Element]:
    """Trading needs a menu only on a phone, where the sheets are folded."""
    if sight.decision == "trade" and not sight.tall:
        return
    box = sight.layout.menu
    if sight.tall:
        about = Box(box.x, box.y + 2, box.width - FINGER - 4, FINGER + 4)
        room = Box(box.x + 2, about.bottom + 1, box.width - 4, box.bottom - about.bottom - 2)
    else:
        about = Box(box.x + 6, box.y + 6, WORDS_WIDTH - 12, box.height - 12)
        room = Box(box.x + WORDS_WIDTH, box.y + 5, box.width - WORDS_WIDTH - 6, box.height - 10)
    for name, menu in menus(sight).items():
        if opens(sight, menu):
            faces = [button_for(sight, move)._replace(name=entry) for entry, move in menu.items()]
            places = room.grid(len(faces), rows=1 + (len(faces) > PER_ROW), gap=5)
            yield shown_when(
                name,
                rect(*box.inset(-1), rx=5, fill=art.PANEL, stroke=art.EDGE),
                _in_hand(sight, name, about),
                _put_down(sight, name, about) if sight.tall else None,
                [button(sight, *pair) for pair in zip(faces, places, strict=True)],
            )


def _in_hand(sight: Sight, name: str, box: Box) -> Iterator[Element]:
    kind, *_, which = name.split()
    if kind == "item":
        picture, words = figures.item_picture(sight, which), sight.card("item", which)
    else:
        monster = sight.state.monster(int(which))
        picture, words = figures.beast(monster.kind), sight.facts(monster)
    left, right = box.cut_left(box.height)
    yield art.placed(picture, *left.centre, box.height * 0.41)
    yield lines_in([words], right, size=14 if sight.tall else 16)


def _put_down(sight: Sight, name: str, beside: Box) -> Element:
    """It has the name of what is in hand, since a second click on that puts it down."""
    box = Box(beside.right + 2, beside.y + 1, FINGER, FINGER)
    x, y = box.centre
    cross = path(f"M{x - 7} {y - 7}l14 14m0-14l-14 14", stroke=palette.CHALK, stroke_width=2.5)
    return pickable(cross, name=name, label=sight.label("put_down"), box=box)
