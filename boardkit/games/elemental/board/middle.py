"""The middle of the table: the grimoire, the discards, and the cycle of elements."""

from collections import Counter
from collections.abc import Iterator

from boardkit.draw import Box, Element, group, keyed, path, pickable, rect, text, tooltip
from boardkit.draw.palette import CHALK, DUST, EDGE, PANEL
from boardkit.engine import Scene

from ..cards import ELEMENTS, SPELLS, WARD
from .art import medal
from .faces import back, blank, in_deck_order, picture
from .layout import spread
from .shape_names import DISCARDS

PILE = 62
"""The width of a pile with its name."""
ARROW = "M15.5-31A35 35 0 0 1 26.5-22.5l3.5-3 1 12.5-12-3.5 3.5-3A30 30 0 0 0 13.5-26.5z"


def _pile(scene: Scene, name: str, room: Box) -> tuple[Box, list[Element]]:
    """The place of a pile's top card, and what lies under it: an outline, and its name."""
    height = room.height - 22
    top = Box(room.x + (PILE - height * 0.72) / 2, room.y + 4, height * 0.72, height)
    bottom = room.y + room.height - 4
    return top, [
        rect(*top, rx=5, fill="none", stroke=EDGE, stroke_dasharray="5 4"),
        text(scene.say(f"board.{name}"), room.x + PILE / 2, bottom, size=12.5, fill=DUST,
             anchor="middle", fit=PILE - 3),
    ]  # fmt: skip


def _count(count: int, card: Box) -> list[Element]:
    x, y = card.x + card.width / 2, card.y + card.height
    return [
        rect(x - 15, y - 16, 30, 17, rx=8, fill="#111722", stroke=EDGE),
        text(str(count), x, y - 2.5, size=14, anchor="middle", bold=True, fit=26),
    ]


def grimoire(scene: Scene, room: Box) -> Element:
    count = len(scene.view["grimoire"])
    top, under = _pile(scene, "grimoire", room)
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
    return pickable(pile, name="grimoire", label=label, box=top)


def discards(scene: Scene, room: Box) -> Element:
    """The top card, and beside it how many there are of each, since anyone may look."""
    cards = scene.view["discard"]
    top, under = _pile(scene, "discards", room)
    shown = []
    if cards:
        middle = top.x + top.width / 2, top.y + top.height * 0.42
        last = blank(cards[-1], top), picture(cards[-1], *middle, top.width * 0.8)
        shown = [keyed(f"discards:{len(cards)}", last), *_count(len(cards), top)]
    counts = dict(sorted(Counter(cards).items(), key=lambda item: in_deck_order(item[0])))
    tally = Box(room.x + PILE, room.y + 4, room.width - PILE - 4, room.height - 8)
    return pickable(
        rect(*room, rx=8, fill=PANEL, opacity=0.55),
        under,
        shown,
        _tally(counts, tally),
        name=DISCARDS,
        label=f"{scene.say('board.discards')}: {scene.name(counts, 'card')}",
        box=room,
        radius=8,
    )


def _tally(counts: dict[str, int], room: Box) -> Iterator[Element]:
    cells = spread(max(len(counts), 10), room, shape=1.4, gap=2, align=0)
    for (card, count), cell in zip(counts.items(), cells, strict=False):
        width = min(cell.width * 0.6, cell.height * 0.78)
        chip = Box(cell.x, cell.y, width, min(cell.height, width * 1.35))
        middle = chip.y + chip.height / 2
        yield blank(card, chip)
        yield picture(card, chip.x + width / 2, middle, width * 0.85)
        size = min(14, (cell.width - width) * (1.3 if count < 10 else 0.9))
        yield text(str(count), chip.x + width + 1, middle + size * 0.36, size=size, bold=True)


def cycle(scene: Scene, room: Box) -> Element:
    """The elements in a ring. Each arrow points from an element to the one that it beats."""
    ring = []
    for quarter, element in enumerate(scene.knobs.cycle):
        at = [(0, -32), (32, 0), (0, 32), (-32, 0)][quarter]
        ring.append(group(medal(element), at=at, scale=0.215))
        ring.append(path(ARROW, fill=CHALK, transform=f"rotate({quarter * 90})"))
    return group(
        tooltip(scene.say("board.cycle")),
        ring,
        text(scene.say("board.beats"), 0, 4, size=11, fill=DUST, anchor="middle", fit=33),
        at=(room.x + room.width / 2, room.y + room.height / 2),
        scale=room.height / 92,
    )
