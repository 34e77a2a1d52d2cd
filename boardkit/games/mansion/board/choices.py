"""Cards laid out to choose from: at set-up over the house, and the keeper's under it."""

from collections.abc import Iterator

from boardkit.draw import Box, Element, group, palette, paragraph, pickable, rect, text
from boardkit.engine import Move

from ..cards import BOX
from ..moves import Discard, MythosMove, Pack, PlayTrauma, Role, TakeTrait
from . import art, figures
from .keeper import card_face
from .layout import FINGER
from .page import page
from .sheets import counter
from .sight import Sight
from .tray import button, button_for

HAND_DECISIONS = ("mythos", "trauma", "discard")
WIDEST_CARD, NARROWEST_PAGE = 160, 320


def shade(sight: Sight) -> Element:
    """Dims the house while something lies on top of it."""
    return rect(*sight.layout.table.inset(-3), fill=art.NIGHT, opacity=0.82, data_shade="")


def _choice(sight: Sight, move: Move, box: Box, tip: str, *shapes: Element | None) -> Element:
    face = group(shapes, opacity=None if move in sight.legal else 0.6)
    under = rect(*box, rx=7, fill=art.NIGHT)
    return pickable(under, face, name=str(move), label=tip, box=box, radius=7)


def setup_cards(sight: Sight) -> Iterator[Element]:
    choices: list[Role | TakeTrait | Pack] = [
        *sight.offered(Role),
        *sight.offered(TakeTrait),
        *sight.offered(Pack),
    ]
    table = sight.layout.table
    rows = -(-len(choices) // (3 if len(choices) <= 6 else 6))
    width = min(WIDEST_CARD * -(-len(choices) // rows), table.width - 24)
    height = 216 if rows == 1 else min(table.height - 20, 310)
    x, y = table.centre
    places = Box(x - width / 2, y - height / 2, width, height).grid(len(choices), rows, gap=10)
    yield shade(sight)
    for move, box in zip(choices, places, strict=True):
        card = rect(*box, rx=7, fill=art.PANEL, stroke=art.PARCHMENT, stroke_width=1.5)
        face = group(_setup_face(sight, move, box))
        yield _choice(sight, move, box, sight.scene.describe(move), card, face)


def _title(words: str, box: Box, y: float) -> Element:
    x, fit = box.centre[0], box.width - 12
    return text(words, x, y, size=19, anchor="middle", bold=True, fit=fit, font_family=art.SERIF)


def _setup_face(sight: Sight, move: Role | TakeTrait | Pack, box: Box) -> Iterator[Element]:
    x, _ = box.centre
    if isinstance(move, Role):
        printed = BOX.characters[move.character]
        seats = {one.character: one.seat for one in sight.state.investigators}
        colour = figures.colour_of(seats.get(move.character, sight.asked[1]))
        yield art.placed(figures.portrait(move.character, colour), x, box.y + 50, 39)
        yield _title(sight.name(move.character, "character"), box, box.y + 111)
        for left, loss in ((x - 42, "health"), (x + 6, "sanity")):
            value = str(getattr(printed, loss))
            yield counter(loss, value, left, box.y + 127, sight.name(loss, "loss"), 16)
    elif isinstance(move, TakeTrait):
        trait = BOX.traits[move.trait]
        yield _title(sight.name(move.trait, "trait"), box, box.y + 27)
        for row, (attribute, number) in enumerate(trait.attributes.items()):
            y = box.y + 52 + 19 * row
            yield text(sight.name(attribute, "attribute"), box.x + 22, y, size=15)
            yield text(str(number), box.right - 22, y, size=16, anchor="end", bold=True)
        if trait.item:
            yield from _item(sight, trait.item, box, box.y + 120)
    else:
        radius = min(box.height / 6, box.width / 3)
        yield art.placed(figures.item_picture(sight, move.item), x, box.y + 1.5 * radius, radius)
        top = box.y + box.height * 0.56
        yield _title(sight.name(move.item, "item"), box, top)
        yield paragraph(sight.name(move.item, "item.text"), box.x + 8, top + 8, box.width - 16,
                        box.bottom - top - 12, size=14, anchor="middle")  # fmt: skip


def _item(sight: Sight, item: str, box: Box, top: float) -> Iterator[Element]:
    inner = Box(box.x + 6, top, box.width - 12, box.bottom - top - 6)
    yield rect(*inner, rx=5, fill=art.NIGHT)
    yield art.placed(figures.item_picture(sight, item), inner.x + 22, top + 21, 15)
    yield text(sight.name(item, "item"), inner.x + 44, top + 26, bold=True, fit=inner.width - 48)
    yield paragraph(sight.name(item, "item.text"), inner.x + 6, top + 41, inner.width - 12,
                    inner.height - 43, size=12.5, fill=palette.DUST)  # fmt: skip


def hand_cards(sight: Sight) -> Iterator[Element]:
    """The keeper's cards in full, the occasion, a button to pass, and the page if it fits."""
    cards: list[MythosMove | PlayTrauma | Discard] = [
        *sight.offered(MythosMove),
        *sight.offered(PlayTrauma),
        *sight.offered(Discard),
    ]
    others = [move for move in sight.scene.offers if move not in cards]
    strip = sight.layout.hand
    if sight.tall:
        foot = Box(strip.x, strip.bottom - FINGER, strip.width, FINGER)
        words, buttons = foot.cut_left(foot.width * 0.62) if others else (None, foot)
        row = strip._replace(height=strip.height - FINGER - 3) if others else strip
        row = row.inset(max(row.width - 230 * len(cards), 0) / 2)._replace(
            y=row.y, height=row.height
        )
        places = row.grid(len(cards), rows=1 if len(cards) < 3 else 2 + (len(cards) > 8), gap=3)
    else:
        side = Box(strip.right - 170, strip.y, 170, strip.height)
        words = side._replace(height=side.height - 32 * bool(others) - 2)
        buttons = Box(side.x, side.bottom - 32, side.width, 32)
        width = min(side.x - strip.x - 8, WIDEST_CARD * len(cards))
        row = Box(side.x - 8 - width, strip.y, width, strip.height)
        places = row.grid(len(cards), gap=6)
        if row.x - strip.x >= NARROWEST_PAGE:
            yield page(sight, strip._replace(width=row.x - strip.x - 8))
    for move, box in zip(cards, places, strict=True):
        tip = f"{sight.scene.describe(move)}: {sight.name(move.card, 'card.text')}"
        yield _choice(sight, move, box, tip, card_face(sight, move.card, box))
    if words:
        yield paragraph(_occasion(sight), *words, size=13.5)
    for other, place in zip(others, buttons.grid(len(others)), strict=True):
        yield button(sight, button_for(sight, other), place)


def _occasion(sight: Sight) -> str:
    if sight.decision == "discard":
        return sight.label("hint.discard")
    seat = sight.state.active if sight.decision == "mythos" else sight.asked[3]
    who = sight.state.investigator(seat).character
    return sight.label("hint.window", who=who, moment=sight.asked[2])
