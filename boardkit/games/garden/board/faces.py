"""What is held in the hand: cards, loose tiles and dice."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil

from boardkit import draw
from boardkit.draw import Box, Element, group, palette
from boardkit.engine import Scene

from ..card_words import face_lines
from ..cards import DeityCard
from ..geometry import SHAPES, TILES, TURNS, turned
from . import colours, emblems, hedges
from .art import picture
from .from_scene import open_sides

DIE = 38
CARD_TYPE = 16


def medallion(scene: Scene, name: str) -> Element:
    """A card's round picture, of radius 50."""
    return picture(name, scene.knobs.content.cards[name].kind, scene.name(name, "card"))


def words_of(scene: Scene, name: str) -> str:
    """All that a card says, for a tooltip."""
    lines = face_lines(scene.knobs.content.cards[name], scene.say)
    return f"{scene.name(name, 'card')}: {'; '.join(lines)}" if lines else scene.name(name, "card")


def short_lines(scene: Scene, name: str) -> list[str]:
    """A card's words, where a deity's trials are only named: its sheet has the rest."""
    card = scene.knobs.content.cards[name]
    if isinstance(card, DeityCard):
        return [scene.say("board.trials", trials=list(card.trial))]
    return face_lines(card, scene.say)


def plain_card(title: str, kind: str, art: Element, lines: Sequence[str], box: Box) -> Element:
    art_size = min(box.width - 22, box.height * 0.42)
    x, words_top = box.centre[0], box.y + 32 + art_size
    words = Box(box.x + 7, words_top, box.width - 14, box.bottom - words_top - 6)
    frame = draw.card(title, box, colour=colours.KINDS[kind][0])
    return group(
        frame,
        group(art, at=(x, box.y + 29 + art_size / 2), scale=art_size / 105),
        draw.lines_in(lines, words, size=CARD_TYPE, fill=palette.INK, anchor="middle"),
    )


def card(scene: Scene, name: str, box: Box) -> Element:
    kind, title = scene.knobs.content.cards[name].kind, scene.name(name, "card")
    lines = short_lines(scene, name)
    if lines and draw.text_width(lines[0], CARD_TYPE) > box.width - 14:
        values = lines[0].split(" · ")
        abreast = 1 if kind == "item" else 2
        lines[:1] = [" · ".join(values[n : n + abreast]) for n in range(0, len(values), abreast)]
    face = plain_card(title, kind, medallion(scene, name), lines, box)
    return group(draw.tooltip(words_of(scene, name)), face)


@cache
def loose_tile(name: str, turn: int = 0) -> Element:
    """A tile off the board, about the origin."""
    tile = TILES[name]
    symbols = {"mystery": emblems.mystery(), "amber": group(emblems.amber(), scale=0.7)}
    plot = (0, 0), open_sides(turned(SHAPES[tile.shape], turn))
    return group(hedges.tiles([plot]), symbols[tile.symbol] if tile.symbol else None)


def turning_tile(name: str) -> Iterator[Element]:
    """The tile, turned as the dial is."""
    for turn in TURNS:
        yield draw.shown_when(f"@{turn}", loose_tile(name, turn), at_first=not turn)


def in_rows(
    pieces: Sequence[Element], box: Box, *, width: float = 42, most: float = 42
) -> Iterator[Element]:
    """Pieces drawn `width` wide, centred in a box, as large as fits but no larger than `most`."""
    if not pieces:
        return

    def pitch(rows: int) -> float:
        return min(most, box.height / rows, box.width / ceil(len(pieces) / rows))

    rows = max((1, 2, 3), key=pitch)
    across, step, (x, y) = ceil(len(pieces) / rows), pitch(rows), box.centre
    for n, piece in enumerate(pieces):
        at = x + (n % across - (across - 1) / 2) * step, y + (n // across - (rows - 1) / 2) * step
        yield group(piece, at=at, scale=step / width)


def rolled(scene: Scene, faces: Sequence[int], colour: str) -> list[Element]:
    """Dice as they fell: a star on a die of that colour, or a blank."""
    star = draw.die(emblems.sign(emblems.STAR, 0, 4, 105, colours.HONEY), size=DIE, colour=colour)
    blank = draw.die(None, size=DIE, colour=colours.STONE)
    return [star if scene.knobs.is_star(face) else blank for face in faces]


@cache
def unrolled(outline: str, colour: str) -> Element:
    """A die that is set aside for attack or defence."""
    return draw.die(emblems.sign(outline, 0, 0, 95, palette.CHALK), size=DIE, colour=colour)


@cache
def undecided() -> Element:
    """A COM die, which may yet attack or defend."""
    sword = emblems.sign(emblems.SWORD, -20, -20, 62, palette.CHALK)
    shield = emblems.sign(emblems.SHIELD, 24, 24, 58, palette.CHALK)
    return draw.die(group(sword, shield), size=DIE, colour=palette.EDGE)


def covered() -> Element:
    """A die in a closed hand."""
    return draw.die(group(emblems.question(), scale=4.2), size=DIE, colour=palette.PURPLE)
