"""The order of a turn: a tile, then the hero, then the characters. Zeus has a turn of his own."""

from boardkit.engine import RuleError
from boardkit.engine.core.state import Step
from boardkit.engine.internal import in_force

from ..declaration import rules
from ..state import OUT, Maze
from .ending import count_down_head_start, end_if_time_is_up, leads_characters
from .passages import let_hedges_grow_back


@rules.follows("end.limit", step="turn")
def begin_turn(state: Maze, seat: int) -> None:
    """Each player's turn counts towards the limit."""
    if state.turn:
        state.trigger("turn_end", 1 - seat)
    end_if_time_is_up(state)
    if not state.result:
        state.turn += 1
        state.then(*parts_of_turn(state, seat))
        announce_turn(state, seat)


def announce_turn(state: Maze, seat: int) -> None:
    """Steps are counted out later, so a house rule that changed them now would do nothing."""
    steps = state.steps
    state.trigger("turn_start", seat)
    if state.steps != steps:
        problem = 'At "turn_start" it is too early to change state.steps. Use on="walk_start".'
        raise RuleError(in_force(state.game).blame(problem))


@rules.follows("tile.place")
def parts_of_turn(state: Maze, seat: int) -> list[Step]:
    """A turn starts with a tile."""
    if state.zeus is not None:
        return parts_of_turn_in_collapse(state, seat)
    return [("draw_tile", seat), ("set_off", seat), ("end_turn", seat)]


@rules.follows("zeus.collapse")
def parts_of_turn_in_collapse(state: Maze, seat: int) -> list[Step]:
    if state.heroes[seat].at == OUT:
        tile = [("draw_tile", seat)] if state.knobs.zeus_builds else []
        return [("collapse",), *tile, ("end_turn", seat)]
    tile = [("draw_tile", seat)] if state.knobs.build_in_collapse else []
    return [*tile, ("set_off", seat), ("end_turn", seat)]


@rules.follows("character.move", step="end_turn")
def end_turn(state: Maze, seat: int) -> None:
    """The movement is over. The player leads each character that has MOV, and the other goes on."""
    state.steps = 0
    let_hedges_grow_back(state)
    count_down_head_start(state, seat)
    cards = state.knobs.content.character
    movers = [name for name in sorted(state.characters) if cards[name].move]
    leading = [("may_lead", seat, name, cards[name].move) for name in movers]
    state.then(*(leading if leads_characters(state, seat) else []), ("turn", 1 - seat))
