"""The investigators' sheets."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from boardkit.draw import Box, Element, group, palette, pickable, rect, text, text_width, tooltip

from ..cards import ATTRIBUTES, BOX
from ..sheet import attribute_of
from ..state import Investigator
from . import art, figures
from .gestures import PICKING_INVESTIGATORS, name_of
from .reuse import reused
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


def chips(cards: list[Chip], box: Box) -> Iterator[Element]:
    """Chips in as many rows as the box holds. If names do not fit, the pictures must do."""
    rows = max(int((box.height + CHIP_GAP) // 23), 1)
    height = min((box.height + CHIP_GAP) / rows - CHIP_GAP, 22)
    for size in (12, 11, 10, 9):
        places = _flow([height + 7 + text_width(chip.name, size) for chip in cards], box, height)
        if all(place.bottom <= box.bottom + 0.1 for place in places):
            break
    else:
        size, width = 0, min(height + 8, box.width / -(-len(cards) // rows) - CHIP_GAP)
        places = _flow([width] * len(cards), box, height)
    for chip, place in zip(cards, places, strict=True):
        x, y = place.centre
        radius = min(height, place.width) / 2 - 1.5
        shapes = [
            rect(*place, rx=4, fill=chip.fill),
            art.placed(chip.picture, place.x + radius + 3 if size else x, y, radius),
            text(chip.name, place.x + height + 2, y + size * 0.36, size=size) if size else None,
        ]
        yield chip_at(chip, place, *shapes)


def chip_at(chip: Chip, box: Box, *shapes: Element | None) -> Element:
    if chip.pick:
        return pickable(shapes, name=chip.pick, label=chip.tip, box=box, radius=4)
    return group(tooltip(chip.tip), shapes)


def _flow(widths: list[float], box: Box, height: float) -> list[Box]:
    places, x, y = [], box.x, box.y
    for width in widths:
        if x + width > box.right + 0.1:
            x, y = box.x, y + height + CHIP_GAP
        places.append(Box(x, y, width, height))
        x += width + CHIP_GAP
    return places


@lru_cache(maxsize=1024)
def counter(
    mark: str, value: str, x: float, y: float, tip: str | None, size: float = 14
) -> Element:
    """A mark and a number, from `x` on, centred on the height `y`."""
    return group(
        tooltip(tip) if tip else None,
        art.mark(mark, x + size / 2, y, size / 2 + 0.5),
        text(value, x + size + 2.5, y + size * 0.36, size=size, bold=True),
    )


def empty_sheet(name: str, box: Box) -> Element:
    x, y = box.centre
    return group(
        rect(*box, rx=7, fill="none", stroke=art.EDGE, stroke_dasharray="5 5"),
        text(name, x, y + 5, fill=palette.DUST, anchor="middle"),
    )


def paper(sight: Sight, investigator: Investigator, box: Box) -> list[Element]:
    """A blank sheet in the seat's colour. It is lit while the investigator acts."""
    lit = sight.has_the_turn(investigator) or sight.is_asked(investigator)
    colour, edge = figures.colour_of(investigator.seat), palette.CHALK if lit else art.EDGE
    return [
        rect(*box, rx=7, fill=art.PANEL),
        rect(*box, rx=7, fill=colour, fill_opacity=0.3 if lit else 0.1, stroke=edge,
             stroke_width=1.5),
    ]  # fmt: skip


def _measures(box: Box, folded: bool) -> tuple[float, float, float]:
    """The height of a sheet's lines, and the height and the radius of its portrait."""
    line = 24 if folded else min(box.height / 3.2, 24)
    return line, box.y + min(box.height / 2, 28), 19 if box.height < 70 else 21


def numbers(sight: Sight, investigator: Investigator, box: Box) -> Element:
    """A sheet without the cards on it."""
    line, middle, radius = _measures(box, sight.tall)
    x, y, width = box.x + 50, box.y + 1 + 3 * sight.tall, box.width - 55
    face = figures.investigator_figure(investigator, stun=False)
    return group(
        paper(sight, investigator, box),
        group(
            tooltip(introduction(sight, investigator)), art.placed(face, box.x + 25, middle, radius)
        ),
        _vitals(sight, investigator, Box(x, y, width, line)),
        _attributes(sight, investigator, Box(x, y + line - 1, width, line * 0.85)),
    )


def _on_a_sheet(sight: Sight, one: Investigator, box: Box) -> Hashable:
    turn = sight.has_the_turn(one) and (sight.state.steps, sight.state.actions)
    picking = sight.decision in ("turn", *PICKING_INVESTIGATORS) and sight.decision
    return repr(one), box, turn, sight.is_asked(one), picking


@reused(_on_a_sheet)
def sheet(sight: Sight, investigator: Investigator, box: Box) -> Element:
    """In a turn, a teammate's sheet takes clicks only to say when items may be given."""
    shapes = numbers(sight, investigator, box)
    if investigator.eliminated:
        return group(shapes, opacity=0.65)
    line, middle, radius = _measures(box, sight.tall)
    top = box.y + line * 1.85 + 2
    left = box.x + (50 if top < middle + radius + 1 else 6)
    cards = chips(
        held(sight, investigator), Box(left, top, box.right - 5 - left, box.bottom - top - 3)
    )
    teammate = sight.decision == "turn" and not sight.is_asked(investigator)
    if teammate or sight.decision in PICKING_INVESTIGATORS:
        name, label = name_of(investigator), _in_words(sight, investigator)
        shapes = pickable(shapes, name=name, label=label, box=box, radius=7)
    through = "none" if sight.decision in ("order", "strike") else None
    return group(shapes, group(cards, pointer_events=through))


def _in_words(sight: Sight, one: Investigator) -> str:
    """A sheet that takes clicks hides the tooltips of its parts, so its own says it all."""
    vitals = [_out_of(sight, one, "health"), _out_of(sight, one, "sanity")]
    skill = sight.label("skill", count=one.skill)
    values = _attribute_values(sight, one).items()
    attributes = [f"{sight.name(attribute, 'attribute')} {value}" for attribute, value in values]
    return " · ".join([introduction(sight, one), *vitals, skill, *attributes])


def _out_of(sight: Sight, one: Investigator, loss: str) -> str:
    most = getattr(BOX.characters[one.character], loss)
    return sight.label("out_of", loss=loss, left=getattr(one, loss), most=most)


def _attribute_values(sight: Sight, one: Investigator) -> dict[str, int | str]:
    """An attribute has a dash until a trait gives it."""
    given = {name for trait in one.traits for name in BOX.traits[trait].attributes}
    return {
        name: attribute_of(sight.state, one, name) if name in given else "–" for name in ATTRIBUTES
    }


def introduction(sight: Sight, investigator: Investigator) -> str:
    traits = [sight.name(trait, "trait") for trait in investigator.traits]
    return " · ".join([sight.name(investigator.seat, "seat"), sight.who(investigator), *traits])


def _vitals(sight: Sight, one: Investigator, box: Box) -> Iterator[Element]:
    x, y = box.x, box.centre[1]
    size = 14 if box.height > 18 else 12.5
    name = sight.who(one)
    yield text(name, x, y + 5, size=size + 2, bold=True, fit=80, font_family=art.SERIF)
    if one.eliminated:
        yield text(sight.label("eliminated"), x + 86, y + 5, size=size, fill=art.ROSE, bold=True)
        return
    for offset, loss in ((84, "health"), (124, "sanity")):
        left, tip = getattr(one, loss), _out_of(sight, one, loss)
        yield counter(loss, str(left), x + offset, y, tip, size)
    yield counter("skill", str(one.skill), x + 164, y, sight.label("skill", count=one.skill), size)
    if one.stun:
        yield counter("stun", str(one.stun), x + 196, y, sight.label("stun", count=one.stun), size)
    if sight.has_the_turn(one):
        yield rect(box.right - 59, y - size * 0.6, 61, size * 1.25, rx=7, fill=art.NIGHT)
        yield from steps_left(sight, (box.right - 56, y), (box.right - 28, y), size - 1)


def steps_left(
    sight: Sight, first: tuple[float, float], second: tuple[float, float], size: float = 13
) -> Iterator[Element]:
    steps, actions = sight.state.steps, sight.state.actions
    tip = sight.label("steps", steps=steps, actions=actions)
    yield counter("step", str(steps), *first, tip, size)
    yield counter("action", str(actions), *second, tip, size)


@reused(lambda _, one, box: (tuple(one.traits), tuple(one.items), tuple(one.traumas), box))
def _attributes(sight: Sight, investigator: Investigator, box: Box) -> Element:
    values = _attribute_values(sight, investigator).items()
    size = 13 if box.height > 15 else 11.5
    shapes, in_full = [], []
    for (attribute, value), cell in zip(values, box.grid(len(values)), strict=True):
        short, y = sight.label(f"short.{attribute}"), cell.centre[1] + size * 0.4
        after = cell.x + text_width(short, size - 1.5) + 4
        shapes.append(text(short, cell.x, y, size=size - 1.5, fill=palette.DUST))
        shapes.append(text(str(value), after, y, size=size, bold=True))
        in_full.append(f"{sight.name(attribute, 'attribute')} {value}")
    return group(tooltip(" · ".join(in_full)), shapes)


def held(sight: Sight, investigator: Investigator) -> list[Chip]:
    mine = sight.decision == "trade" or (sight.decision == "turn" and sight.is_asked(investigator))
    items = [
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
        items.append(Chip(art.picture("mark", "mythos"), insane, insane, art.MYTHOS))
    wound = art.picture("mark", "trauma")
    return items + [
        Chip(wound, sight.name(card, "card"), sight.card("card", card), art.TRAUMA)
        for card in investigator.traumas
    ]
