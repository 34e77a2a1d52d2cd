"""Making up what a seat cannot see, so that it agrees with all that the seat has read."""

from random import Random

from .chapters.ending import keeper_goal_is_met
from .declaration import rules
from .state import KEEPER, Mansion
from .story import NOTHING, OBSTACLE


@rules.samples
def make_up_the_plot(state: Mansion, seat: int | None, rng: Random) -> None:
    """The engine has dealt the unseen cards at random; this puts them where they could be."""
    if seat != KEEPER:
        if state.objective and not state.revealed:
            state.objective = rng.choice(_possible_objectives(state))
        for clue in state.hideouts:
            state.hideouts[clue] = rng.choice(possible_hideouts(state, clue))
    _lay_out_piles(state, rng)


def _possible_objectives(state: Mansion) -> list[str]:
    """The match goes on, so the keeper's goal is not one that has been met."""
    dealt, printed = state.knobs.objectives, state.story.objectives
    unmet = [name for name in dealt if not keeper_goal_is_met(state, printed[name].keeper)]
    return unmet or dealt


def possible_hideouts(state: Mansion, clue: str) -> list[str]:
    """Where a clue may lie, by the leads and by the rooms that have been emptied."""
    if clue in state.leads:
        return [state.leads[clue]]
    return [room for room in state.story.clue_by_id[clue].rooms if state.piles.get(room, True)]


def _lay_out_piles(state: Mansion, rng: Random) -> None:
    """Put each card that has a place of its own back in it, and deal the rest at random."""
    loose = [card for pile in state.piles.values() for card in pile]
    laid: dict[str, list[str | None]] = {room: [None] * len(p) for room, p in state.piles.items()}

    def lay(room: str, from_bottom: int, card: str) -> None:
        if card in loose and from_bottom <= len(laid[room]) and not laid[room][-from_bottom]:
            loose.remove(card)
            laid[room][-from_bottom] = card

    for clue, room in state.hideouts.items():
        if room in laid:
            lay(room, 1, clue)
    for room in laid:
        _, *printed = state.story.pile(room, NOTHING, state.hideouts)
        for from_bottom, card in enumerate(reversed(printed), start=1):
            if card != OBSTACLE or room not in state.obstacles:
                lay(room, from_bottom, card)
    rng.shuffle(loose)
    state.piles = {room: [card or loose.pop() for card in pile] for room, pile in laid.items()}
