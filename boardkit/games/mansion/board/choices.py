"""Cards laid out to choose from: at set-up over the house, and the keeper's under it."""

from collections.abc import Iterator

from boardkit.draw import Element, circle, group, palette, paragraph, pickable, rect, text
from boardkit.engine import Move

from ..cards import BOX
from ..moves import Discard, MythosMove, Pack, PlayTrauma, Role, TakeTrait
from . import art, figures
from .keeper import DECKS
from .layout import HOUSE, STRIP, Box
from .sheets import counter
from .sight import Sight
from .tray import button, button_for

SETUP_DECISIONS = ("role", "trait", "pack")
HAND_DECISIONS = ("mythos", "trauma", "discard")
WIDEST_CARD = 170


def shade() -> Element:
    """Dims the house while something lies on top of it."""
    return rect(*HOUSE, rx=6, fill=art.NIGHT, opacity=0.72)


def _choice(sight: Sight, move: Move, box: Box, tip: str, *shapes: Element | None) -> Element:
    face = group(shapes, opacity=None if move in sight.legal else 0.5)
    under = rect(*box, rx=7, fill=art.NIGHT)
    return pickable(under, face, name=str(move), label=tip, box=box, radius=7)


def setup_cards(sight: Sight) -> Iterator[Element]:
    choices: list[Role | TakeTrait | Pack] = [
        *sight.offered(Role),
        *sight.offered(TakeTrait),
        *sight.offered(Pack),
    ]
    rows = -(-len(choices) // (3 if len(choices) <= 6 else 6))
    width = min(WIDEST_CARD * -(-len(choices) // rows), HOUSE.width - 24)
    height = 216 if rows == 1 else HOUSE.height - 20
    x, y = HOUSE.centre
    places = Box(x - width / 2, y - height / 2, width, height).grid(len(choices), rows, gap=10)
    yield shade()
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
        yield figures.placed(figures.portrait(move.character, colour), x, box.y + 50, 39)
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
        yield figures.placed(
            figures.item_picture(sight, move.item), x, box.y + 1.5 * radius, radius
        )
        top = box.y + box.height * 0.56
        yield _title(sight.name(move.item, "item"), box, top)
        yield paragraph(sight.name(move.item, "item.text"), box.x + 8, top + 8, box.width - 16,
                        box.bottom - top - 12, size=14, anchor="middle")  # fmt: skip


def _item(sight: Sight, item: str, box: Box, top: float) -> Iterator[Element]:
    inner = Box(box.x + 6, top, box.width - 12, box.bottom - top - 6)
    yield rect(*inner, rx=5, fill=art.NIGHT)
    yield figures.placed(figures.item_picture(sight, item), inner.x + 22, top + 21, 15)
    yield text(sight.name(item, "item"), inner.x + 44, top + 26, bold=True, fit=inner.width - 48)
    yield paragraph(sight.name(item, "item.text"), inner.x + 6, top + 41, inner.width - 12,
                    inner.height - 43, size=12.5, fill=palette.DUST)  # fmt: skip


def hand_cards(sight: Sight) -> Iterator[Element]:
    """The keeper's cards in full, then what this window is, over a button to pass."""
    cards: list[MythosMove | PlayTrauma | Discard] = [
        *sight.offered(MythosMove),
        *sight.offered(PlayTrauma),
        *sight.offered(Discard),
    ]
    deck = sight.asked[2] if sight.decision == "discard" else sight.decision
    side = Box(STRIP.right - 170, STRIP.y, 170, STRIP.height)
    row = STRIP._replace(width=min(side.x - STRIP.x - 8, WIDEST_CARD * len(cards)))
    for move, box in zip(cards, row.grid(len(cards), gap=6), strict=True):
        name, words = sight.name(move.card, "card"), sight.name(move.card, "card.text")
        price = sight.state.knobs.all_mythos[move.card].cost if deck == "mythos" else None
        yield _choice(
            sight, move, box, f"{sight.scene.describe(move)}: {words}",
            rect(*box, rx=7, fill=DECKS[deck]),
            rect(box.x + 3, box.y + 22, box.width - 6, box.height - 25, rx=4, fill=art.PARCHMENT),
            text(name, box.x + 7, box.y + 16, bold=True, fit=box.width - 34, font_family=art.SERIF),
            None if price is None else _price(price, box.right - 13, box.y + 11.5),
            paragraph(words, box.x + 7, box.y + 25, box.width - 14, box.height - 29,
                      fill=palette.INK),
        )  # fmt: skip
    others = [move for move in sight.scene.offers if move not in cards]
    words_height = side.height - 32 * bool(others)
    yield paragraph(_occasion(sight), side.x, side.y, side.width, words_height - 2, size=13.5)
    places = Box(side.x, side.y + words_height, side.width, 32).grid(len(others))
    for other, place in zip(others, places, strict=True):
        yield button(button_for(sight, other), place)


def _price(threat: int, x: float, y: float) -> Element:
    return group(
        circle(x, y, 9, fill=art.ROSE),
        text(str(threat), x, y + 4.5, size=13, fill=art.NIGHT, anchor="middle", bold=True),
    )


def _occasion(sight: Sight) -> str:
    if sight.decision == "discard":
        return sight.label("hint.discard")
    seat = sight.state.active if sight.decision == "mythos" else sight.asked[3]
    return f"{sight.name(sight.asked[2], 'window')}: {sight.who(sight.state.investigator(seat))}"
