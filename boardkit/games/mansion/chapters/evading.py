"""Getting past a monster in one's own space."""

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Attack
from ..state import Mansion
from .harm import lose


@rules.effect("evade.not_for_attack")
def needs_evade(state: Mansion, move: Move) -> bool:
    return not isinstance(move, Attack)


@rules.effect("evade.required", step="evade")
def evade_each_monster(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    for monster in state.monsters_at(investigator.space):
        if monster.number not in state.evaded:
            state.evaded.append(monster.number)
            state.tell(
                "must_evade", who=investigator.character, kind=monster.kind, number=monster.number
            )
            test = ("test", seat, "agility", "evade")
            state.then(test, ("evade_tried", seat, monster.number), ("evade", seat))
            return


@rules.follows("evade.required", step="evade_tried")
def struck_if_failed(state: Mansion, seat: int, monster: int) -> None:
    if not state.passed:
        attacker, victim = state.monster(monster), state.investigator(seat)
        state.tell("not_evaded", kind=attacker.kind, number=monster, who=victim.character)
        lose(state, victim, "health", state.species(attacker).damage)
