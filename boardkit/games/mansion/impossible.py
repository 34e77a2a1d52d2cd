"""Positions that cannot be played, and why."""

import inspect
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from boardkit.engine.inputs.content import unknown_names
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force

from . import puzzles
from .cards import BOX
from .chapters.setup import STAGES
from .declaration import rules
from .offers import weapons_among
from .state import KEEPER, UNSET, Mansion
from .story import HANDS, NOTHING, OBSTACLE

Faults = Iterator[str]

KEEPERS_STEPS = {
    "continue",
    "hide",
    "spend",
    "prowl",
    "hunt",
    "strike",
    "discard",
    "mythos",
    "trauma",
}
LEADS_ON = {"round", "next_turn", "order", "begin_turn", "keeper_turn"}
SETUP_STEPS = {"setup", "continue", "role", "trait", "hide", "pack"}


@rules.checks
def impossibilities(state: Mansion) -> Faults:
    """Only the first is shown, so each stage may rely on those before it."""
    yield from misnamed(state)
    yield from _setup_faults(state) if state.phase == "setup" else _play_faults(state)
    yield from _agenda_faults(state)


def misnamed(state: Mansion) -> Faults:
    story, seats = state.story, len(state.team)
    spaces, rooms, clues = story.plan.room_of, story.rooms, story.clue_by_id
    if len(state.investigators) > seats:
        yield (
            f'"investigators" lists {len(state.investigators)}, but the game has {seats}. '
            "List fewer, or change the knob investigators."
        )
    for index, one in enumerate(state.investigators):
        key = f"investigators[{index}]"
        yield from unknown_names(f"{key}.character", filter(None, [one.character]), BOX.characters)
        yield from unknown_names(f"{key}.space", filter(None, [one.space]), spaces)
        yield from unknown_names(f"{key}.traits", one.traits, BOX.traits)
        yield from unknown_names(f"{key}.items", one.items, story.all_items)
        yield from unknown_names(f"{key}.traumas", one.traumas, BOX.trauma)
    for index, monster in enumerate(state.monsters):
        yield from unknown_names(f"monsters[{index}].kind", [monster.kind], story.all_monsters)
        yield from unknown_names(f"monsters[{index}].space", [monster.space], spaces)
    yield from unknown_names("locks", state.locks, [name for name in rooms if rooms[name].lock])
    yield from unknown_names("obstacles", state.obstacles, [n for n in rooms if rooms[n].obstacle])
    for key in ("puzzles", "piles", "dropped", "barred"):
        yield from unknown_names(key, getattr(state, key), rooms)
    for room, pile in state.piles.items():
        cards = [*story.all_items, *clues, NOTHING, *([OBSTACLE] if rooms[room].obstacle else [])]
        yield from unknown_names(f"piles.{room}", pile, cards)
    for room, items in state.dropped.items():
        yield from unknown_names(f"dropped.{room}", items, story.all_items)
    yield from unknown_names("objective", filter(None, [state.objective]), state.knobs.objectives)
    for key in ("clues", "hideouts", "leads"):
        yield from unknown_names(key, getattr(state, key), clues)
    for key in ("hideouts", "leads"):
        for clue, room in getattr(state, key).items():
            yield from unknown_names(f"{key}.{clue}", [room], clues[clue].rooms)
    yield from unknown_names("slain", state.slain, story.all_monsters)
    for deck, printed in [("mythos", [*state.knobs.all_mythos]), ("trauma", [*BOX.trauma])]:
        for key in (f"{deck}_hand", f"{deck}_deck", f"{deck}_discard"):
            yield from unknown_names(key, getattr(state, key), printed)
    yield from unknown_names("active", [state.active], state.team)
    yield from unknown_names("waiting", state.waiting, state.team)
    if state.last_roll:
        yield from unknown_names("last_roll.seat", [state.last_roll.seat], state.team)
    for kind, name in state.read_out:
        if f"{kind}.text.{name}" not in in_force(state.game).texts:
            yield f"read_out: the story has no {kind} {brief(name)}."


def _setup_faults(state: Mansion) -> Faults:
    """Set-up can be taken up only as play would have left it."""
    fix = 'Play set-up from the start, or leave "phase" out.'
    if state.stage not in STAGES:
        yield f'in set-up, "stage" is one of {", ".join(STAGES)}. {fix}'
        return
    later = [("setup", stage) for stage in STAGES[STAGES.index(state.stage) + 1 :]]
    steps = state.agenda[::-1]
    choices = steps[: len(steps) - len(later) - 1]
    if steps != [*choices, *later, ("round",)] or any(s[0] not in SETUP_STEPS for s in choices):
        yield f"the agenda does not finish set-up. {fix}"
    due = Counter(step[1] if step[0] == "setup" else step[0] for step in steps)
    seats = [one.seat for one in state.investigators if one.character]
    hidden = {*state.hideouts, *(step[2] for step in choices if step[0] == "hide")}
    if due["decks"] and state.piles:
        yield f'"piles" are dealt in the last step of set-up. {fix}'
    if (
        seats != list(range(1, len(state.investigators) + 1))
        or len(seats) != (0 if due["roles"] else len(state.team) - due["role"])
        or any(UNSET in (one.health, one.sanity, one.skill) for one in state.investigators)
        or any(monster.number == UNSET for monster in state.monsters)
        or not (due["figures"] or all(one.space for one in state.investigators))
        or not (due["objective"] or state.objective)
        or not (due["secret"] or len(hidden) == len(state.story.clues))
        or not (due["decks"] or len(state.piles) == len(state.story.rooms))
    ):
        yield f"an earlier step of set-up has not been done. {fix}"


def _play_faults(state: Mansion) -> Faults:
    story = state.story
    if len(state.investigators) < len(state.team):
        yield f"it has {len(state.investigators)} investigators, and the game {len(state.team)}."
    for index, one in enumerate(state.investigators):
        if one.seat != index + 1:
            yield f"investigators[{index}].seat must be {index + 1}."
        if one.eliminated and one.seat in state.waiting:
            yield f"seat {one.seat} is eliminated, so it cannot be waiting for a turn."
    numbers = [monster.number for monster in state.monsters]
    if len(numbers) > len(state.knobs.monster_numbers):
        yield f"there are only {len(state.knobs.monster_numbers)} monsters. Raise monster_limit."
    yield from unknown_names("a monster's number", numbers, state.knobs.monster_numbers)
    for monster in state.monsters:
        if state.health_left(monster) <= 0:
            yield f"monster {monster.number} has enough wounds to be slain. Give it fewer."
    suffered = [card for one in state.investigators for card in one.traumas]
    cards = [card for part in (*state.cards("mythos"), *state.cards("trauma")) for card in part]
    unique: list[tuple[str, Iterable[object]]] = [
        ("monster number", numbers),
        ("character", [one.character for one in state.investigators]),
        ("waiting seat", state.waiting),
        ("card", [*cards, *suffered]),
    ]
    for sort, names in unique:
        for name, count in Counter(names).items():
            if count > 1:
                yield f"the {sort} {brief(name)} is there {count} times. There is only one."
    for room, cells in state.puzzles.items():
        if not puzzles.depths(puzzles.kind_of(cells)).get(tuple(cells)):
            yield f"puzzles.{room} is solved or cannot be. Leave it out, and one will be dealt."
    for clue in story.clue_by_id:
        yield from _clue_faults(state, clue)
    if state.events_resolved > len(story.events):
        yield f"events_resolved is more than the story's {len(story.events)} events."
    ending = state.result or ("no_events_left",) in state.agenda
    if state.events_resolved == len(story.events) and not ending:
        yield "the last event has resolved, so the match would be over. Lower events_resolved."


def _clue_faults(state: Mansion, clue: str) -> Faults:
    hideout = state.hideouts.get(clue)
    lies_in = [room for room, pile in state.piles.items() for card in pile if card == clue]
    if [*lies_in, *[hideout] * state.clues.count(clue)] != [hideout]:
        yield f'the clue "{clue}" must be either in "clues" or in the pile of "{hideout}", once.'
    if state.leads.get(clue, hideout) != hideout:
        yield f'the lead to "{clue}" does not point to its hideout, "{hideout}".'


def _agenda_faults(state: Mansion) -> Faults:
    """The engine has checked the type of each argument; here each must name something."""
    story, in_setup = state.story, state.phase == "setup"
    living = state.team if in_setup else [one.seat for one in state.living]
    known: dict[str, Collection[Any]] = {
        "victim": living,
        "monster": [monster.number for monster in state.monsters],
        "kind": story.all_monsters,
        "space": story.plan.room_of,
        "room": state.puzzles,
        "clue": story.clue_by_id,
        "item": story.all_items,
        "weapon": [HANDS, *weapons_among(story, story.all_items)],
    }
    sources: dict[str, Collection[str]] = {
        "mythos": state.knobs.all_mythos,
        "trauma": BOX.trauma,
        "item": story.all_items,
        "event": [str(number + 1) for number in range(len(story.events))],
        "objective": story.objectives,
    }
    functions = {rule.step: rule.function for rule in in_force(state.game).rules.functions}
    for name, *values in state.agenda:
        if name in SETUP_STEPS and not in_setup:
            yield f'the step "{name}" belongs to set-up.'
        _, *parameters = inspect.signature(functions[name]).parameters
        args = dict(zip(parameters, values, strict=False))
        known["seat"] = [KEEPER] if name in KEEPERS_STEPS else living
        known["card"] = sources.get(args.get("source", ""), ())
        if name == "lock":
            yield from unknown_names(
                'the step "lock"', [story.plan.room_of.get(values[1])], state.locks
            )
        if name == "obstacle" and state.room(state.investigator(values[0])) not in state.obstacles:
            yield 'the step "obstacle" needs an obstacle in the investigator\'s room.'
        for parameter in (parameter for parameter in args if parameter in known):
            key = f'the {parameter} of the step "{name}"'
            yield from unknown_names(key, [args[parameter]], known[parameter])
    if any(step[0] in LEADS_ON for step in state.agenda[1:]):
        yield f"only the agenda's last step may be one of {', '.join(sorted(LEADS_ON))}."
    if state.agenda and state.agenda[0][0] not in LEADS_ON:
        yield 'the agenda must end with ["next_turn"] or ["round"], or play would stop.'
