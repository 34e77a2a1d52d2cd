"""The investigators' sheets."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from boardkit.draw import Box, Element, group, palette, pickable, rect, text, text_width, tooltip

from ..cards import ATTRIBUTES, BOX
from ..sheet import attribute_of
from ..state import Investigator
from . import art, figures
from .gestures import PICKING_INVESTIGATORS
from .sight import Sight

TALL, TALLEST = 96, 116
CHIP_GAP = 5


class Chip(NamedTuple):
    """A card that is held, shown small. `pick` names it if it takes clicks."""

    picture: Element
    name: str
    tip: str
    fill: str
    pick: str | None = None


def chips(held: list[Chip], box: Box) -> Iterator[Element]:
    """Chips in as many rows as the box holds. If names do not fit, the pictures must do."""
    rows = max(int((box.height + CHIP_GAP) // 23), 1)
    height = min((box.height + CHIP_GAP) / rows - CHIP_GAP, 22)
    for size in (12, 11, 10, 9):
        places = _flow([height + 7 + text_width(chip.name, size) for chip in held], box, height)
        if all(place.bottom <= box.bottom + 0.1 for place in places):
            break
    else:
        size, width = 0, min(height + 8, box.width / -(-len(held) // rows) - CHIP_GAP)
        places = _flow([width] * len(held), box, height)
    for chip, place in zip(held, places, strict=True):
        x, y = place.centre
        radius = min(height, place.width) / 2 - 1.5
        shapes = [
            rect(*place, rx=4, fill=chip.fill),
            art.placed(chip.picture, place.x + radius + 3 if size else x, y, radius),
            text(chip.name, place.x + height + 2, y + size * 0.36, size=size) if size else None,
        ]
        if chip.pick:
            yield pickable(shapes, name=chip.pick, label=chip.tip, box=place, radius=4)
        else:
            yield group(tooltip(chip.tip), shapes)


def _flow(widths: list[float], box: Box, height: float) -> list[Box]:
    places, x, y = [], box.x, box.y
    for width in widths:
        if x + width > box.right + 0.1:
            x, y = box.x, y + height + CHIP_GAP
        places.append(Box(x, y, width, height))
        x += width + CHIP_GAP
    return places


def counter(mark: str, value: str, x: float, y: float, tip: str, size: float = 14) -> Element:
    """A mark and a number, from `x` on, centred on the height `y`."""
    return group(
        tooltip(tip),
        art.mark(mark, x + size / 2, y, size / 2 + 0.5),
        text(value, x + size + 2.5, y + size * 0.36, size=size, bold=True),
    )


def empty_sheet(sight: Sight, seat: int, box: Box) -> Element:
    x, y = box.centre
    return group(
        rect(*box, rx=7, fill="none", stroke=art.EDGE, stroke_dasharray="5 5"),
        text(sight.name(seat, "seat"), x, y + 5, fill=palette.DUST, anchor="middle"),
    )


def sheet(sight: Sight, investigator: Investigator, box: Box) -> Element:
    lit = sight.has_the_turn(investigator) or sight.is_asked(investigator)
    colour, radius = figures.colour_of(investigator.seat), 19 if box.height < 70 else 21
    line = min(box.height / 3.2, 24)
    x, y = box.x + 50, box.y + 1
    width = box.right - x - 5
    face = (box.x + 25, box.y + min(box.height / 2, 28))
    shapes = group(
        rect(*box, rx=7, fill=art.PANEL),
        rect(*box, rx=7, fill=colour, opacity=0.3 if lit else 0.1),
        rect(*box, rx=7, fill="none", stroke=palette.CHALK if lit else art.EDGE, stroke_width=1.5),
        group(
            tooltip(_introduction(sight, investigator)),
            art.placed(figures.investigator_figure(investigator, stun=False), *face, radius),
        ),
        _vitals(sight, investigator, Box(x, y, width, line)),
        _attributes(sight, investigator, Box(x, y + line - 1, width, line * 0.85)),
    )
    top = y + line * 1.85 + 1
    left = x if top < face[1] + radius + 1 else box.x + 6
    held = Box(left, top, box.right - 5 - left, box.bottom - top - 3)
    if investigator.eliminated:
        return group(shapes, opacity=0.65)
    if sight.decision in PICKING_INVESTIGATORS:
        name = f"investigator {investigator.seat}"
        shapes = pickable(shapes, name=name, label=sight.who(investigator), box=box, radius=7)
    through = "none" if sight.decision in ("order", "strike") else None
    return group(shapes, group(chips(_held(sight, investigator), held), pointer_events=through))


def _introduction(sight: Sight, investigator: Investigator) -> str:
    traits = [sight.name(trait, "trait") for trait in investigator.traits]
    return " · ".join([sight.name(investigator.seat, "seat"), sight.who(investigator), *traits])


def _vitals(sight: Sight, one: Investigator, box: Box) -> Iterator[Element]:
    printed, (_, y), x = BOX.characters[one.character], box.centre, box.x
    size = 14 if box.height > 18 else 12.5
    name = sight.who(one)
    yield text(name, x, y + 5, size=size + 2, bold=True, fit=80, font_family=art.SERIF)
    if one.eliminated:
        yield text(sight.label("eliminated"), x + 86, y + 5, size=size, fill=art.ROSE, bold=True)
        return
    for offset, loss in ((84, "health"), (124, "sanity")):
        left, most = getattr(one, loss), getattr(printed, loss)
        tip = sight.label("out_of", loss=loss, left=left, most=most)
        yield counter(loss, str(left), x + offset, y, tip, size)
    yield counter("skill", str(one.skill), x + 164, y, sight.label("skill", count=one.skill), size)
    if one.stun:
        yield counter("stun", str(one.stun), x + 196, y, sight.label("stun", count=one.stun), size)
    if sight.has_the_turn(one):
        steps, actions = sight.state.steps, sight.state.actions
        yield rect(box.right - 59, y - size * 0.6, 61, size * 1.25, rx=7, fill=art.NIGHT)
        tip = sight.label("steps", steps=steps, actions=actions)
        yield counter("step", str(steps), box.right - 56, y, tip, size - 1)
        yield counter("action", str(actions), box.right - 28, y, tip, size - 1)


def _attributes(sight: Sight, investigator: Investigator, box: Box) -> Element:
    given = {name for trait in investigator.traits for name in BOX.traits[trait].attributes}
    size = 13 if box.height > 15 else 11.5
    shapes, in_full = [], []
    for attribute, cell in zip(ATTRIBUTES, box.grid(len(ATTRIBUTES)), strict=True):
        value = attribute_of(sight.state, investigator, attribute) if attribute in given else "–"
        short, y = sight.label(f"short.{attribute}"), cell.centre[1] + size * 0.4
        after = cell.x + text_width(short, size - 1.5) + 4
        shapes.append(text(short, cell.x, y, size=size - 1.5, fill=palette.DUST))
        shapes.append(text(str(value), after, y, size=size, bold=True))
        in_full.append(f"{sight.name(attribute, 'attribute')} {value}")
    return group(tooltip(" · ".join(in_full)), shapes)


def _held(sight: Sight, investigator: Investigator) -> list[Chip]:
    mine = sight.decision == "trade" or (sight.decision == "turn" and sight.is_asked(investigator))
    held = [
        Chip(
            figures.item_picture(sight, item),
            sight.name(item, "item") + (f" ×{count}" if count > 1 else ""),
            sight.card("item", item),
            art.NIGHT,
            f"item {investigator.seat} {item}" if mine else None,
        )
        for item, count in Counter(investigator.items).items()
    ]
    if investigator.insane:
        insane = sight.label("insane")
        held.append(Chip(art.picture("mark", "mythos"), insane, insane, art.MYTHOS))
    wound = art.picture("mark", "trauma")
    return held + [
        Chip(wound, sight.name(card, "card"), sight.card("card", card), art.TRAUMA)
        for card in investigator.traumas
    ]
