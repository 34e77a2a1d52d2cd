"""The keeper's mat: threat, omens, the objective and the hand, as far as the viewer knows them."""

from collections.abc import Iterator

from boardkit.draw import (
    Box,
    Element,
    circle,
    group,
    palette,
    paragraph,
    pickable,
    rect,
    text,
    text_width,
    tooltip,
    wrap,
)
from boardkit.engine import Move
from boardkit.engine.text.texts import HIDDEN

from ..moves import Discard, MythosMove, PlayTrauma
from ..state import KEEPER
from . import art
from .reuse import reused
from .sheets import counter
from .sight import Sight

DECKS = {"mythos": art.MYTHOS, "trauma": art.TRAUMA}
HEADING, OBJECTIVE, HAND = 24, 41, 36
"""The least heights of the mat's three parts."""
OBJECTIVE_BACK = 112
"""How wide a face-down objective is, beside a card that has just been played."""


def least_height(sight: Sight) -> float:
    return HEADING + 2 + (OBJECTIVE if sight.objective else 22) + HAND * sight.sees_the_hand


def cloth(sight: Sight, box: Box) -> Element:
    edge = palette.CHALK if sight.state.to_move == KEEPER else art.EDGE
    return rect(*box, rx=7, fill=art.WINE, stroke=edge, stroke_width=1.5)


def mat(sight: Sight, box: Box, *, with_hand: bool = True) -> Element:
    spare = box.height - least_height(sight)
    if not with_hand:
        foot = 0.0
    elif sight.sees_the_hand:
        foot = HAND + min(spare / 3, 24)
    else:
        foot = HAND if spare >= HAND + (24 if sight.objective else 0) else 0
    x, width = box.x + 6, box.width - 12
    middle = Box(x, box.y + HEADING, width, box.height - HEADING - foot - 4)
    played = None if sight.objective or middle.height < 44 else _just_played(sight)
    beside = middle._replace(width=OBJECTIVE_BACK) if played else middle
    return group(
        cloth(sight, box),
        _heading(sight, Box(x, box.y + 1, width, HEADING)),
        _objective_card(sight, beside),
        card_face(
            sight, played, middle._replace(x=beside.right + 4, width=width - beside.width - 4)
        )
        if played
        else None,
        hand(sight, Box(x, middle.bottom + 3, width, foot - 3)) if foot else None,
    )


def _just_played(sight: Sight) -> str | None:
    cards = [event.args["card"] for event in sight.scene.recent if event.key in DECKS]
    return str(cards[-1]) if cards else None


@reused(lambda _, card, box: (card, box))
def card_face(sight: Sight, card: str, box: Box) -> Element:
    """A Mythos card, with its cost in threat, or a Trauma card."""
    mythos = sight.state.knobs.all_mythos.get(card)
    band = 15.5 if sight.tall and box.height < 90 else min(22, box.height * 0.36)
    name, middle = sight.name(card, "card"), box.y + band / 2
    words = Box(box.x + 6, box.y + band + 2, box.width - 12, box.height - band - 5)
    return group(
        rect(*box, rx=7, fill=DECKS["mythos" if mythos else "trauma"]),
        rect(box.x + 3, box.y + band, box.width - 6, words.height + 2, rx=4, fill=art.PARCHMENT),
        text(name, words.x, middle + 4.5, size=min(14, band - 2.5), bold=True,
             fit=box.width - (28 if mythos else 10), font_family=art.SERIF),
        [
            circle(box.right - 13, middle + 0.5, max(band * 0.41, 7), fill=art.ROSE),
            text(str(mythos.cost), box.right - 13, middle + 5, size=12.5, fill=art.NIGHT,
                 anchor="middle", bold=True),
        ]
        if mythos
        else None,
        paragraph(sight.name(card, "card.text"), *words, size=15 if box.height > 110 else 13,
                  fill=palette.INK),
    )  # fmt: skip


def tokens(sight: Sight) -> dict[str, str]:
    """The keeper's threat and omens, by their marks. The omens say how many would win."""
    state, objective = sight.state, sight.objective
    wanted = sight.story.objectives[objective].keeper.omens if objective else None
    omens = f"{state.omens}/{wanted}" if wanted else str(state.omens)
    return {"threat": str(state.threat), "omen": omens}


def _heading(sight: Sight, box: Box) -> Iterator[Element]:
    x, y, values = box.x, box.centre[1], tokens(sight)
    yield text(sight.label("keeper"), x, y + 5, size=16, bold=True, fit=72, font_family=art.SERIF)
    more = 8 if sight.tall else 0
    for offset, room, mark, name in (
        (76 - more, 84 + more, "threat", "threat"),
        (162, 104 + more, "omen", "omens"),
    ):
        value = values[mark]
        words = sight.label(name)
        yield counter(mark, value, x + offset, y, f"{words}: {value}")
        after = 21 + text_width(value, 14, bold=True)
        yield text(words, x + offset + after, y + 5, size=12, fill=palette.DUST, fit=room - after)
    for offset, deck in zip((62, 28), DECKS, strict=True):
        count = len(sight.view[f"{deck}_hand"])
        tip = sight.label("hand", deck=deck, count=count)
        yield counter(deck, str(count), box.right - offset, y, tip)


@reused(lambda sight, box: (sight.view["objective"], sight.state.revealed, box))
def _objective_card(sight: Sight, box: Box) -> Element | None:
    _, y = box.centre
    if not (objective := sight.objective):
        words = sight.label("objective.face_down" if sight.view["objective"] else "objective.none")
        rows = len(wrap(words, box.width - 16, 13))
        return group(
            rect(*box, rx=4, fill=art.NIGHT, opacity=0.55),
            rect(*box.inset(3), rx=3, fill="none", stroke=palette.GOLD, opacity=0.35)
            if box.height > 30
            else None,
            paragraph(words, box.x + 8, y - min(8 * rows, box.height / 2 - 2), box.width - 16,
                      box.height - 2, fill=palette.DUST, anchor="middle"),
            font_family=art.SERIF,
            font_style="italic",
        )  # fmt: skip
    name = sight.name(objective, "objective")
    name = name if sight.state.revealed else sight.label("objective.secret", name=name)
    words = sight.name(objective, "objective.text")
    left, width = box.x + 5, box.width - 10
    if box.height < 56:
        lines = [paragraph(f"{name}: {words}", left, box.y + 1, width, box.height - 1, size=13,
                           fill=palette.INK)]  # fmt: skip
    else:
        lines = [
            text(name, left, box.y + 15, fill=art.TRAUMA, bold=True, fit=width,
                 font_family=art.SERIF),
            paragraph(words, left, box.y + 19, width, box.height - 21, size=16, fill=palette.INK),
        ]  # fmt: skip
    return group(tooltip(f"{name}: {words}"), rect(*box, rx=4, fill=art.PARCHMENT), lines)


def hand(sight: Sight, box: Box) -> Iterator[Element]:
    """A row for each deck. On a phone the cards are too small to take clicks."""
    for (deck, colour), row in zip(DECKS.items(), box.grid(2, rows=2, gap=2), strict=True):
        cards = sight.view[f"{deck}_hand"]
        wants = [max(text_width(sight.name(card, "card"), 11.5) + 5, 60) for card in cards]
        for index, place in enumerate(row.shared(wants + [60] * (4 - len(cards)), gap=3)):
            (x, y), card = place.centre, cards[index] if index < len(cards) else None
            if card is None:
                yield rect(*place, rx=4, fill=art.NIGHT, opacity=0.3)
                continue
            back = rect(*place, rx=4, fill=colour)
            if card == HIDDEN:
                yield group(back, art.mark(deck, x, y, 6))
                continue
            name = text(sight.name(card, "card"), x, y + 4, size=11.5, anchor="middle",
                        fit=place.width - 5)  # fmt: skip
            yield group(back, name) if sight.tall else card_at(sight, card, place, back, name)


def card_at(sight: Sight, card: str, box: Box, *shapes: Element) -> Element:
    """Whenever the keeper decides, a card in hand takes a click, if only to be refused."""
    tip = sight.card("card", card)
    if not sight.decision or sight.state.to_move != KEEPER:
        return group(tooltip(tip), shapes)
    offers: list[Move] = [
        *sight.offered(MythosMove),
        *sight.offered(PlayTrauma),
        *sight.offered(Discard),
    ]
    names = [str(move) for move in offers if move.parts()["card"] == card]
    return pickable(shapes, name=names[0] if names else f"card {card}", label=tip, box=box)
