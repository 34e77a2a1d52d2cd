"""The board for a phone. From the top: the clock, the house, a tab for each player, the viewer's
hand, what to aim for, and the buttons. Whatever has no room is in a fold."""

from collections.abc import Iterator

from boardkit.draw import (
    Box,
    Element,
    group,
    opener,
    palette,
    rect,
    text,
    text_width,
)

from ..state import KEEPER, Investigator
from . import art, choices, figures, folds, keeper, menus, page, sheets, tracks, tray
from .house import house
from .layout import FINGER, TALL
from .puzzle import puzzle
from .sight import Sight

HEADER = Box(4, 2, 332, FINGER)
KEY = Box(340, 2, FINGER, FINGER)
TABS = Box(4, 291, 372, 39)
HAND = Box(4, 333, 372, 38)
NOTE = Box(4, 374, 372, 42)
GAP = 3
CLUES_WIDTH, DIE_WIDTH, STEPS_WIDTH = 116, 112, 62
NAMED_TAB = 110
"""A narrower tab has no room for a name."""


def parts(sight: Sight) -> Iterator[Element]:
    yield from _header(sight)
    yield house(sight)
    if sight.house_is_covered:
        yield from choices.setup_cards(sight) if sight.state.phase == "setup" else puzzle(sight)
    else:
        yield from _tabs(sight)
    if sight.decision in choices.HAND_DECISIONS:
        yield from choices.hand_cards(sight)
    else:
        if not sight.house_is_covered:
            yield from _hand_and_note(sight)
        yield from tray.tray(sight, tray.buttons(sight), TALL.tray)
        yield from menus.open_menus(sight)
    yield from folds.folds(sight)


def _header(sight: Sight) -> Iterator[Element]:
    inner, in_play = HEADER.inset(1), sight.state.phase != "setup"
    top, bottom = inner._replace(x=inner.x + 5, width=inner.width - 10).rows(2, gap=0)
    clues = top._replace(x=top.right - CLUES_WIDTH, width=CLUES_WIDTH)
    now = tracks.present_step(sight)
    yield opener(
        rect(*HEADER, rx=6, fill=art.PANEL),
        text(now, top.x, top.y + 13, size=13, fill=art.PARCHMENT, bold=True,
             fit=top.width - CLUES_WIDTH * in_play),
        tracks.clues(sight, clues) if in_play else None,
        tracks.clock(sight, bottom),
        name=folds.STORY,
        label=sight.label("fold.story"),
        box=HEADER,
    )  # fmt: skip
    x, y = KEY.centre
    yield opener(
        rect(*KEY, rx=6, fill=art.PANEL),
        text("?", x, y + 7, size=20, fill=art.PARCHMENT, anchor="middle", bold=True),
        name=folds.KEY,
        label=sight.label("fold.key"),
        box=KEY,
    )


def _tabs(sight: Sight) -> Iterator[Element]:
    team = sight.state.team
    *places, last = TABS.columns(len(team) + 1, GAP)
    for seat, box in zip(team, places, strict=True):
        if seat <= len(sight.state.investigators):
            yield _investigator_tab(sight, sight.state.investigator(seat), box)
        else:
            yield sheets.empty_sheet(str(seat), box)
    yield opener(
        keeper.cloth(sight, last),
        art.mark("mythos", last.x + 18, last.centre[1], 14),
        _readings(sight.label("keeper"), keeper.tokens(sight), last),
        name=folds.KEEPERS_MAT,
        label=sight.label("keeper"),
        box=last,
    )


def _investigator_tab(sight: Sight, one: Investigator, box: Box) -> Element:
    vitals = {} if one.eliminated else {"health": str(one.health), "sanity": str(one.sanity)}
    wound = "mythos" if one.insane else "trauma" if one.traumas else None
    return opener(
        sheets.paper(sight, one, box),
        art.placed(figures.investigator_figure(one), box.x + 18, box.centre[1], 14),
        [art.disc(box.x + 28, box.bottom - 9, 6.5), art.mark(wound, box.x + 28, box.bottom - 9, 5)]
        if wound and not one.eliminated
        else None,
        _readings(sight.who(one), vitals, box),
        name=folds.sheet_of(one),
        label=sheets.introduction(sight, one),
        box=box,
    )


def _readings(name: str, values: dict[str, str], tab: Box) -> Iterator[Element]:
    """Beside a tab's picture: two numbers, under a name if there is room for one."""
    x, width = tab.x + 36, tab.width - 38
    if tab.width >= NAMED_TAB:
        yield text(name, x, tab.y + 16, bold=True, fit=width, font_family=art.SERIF)
        places = [(x, tab.y + 28), (x + 36, tab.y + 28)]
    else:
        places = [(x - 1, tab.y + 12), (x - 1, tab.y + 28)]
    for (mark, value), place in zip(values.items(), places, strict=False):
        fits = text_width(value, 13, bold=True) + 16 <= width
        yield sheets.counter(mark, value if fits else value.partition("/")[0], *place, None, 13)


def _hand_and_note(sight: Sight) -> Iterator[Element]:
    state, holder = sight.state, _holder(sight)
    if state.phase == "setup":
        yield page.page(sight, HAND._replace(height=NOTE.bottom - HAND.y))
        return
    yield rect(*HAND, rx=6, fill=art.PANEL, opacity=0.6)
    if holder == KEEPER:
        cards = keeper.hand(sight, HAND.inset(1))
        yield opener(cards, name=folds.KEEPERS_MAT, label=sight.label("keeper"), box=HAND)
    else:
        yield from _items(sight, state.investigator(holder))
    roll = state.last_roll
    note = NOTE._replace(width=NOTE.width - DIE_WIDTH - GAP) if roll else NOTE
    yield opener(
        page.note(sight, note), name=folds.STORY, label=sight.label("fold.story"), box=note
    )
    if roll:
        yield page.last_roll(sight, roll, NOTE._replace(x=note.right + GAP, width=DIE_WIDTH))


def _holder(sight: Sight) -> int:
    """The seat whose hand is shown. The team sees that of whoever is playing."""
    state, viewer = sight.state, sight.scene.seat
    if viewer == KEEPER or (viewer == "all" and state.to_move == KEEPER):
        return KEEPER
    return state.to_move or state.active


def _items(sight: Sight, one: Investigator) -> Iterator[Element]:
    """Whose they are and what is left of the turn, then a tile for each. The rest are folded."""
    yield art.placed(figures.investigator_figure(one), HAND.x + 18, HAND.centre[1], 14)
    if sight.asked[:1] == ("test",):
        tip = sight.label("skill", count=one.skill)
        yield sheets.counter("skill", str(one.skill), HAND.x + 35, HAND.centre[1], tip, 13)
    elif sight.has_the_turn(one):
        yield from sheets.steps_left(sight, (HAND.x + 35, HAND.y + 11), (HAND.x + 35, HAND.y + 27))
    row = Box(HAND.x + STEPS_WIDTH + GAP, HAND.y, HAND.width - STEPS_WIDTH - GAP, HAND.height)
    held, room = sheets.held(sight, one), int((row.width + GAP) // (FINGER + GAP))
    shown = held if len(held) <= room else held[: room - 1]
    wants = [max(text_width(chip.name, 11) + 8, 56) for chip in held]
    if (wanted := sum(wants) + GAP * (len(held) - 1)) <= row.width:
        places = row._replace(width=wanted).shared(wants, GAP)
    else:
        places = list(row.columns(min(len(held), room), GAP))
    yield from map(_tile, shown, places)
    if more := len(held) - len(shown):
        x, y = places[-1].centre
        yield opener(
            rect(*places[-1], rx=5, fill=art.BUTTON),
            text(f"+{more}", x, y + 5, anchor="middle", bold=True),
            name=folds.sheet_of(one),
            label=sheets.introduction(sight, one),
            box=places[-1],
        )


def _tile(chip: sheets.Chip, box: Box) -> Element:
    (x, y), named = box.centre, text_width(chip.name, 11) + 3 <= box.width
    face = group(
        rect(*box, rx=5, fill=chip.fill, stroke=art.EDGE),
        art.placed(chip.picture, x, y - 6 * named, 10 if named else 13),
        text(chip.name, x, box.bottom - 4, size=11, fill=palette.CHALK, anchor="middle")
        if named
        else None,
    )
    return sheets.chip_at(chip, box, face)
