"""A mage's place: name, progress, mana and hand."""

from collections.abc import Iterator
from functools import lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, path, pickable, rect, text
from boardkit.draw.palette import CHALK, GOLD, SEATS
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import ELEMENTS
from ..state import Mage
from .art import art
from .hands import hand
from .layout import HEADER, MageArea
from .mana import mana, stacks, vacancy
from .shape_names import mage_name

NAME_AND_SCORE = 128
"""Their width, in a header of full height."""


def place(scene: Scene, seat: int, where: MageArea) -> Iterator[Element]:
    mage, mat, result = scene.view["mages"][seat], where.mat, scene.view["result"]
    stack, spots = stacks(where, scene.layout)
    turn, won = seat == scene.view["to_move"], bool(result) and seat in result["winners"]
    pure, needed = len(Mage(mana=mage["mana"]).pure()), scene.knobs.elements_to_win
    # Only the mage to move can click on an empty place. A rival's is just part of their mat.
    taken = [e for e in ELEMENTS if e in mage["mana"] or (turn and scene.moves)]
    cards = mage["hand"]
    if HIDDEN in cards or not cards:
        held = scene.say("board.cards", count=len(cards))
    else:
        held = scene.name(cards, "card")
    yield pickable(
        _header(where, seat, scene.name(seat, "seat"), pure, needed, turn=turn, won=won),
        [group(vacancy(e, stack.card), at=spots[e]) for e in ELEMENTS if e not in taken],
        name=mage_name(seat),
        label=scene.say("board.mage", seat=seat, pure=pure, hand=held.lower()),
        box=mat,
        radius=8,
    )
    for element in taken:
        yield group(mana(scene, seat, element, stack), at=spots[element])
    if where.hand:
        yield from hand(scene, seat, where.hand.inset(2))
    else:
        left = NAME_AND_SCORE * where.header / HEADER
        room = Box(mat.x + left, mat.y + 3, mat.width - left - 6, where.header - 4)
        yield from hand(scene, seat, room)


@lru_cache(maxsize=512)
def _header(
    where: MageArea, seat: int, name: str, pure: int, needed: int, *, turn: bool, won: bool
) -> tuple[Element, ...]:
    """The mat, with the name on a ribbon that points at the table on the mage's turn."""
    mat = where.mat
    ribbon = f"M5 5h72{'l10 12-10 12' if turn else 'v24'}h-72z"
    if won:
        score = group(art("crown"), at=(103, 17), scale=0.33)
    else:
        ink = GOLD if pure >= needed - 1 else CHALK
        score = text(f"{pure}/{needed}", 107, 24, size=20, fill=ink, anchor="middle", bold=True)
    header = group(
        path(ribbon, fill=SEATS[seat], stroke=CHALK if turn else None, stroke_width=2),
        text(name, 42, 23, size=17, anchor="middle", bold=True, fit=66),
        score,
        at=(mat.x, mat.y),
        scale=where.header / HEADER,
    )
    rim = [rect(*mat, rx=8, fill="none", stroke=GOLD, stroke_width=4)] if won else []
    return draw.panel(mat, lit=turn), header, *rim
