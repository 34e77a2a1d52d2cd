"""The greedy bot, for either side, and a rough guess at who is ahead.

Each side thinks on a sample of the state, in which whatever its seat cannot see is made up. So it
cannot cheat, and it does not lean on the made-up parts either. The story file is open knowledge.
"""

from random import Random

from boardkit.engine import Move, Seat

from ..cards import BOX
from ..declaration import rules
from ..state import KEEPER, Mansion
from .keeper import keepers_move
from .team import investigators_move


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    state: Mansion = seat.sample(0)
    if state.phase == "setup":
        return rng.choice(seat.moves)
    decide = keepers_move if state.to_move == KEEPER else investigators_move
    return decide(state, seat.moves, rng)


@rules.evaluates
def prospects(state: Mansion, seat: int) -> float:
    """The team's progress, the keeper's, and what is left of the clock, as shares of a whole."""
    if state.phase == "setup" or not state.objective:
        return 0.5
    story = state.story
    objective = story.objectives[state.objective]
    whole = sum(event.time for event in story.events)
    spent = (
        sum(event.time for event in story.events[: state.events_resolved]) + state.time
    ) / whole
    left = 0.0
    for one in state.living:
        sheet = BOX.characters[one.character]
        left += (one.health / sheet.health + one.sanity / sheet.sanity) / 2 / len(state.team)
    omens = state.omens / objective.keeper.omens if objective.keeper.omens else 0
    team = 0.2 + len(state.clues) / len(story.clues)
    keeper = 0.2 + max(2 * (1 - left), omens) + spent * objective.last_event_decides
    nobody = 0 if objective.last_event_decides else spent**2
    return (keeper if seat == KEEPER else team) / (team + keeper + nobody)
