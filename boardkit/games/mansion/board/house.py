"""The floor plan with all that is on it: names, piles, locks, figures and the spaces in reach."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from boardkit.draw import (
    Box,
    Element,
    circle,
    group,
    keyed,
    palette,
    path,
    pickable,
    rect,
    shown_when,
    text,
    text_width,
    tooltip,
)
from boardkit.engine.text.texts import HIDDEN

from ..floorplan import Space, coordinates, space_at
from ..moves import Explore
from ..state import Investigator, Monster
from ..story import NOTHING, OBSTACLE, Barrier
from . import art, figures, floor
from .floor import box_of
from .gestures import PICKING_INVESTIGATORS, keeper_aims, space_moves
from .layout import SPACE_WIDTH
from .sight import Sight

NAME_SIZE = 12.5
BAND = 15
"""The height that a room's name takes from the top of a space, or its markers from the bottom."""
WALL = 4
"""How far a wall reaches into a space."""
FIGURE_RADIUS = 18
Crowds = dict[Space, list[Investigator | Monster]]


class Marker(NamedTuple):
    picture: Element
    words: str
    is_pile: bool = False


def house(sight: Sight) -> Element:
    plan = sight.story.plan
    crowds: Crowds = defaultdict(list)
    everyone: list[Investigator | Monster] = [*sight.state.investigators, *sight.state.monsters]
    for figure in everyone:
        if figure.space:
            crowds[figure.space].append(figure)
    free = {space: box_of(space).inset(WALL) for space in plan.room_of}
    markers = {room: list(_markers(sight, room)) for room in plan.spaces_of}
    signs = []
    for room, spaces in plan.spaces_of.items():
        signs.append(_name(sight.name(room, "room"), spaces, crowds, free))
        signs += _marker_row(sight, room, markers[room], crowds, free)
    return floor.fitted(
        plan,
        floor.floors(sight.story),
        _inlays(sight),
        _light(sight),
        floor.walls(plan),
        floor.rulers(plan),
        _spaces(sight, markers, crowds, free),
        [each for space, crowd in crowds.items() for each in _crowd(sight, crowd, free[space])],
        signs,
    )


def _inlays(sight: Sight) -> Iterator[Element]:
    """Each room's emblem, in the middle of its first square of four spaces, and the lairs."""
    for room, spaces in sight.story.plan.spaces_of.items():
        for column, row in map(coordinates, spaces if art.has_picture("room", room) else ()):
            square = {space_at(column + x, row + y) for x in (0, 1) for y in (0, 1)}
            if square.issubset(spaces):
                box = box_of(space_at(column, row))
                yield art.placed(art.picture("room", room), box.right, box.bottom + 2, 30, 0.25)
                break
    for lair in sight.story.keeper.lairs:
        x, y = box_of(lair).centre
        yield art.mark("lair", x, y + 5, 15, opacity=0.55)


def _light(sight: Sight) -> Iterator[Element]:
    """Lanterns light the rooms that investigators are in, and locked rooms are darker."""
    state, spaces_of = sight.state, sight.story.plan.spaces_of
    lit = [s for room in spaces_of if state.investigators_in(room) for s in spaces_of[room]]
    yield path(floor.outline(lit), fill="#ffb54d", opacity=0.12)
    locked = [space for room in state.locks for space in spaces_of[room]]
    yield path(floor.outline(locked), fill=art.NIGHT, opacity=0.4)


def _name(name: str, spaces: list[Space], crowds: Crowds, free: dict[Space, Box]) -> Element:
    """A room's name, over the first run of spaces in which it fits and hides no crowd."""
    wanted = text_width(name, NAME_SIZE, bold=True) + 12
    needed = int(wanted // SPACE_WIDTH) + 1

    def run_of(numbered: tuple[int, Space]) -> tuple[int, int]:
        column, row = coordinates(numbered[1])
        return row, column - numbered[0]

    runs = [[space for _, space in run] for _, run in groupby(enumerate(spaces), run_of)]
    places = [run[start : start + needed] for run in runs for start in range(len(run))]
    place = min(places, key=lambda p: (-len(p), any(len(crowds.get(s, ())) > 2 for s in p)))
    for space in place:
        x, y, width, height = free[space]
        free[space] = Box(x, y + BAND + 1, width, height - BAND - 1)
    x, y, *_ = box_of(place[0])
    return text(
        name,
        x + 7,
        y + BAND + 2,
        size=NAME_SIZE,
        fill=art.PARCHMENT,
        bold=True,
        fit=len(place) * SPACE_WIDTH - 12,
        font_family=art.SERIF,
        stroke=art.NIGHT,
        stroke_width=2.5,
        paint_order="stroke",
        pointer_events="none",
    )


def _barrier(sight: Sight, kind: str, barrier: Barrier) -> Marker:
    """A lock or an obstacle that is face up, with what it asks for."""
    if barrier.key:
        asks = figures.item_picture(sight, barrier.key)
        words = sight.label(f"{kind}.key", item=barrier.key)
    elif barrier.test:
        asks = art.picture("mark", "die")
        words = sight.label(f"{kind}.test", attribute=barrier.test)
    else:
        asks, words = art.picture("mark", "puzzle"), sight.label(f"{kind}.puzzle")
    badge = [circle(24, 22, 34, fill=art.NIGHT), art.placed(asks, 24, 22, 28)]
    return Marker(group(art.mark(kind, -10, -8, 46), badge), words)


def _markers(sight: Sight, room: str) -> Iterator[Marker]:
    state, printed = sight.state, sight.story.rooms[room]
    if state.locks.get(room) == "face_up" and printed.lock:
        yield _barrier(sight, "lock", printed.lock)
    elif room in state.locks:
        yield Marker(art.picture("mark", "lock"), sight.label("lock.face_down"))
    if room in state.obstacles and printed.obstacle:
        yield _barrier(sight, "obstacle", printed.obstacle)
    for clue, hideout in (sight.view["hideouts"] | state.leads).items():
        if hideout == room and clue not in state.clues:
            known = clue in state.leads
            disc = circle(0, 0, 52, fill=palette.GOLD if known else art.MYTHOS)
            words = sight.label("lead") if known else sight.label("hideout", clue=clue)
            yield Marker(group(disc, art.mark("clue", 0, 0, 38)), words)
    if sight.objective:
        goal = sight.story.objectives[sight.objective].investigators
        if room in (goal.gather, goal.to):
            flag = group(circle(0, 0, 52, fill=palette.GREEN), art.mark("flag", 0, 0, 38))
            yield Marker(flag, sight.label("goal"))
    if dropped := state.dropped.get(room):
        newest = art.placed(figures.item_picture(sight, dropped[-1]), 0, 0, 42)
        words = sight.label("dropped", items=dropped)
        yield Marker(group(circle(0, 0, 52, fill=art.NIGHT), newest), words)
    if cards := sight.view["piles"].get(room):
        words = sight.label("pile", count=len(cards))
        if HIDDEN not in cards:
            words += f" ({', '.join(_card_name(sight, card) for card in cards)})"
        yield Marker(figures.pile(len(cards)), words, is_pile=True)


def _card_name(sight: Sight, card: str) -> str:
    if card in (NOTHING, OBSTACLE):
        return sight.label(f"card.{card}")
    return sight.name(card, "clue" if card in sight.story.clue_by_id else "item")


def _marker_row(
    sight: Sight, room: str, markers: list[Marker], crowds: Crowds, free: dict[Space, Box]
) -> Iterator[Element]:
    """A room's markers, along the bottom of the last of its emptiest spaces."""
    if not markers:
        return
    spaces = reversed(sight.story.plan.spaces_of[room])
    space = min(spaces, key=lambda s: (free[s].y > box_of(s).y + WALL, len(crowds.get(s, ()))))
    box = free[space]
    free[space] = box._replace(height=box.height - BAND - 4)
    step = min(21, (box.width - 2) / len(markers))
    radius = min(9.5, step * 0.56)
    explorable = sight.offered(Explore) and sight.state.room(sight.state.mover) == room
    for index, marker in enumerate(reversed(markers)):
        x, y = box.right - 1 - step * (index + 0.5), box.bottom - 10.5
        picture = keyed(f"marker {room} {index}", art.placed(marker.picture, x, y, radius))
        if marker.is_pile and explorable:
            label = f"{sight.scene.describe(Explore())}: {marker.words}"
            yield pickable(picture, name=str(Explore()), label=label, box=(x - 10, y - 11, 20, 22))
        elif sight.decision in ("turn", "prowl"):
            picture.set("pointer-events", "none")
            yield picture
        else:
            yield group(tooltip(marker.words), picture)


def _spaces(
    sight: Sight, markers: dict[str, list[Marker]], crowds: Crowds, free: dict[Space, Box]
) -> Iterator[Element]:
    """The spaces that take clicks. Those in reach are lit, and have a footprint if empty."""
    moves, room_of = space_moves(sight), sight.story.plan.room_of
    notes = {
        room: " · ".join([sight.name(room, "room"), *(marker.words for marker in markers[room])])
        for room in markers
    }
    lairs: dict[Space, None] = {}
    for name, targets in keeper_aims(sight).items():
        if spaces := [target for target in targets if target in room_of]:
            lairs |= dict.fromkeys(spaces)
            yield shown_when(name, path(floor.outline(spaces), fill=art.ROSE, opacity=0.35))
    for space in [*moves, *lairs]:
        box, lit = box_of(space).inset(WALL + 2), []
        if moves.get(space) in sight.legal:
            lit.append(rect(*box, rx=4, fill=palette.GOLD, opacity=0.16))
            if sight.decision != "hide" and not crowds.get(space) and free[space].height > 20:
                lit.append(art.mark("step", *free[space].centre, 8, opacity=0.7))
        label = f"{space} · {notes[room_of[space]]}"
        yield pickable(lit, name=space, label=label, box=box, radius=4)


def _crowd(sight: Sight, crowd: list[Investigator | Monster], box: Box) -> Iterator[Element]:
    """The figures of one space, as large as they fit."""

    def radius_in(rows: int) -> float:
        cell = box.grid(len(crowd), rows, gap=0)[0]
        return min(cell.width * 0.56, cell.height * 0.54, FIGURE_RADIUS)

    rows = max(range(1, min(len(crowd), 4) + 1), key=radius_in)
    radius = radius_in(rows)
    for figure, cell in zip(crowd, box.grid(len(crowd), rows, gap=0), strict=True):
        yield _figure(sight, figure, *cell.centre, radius)


def _figure(
    sight: Sight, figure: Investigator | Monster, x: float, y: float, radius: float
) -> Element:
    if isinstance(figure, Monster):
        name, label = f"monster {figure.number}", monster_facts(sight, figure)
        key, picture = f"{name} {figure.kind}", figures.monster_figure(sight, figure)
        acting = sight.asked[:1] in (("prowl",), ("strike",)) and sight.asked[2] == figure.number
        clickable = sight.decision in ("turn", "spend")
    else:
        name, label = f"investigator {figure.seat}", sight.who(figure)
        key, picture = name, figures.investigator_figure(figure)
        acting = sight.has_the_turn(figure) or sight.is_asked(figure)
        clickable = sight.decision in PICKING_INVESTIGATORS
    glow = circle(x, y, radius * 1.22, fill="#fff", opacity=0.45) if acting else None
    shapes = keyed(key, art.placed(picture, x, y, radius))
    if clickable:
        box = Box(x, y, 0, 0).inset(-radius - 1)
        return pickable(glow, shapes, name=name, label=label, box=box, radius=radius + 1)
    # While spaces take clicks, a figure lets them through to its space.
    through = "none" if sight.decision in ("turn", "prowl", "spend", "hide") else None
    return group(tooltip(label), glow, shapes, pointer_events=through)


def monster_facts(sight: Sight, monster: Monster) -> str:
    species = sight.state.species(monster)
    return sight.label(
        "monster",
        name=sight.called(monster),
        health=sight.state.health_left(monster),
        speed=species.speed,
        damage=species.damage,
        horror=species.horror,
    )
