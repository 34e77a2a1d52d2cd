"""The board for a desktop: the house on the left, the sheets on the right, buttons below."""

from collections.abc import Iterator

from boardkit.draw import Box, Element

from . import choices, keeper, menus, page, sheets, tracks, tray
from .house import house
from .layout import WIDE
from .puzzle import puzzle
from .sight import Sight

TRACK = Box(8, 7, 474, 24)
CLUES = Box(490, 7, 116, 24)
CLOCK = Box(606, 7, 226, 24)
SHEETS = Box(490, 36, 342, 315)
PAGE = Box(8, 356, 474, 77)
GAP = 3
DIE_WIDTH = 88


def parts(sight: Sight) -> Iterator[Element]:
    yield tracks.steps(sight, TRACK)
    yield tracks.clues(sight, CLUES)
    yield tracks.clock(sight, CLOCK)
    yield house(sight)
    if sight.house_is_covered:
        yield from choices.setup_cards(sight) if sight.state.phase == "setup" else puzzle(sight)
    yield from _players(sight)
    yield from (
        choices.hand_cards(sight) if sight.decision in choices.HAND_DECISIONS else _foot(sight)
    )


def _players(sight: Sight) -> Iterator[Element]:
    """The sheets take the height that they can use, and the keeper's mat has the rest."""
    team, x, width = sight.state.team, SHEETS.x, SHEETS.width
    share = (SHEETS.height - keeper.least_height(sight)) / len(team)
    step = min(share, sheets.TALLEST if len(team) == 1 else sheets.TALL)
    for seat in team:
        box = Box(x, SHEETS.y + step * (seat - 1), width, step - GAP)
        if seat <= len(sight.state.investigators):
            yield sheets.sheet(sight, sight.state.investigator(seat), box)
        else:
            yield sheets.empty_sheet(sight.name(seat, "seat"), box)
    taken = step * len(team)
    yield keeper.mat(sight, Box(x, SHEETS.y + taken, width, SHEETS.height - taken))


def _foot(sight: Sight) -> Iterator[Element]:
    """The page gives up its right end to the die, or to buttons that overflow the tray."""
    buttons, roll = tray.buttons(sight), sight.state.last_roll
    crowded = len(buttons) > 2 * tray.PER_ROW
    end = Box(PAGE.right - DIE_WIDTH + 5, PAGE.y, DIE_WIDTH - 5, PAGE.height)
    yield page.page(sight, PAGE._replace(width=PAGE.width - DIE_WIDTH) if roll or crowded else PAGE)
    if roll and not crowded:
        yield page.last_roll(sight, roll, end)
    box = end._replace(width=WIDE.tray.right - end.x) if crowded else WIDE.tray
    yield from tray.tray(sight, buttons, box)
    yield from menus.open_menus(sight)
