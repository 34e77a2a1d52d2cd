"""Taking an item, and dropping one."""

from ..declaration import rules
from ..state import Investigator, Mansion


@rules.follows("action.explore")
def take(state: Mansion, investigator: Investigator, item: str) -> None:
    investigator.items.append(item)
    state.tell("finds", who=investigator.character, item=item)


@rules.follows("action.other")
def drop(state: Mansion, investigator: Investigator, *items: str) -> None:
    room = state.room(investigator)
    for item in items:
        investigator.items.remove(item)
    state.dropped.setdefault(room, []).extend(items)
    state.tell("drops", who=investigator.character, items=items, room=room)
