"""How the greedy investigators share out the work."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..floorplan import Space
from ..sampling import possible_hideouts
from ..state import Investigator, Mansion
from ..story import TeamGoal

FAR = 99
NO_GOAL = TeamGoal()


class Errand(NamedTuple):
    """Go to one of these spaces, and explore there if `search`."""

    spaces: list[Space]
    search: bool = False


def known_goal(state: Mansion) -> TeamGoal:
    """What the team must do besides finding clues, as far as it knows."""
    known = state.revealed and state.objective
    return state.story.objectives[known].investigators if known else NO_GOAL


class Walker:
    """An investigator's routes, by way of no lock to which they lack the key."""

    def __init__(self, state: Mansion, one: Investigator) -> None:
        self.one, self.plan = one, state.knobs.paths
        self.shut = frozenset(
            [room for room in state.locks if _lacks_key(state, one, room, "lock")]
        )

    def route(self, spaces: list[Space]) -> Mapping[Space, int]:
        """Steps to the nearest of these spaces, from each other one."""
        room_of, shut = self.plan.room_of, self.shut
        return self.plan.distances([s for s in spaces if room_of[s] not in shut], shut)

    def steps(self, spaces: list[Space]) -> int:
        return self.route(spaces).get(self.one.space or "", FAR)


def errand_of(state: Mansion, me: Walker) -> Errand:
    """Each search goes to the nearest free investigator, the most pressing first."""
    free = [me if one is me.one else Walker(state, one) for one in state.living]
    spaces_of = state.story.plan.spaces_of
    for room in _searches(state):
        nearest, least = None, FAR
        for walker in free:
            steps = walker.steps(spaces_of[room])
            if steps < least and can_search(state, walker.one, room):
                nearest, least = walker, steps
        if nearest is me:
            return Errand(spaces_of[room], search=True)
        if nearest:
            free.remove(nearest)
    return _finale(state, me.one) or _wait_at_the_front(state, me)


def can_search(state: Mansion, one: Investigator, room: str) -> bool:
    stuck = room in state.obstacles and _lacks_key(state, one, room, "obstacle")
    return not stuck or room in state.dropped


def _lacks_key(state: Mansion, one: Investigator, room: str, sort: str) -> bool:
    key = getattr(state.story.rooms[room], sort).key
    return bool(key) and key not in one.items


def _searches(state: Mansion) -> Iterator[str]:
    """The rooms that hold something needed, each once."""
    seen = set()
    for room in _rooms_to_search(state):
        if room not in seen:
            seen.add(room)
            yield room


def _rooms_to_search(state: Mansion) -> Iterator[str]:
    """Leads first, then guesses."""
    story = state.story
    unfound = [clue.id for clue in story.clues if clue.id not in state.clues]
    yield from [state.leads[clue] for clue in unfound if clue in state.leads]
    barriers = [story.rooms[room].lock for room in state.locks]
    barriers += [story.rooms[room].obstacle for room in state.obstacles]
    needed = {barrier.key for barrier in barriers if barrier} | {known_goal(state).bring}
    yield from [room for room, items in state.dropped.items() if not needed.isdisjoint(items)]
    for name, room in story.rooms.items():
        if state.piles[name] and not needed.isdisjoint(room.cards):
            yield name
    for clue in unfound:
        yield from possible_hideouts(state, clue)


def _finale(state: Mansion, me: Investigator) -> Errand | None:
    goal, rooms = known_goal(state), state.story.plan.spaces_of
    quarry = [monster.space for monster in state.monsters if monster.kind == goal.slay]
    if quarry and goal.slay not in state.slain:
        return Errand(quarry[:1])
    if goal.to and (goal.bring in me.items or not goal.gather):
        return Errand(rooms[goal.to])
    return Errand(rooms[goal.gather]) if goal.gather else None


def _wait_at_the_front(state: Mansion, me: Walker) -> Errand:
    """With nothing of one's own to do: the nearest room with cards, or else the company."""
    spaces_of, nearest, least = state.story.plan.spaces_of, None, FAR
    for room, pile in state.piles.items():
        steps = me.steps(spaces_of[room]) if pile else FAR
        if steps < least and can_search(state, me.one, room):
            nearest, least = room, steps
    if nearest:
        return Errand(spaces_of[nearest], search=True)
    return Errand([one.space for one in state.living if one is not me.one and one.space][:1])
