"""Mansion's board: the house on the left, the sheets on the right, story and buttons below."""

from collections.abc import Iterator

from boardkit.draw import Box, Element, board, group
from boardkit.engine import Scene

from ..declaration import rules
from . import art, choices, keeper, page, sheets, tracks, tray
from .house import house
from .layout import PAGE, SHEETS, TRAY
from .puzzle import puzzle
from .sight import Sight

GAP = 3
DIE_WIDTH = 88


@rules.draws
def draw_board(scene: Scene) -> Element:
    sight = Sight(scene)
    everything = group(
        tracks.steps(sight),
        tracks.clues(sight),
        tracks.clock(sight),
        house(sight),
        choices.setup_cards(sight) if sight.decision in choices.SETUP_DECISIONS else None,
        puzzle(sight) if sight.asked[:1] == ("puzzle",) else None,
        _players(sight),
        choices.hand_cards(sight) if sight.decision in choices.HAND_DECISIONS else _foot(sight),
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    label = f"{sight.name('prologue', 'story')}. {scene.status}"
    return board(everything, label=label, fill=art.NIGHT)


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
            yield sheets.empty_sheet(sight, seat, box)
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
    if sight.state.result:
        yield tray.result(sight)
    elif sight.decision:
        box = end._replace(width=TRAY.right - end.x) if crowded else TRAY
        yield from tray.laid_out(buttons, tray.hint(sight), box)
        yield from tray.open_menus(sight)
    else:
        yield from tray.legend(sight)


@rules.names
def character_of(scene: Scene, seat: int) -> str | None:
    chosen = [one["character"] for one in scene.view["investigators"] if one["seat"] == seat]
    return scene.name(chosen[0], "character") if any(chosen) else None
