"""Positions that people type: filling in what they leave out."""

from boardkit.engine import PositionError

from .cards import BOX
from .chapters.keeper import STAGES
from .chapters.setup import deal_piles
from .chapters.stun import movement_steps
from .declaration import rules
from .impossible import misnamed
from .state import DECKS, KEEPER, UNSET, Investigator, Mansion
from .story import OBSTACLE


@rules.completes
def fill_in(state: Mansion, given: set[str]) -> None:
    """Whatever is left out is as it would be in the first round, with no monster and no cards."""
    if state.phase == "setup":
        return
    for fault in misnamed(state):
        raise PositionError(f"The position is impossible: {fault}")
    _fill_figures(state)
    _fill_plot(state, given)
    _fill_house(state, given)
    _fill_decks(state, given)
    if not state.agenda and not state.result:
        _fill_turn(state, given)
        state.then(*(("hand_limit", deck) for deck in DECKS))


def _fill_figures(state: Mansion) -> None:
    state.investigators += [Investigator() for _ in state.team[len(state.investigators) :]]
    for seat, one in enumerate(state.investigators, start=1):
        taken = [other.character for other in state.investigators]
        one.character = one.character or next(c for c in BOX.characters if c not in taken)
        sheet = BOX.characters[one.character]
        usual = {"seat": seat, "health": sheet.health, "sanity": sheet.sanity}
        for key, value in {**usual, "skill": state.knobs.skill_points}.items():
            if getattr(one, key) == UNSET:
                setattr(one, key, value)
        one.traits = one.traits or [sheet.body[0], sheet.mind[0]]
        one.insane |= one.sanity == 0
        one.eliminated |= one.health == 0
        if one.eliminated:
            one.space = None
        else:
            one.space = one.space or state.story.start
    for monster in state.monsters:
        if monster.number == UNSET:
            taken_numbers = {other.number for other in state.monsters}
            monster.number = min(set(range(1, len(state.monsters) + 1)) - taken_numbers)


def _fill_plot(state: Mansion, given: set[str]) -> None:
    chain = state.story.clues
    state.objective = state.objective or state.knobs.objectives[0]
    lying = {card: room for room, pile in state.piles.items() for card in pile}
    for clue in chain:
        untyped = [room for room in clue.rooms if room not in state.piles] or list(clue.rooms)
        known = state.leads.get(clue.id) or lying.get(clue.id)
        state.hideouts.setdefault(clue.id, known or untyped[0])
    for before, clue in zip([None, *chain], chain, strict=False):
        if clue.id in state.clues or not before or before.id in state.clues:
            state.leads.setdefault(clue.id, state.hideouts[clue.id])
    if "revealed" not in given:
        late = any(event.reveals for event in state.story.events[: state.events_resolved])
        state.revealed = late or chain[-1].id in state.clues


def _fill_house(state: Mansion, given: set[str]) -> None:
    searched = [state.hideouts[clue] for clue in state.clues]
    dealt = deal_piles(state) if len(state.piles) < len(state.story.rooms) else {}
    for room, pile in dealt.items():
        if room in state.obstacles and OBSTACLE in pile:
            del pile[: pile.index(OBSTACLE) + 1]
        state.piles.setdefault(room, [] if room in searched else pile)
    if "locks" not in given:
        entered = [*searched, *map(state.room, state.investigators)]
        locked = [name for name, room in state.story.rooms.items() if room.lock]
        state.locks = {room: "face_down" for room in locked if room not in entered}


def _fill_decks(state: Mansion, given: set[str]) -> None:
    suffered = [card for one in state.investigators for card in one.traumas]
    for deck, printed in zip(DECKS, ([*state.knobs.all_mythos], [*BOX.trauma]), strict=True):
        hand, pile, discards = state.cards(deck)
        if f"{deck}_deck" not in given:
            rest = [card for card in printed if card not in (*hand, *discards, *suffered)]
            pile += state.luck.shuffled(deck, rest)


def _fill_turn(state: Mansion, given: set[str]) -> None:
    """An investigator's turn has just begun, or the keeper is about to spend threat."""
    state.round, state.turn = max(state.round, 1), max(state.turn, 1)
    if state.to_move == KEEPER or state.phase == "keeper":
        state.phase, state.stage = "keeper", "actions"
        later = [("keeper", stage) for stage in STAGES[STAGES.index("actions") + 1 :]]
        return state.then(("spend", KEEPER), *later, ("round",))
    living = [one.seat for one in state.living]
    seat = state.to_move or (state.active if "active" in given or not living else living[0])
    if seat not in living:
        raise PositionError(f"Seat {seat} cannot move: name a living investigator in to_move.")
    investigator, state.active = state.investigator(seat), seat
    if "waiting" not in given:
        state.waiting = [other for other in living if other != seat]
    if "began_stunned" not in given:
        state.began_stunned = investigator.stun > 0
    if "steps" not in given:
        state.steps = movement_steps(state, investigator)
    if "actions" not in given:
        state.actions = state.knobs.action_steps
    return state.then(("turn", seat), ("end_turn", seat), ("next_turn",))
