"""The keeper's tokens and monsters, which cards bring into play as well as the keeper."""

from typing import Literal

from ..declaration import rules
from ..floorplan import Space
from ..state import Mansion, Monster
from .horror import monster_enters


@rules.follows("keeper.steps")
def add_tokens(state: Mansion, track: Literal["threat", "omens", "time"], amount: int) -> None:
    """A negative amount takes tokens away, as far as there are any."""
    before = getattr(state, track)
    total = max(before + amount, 0)
    if total != before:
        setattr(state, track, total)
        state.tell(track, gained=total > before, amount=abs(total - before), total=total)


@rules.follows("keeper.actions")
def is_below_monster_limit(state: Mansion) -> bool:
    return len(state.monsters) < state.knobs.monster_limit


@rules.follows("keeper.actions")
def summon(state: Mansion, kind: str, space: Space) -> None:
    taken = {monster.number for monster in state.monsters}
    if free := [number for number in state.knobs.monster_numbers if number not in taken]:
        monster = Monster(kind, space, free[0])
        state.monsters.append(monster)
        state.tell("appears", kind=kind, number=monster.number, room=state.room(monster))
        monster_enters(state, monster)
