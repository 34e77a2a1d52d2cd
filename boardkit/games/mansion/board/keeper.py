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
from boardkit.engine.text.texts import HIDDEN

from ..moves import playing
from ..state import KEEPER
from . import art
from .sheets import counter
from .sight import Sight

DECKS = {"mythos": art.MYTHOS, "trauma": art.TRAUMA}
HEADING, OBJECTIVE, HAND = 24, 41, 36
"""The least heights of the mat's three parts."""
OBJECTIVE_BACK = 112
"""How wide a face-down objective is, beside a card that has just been played."""


def _hand_is_seen(sight: Sight) -> bool:
    return sight.scene.seat in (KEEPER, "all")


def least_height(sight: Sight) -> float:
    return HEADING + 2 + (OBJECTIVE if sight.objective else 22) + HAND * _hand_is_seen(sight)


def mat(sight: Sight, box: Box) -> Element:
    edge = palette.CHALK if sight.state.to_move == KEEPER else art.EDGE
    spare = box.height - least_height(sight)
    if _hand_is_seen(sight):
        hand = HAND + min(spare / 3, 24)
    else:
        hand = HAND if spare >= HAND + (24 if sight.objective else 0) else 0
    x, width = box.x + 6, box.width - 12
    middle = Box(x, box.y + HEADING, width, box.height - HEADING - hand - 4)
    played = None if sight.objective or middle.height < 44 else _just_played(sight)
    beside = middle._replace(width=OBJECTIVE_BACK) if played else middle
    return group(
        rect(*box, rx=7, fill=art.WINE, stroke=edge, stroke_width=1.5),
        _heading(sight, Box(x, box.y + 1, width, HEADING)),
        _objective_card(sight, beside),
        card_face(
            sight, played, middle._replace(x=beside.right + 4, width=width - beside.width - 4)
        )
        if played
        else None,
        _hand(sight, Box(x, middle.bottom + 3, width, hand - 3)) if hand else None,
    )


def _just_played(sight: Sight) -> str | None:
    cards = [event.args["card"] for event in sight.scene.recent if event.key in DECKS]
    return str(cards[-1]) if cards else None


def card_face(sight: Sight, card: str, box: Box) -> Element:
    """A Mythos card, with its cost in threat, or a Trauma card."""
    mythos = sight.state.knobs.all_mythos.get(card)
    band = min(22, box.height * 0.36)
    name, middle = sight.name(card, "card"), box.y + band / 2
    words = Box(box.x + 7, box.y + band + 2, box.width - 14, box.height - band - 5)
    return group(
        rect(*box, rx=7, fill=DECKS["mythos" if mythos else "trauma"]),
        rect(box.x + 3, box.y + band, box.width - 6, words.height + 2, rx=4, fill=art.PARCHMENT),
        text(name, words.x, middle + 5, bold=True, fit=box.width - 32, font_family=art.SERIF),
        [
            circle(box.right - 13, middle + 0.5, band * 0.41, fill=art.ROSE),
            text(str(mythos.cost), box.right - 13, middle + 5, size=12.5, fill=art.NIGHT,
                 anchor="middle", bold=True),
        ]
        if mythos
        else None,
        paragraph(sight.name(card, "card.text"), *words, fill=palette.INK),
    )  # fmt: skip


def _heading(sight: Sight, box: Box) -> Iterator[Element]:
    state, x, y = sight.state, box.x, box.centre[1]
    yield text(sight.label("keeper"), x, y + 5, size=16, bold=True, fit=72, font_family=art.SERIF)
    objective = sight.objective
    wanted = sight.story.objectives[objective].keeper.omens if objective else None
    for offset, room, mark, name, value in (
        (76, 84, "threat", "threat", str(state.threat)),
        (162, 104, "omen", "omens", f"{state.omens}/{wanted}" if wanted else str(state.omens)),
    ):
        words = sight.label(name)
        yield counter(mark, value, x + offset, y, f"{words}: {value}")
        after = 21 + text_width(value, 14, bold=True)
        yield text(words, x + offset + after, y + 5, size=12, fill=palette.DUST, fit=room - after)
    for offset, deck in zip((62, 28), DECKS, strict=True):
        count = len(sight.view[f"{deck}_hand"])
        tip = sight.label("hand", deck=deck, count=count)
        yield counter(deck, str(count), box.right - offset, y, tip)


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


def _hand(sight: Sight, box: Box) -> Iterator[Element]:
    """A row for each deck. In the keeper's own turn a Mythos card takes a click, to be refused."""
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
            tip = sight.card("card", card)
            if sight.decision == "spend" and deck == "mythos":
                yield pickable(back, name, name=str(playing(card)), label=tip, box=place)
            else:
                yield group(tooltip(tip), back, name)
