"""Loading a story, and checking that it can be played to the end."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from boardkit.engine.errors import ContentError
from boardkit.engine.inputs.content import document
from boardkit.engine.inputs.files import FilePath, read_toml
from boardkit.engine.inputs.shapes import FAULTS_SHOWN
from boardkit.engine.inputs.values import brief, suggest

from . import puzzles
from .cards import BOX, Effect
from .story import HANDS, NOTHING, OBSTACLE, Barrier, Story

STORIES = Path(__file__).parent / "stories"
BUILT_IN = ("clock", "bell")

Faults = Iterator[str]


@cache
def built_in(name: str) -> Story:
    return read_story(STORIES / f"{name}.toml")


def read_story(path: FilePath) -> Story:
    return story_from(read_toml(path, ContentError), where=str(path))


def story_from(tables: Mapping[str, Any], where: str) -> Story:
    """The story that these tables describe, or a ContentError that names each key at fault."""
    if not tables:
        raise ContentError(f"{where} is empty. The manual's page on stories has one to start from.")
    story = document(Story, tables, where)
    # Each stage relies on the ones before it having found nothing.
    for stage in (_gaps, _map_faults, _naming_faults, _design_faults, _dead_ends):
        if faults := list(islice(stage(story), FAULTS_SHOWN)):
            raise ContentError("\n".join(f"{where}: {fault}" for fault in faults))
    return story


def _gaps(story: Story) -> Faults:
    for key in ("rooms", "clues", "events", "objectives", "supplies"):
        if not getattr(story, key):
            yield f"{key}: it is empty. Give at least one."
    for number, clue in enumerate(story.clues):
        if not clue.rooms:
            yield f"clues[{number}].rooms: it is empty. Give at least one."
    for name, room in story.rooms.items():
        if len(room.letter) != 1 or not room.letter.isalnum():
            yield f"rooms.{name}.letter: give one letter or digit, not {brief(room.letter)}."


def _map_faults(story: Story) -> Faults:
    owners: dict[str, str] = {}
    for name, room in story.rooms.items():
        if (owner := owners.setdefault(room.letter, name)) != name:
            yield f'rooms.{name}.letter: "{room.letter}" is taken by {owner}. Pick another.'
        elif room.letter not in story.map:
            yield f'rooms.{name}.letter: "{room.letter}" is not on the map. Draw the room there.'
    try:
        _ = story.plan
    except ContentError as fault:
        yield str(fault)


def _barriers(story: Story) -> Iterator[tuple[str, Barrier]]:
    for name, room in story.rooms.items():
        if room.lock:
            yield f"rooms.{name}.lock", room.lock
        if room.obstacle:
            yield f"rooms.{name}.obstacle", room.obstacle


def _effects(story: Story) -> Iterator[tuple[str, Effect]]:
    for number, event in enumerate(story.events):
        yield f"events[{number}].effect", event.effect
    for name, objective in story.objectives.items():
        yield f"objectives.{name}.on_reveal", objective.on_reveal
    for name, item in story.items.items():
        if item.use:
            yield f"items.{name}.use", item.use


def _mentions(story: Story) -> Iterator[tuple[str, str, Collection[str | None]]]:
    """Every key that names something else: the key, what it must name, and the names in it."""
    yield "start", "space", [story.start]
    yield "figures", "space", [figure.space for figure in story.figures]
    yield "figures", "monster", [figure.kind for figure in story.figures]
    yield "supplies", "card", story.supplies
    yield "scatter", "card", story.scatter
    yield "keeper.lairs", "space", story.keeper.lairs
    yield "keeper.summon", "monster", story.keeper.summon
    yield "keeper.chant.room", "room", [story.keeper.chant.room] if story.keeper.chant else []
    for name, room in story.rooms.items():
        yield f"rooms.{name}.cards", "card", room.cards
    for key, barrier in _barriers(story):
        yield f"{key}.key", "card", [barrier.key]
    for number, clue in enumerate(story.clues):
        yield f"clues[{number}].rooms", "room", clue.rooms
        yield f"clues[{number}].gives", "card", [clue.gives]
    for key, effect in _effects(story):
        yield f"{key}.summon", "monster", [effect.summon]
        yield f"{key}.at", "space", [effect.at]
    for name, objective in story.objectives.items():
        key, goal = f"objectives.{name}.investigators", objective.investigators
        yield f"{key}.slay", "monster", [goal.slay]
        yield f"{key}.bring", "card", [goal.bring]
        yield f"{key}.to", "room", [goal.to]
        yield f"{key}.gather", "room", [goal.gather]


def _naming_faults(story: Story) -> Faults:
    known: dict[str, tuple[Collection[str], str]] = {
        "space": (story.plan.room_of, 'Name one by column and row: "a1" is the top left.'),
        "room": (story.rooms, "A new room goes under [rooms]."),
        "card": (story.all_items, "A new card goes under [items]."),
        "monster": (story.all_monsters, "A new kind goes under [monsters]."),
    }
    for key, sort, names in _mentions(story):
        options, fix = known[sort]
        for name in names:
            if name is not None and name not in options:
                misspelt = sort != "space" or name.strip().lower() in options
                guess = suggest(name, options) if misspelt else ""
                yield f"{key}: there is no {sort} {brief(name)}.{guess} {fix}"
    taken = {NOTHING, OBSTACLE, HANDS, *BOX.items}
    cards = [(f"items.{name}", name) for name in story.items]
    cards += [(f"clues[{number}].id", clue.id) for number, clue in enumerate(story.clues)]
    for key, name in cards:
        if name in taken:
            yield f'{key}: "{name}" already names another card. Pick another id.'
        taken.add(name)
    for name in story.monsters:
        if name in BOX.monsters:
            yield f'monsters.{name}: "{name}" already names a monster. Pick another id.'


def _design_faults(story: Story) -> Faults:
    for key, barrier in _barriers(story):
        yield from _barrier_faults(key, barrier)
    for name in story.objectives:
        yield from _objective_faults(story, name)
    for key, effect in _effects(story):
        if effect.summon and not effect.at:
            yield f'{key}: it does not say where the monster appears. Add at = "{story.start}".'
    if story.rooms[home := story.plan.room_of[story.start]].lock:
        yield f"rooms.{home}.lock: the investigators start in this room. Move the lock or start."
    if story.keeper.summon and not story.keeper.lairs:
        yield "keeper.lairs: there is nowhere to summon a monster. List at least one space."
    if len(story.scatter) > len(story.rooms):
        yield f"scatter: each room takes one card. List {len(story.rooms)} at most."
    places = Counter(room for clue in story.clues for room in clue.rooms)
    for room, count in places.items():
        if count > 1:
            yield f'clues: {count} clues may lie in "{room}". Give each clue rooms of its own.'


def _barrier_faults(key: str, barrier: Barrier) -> Faults:
    is_lock = key.endswith(".lock")
    asks = [ask for ask in (barrier.key, barrier.puzzle, barrier.test) if ask]
    if len(asks) != 1 or (is_lock and barrier.test):
        yield f"{key}: give exactly one of key{' and puzzle' if is_lock else ', puzzle and test'}."
    elif barrier.puzzle and not puzzles.layouts(barrier.puzzle, barrier.depth):
        deepest = max(puzzles.depths(barrier.puzzle).values())
        yield f"{key}.depth: no such puzzle takes that many moves. Use {deepest} at most."


def _objective_faults(story: Story, name: str) -> Faults:
    objective = story.objectives[name]
    key, goal = f"objectives.{name}", objective.investigators
    if (goal.bring is None) != (goal.to is None):
        yield f"{key}.investigators: bring names an item and to names a room. Give both."
    appear = {figure.kind for figure in story.figures} | {objective.on_reveal.summon}
    appear |= {event.effect.summon for event in story.events[:-1]}
    if goal.slay and goal.slay not in appear:
        yield (
            f'{key}.investigators.slay: no "{goal.slay}" is sure to appear. '
            "Summon one in on_reveal, or put one in figures."
        )
    omens = story.keeper.chant or any(effect.omens > 0 for _, effect in _effects(story))
    if objective.keeper.omens and not omens:
        yield f"{key}.keeper.omens: nothing brings an omen. Add chant under [keeper]."


def _dead_ends(story: Story) -> Faults:
    """Walk the house as investigators would, against the keeper's most awkward choices."""
    plan = story.plan
    connected = plan.distances([story.start])
    for name, spaces in plan.spaces_of.items():
        if cut_off := [space for space in spaces if space not in connected]:
            yield (
                f"rooms.{name}: {', '.join(cut_off)} cannot be reached from the start. "
                'Add a door, "+", on the map.'
            )
    if len(connected) < len(plan.room_of):
        return
    supply = Counter(card for room in story.rooms.values() for card in room.cards)
    supply.update(clue.gives for clue in story.clues if clue.gives)
    wanted = {f"{key}.key": barrier.key for key, barrier in _barriers(story) if barrier.key}
    spent, found = Counter(wanted.values()), _cards_in_reach(story)
    for name, objective in story.objectives.items():
        if item := objective.investigators.bring:
            wanted[f"objectives.{name}.investigators.bring"] = item
    for key, card in wanted.items():
        needed = spent[card] + key.endswith(".bring")
        if supply[card] < needed:
            yield (
                f'{key}: the house holds {supply[card]} "{card}" and needs {needed}. '
                "Add one to a room's cards, or let a clue give it."
            )
        elif found[card] < needed:
            yield (
                f'{key}: "{card}" can lie behind its own lock, or behind one that cannot be '
                "opened before it. Move the card to a room that is reached first."
            )


def _cards_in_reach(story: Story) -> Counter[str]:
    """The cards that are sure to be found. A key counts once there is one for each keyhole."""
    keyholes = Counter(barrier.key for _, barrier in _barriers(story))
    found: Counter[str] = Counter()

    def blocks(barrier: Barrier | None) -> bool:
        return bool(barrier and barrier.key and found[barrier.key] < keyholes[barrier.key])

    while True:
        shut = [name for name, room in story.rooms.items() if blocks(room.lock)]
        entered = {story.plan.room_of[space] for space in story.plan.distances([story.start], shut)}
        searched = {name for name in entered if not blocks(story.rooms[name].obstacle)}
        cards = Counter(card for name in searched for card in story.rooms[name].cards)
        cards.update(c.gives for c in story.clues if c.gives and searched.issuperset(c.rooms))
        if cards == found:
            return found
        found = cards
