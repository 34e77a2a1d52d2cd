"""The order of a turn: a tile, then the hero, then the characters. Zeus has a turn of his own."""

from boardkit.engine.core.state import Step

from ..declaration import rules
from ..state import OUT, Maze
from .ending import end_if_time_is_up


@rules.follows("tile.place", step="turn")
def begin_turn(state: Maze, seat: int) -> None:
    end_if_time_is_up(state)
    if not state.result:
        state.turn += 1
        state.then(*parts_of_turn(state, seat))


@rules.follows("zeus.collapse")
def parts_of_turn(state: Maze, seat: int) -> list[Step]:
    knobs = state.knobs
    tile, end = ("draw_tile", seat), ("end_turn", seat)
    if state.heroes[seat].at == OUT:
        return [("collapse",), tile, end] if knobs.zeus_builds else [("collapse",), end]
    if state.zeus is None or knobs.build_in_collapse:
        return [tile, ("set_off", seat), end]
    return [("set_off", seat), end]


@rules.follows("character.move", step="end_turn")
def end_turn(state: Maze, seat: int) -> None:
    state.steps = 0
    if not state.knobs.passages_last:
        close_passages(state)
    if state.respite and seat != state.zeus:
        state.respite -= 1
    state.then(("turn", 1 - seat))
    if state.characters and (seat != state.zeus or state.knobs.zeus_leads):
        cards = state.knobs.content.character
        movers = [name for name in sorted(state.characters) if cards[name].move]
        state.then(*[("may_lead", seat, name, cards[name].move) for name in movers])


@rules.follows("passage.cut")
def close_passages(state: Maze) -> None:
    if state.passages:
        state.passages.clear()
        state.tell("regrown")
