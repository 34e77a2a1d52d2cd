"""Leaving the garden, Zeus's collapse, and who wins."""

from boardkit.engine import KnownTo

from ..cards import HADES
from ..declaration import rules
from ..geometry import row_of
from ..moves import Exit
from ..state import OUT, Hero, Maze
from .hades import ways_back
from .setup import from_reserve


def where_the_way_out_is(state: Maze, move: Exit) -> dict[str, object]:
    square = state.way_out(state.hero)
    return {"square": square, "there": state.hero.at == square}


@rules.requires("exit.first", of=Exit, about=where_the_way_out_is)
def is_at_the_way_out(state: Maze, move: Exit) -> bool:
    hero = state.hero
    return hero.at == state.way_out(hero) and state.steps >= state.knobs.exit_steps


@rules.effect("exit.first", of=Exit)
def leave_garden(state: Maze, move: Exit) -> None:
    hero = state.hero
    hero.at, state.steps = OUT, 0
    state.tell("left", seat=hero.seat, first=state.zeus is None)
    turn_seal_to_amber(state, hero)
    if state.zeus is not None:
        state.then(("judgement",))
        return
    if gift := from_reserve(state, state.knobs.exit_amber):
        hero.amber += gift
        state.tell("gift", seat=hero.seat, values=KnownTo(hero.seat, gift))
    become_zeus(state, hero.seat)


@rules.effect("seal.amber")
def turn_seal_to_amber(state: Maze, hero: Hero) -> None:
    if hero.seal == "held" or not state.knobs.seal_single_use:
        hero.seal = "amber"
        state.tell("seal_turned", seat=hero.seat)


@rules.follows("zeus.collapse")
def become_zeus(state: Maze, seat: int) -> None:
    state.zeus, state.respite = seat, state.knobs.head_start
    state.next_row = row_to_fall(state)
    state.tell("threatened", seat=seat, row=state.next_row)
    state.then(("collapse",))


@rules.follows("zeus.collapse")
def row_to_fall(state: Maze) -> int | None:
    rows = () if state.zeus is None else state.knobs.grid.rows_from(state.zeus)
    return next((row for row in rows if row not in state.removed), None)


@rules.effect("zeus.collapse", step="collapse")
def collapse(state: Maze) -> None:
    if state.respite:  # The other hero's head start is not over.
        return
    for _ in range(state.knobs.collapse_rows):
        if state.next_row:
            remove_row(state, state.next_row)
            state.tell("collapsed", row=state.next_row)
            state.next_row = row_to_fall(state)


@rules.follows("zeus.collapse")
def remove_row(state: Maze, row: int) -> None:
    """Everything on the row goes with it."""
    gone = [square for square in state.knobs.grid.squares if row_of(square) == row]
    state.removed.append(row)
    state.tiles = {square: tile for square, tile in state.tiles.items() if square not in gone}
    state.passages = [cut for cut in state.passages if set(gone).isdisjoint(cut.split("-"))]
    state.mysteries = [square for square in state.mysteries if square not in gone]
    state.buried += [state.amber.pop(square) for square in gone if square in state.amber]
    state.discard += [state.temples.pop(square) for square in gone if square in state.temples]
    for name in sorted(state.characters):
        if state.characters[name].at in gone:
            del state.characters[name]
            state.discard.append(name)
    if state.well in gone:
        state.well = None
        state.discard += state.knobs.content.well


@rules.follows("zeus.collapse")
def count_down_head_start(state: Maze, seat: int) -> None:
    """Only the other hero's turns count."""
    if state.respite and seat != state.zeus:
        state.respite -= 1


@rules.follows("zeus.collapse")
def leads_characters(state: Maze, seat: int) -> bool:
    return seat != state.zeus or state.knobs.zeus_leads


@rules.effect("zeus.caught", watches=True)
def catch_last_hero(state: Maze) -> None:
    if state.zeus is None:
        return
    hero = state.heroes[1 - state.zeus]
    buried = hero.in_garden and row_of(hero.at) in state.removed
    if buried or (hero.at == HADES and not ways_back(state, hero)):
        state.tell("caught", seat=hero.seat, buried=buried)
        if state.knobs.caught_loses:
            state.finish("zeus.caught", state.zeus)
        else:
            name_the_winner(state)


@rules.follows("win.amber", step="judgement")
def name_the_winner(state: Maze) -> None:
    richer_hero_wins(state)
    if not state.result:
        break_tie(state)
    state.finish("win.tie")  # If a house rule has named no winner, there is none.


@rules.effect("win.amber")
def richer_hero_wins(state: Maze) -> None:
    poorer, richer = sorted(state.heroes, key=state.worth)
    if state.worth(richer) > state.worth(poorer):
        state.tell("won", seat=richer.seat, total=state.worth(richer), other=state.worth(poorer))
        state.finish("win.amber", richer.seat)


rules.follows("win.amber")(Maze.worth)  # The method is part of this clause.


@rules.effect("win.tie")
def break_tie(state: Maze) -> None:
    winners = [0, 1] if state.knobs.shared_tie or state.zeus is None else [state.zeus]
    state.tell("tied", winners=winners, total=state.worth(state.heroes[winners[0]]))
    state.finish("win.tie", *winners)


@rules.effect("end.limit")
def end_if_time_is_up(state: Maze) -> None:
    if state.zeus is None and state.turn >= state.knobs.max_turns:
        state.tell("time_up")
        state.finish("end.limit")
