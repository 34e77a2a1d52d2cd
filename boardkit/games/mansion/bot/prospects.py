"""A rough guess at each side's chance of winning, for the search bot and the review."""

from math import exp

from ..cards import BOX
from ..state import KEEPER, Mansion
from ..story import Objective

# What each sign adds to the log-odds of the team and of the keeper. They are a logistic
# regression on every twelfth position of 2,000 greedy matches: both stories, with 2 and with 4
# investigators. tests/benchmarks/calibration.py checks them on other seeds.
WEIGHTS = {
    "always": (0.2, -0.7),
    "clues": (5.1, -2.7),
    "distance": (-1.6, 0.9),
    "quarry": (-1.4, 0.3),
    "time": (-1.9, -2.7),
    "wounds": (-4.5, 5.6),
    "madness": (-2.5, 2.5),
    "hunted": (-1.6, 2.3),
    "omens": (-1.9, 3.7),
    "last_event": (-1.2, 1.9),
}
ACROSS_THE_HOUSE = 8


def prospects(state: Mansion, seat: int) -> float:
    if state.phase == "setup" or not state.objective:
        return 0.45
    side = seat == KEEPER
    shown = signs(state, state.story.objectives[state.objective])
    return 1 / (1 + exp(-sum(WEIGHTS[sign][side] * size for sign, size in shown.items())))


def signs(state: Mansion, objective: Objective) -> dict[str, float]:
    """How the match stands, each figure running from about 0 to 1."""
    events, goal = state.story.events, objective.keeper
    time = sum(event.time for event in events[: state.events_resolved]) + state.time
    health = sanity = 0.0
    for one in state.living:
        sheet = BOX.characters[one.character]
        health += min(one.health / sheet.health, 1) / len(state.team)
        sanity += min(one.sanity / sheet.sanity, 1) / len(state.team)
    return {
        "always": 1,
        "clues": len(state.clues) / len(state.story.clues),
        "distance": min(_steps_to_go(state, objective) / ACROSS_THE_HOUSE, 1),
        "quarry": _quarry_left(state, objective),
        "time": min(time / sum(event.time for event in events), 1),
        "wounds": 1 - health,
        "madness": (1 - sanity) * bool(goal.insane),
        "hunted": bool(goal.eliminated),
        "omens": min(state.omens / goal.omens, 1) if goal.omens else 0,
        "last_event": objective.last_event_decides,
    }


def _steps_to_go(state: Mansion, objective: Objective) -> int:
    """From the nearest investigator to the next clue, or at the end to the goal."""
    plan, goal, team = state.knobs.paths, objective.investigators, state.living
    rooms = [room for clue, room in state.hideouts.items() if clue not in state.clues]
    if not rooms and goal.bring:
        team = [one for one in team if goal.bring in one.items]
    room = rooms[0] if rooms else goal.to or goal.gather
    if not room:
        return 0
    steps = plan.distances(plan.spaces_of[room])
    pick = max if goal.gather and not rooms else min
    away = [steps.get(one.space or "", ACROSS_THE_HOUSE) for one in team]
    return pick(away, default=ACROSS_THE_HOUSE)


def _quarry_left(state: Mansion, objective: Objective) -> float:
    """The share of its health that the monster to be slain still has."""
    kind = objective.investigators.slay
    if not kind or kind in state.slain:
        return 0
    quarry = [monster for monster in state.monsters if monster.kind == kind]
    return min(
        (state.health_left(m) / (state.health_left(m) + m.wounds) for m in quarry), default=1
    )
