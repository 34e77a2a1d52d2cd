"""The greedy bot, for either side, and a rough guess at who is ahead.

Each side thinks on a copy of the state in which whatever its seat cannot see is covered or made up.
So it cannot cheat, and it does not lean on those parts either. The story file is open knowledge.
"""

from random import Random

from boardkit.engine import Move, Seat
from boardkit.engine.play.seat import covered, house_rules

from ..declaration import rules
from ..state import KEEPER, Mansion
from .keeper import keepers_move
from .prospects import prospects
from .team import investigators_move


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    state: Mansion = seat.sample(0) if house_rules(seat) else covered(seat)
    if state.phase == "setup":
        return rng.choice(seat.moves)
    decide = keepers_move if state.to_move == KEEPER else investigators_move
    return decide(state, seat.moves, rng)


rules.evaluates(prospects)
