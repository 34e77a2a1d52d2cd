"""What the mages share: the grimoire, the discards, and the cycle of elements."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, keyed, path, pickable, rect, text, tooltip
from boardkit.draw.palette import CHALK, DUST, EDGE, GOLD, PANEL, RECESS
from boardkit.engine import Scene

from ..cards import ELEMENTS, SPELLS, WARD, Card
from .art import medal
from .faces import back, blank, in_deck_order, picture
from .layout import TALL_BANNER, TALL_FAR, spread
from .shape_names import DISCARDS, GRIMOIRE

PILE = 62
"""The width of a pile with its name."""
TALLY_CELL = 32
"""The least width in which a phone can show a small card and its number."""
LIST = "discards-list"
LIST_ICON = "M-11-8h.1M-11 0h.1M-11 8h.1M-4-8h15M-4 0h15M-4 8h15"
ARROW = "M15.5-31A35 35 0 0 1 26.5-22.5l3.5-3 1 12.5-12-3.5 3.5-3A30 30 0 0 0 13.5-26.5z"


def piles(scene: Scene, room: Box) -> Iterator[Element]:
    yield _grimoire(scene, room._replace(width=PILE))
    yield from _discards(scene, room._replace(x=room.x + PILE, width=room.width - PILE))


def _pile(scene: Scene, name: str, room: Box) -> tuple[Box, list[Element]]:
    """The place of a pile's top card, and what lies under it: an outline, and its name."""
    height = room.height - 22
    width = min(max(height * 0.72, 36), PILE - 10)
    top = Box(room.x + (PILE - width) / 2, room.y + 4, width, height)
    return top, [
        rect(*top, rx=5, fill="none", stroke=EDGE, stroke_dasharray="5 4"),
        text(scene.say(f"board.{name}"), room.x + PILE / 2, room.bottom - 4, size=12.5, fill=DUST,
             anchor="middle", fit=PILE - 3),
    ]  # fmt: skip


def _count(count: int, card: Box) -> list[Element]:
    x, y = card.centre[0], card.bottom + 1
    return [
        rect(x - 15, y - 15, 30, 16, rx=8, fill="#111722", stroke=EDGE),
        text(str(count), x, y - 2, size=14, anchor="middle", bold=True, fit=26),
    ]


def _grimoire(scene: Scene, room: Box) -> Element:
    count = len(scene.view["grimoire"])
    top, under = _pile(scene, GRIMOIRE, room)
    cards = [back(top._replace(x=top.x + n, y=top.y - n)) for n in (-1.5, 1.5)[:count]]
    label = f"{scene.say('board.grimoire')}: {scene.say('board.cards', count=count)}."
    if count:
        chances = scene.odds.draw(scene.view)
        plain = {c: p for c, p in chances.items() if c in (*ELEMENTS, *SPELLS, WARD)}
        named = {scene.name(card, "card"): chance for card, chance in plain.items()}
        named[scene.say("board.ritual")] = sum(p for c, p in chances.items() if c not in plain)
        odds = ", ".join(f"{name} {chance:.0%}" for name, chance in named.items() if chance)
        label += f" {scene.say('board.odds', odds=odds)}"
    pile = under, keyed("grimoire", cards), _count(count, top)
    return pickable(pile, name=GRIMOIRE, label=label, box=room)


def _counts(scene: Scene) -> dict[Card, int]:
    counts = Counter(scene.view["discard"])
    return {card: counts[card] for card in sorted(counts, key=in_deck_order)}


def _tally_cells(scene: Scene, room: Box) -> tuple[Box, ...] | None:
    """A cell beside the top card for each kind that is in the discards, if they can all be read."""
    kinds = len(set(scene.view["discard"]))
    tally = Box(room.x + PILE, room.y + 4, room.width - PILE - 4, room.height - 8)
    cells = spread(max(kinds, 10), tally, shape=1.4, gap=2, align=0)
    return None if kinds and scene.layout == "tall" and cells[0].width < TALLY_CELL else cells


def _discards(scene: Scene, room: Box) -> Iterator[Element]:
    """The top card, and beside it how many there are of each, since anyone may look."""
    cards, counts, cells = scene.view["discard"], _counts(scene), _tally_cells(scene, room)
    label = f"{scene.say('board.discards')}: {scene.name(counts, 'card')}"
    if not cells:
        room, beside = room.cut_left(PILE)
        yield _list_opener(scene, beside, label)
    top, shown = _pile(scene, DISCARDS, room)
    if cards:
        art = picture(cards[-1], top.centre[0], top.y + top.height * 0.42, min(top[2:]) * 0.8)
        shown += (
            keyed(f"discards:{len(cards)}", blank(cards[-1], top), art),
            *_count(len(cards), top),
        )
    for (card, count), cell in zip(counts.items(), cells or (), strict=False):
        shown += _tallied(card, count, cell)
    panel = rect(*room, rx=8, fill=PANEL, opacity=0.55)
    yield pickable(panel, shown, name=DISCARDS, label=label, box=room, radius=8)


def _chip(card: Card, cell: Box, width: float) -> tuple[Box, list[Element]]:
    chip = Box(cell.x, cell.y, width, min(cell.height, width * 1.35))
    return chip, [blank(card, chip), picture(card, *chip.centre, width * 0.85)]


@lru_cache(maxsize=1024)
def _tallied(card: Card, count: int, cell: Box) -> tuple[Element, ...]:
    chip, shapes = _chip(card, cell, min(cell.width * 0.6, cell.height * 0.78))
    size = min(14, (cell.width - chip.width) * (1.3 if count < 10 else 0.9))
    y = chip.centre[1] + size * 0.36
    return *shapes, text(str(count), chip.right + 1, y, size=size, bold=True)


def _list_opener(scene: Scene, box: Box, label: str) -> Element:
    x, y = box.centre
    icon = path(LIST_ICON, stroke=CHALK, stroke_width=3, stroke_linecap="round")
    return draw.opener(
        rect(*box, rx=8, fill=PANEL, stroke=EDGE),
        group(icon, at=(x, y - 8)),
        text(scene.say("board.list"), x, y + 21, size=12.5, fill=DUST, anchor="middle"),
        name=LIST,
        label=label,
        box=box,
    )


def discards_list(scene: Scene, room: Box) -> Iterator[Element]:
    """Where the piles have no room for the tally, it folds out over the rivals."""
    if _tally_cells(scene, room._replace(x=room.x + PILE, width=room.width - PILE)):
        return
    counts, sheet = _counts(scene), TALL_FAR._replace(height=TALL_BANNER.bottom - TALL_FAR.y)
    rows = max(7, -(-len(counts) // 2))
    cells = sheet.inset(10).cut_top(20)[1].grid(2 * rows, rows, gap=3)
    shapes = [
        rect(*sheet, rx=8, fill=RECESS, stroke=GOLD),
        text(scene.say("board.discards"), sheet.x + 10, sheet.y + 24, size=16, bold=True),
    ]
    for (card, count), cell in zip(counts.items(), cells, strict=False):
        chip, drawn = _chip(card, cell, cell.height * 0.78)
        words, y = f"{count} × {scene.name(card, 'card')}", chip.centre[1] + 5
        shapes += *drawn, text(words, chip.right + 6, y, fit=cell.width - chip.width - 8)
    yield draw.fold(LIST, shapes)


def cycle(scene: Scene, room: Box) -> Element:
    """Each arrow points from an element to the one that it beats."""
    drawn = _ring if scene.layout == "wide" else _chain
    elements = drawn(scene.knobs.cycle, scene.say("board.beats"), room)
    return group(tooltip(scene.say("board.cycle")), elements)


@lru_cache(maxsize=64)
def _ring(elements: tuple[Card, ...], beats: str, room: Box) -> Element:
    ring = [text(beats, 0, 4, size=11, fill=DUST, anchor="middle", fit=33)]
    for quarter, element in enumerate(elements):
        at = [(0, -32), (32, 0), (0, 32), (-32, 0)][quarter]
        ring.append(group(medal(element), at=at, scale=0.215))
        ring.append(path(ARROW, fill=CHALK, transform=f"rotate({quarter * 90})"))
    return group(ring, at=room.centre, scale=room.height / 92)


@lru_cache(maxsize=64)
def _chain(elements: tuple[Card, ...], beats: str, room: Box) -> Element:
    """The ring laid out in a line, which ends with the element that it began with."""
    step, y = 35, room.centre[1]
    first = room.right - 14 - step * len(elements)
    chain = [
        rect(*room, rx=room.height / 2, fill=RECESS),
        text(beats, first - 15, y + 4, size=11, fill=DUST, anchor="end"),
    ]
    for place, element in enumerate([*elements, elements[0]]):
        x = first + place * step
        chain.append(group(medal(element), at=(x, y), scale=0.165))
        if place:
            chain.append(path(f"M{x - 21:g} {y - 5:g}l8 5-8 5z", fill=CHALK))
    return group(chain)
