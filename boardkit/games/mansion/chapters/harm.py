"""Losing and regaining health and sanity."""

from ..cards import BOX
from ..declaration import rules
from ..state import Investigator, Loss, Mansion
from .items import drop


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
    take_no_further_part(state, victim.seat)
    state.trigger("eliminated", victim.seat)


def take_no_further_part(state: Mansion, seat: int) -> None:
    """A step that belongs to an investigator has that seat as its first argument."""
    state.waiting = [other for other in state.waiting if other != seat]
    state.agenda[:] = [step for step in state.agenda if step[1:2] != (seat,)]
