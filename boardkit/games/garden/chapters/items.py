"""Items and weapons, and the slots that hold them."""

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Drop
from ..state import Hero, Maze


@rules.effect("card.item")
def gain_item(state: Maze, hero: Hero, name: str) -> None:
    state.tell("item_found", seat=hero.seat, card=name)
    if has_a_free_slot(state, hero):
        hero.items.append(name)
    else:
        state.found = name
        state.then(("drop", hero.seat))


rules.follows("card.item")(Maze.values)  # The method is part of this clause.


@rules.follows("card.effect", step="find_item")
def find_item(state: Maze, seat: int) -> None:
    """The effect `item` gives the first item in the deck, without what drawing it would do."""
    name = next((name for name in state.deck if name in state.knobs.content.item), None)
    if name:
        state.deck.remove(name)
        gain_item(state, state.heroes[seat], name)
    else:
        state.tell("no_item")


@rules.effect("item.slots")
def has_a_free_slot(state: Maze, hero: Hero) -> bool:
    return len(hero.items) < state.knobs.slots


@rules.offers("drop", clause="item.slots")
def drops(state: Maze, seat: int) -> list[Move]:
    assert state.found
    carried = state.heroes[seat].items if state.knobs.swap_items else []
    return [Drop(name) for name in dict.fromkeys([*carried, state.found])]


@rules.follows("item.slots", of=Drop)
def give_up(state: Maze, move: Drop) -> None:
    assert state.found
    state.hero.items.append(state.found)
    state.hero.items.remove(move.item)
    state.discard.append(move.item)
    state.found = None
    state.tell("dropped", seat=state.to_move, card=move.item)
