"""Horror: meeting a monster in a room."""

from ..declaration import rules
from ..state import Investigator, Mansion, Monster
from .harm import lose


@rules.follows("horror.test")
def investigator_enters(state: Mansion, investigator: Investigator) -> None:
    if monsters := state.monsters_in(state.room(investigator)):
        worst = max(monsters, key=lambda monster: state.species(monster).horror)
        state.then(("horror", investigator.seat, worst.kind))


@rules.follows("horror.test")
def monster_enters(state: Mansion, monster: Monster) -> None:
    witnesses = state.investigators_in(state.room(monster))
    if witnesses and causes_horror(state, monster):
        state.then(*(("horror", witness.seat, monster.kind) for witness in witnesses))
    elif witnesses:
        state.tell("comes_back", kind=monster.kind, number=monster.number)


@rules.effect("horror.return")
def causes_horror(state: Mansion, monster: Monster) -> bool:
    """Not in a room that it has left in this same turn."""
    return (monster.number, state.room(monster)) not in state.rooms_left


@rules.effect("horror.test", step="horror")
def face_horror(state: Mansion, seat: int, kind: str) -> None:
    if state.knobs.horror_once_per_turn and seat in state.horrified:
        return
    state.horrified.append(seat)
    state.tell("horror", who=state.investigator(seat).character, kind=kind)
    state.then(("test", seat, "will", "horror"), ("horror_tried", seat, kind))


@rules.follows("horror.test", step="horror_tried")
def lose_sanity_if_failed(state: Mansion, seat: int, kind: str) -> None:
    if not state.passed:
        lose(state, state.investigator(seat), "sanity", state.story.all_monsters[kind].horror)
