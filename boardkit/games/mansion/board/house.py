"""The floor plan with all that is on it: names, piles, locks, figures and the spaces in reach."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from boardkit.draw import (
    Box,
    Element,
    circle,
    group,
    keyed,
    opener,
    palette,
    path,
    pickable,
    rect,
    shown_when,
    text,
    text_width,
    tooltip,
)

from ..floorplan import Space, coordinates
from ..moves import Explore
from ..state import Investigator, Monster
from . import art, figures, floor, markers
from .floor import box_of
from .gestures import (
    HOUSE,
    PICKING_SPACES,
    keeper_aims,
    name_of,
    space_moves,
    space_takes_clicks,
    takes_clicks,
)
from .layout import SPACE_HEIGHT, SPACE_WIDTH
from .markers import Marker
from .reuse import Same
from .sight import Sight

NAME_SIZE = 12.5
BAND = 15
"""The height that a room's name takes from the top of a space, or its markers from the bottom."""
WALL = 4
"""How far a wall reaches into a space."""
FIGURE_RADIUS = 18
Free = dict[Space, Box]
"""The part of each space that names and markers have left to the figures."""


def crowd_on(space: Space) -> str:
    """The name of the fold that lists the figures in a space."""
    return f"crowd {space}"


def house(sight: Sight) -> Element:
    plan, layout = sight.story.plan, sight.layout
    scale = floor.scale_of(plan, layout.house)
    printed = floor.printed(Same(sight.story), layout.least_text / scale)
    free = {space: _inside(space) for space in plan.room_of}
    lying = {room: markers.of_room(sight, room) for room in plan.spaces_of}
    signs = []
    for room, spaces in plan.spaces_of.items():
        signs.append(_name(sight, sight.name(room, "room"), spaces, free, scale))
        signs += _marker_row(sight, room, lying[room], free, scale)
    return floor.fitted(
        plan,
        layout.house,
        printed.floors,
        _light(sight),
        printed.walls,
        None if sight.house_is_covered else _spaces(sight, lying, free),
        [_crowd(sight, crowd, free[space], scale) for space, crowd in sight.crowds.items()],
        signs,
    )


@lru_cache(maxsize=256)
def _inside(space: Space) -> Box:
    return box_of(space).inset(WALL)


def _light(sight: Sight) -> Iterator[Element]:
    """Lanterns light the rooms that investigators are in, and locked rooms are darker."""
    state, spaces_of = sight.state, sight.story.plan.spaces_of
    visited = {state.room(one) for one in state.living}
    lit = [space for room in spaces_of if room in visited for space in spaces_of[room]]
    yield path(floor.outline(lit), fill="#ffb54d", opacity=0.12)
    locked = [space for room in state.locks for space in spaces_of[room]]
    yield path(floor.outline(locked), fill=art.NIGHT, opacity=0.4)


def _name(sight: Sight, name: str, spaces: list[Space], free: Free, scale: float) -> Element:
    """A room's name, over the first run of spaces in which it fits and hides no crowd."""
    size = max(NAME_SIZE, sight.layout.least_text / scale)
    needed = int((text_width(name, size, bold=True) + 12) // SPACE_WIDTH) + 1
    crowded = {space for space, crowd in sight.crowds.items() if len(crowd) > 2}
    crowded |= {monster.space for monster in sight.state.monsters if sight.tall}
    place = min(_runs(tuple(spaces), needed), key=lambda p: (-len(p), not crowded.isdisjoint(p)))
    for space in place:
        x, y, width, height = free[space]
        free[space] = Box(x, y + BAND + 1, width, height - BAND - 1)
    return _name_plate(name, place, size, scale if sight.tall else 1)


@lru_cache(maxsize=256)
def _runs(spaces: tuple[Space, ...], length: int) -> list[tuple[Space, ...]]:
    """From each space, those that follow it in its row, up to that many."""

    def run_of(numbered: tuple[int, Space]) -> tuple[int, int]:
        column, row = coordinates(numbered[1])
        return row, column - numbered[0]

    runs = [tuple(space for _, space in run) for _, run in groupby(enumerate(spaces), run_of)]
    return [run[start : start + length] for run in runs for start in range(len(run))]


@lru_cache(maxsize=256)
def _name_plate(name: str, place: tuple[Space, ...], size: float, scale: float) -> Element:
    """The plate keeps the floor's lines out of the letters. The words are fitted at their size
    on the screen, which is `scale` times that on the plan."""
    (x, y, *_), room = box_of(place[0]), len(place) * SPACE_WIDTH - 12
    width = min(text_width(name, size, bold=True), room)
    words = text(name, 0, 0, size=size * scale, fill=art.PARCHMENT, bold=True, fit=room * scale,
                 font_family=art.SERIF)  # fmt: skip
    words.attrib |= group(at=(x + 6.5, y + BAND + 1.5), scale=1 / scale).attrib
    return group(
        rect(x + 4, y + 4, width + 5, BAND + 1, rx=3, fill=art.NIGHT, opacity=0.55),
        words,
        pointer_events="none",
    )


def _marker_row(
    sight: Sight, room: str, lying: list[Marker], free: Free, scale: float
) -> Iterator[Element]:
    """A room's markers, along the bottom of the last of its emptiest spaces."""
    if not lying:
        return
    spaces, crowds = reversed(sight.story.plan.spaces_of[room]), sight.crowds
    space = min(spaces, key=lambda s: (free[s].y > box_of(s).y + WALL, len(crowds.get(s, ()))))
    box = free[space]
    free[space] = box._replace(height=box.height - BAND - 4)
    step = min(21, (box.width - 2) / len(lying))
    radius = 11 if sight.tall and len(lying) < 3 else min(9.5, step * 0.56)
    explorable = sight.decision == "turn" and sight.state.room(sight.state.mover) == room
    for index, marker in enumerate(reversed(lying)):
        x, y = box.right - 1 - step * (index + 0.5), box.bottom - 10.5
        legible = figures.PILE_NUMBER * radius * scale >= sight.layout.least_text
        face = figures.pile("") if marker.cards and not legible else marker.picture
        picture = keyed(f"marker {room} {index}", art.placed(face, x, y, radius))
        if marker.cards and explorable and not sight.tall:
            label = f"{sight.scene.describe(Explore())}: {marker.words}"
            yield pickable(picture, name=str(Explore()), label=label, box=(x - 10, y - 11, 20, 22))
        elif space_takes_clicks(sight, space) or (sight.tall and crowds.get(space)):
            picture.set("pointer-events", "none")
            yield picture
        else:
            yield group(tooltip(marker.words), picture)


def _spaces(sight: Sight, lying: dict[str, list[Marker]], free: Free) -> Iterator[Element]:
    """What takes clicks on the floor. Spaces in reach are lit, and have a footprint if empty.

    On a phone a figure is too small to aim at. One that is alone takes its whole space, and a
    crowd opens a list.
    """
    moves, room_of = space_moves(sight), sight.story.plan.room_of
    notes = {room: markers.in_words(sight, room, lying[room]) for room in lying}
    for name, targets in keeper_aims(sight).items():
        if lairs := [target for target in targets if target in room_of]:
            yield shown_when(name, path(floor.outline(lairs), fill=art.ROSE, opacity=0.35))
    if sight.decision and sight.decision not in PICKING_SPACES:
        plan = sight.story.plan
        whole = Box(0, 0, plan.columns * SPACE_WIDTH, plan.rows * SPACE_HEIGHT)
        yield pickable(name=HOUSE, label=sight.name("prologue", "story"), box=whole)
    margin = 2 if sight.tall else WALL + 2
    for space, room in room_of.items():
        label, crowd = f"{space} · {notes[room]}", sight.crowds.get(space, [])
        lit = []
        if space in moves and moves[space] in sight.legal:
            lit.append(rect(*box_of(space).inset(margin), rx=4, fill=palette.GOLD, opacity=0.16))
            if sight.decision != "hide" and not crowd and free[space].height > 20:
                lit.append(art.mark("step", *free[space].centre, 8, opacity=0.7))
        if sight.tall and len(crowd) > 1:
            yield opener(lit, name=crowd_on(space), label=label, box=box_of(space).inset(margin))
        elif sight.tall and crowd and takes_clicks(sight, crowd[0]):
            yield _target(space, margin, name_of(crowd[0]), sight.facts(crowd[0]), *lit)
        elif space_takes_clicks(sight, space):
            yield (_target if lit else _unlit_target)(space, margin, space, label, *lit)


def _target(space: Space, margin: float, name: str, label: str, *shapes: Element) -> Element:
    return pickable(shapes, name=name, label=label, box=box_of(space).inset(margin), radius=4)


_unlit_target = lru_cache(maxsize=1024)(_target)


@lru_cache(maxsize=1024)
def _places(box: Box, figures: int) -> tuple[float, list[Box]]:
    """The largest radius at which so many figures fit in a box, and a cell for each."""

    def radius_in(rows: int) -> float:
        cell = box.grid(figures, rows, gap=0)[0]
        return min(cell.width * 0.56, cell.height * 0.54, FIGURE_RADIUS)

    rows = max(range(1, min(figures, 4) + 1), key=radius_in)
    return radius_in(rows), box.grid(figures, rows, gap=0)


def _crowd(
    sight: Sight, crowd: list[Investigator | Monster], box: Box, scale: float
) -> Iterator[Element]:
    """The figures of one space, as large as they fit."""

    (radius, cells), alone = _places(box, len(crowd)), len(crowd) == 1
    for figure, cell in zip(crowd, cells, strict=True):
        if isinstance(figure, Investigator):
            picture = figures.investigator_figure(figure)
        elif sight.tall and not alone:
            picture = group(*figures.beast(figure.kind), scale=0.9)
        else:
            least = sight.layout.least_text * 50 / (radius * scale)
            picture = figures.monster_figure(sight, figure, least)
        yield _figure(sight, figure, art.placed(picture, *cell.centre, radius), cell, radius, alone)


def _figure(
    sight: Sight,
    figure: Investigator | Monster,
    picture: Element,
    cell: Box,
    radius: float,
    alone: bool,
) -> Element:
    name, label, (x, y) = name_of(figure), sight.facts(figure), cell.centre
    if isinstance(figure, Monster):
        shapes = keyed(f"{name} {figure.kind}", picture)
        acting = sight.asked[:1] in (("prowl",), ("strike",)) and sight.asked[2] == figure.number
    else:
        shapes, acting = keyed(name, picture), sight.has_the_turn(figure) or sight.is_asked(figure)
    glow = circle(x, y, radius * 1.22, fill="#fff", opacity=0.45) if acting else None
    clickable = takes_clicks(sight, figure)
    if clickable and not sight.tall:
        box = Box(x, y, 0, 0).inset(-radius - 1)
        return pickable(glow, shapes, name=name, label=label, box=box, radius=radius + 1)
    if clickable or space_takes_clicks(sight, figure.space or "") or (sight.tall and not alone):
        return group(glow, shapes, pointer_events="none")
    return group(tooltip(label), glow, shapes)
