"""The board for a phone. The maze fills it, and the rest is a tap away. When the decision is about
cards or dice instead, the stage takes the room and the maze shrinks to a map."""

from collections.abc import Iterator

from boardkit import draw
from boardkit.draw import Box, Element, group, palette
from boardkit.engine import Scene

from ..geometry import Square
from . import emblems, folds
from .controls import controls
from .faces import medallion, words_of
from .figures import Figure, character_words, figures_on
from .from_scene import decision
from .gestures import WITH_SQUARES, squares_in_play
from .layout import MazeLayout
from .maze import maze
from .sheets import SHEET_HEIGHT, seal, seal_words, sheet, short_sheet
from .stage import headline, stage, supplies
from .targets import label_of, ring, targets

LEAST_TYPE, FINGER = 11, 36
GAP = 4
ON_STAGE = ("", "meet", "split", "drop", "temple", "reroll", "challenge", "return")
"""The decisions that the stage comes forward for. The empty one is the end."""

# With the maze at its full size. Each gate stands in the middle of the strip beside it.
ABOVE = Box(4, 4, 372, 52)
MAZE = Box(32.5, 58, 315, 315)
BELOW = Box(4, 390, 372, 37)
CONTROLS = Box(4, 431, 372, 65)
GATE = (48, 54)

# With the stage in front.
MAP = Box(8, 11, 142, 142)
MAP_GATE = (20, 6)
BESIDE_MAP = Box(158, 4, 218, 52), Box(158, 60, 218, 52), Box(158, 116, 218, 44)
STAGE = Box(4, 165, 372, 242)
STAGE_CONTROLS = Box(4, 412, 372, 84)


def tall(scene: Scene) -> Iterator[Element]:
    layout = MazeLayout(scene.knobs.size, MAZE, GATE, LEAST_TYPE, FINGER)
    arranged = _round_the_stage if decision(scene)[0] in ON_STAGE else _round_the_maze
    yield from arranged(scene, layout)
    for seat in (0, 1):
        yield draw.fold(f"sheet {seat}", _whole_sheet(scene, seat))
    yield draw.fold("cards", _cards_in_play(scene))


def _round_the_maze(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    south, north = map(layout.gate, scene.knobs.grid.entrances)
    news, cards = _either_side(BELOW, south)
    crowds = {square: crowd for square, crowd in figures_on(scene).items() if len(crowd) > 1}
    for seat, box in enumerate(_either_side(ABOVE, north)):
        yield _sheet_opener(scene, seat, box)
    title, art, lines = headline(scene)
    yield _tab("news", art, [title, *lines], news)
    yield _cards_opener(scene, cards)
    yield from controls(scene, CONTROLS, margin=GAP)
    yield from maze(scene, layout)
    yield from targets(scene, layout, but=crowds)
    for square in crowds:
        yield _crowd_opener(scene, layout, square)
    for square, crowd in crowds.items():
        yield draw.fold(f"on {square}", _crowd(scene, square, crowd))
    shapes, room = folds.panel(title, STAGE.height - 20)
    yield draw.fold("news", shapes, stage(scene, room.inset(-GAP)))


def _round_the_stage(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    small = MazeLayout(scene.knobs.size, MAP, MAP_GATE, LEAST_TYPE, figure_size=1.35)
    yield from maze(scene, small, live=False)
    yield draw.opener(name="map", label=scene.say("board.maze"), box=MAP)
    for seat in (0, 1):
        yield _sheet_opener(scene, seat, BESIDE_MAP[seat])
    yield _cards_opener(scene, BESIDE_MAP[2])
    yield from stage(scene, STAGE)
    yield from controls(scene, STAGE_CONTROLS, margin=GAP)
    cover = draw.rect(*folds.WHOLE.inset(-GAP), rx=10, fill=palette.TABLE)
    lowered = group(maze(scene, layout, live=False, gliding=False), at=(0, 34))
    yield draw.fold("map", cover, lowered, folds.cross(folds.WHOLE))


def _either_side(strip: Box, gate: Box) -> tuple[Box, Box]:
    left = strip._replace(width=gate.x - GAP - strip.x)
    return left, strip._replace(x=gate.right + GAP, width=strip.right - gate.right - GAP)


def _tab(name: str, art: Element, lines: list[str], box: Box) -> Element:
    """An opener with a picture and a title. The line under that is left off if it cannot fit."""
    words = Box(box.x + 36, box.y + 2, box.width - 48, box.height - 4)
    title, *rest = lines
    (x, y), fits = (words.x, box.centre[1]), words.width
    widths = [draw.text_width(line, LEAST_TYPE, bold=line == title) for line in lines[:2]]
    if rest and max(widths) <= fits:
        written = [
            draw.text(title, x, y - 3, size=13, bold=True, fit=fits),
            draw.text(rest[0], x, y + 12, size=12, fill=palette.DUST, fit=fits),
        ]
    else:
        written = [draw.lines_in([title], words, size=13, bold=True)]
    return draw.opener(
        draw.rect(*box, rx=8, fill=palette.PANEL, stroke=palette.EDGE),
        group(art, at=(box.x + 19, y), scale=0.28),
        written,
        emblems.more(box.right - 8, y),
        name=name,
        label=" · ".join(lines),
        box=box,
    )


def _sheet_opener(scene: Scene, seat: int, box: Box) -> Element:
    label = scene.say("board.sheet", seat=seat)
    return draw.opener(short_sheet(scene, seat, box), name=f"sheet {seat}", label=label, box=box)


def _whole_sheet(scene: Scene, seat: int) -> Iterator[Element]:
    entries = [_card_entry(scene, name) for name in scene.view["heroes"][seat]["items"]]
    entries.append(folds.Entry(seal(scene, seat), seal_words(scene, seat)))
    title = scene.say("board.sheet", seat=seat)
    shapes, room = folds.listing(title, entries, SHEET_HEIGHT + GAP, spare_first=True)
    yield from shapes
    yield from sheet(scene, seat, room._replace(height=SHEET_HEIGHT), gliding=False)


def _card_entry(scene: Scene, name: str, words: str = "") -> folds.Entry:
    return folds.Entry(group(medallion(scene, name), scale=0.46), words or words_of(scene, name))


def _cards_opener(scene: Scene, box: Box) -> Element:
    names = [*scene.view["temples"].values(), *scene.view["characters"]]
    lines = [scene.say("board.in_play"), *([scene.name(names, "card")] if names else [])]
    return _tab("cards", group(emblems.temple(), scale=2.1), lines, box)


def _cards_in_play(scene: Scene) -> Iterator[Element]:
    entries = [
        _card_entry(scene, deity, f"{square} · {words_of(scene, deity)}")
        for square, deity in scene.view["temples"].items()
    ] + [
        _card_entry(scene, name, f"{character['at']} · {character_words(scene, name)}")
        for name, character in scene.view["characters"].items()
    ]
    shapes, room = folds.listing(scene.say("board.in_play"), entries, spare=32)
    yield from shapes
    yield from supplies(scene, room._replace(y=room.y + 2))


def _crowd_opener(scene: Scene, layout: MazeLayout, square: Square) -> Element:
    whole, label = draw.rect(*layout.box(square), opacity=0), label_of(scene, square)
    opener = draw.opener(whole, name=f"on {square}", label=label, box=ring(layout, square))
    opener[-1].set("rx", f"{layout.side:g}")  # Its halo is a ring, like those of other squares.
    return opener


def _crowd(scene: Scene, square: Square, crowd: list[Figure]) -> Iterator[Element]:
    """What is on the square, and a button that stands for the square itself."""
    is_asked = bool(scene.moves) and decision(scene)[0] in WITH_SQUARES
    entries = [folds.Entry(figure.art, figure.words) for figure in crowd]
    title = scene.say("board.on_square", square=square)
    shapes, room = folds.listing(title, entries, spare=46 * is_asked)
    yield from shapes
    if is_asked:
        label, legal = scene.say("board.pick_square", square=square), squares_in_play(scene)
        box = room._replace(y=room.y + GAP, height=room.height - GAP)
        yield draw.button(label, box, name=square, legal=square in legal)
