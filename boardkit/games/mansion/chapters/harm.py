"""Losing and regaining health and sanity."""

from ..cards import BOX
from ..declaration import rules
from ..state import Investigator, Loss, Mansion


@rules.follows("harm.limit")
def lose(state: Mansion, victim: Investigator, loss: Loss, amount: int) -> None:
    if amount <= 0 or victim.eliminated:
        return
    left = max(getattr(victim, loss) - amount, 0)
    setattr(victim, loss, left)
    state.tell("loses", who=victim.character, loss=loss, amount=amount, left=left)
    state.then(("harmed", victim.seat, loss))
    check_limits(state, victim)


@rules.follows("harm.limit")
def regain(state: Mansion, patient: Investigator, loss: Loss, amount: int) -> None:
    """Never above the printed figure, and there is no way back from insanity."""
    if loss == "sanity" and patient.insane:
        return
    before, most = getattr(patient, loss), getattr(BOX.characters[patient.character], loss)
    if (gained := min(amount, most - before)) > 0:
        setattr(patient, loss, before + gained)
        state.tell("regains", who=patient.character, loss=loss, amount=gained)


@rules.effect("harm.limit")
def check_limits(state: Mansion, victim: Investigator) -> None:
    if victim.health == 0:
        eliminate(state, victim)
    elif victim.sanity == 0 and not victim.insane:
        victim.insane = True
        state.tell("insane", who=victim.character)


@rules.follows("harm.limit")
def eliminate(state: Mansion, victim: Investigator) -> None:
    state.tell("eliminated", who=victim.character)
    if victim.items:
        drop(state, victim, *victim.items)
    state.trauma_discard += victim.traumas
    victim.eliminated, victim.space, victim.traumas, victim.stun = True, None, [], 0
    state.waiting = [seat for seat in state.waiting if seat != victim.seat]
    state.agenda[:] = [step for step in state.agenda if step[1:2] != (victim.seat,)]


@rules.follows("action.other")
def drop(state: Mansion, investigator: Investigator, *items: str) -> None:
    room = state.room(investigator)
    for item in items:
        investigator.items.remove(item)
    state.dropped.setdefault(room, []).extend(items)
    state.tell("drops", who=investigator.character, items=items, room=room)
