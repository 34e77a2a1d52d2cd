"""The keeper's mat: threat, omens, the objective and the hand, as far as the viewer knows them."""

from collections.abc import Iterator

from boardkit.draw import Element, group, palette, paragraph, pickable, rect, text, tooltip

from ..moves import playing
from ..state import KEEPER
from . import art
from .layout import Box
from .sheets import counter
from .sight import HIDDEN, Sight

DECKS = {"mythos": art.MYTHOS, "trauma": art.TRAUMA}
HEADING, OBJECTIVE, HAND = 24, 41, 36
"""The least heights of the mat's three parts."""


def _hand_is_seen(sight: Sight) -> bool:
    return sight.scene.seat in (KEEPER, "all")


def _objective(sight: Sight) -> str | None:
    objective: str | None = sight.view["objective"]
    return None if objective == HIDDEN else objective


def least_height(sight: Sight) -> float:
    return HEADING + 2 + (OBJECTIVE if _objective(sight) else 22) + HAND * _hand_is_seen(sight)


def mat(sight: Sight, box: Box) -> Element:
    lit = sight.state.to_move == KEEPER
    spare = box.height - least_height(sight)
    if _hand_is_seen(sight):
        hand = HAND + min(spare / 3, 14)
    else:
        hand = HAND if (spare >= HAND and not _objective(sight)) or spare >= HAND + 24 else 0
    x, width = box.x + 6, box.width - 12
    middle = Box(x, box.y + HEADING, width, box.height - HEADING - hand - 4)
    return group(
        rect(
            *box, rx=7, fill=art.WINE, stroke=palette.CHALK if lit else art.EDGE, stroke_width=1.5
        ),
        _heading(sight, Box(x, box.y + 1, width, HEADING)),
        _objective_card(sight, middle),
        _hand(sight, Box(x, middle.bottom + 3, width, hand - 3)) if hand else None,
    )


def _heading(sight: Sight, box: Box) -> Iterator[Element]:
    state, x, y = sight.state, box.x, box.centre[1]
    yield text(sight.label("keeper"), x, y + 5, size=16, bold=True, fit=72, font_family=art.SERIF)
    for offset, mark, name, value in (
        (76, "threat", "threat", state.threat),
        (168, "omen", "omens", state.omens),
    ):
        words = sight.label(name)
        yield counter(mark, str(value), x + offset, y, f"{words}: {value}")
        after = 21 + 8 * len(str(value))
        yield text(words, x + offset + after, y + 5, size=12, fill=palette.DUST, fit=88 - after)
    for offset, deck in zip((62, 28), DECKS, strict=True):
        count = len(sight.view[f"{deck}_hand"])
        tip = sight.label("hand", deck=deck, count=count)
        yield counter(deck, str(count), box.right - offset, y, tip)


def _objective_card(sight: Sight, box: Box) -> Element | None:
    x, y = box.centre
    if not (objective := _objective(sight)):
        words = sight.label("objective.face_down" if sight.view["objective"] else "objective.none")
        return group(
            rect(*box, rx=4, fill=art.NIGHT, opacity=0.55),
            rect(*box.inset(3), rx=3, fill="none", stroke=palette.GOLD, opacity=0.35)
            if box.height > 30
            else None,
            text(words, x, y + 4.5, size=13, fill=palette.DUST, anchor="middle", fit=box.width - 16,
                 font_family=art.SERIF, font_style="italic"),
        )  # fmt: skip
    name = sight.name(objective, "objective")
    name = name if sight.state.revealed else sight.label("objective.secret", name=name)
    words = sight.name(objective, "objective.text")
    left, width = box.x + 5, box.width - 10
    if box.height < 56:
        lines = [paragraph(f"{name}: {words}", left, box.y + 1, width, box.height - 1, size=12,
                           fill=palette.INK)]  # fmt: skip
    else:
        lines = [
            text(name, left, box.y + 15, fill=art.TRAUMA, bold=True, fit=width,
                 font_family=art.SERIF),
            paragraph(words, left, box.y + 19, width, box.height - 21, size=14, fill=palette.INK),
        ]  # fmt: skip
    return group(tooltip(f"{name}: {words}"), rect(*box, rx=4, fill=art.PARCHMENT), lines)


def _hand(sight: Sight, box: Box) -> Iterator[Element]:
    """A row for each deck. In the keeper's own turn a Mythos card takes a click, to be refused."""
    for (deck, colour), row in zip(DECKS.items(), box.grid(2, rows=2, gap=2), strict=True):
        cards = sight.view[f"{deck}_hand"]
        for index, place in enumerate(row.grid(max(len(cards), 4), gap=3)):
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
