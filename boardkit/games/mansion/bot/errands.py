"""How the greedy investigators share out the work."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..floorplan import Space
from ..sampling import possible_hideouts
from ..state import Investigator, Mansion
from ..story import TeamGoal

FAR = 99


class Errand(NamedTuple):
    """Go to one of these spaces, and explore there if `search`."""

    spaces: list[Space]
    search: bool = False


def known_goal(state: Mansion) -> TeamGoal:
    """What the team must do besides finding clues, as far as it knows."""
    known = state.revealed and state.objective
    return state.story.objectives[known].investigators if known else TeamGoal()


def route(state: Mansion, one: Investigator, errand: Errand) -> Mapping[Space, int]:
    """Steps to the errand from each space, by way of no lock to which `one` lacks the key."""
    plan = state.knobs.paths
    shut = [room for room in state.locks if _lacks_key(state, one, room, "lock")]
    return plan.distances([s for s in errand.spaces if plan.room_of[s] not in shut], shut)


def errand_of(state: Mansion, seat: int) -> Errand:
    """Each search goes to the nearest free investigator, the most pressing first."""
    me, free = state.investigator(seat), state.living
    for room in _searches(state):
        errand = Errand(state.story.plan.spaces_of[room], search=True)
        able = [
            one for one in free if _steps(state, one, errand) < FAR and can_search(state, one, room)
        ]
        if able:
            nearest = min(able, key=lambda one: _steps(state, one, errand))
            if nearest is me:
                return errand
            free.remove(nearest)
    return _finale(state, me) or _wait_at_the_front(state, me)


def can_search(state: Mansion, one: Investigator, room: str) -> bool:
    stuck = room in state.obstacles and _lacks_key(state, one, room, "obstacle")
    return not stuck or room in state.dropped


def _steps(state: Mansion, one: Investigator, errand: Errand) -> int:
    return route(state, one, errand).get(one.space or "", FAR)


def _lacks_key(state: Mansion, one: Investigator, room: str, sort: str) -> bool:
    key = getattr(state.story.rooms[room], sort).key
    return bool(key) and key not in one.items


def _searches(state: Mansion) -> Iterator[str]:
    """The rooms that hold something needed: leads first, then guesses."""
    story = state.story
    barriers = [story.rooms[room].lock for room in state.locks]
    barriers += [story.rooms[room].obstacle for room in state.obstacles]
    needed = {barrier.key for barrier in barriers if barrier} | {known_goal(state).bring}
    unfound = [clue.id for clue in story.clues if clue.id not in state.clues]
    rooms = [state.leads[clue] for clue in unfound if clue in state.leads]
    rooms += [room for room, items in state.dropped.items() if needed.intersection(items)]
    rooms += [n for n, room in story.rooms.items() if state.piles[n] and needed & set(room.cards)]
    rooms += [room for clue in unfound for room in possible_hideouts(state, clue)]
    return iter(dict.fromkeys(rooms))


def _finale(state: Mansion, me: Investigator) -> Errand | None:
    goal, rooms = known_goal(state), state.story.plan.spaces_of
    quarry = [monster.space for monster in state.monsters if monster.kind == goal.slay]
    if quarry and goal.slay not in state.slain:
        return Errand(quarry[:1])
    if goal.to and (goal.bring in me.items or not goal.gather):
        return Errand(rooms[goal.to])
    return Errand(rooms[goal.gather]) if goal.gather else None


def _wait_at_the_front(state: Mansion, me: Investigator) -> Errand:
    """With nothing of one's own to do: the nearest room with cards, or else the company."""
    rooms = [room for room, pile in state.piles.items() if pile and can_search(state, me, room)]
    errands = [Errand(state.story.plan.spaces_of[room], search=True) for room in rooms]
    errands = [errand for errand in errands if _steps(state, me, errand) < FAR]
    others = [one.space for one in state.living if one is not me and one.space]
    return min(errands, key=lambda errand: _steps(state, me, errand), default=Errand(others[:1]))
