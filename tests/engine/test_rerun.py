"""A game's cell is run again, with a change, and both games must play."""

import cloudpickle
import pytest

import boardkit as bk

CELL = """
from dataclasses import dataclass
from typing import Literal
import boardkit as bk

STONES = 9

class Take(bk.Move):
    count: Literal[1, 2]

@dataclass(slots=True)
class Heap(bk.State):
    stones: int = 0

    @property
    def choices(self):
        return [Take(count) for count in (1, 2)]

rules = bk.Rules("heap", state=Heap)
rules.clause("turn.take", "Take one or two.")
rules.clause("win.last", "Whoever takes the last wins.")

def other(seat):
    return 1 - seat

@rules.begins
def begin(state):
    state.stones = STONES
    state.then(("take", 0))

@rules.offers("take", clause="turn.take")
def takes(state, seat):
    return state.choices

@rules.requires("turn.take", of=Take)
def enough(state, move):
    return isinstance(move, Take) and move.count <= state.stones

@rules.effect("turn.take", of=Take)
def take(state, move):
    state.stones -= move.count
    win(state, state.to_move)
    state.then(("take", other(state.to_move)))

@rules.effect("win.last")
def win(state, seat):
    if not state.stones:
        state.finish("win.last", seat)

game = bk.load(rules)
"""


def run(notebook, cell=CELL):
    exec(cell, notebook)
    return notebook["game"]


def played_out(match):
    while not match.result:
        match.play(match.moves()[-1])
    return match.played()


@pytest.mark.parametrize("name", ["heap", "heap2"])
def test_both_editions_play_each_by_its_own_code(name):
    notebook = {"__name__": "__main__"}
    old = run(notebook)
    under_way = old.start(1)
    under_way.play("take 1")
    changed = CELL.replace("= 9", "= 4").replace("1 - seat", "seat").replace('"heap"', f'"{name}"')
    new = run(notebook, changed)
    assert played_out(new.start(1)) == ["take 2"] * 2
    assert played_out(under_way) == ["take 1", *["take 2"] * 4]
    for game in (old, old.tweak(), cloudpickle.loads(cloudpickle.dumps(old))):
        match = game.start(1)
        match.play("take 2")
        assert (match.state.stones, match.to_move) == (7, 1)


def test_the_two_can_be_compared_in_the_lab_and_by_what_if():
    notebook = {"__name__": "__main__"}
    old, new = run(notebook), run(notebook, CELL.replace("= 9", "= 4"))
    few = {"bots": "random", "games": 20, "seed": 1, "jobs": 1, "progress": False}
    assert bk.compare(old, new, **few) is not None
    assert bk.simulate(old, **few).frame["decisions"].min() >= 5
    assert bk.simulate(new, **few).frame["decisions"].max() <= 4
    match = old.start(1)
    match.play("take 1")
    assert match.what_if(new).step == 0


def test_only_the_rules_are_run_again_with_one_more_among_them():
    notebook = {"__name__": "__main__"}
    old = run(notebook)
    extra = '@rules.requires("win.last", of=Take)\ndef ones(state, move): return move.count == 1\n'
    rules = CELL[CELL.index("rules = ") :].replace("@rules.begins", extra + "@rules.begins")
    new = run(notebook, rules)
    assert (len(played_out(old.start(1))), len(played_out(new.start(1)))) == (5, 9)


def test_until_then_a_game_follows_its_notebooks_globals():
    notebook = {"__name__": "__main__"}
    game = run(notebook)
    notebook["STONES"] = 3
    bk.load("elemental")
    assert game.start(1).state.stones == 3


@pytest.mark.parametrize("under_way", [False, True])
def test_only_the_classes_are_run_again(under_way):
    notebook = {"__name__": "__main__"}
    game = run(notebook)
    match = game.start(1)
    run(notebook, CELL[: CELL.index("rules = ")])
    assert len(played_out(match if under_way else game.start(1))) == 5


def test_a_global_list_in_a_games_own_rule_does_not_rewrite_the_past():
    cell = CELL.replace("stones: int = 0", "stones: int = 0\n    taken: list[int] | None = None")
    cell = cell.replace(
        "    win(state,", "    state.taken = TAKEN\n    TAKEN.append(1)\n    win(state,"
    )
    match = run({"__name__": "__main__", "TAKEN": []}, cell).start(1)
    played_out(match)
    match.goto(1)
    assert match.state.taken == [1]
