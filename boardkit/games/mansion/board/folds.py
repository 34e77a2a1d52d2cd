"""What a tap unfolds on a phone: the story, the map's key, a sheet, or a crowded space."""

from collections.abc import Iterator

from boardkit.draw import TALL_HEIGHT, TALL_WIDTH, Box, Element, fold, rect
from boardkit.draw.svg import Children

from ..floorplan import Space
from ..state import Investigator, Monster
from . import art, figures, keeper, listing, markers, sheets, tracks, tray
from .gestures import name_of, space_moves, takes_clicks
from .house import crowd_on
from .listing import Listed, panel
from .sight import Sight

STORY, KEY, KEEPERS_MAT = "story", "key", "mat"
SHEET_HEIGHT, LEGEND_HEIGHT, MAT_HEIGHT, CARD_HEIGHT = 56, 62, 112, 64


def sheet_of(investigator: Investigator) -> str:
    return f"sheet {investigator.seat}"


def folds(sight: Sight) -> Iterator[Element]:
    yield _over_the_board(STORY, panel(list(_story(sight)), at_top=True)[1])
    yield _over_the_board(KEY, _key(sight))
    if sight.house_is_covered:
        return
    yield _over_the_board(KEEPERS_MAT, _mat(sight))
    for one in sight.state.investigators:
        yield _over_the_board(sheet_of(one), _sheet(sight, one))
    for space, crowd in sight.crowds.items():
        if len(crowd) > 1:
            entries = [*(_figure(sight, figure) for figure in crowd), _space(sight, space)]
            yield _over_the_board(crowd_on(space), panel(entries)[1])


def _over_the_board(name: str, *shapes: Children) -> Element:
    """The rest of the board is dimmed, and a tap on it only closes the fold."""
    dusk = rect(0, 0, TALL_WIDTH, TALL_HEIGHT, rx=10, fill=art.NIGHT, opacity=0.5)
    return fold(name, dusk, shapes)


def _story(sight: Sight) -> Iterator[Listed]:
    """All that has been read out, and how the clock stands."""
    state = sight.state
    yield Listed(art.picture("mark", "book"), sight.card("story", "prologue"))
    for clue in state.clues:
        yield Listed(markers.lead(), sight.card("clue", clue))
    for number in range(1, state.events_resolved + 1):
        yield Listed(art.picture("mark", "time"), sight.card("story_event", str(number)))
    if sight.lead:
        yield Listed(markers.lead(), sight.lead, fill=art.BUTTON)
    yield Listed(art.picture("mark", "skull"), tracks.time_left(sight), fill=art.WINE)


def _key(sight: Sight) -> Iterator[Element]:
    """The legend, what lies in each room, and what each monster can do."""
    rooms = [
        Listed(found[0].picture, markers.in_words(sight, room, found))
        for room in sight.story.plan.spaces_of
        if (found := markers.of_room(sight, room))
    ]
    monsters = [_figure(sight, one)._replace(pick=None) for one in sight.state.monsters]
    free, listed = panel([*rooms, *monsters], LEGEND_HEIGHT, at_top=True)
    yield listed
    yield from tray.legend(sight, free)


def _sheet(sight: Sight, one: Investigator) -> Iterator[Element]:
    held = [
        Listed(chip.picture, chip.tip, chip.pick, chip.fill) for chip in sheets.held(sight, one)
    ]
    about = Listed(
        figures.investigator_figure(one), sheets.introduction(sight, one), fill=art.PANEL
    )
    free, listed = panel([about, *held], SHEET_HEIGHT)
    yield listed
    yield sheets.numbers(sight, one, free)


def _mat(sight: Sight) -> Iterator[Element]:
    """The keeper sees each card in full. The team sees their backs."""
    cards = sight.view["mythos_hand"] + sight.view["trauma_hand"] if sight.sees_the_hand else []
    rows, room, padding = min(-(-len(cards) // 2), 5), listing.ROOM, listing.PADDING
    top = MAT_HEIGHT + (0 if sight.sees_the_hand else keeper.HAND)
    height = top + rows * (CARD_HEIGHT + 4) + 2 * padding
    box = room._replace(y=room.bottom - height, height=height)
    x, y, width, _ = box.inset(padding)
    yield listing.backing(box)
    yield keeper.mat(sight, Box(x, y, width, top), with_hand=not sight.sees_the_hand)
    places = Box(x, y + top + 4, width, rows * (CARD_HEIGHT + 4) - 4).grid(len(cards), rows or 1)
    for card, place in zip(cards, places, strict=True):
        yield keeper.card_at(sight, card, place, keeper.card_face(sight, card, place))


def _figure(sight: Sight, figure: Investigator | Monster) -> Listed:
    pick = name_of(figure) if takes_clicks(sight, figure) else None
    if isinstance(figure, Monster):
        return Listed(figures.beast(figure.kind), sight.facts(figure), pick)
    return Listed(figures.investigator_figure(figure), sight.facts(figure), pick)


def _space(sight: Sight, space: Space) -> Listed:
    """The space itself, which the figures hide."""
    room, move = sight.story.plan.room_of[space], space_moves(sight).get(space)
    legal = move is not None and move in sight.legal
    title = sight.scene.describe(move) if move and legal else space
    words = f"{title} · {markers.in_words(sight, room, markers.of_room(sight, room))}"
    pick = space if sight.decision else None
    return Listed(art.picture("mark", "step"), words, pick, art.BUTTON if legal else art.NIGHT)
