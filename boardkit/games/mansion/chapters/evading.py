"""Getting past a monster."""

from boardkit.engine import Move
from boardkit.engine.core.state import Step

from ..declaration import rules
from ..moves import Attack
from ..state import Investigator, Mansion, Monster
from .harm import lose


@rules.effect("evade.not_for_attack")
def needs_evade(state: Mansion, move: Move) -> bool:
    return not isinstance(move, Attack)


@rules.follows("evade.required")
def monsters_to_evade(state: Mansion, investigator: Investigator) -> list[Monster]:
    if state.knobs.evade_in_room:
        return state.monsters_in(state.room(investigator))
    return state.monsters_at(investigator.space)


@rules.follows("evade.required")
def evade_tests(state: Mansion, move: Move) -> list[Step]:
    """What comes before a movement step or an action."""
    if not monsters_to_evade(state, state.mover):
        return []
    if needs_evade(state, move):
        return [("evade", state.mover.seat)]
    state.tell("no_evade", who=state.mover.character)
    return []


@rules.effect("evade.required", step="evade")
def evade_each_monster(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    here = monsters_to_evade(state, investigator)
    if not_yet_evaded := [monster for monster in here if monster.number not in state.evaded]:
        kind, number = not_yet_evaded[0].kind, not_yet_evaded[0].number
        state.evaded.append(number)
        state.tell("must_evade", who=investigator.character, kind=kind, number=number)
        test, next_monster = ("test", seat, "agility", "evade"), ("evade", seat)
        state.then(test, ("evade_tried", seat, number), next_monster)


@rules.follows("evade.required", step="evade_tried")
def struck_if_failed(state: Mansion, seat: int, monster: int) -> None:
    if not state.passed:
        attacker, victim = state.monster(monster), state.investigator(seat)
        state.tell("not_evaded", kind=attacker.kind, number=monster, who=victim.character)
        lose(state, victim, "health", state.species(attacker).damage)
