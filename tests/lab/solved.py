"""Small games whose best play is known, worked out with none of the kit's own search."""

import inspect
import sys
from functools import cache
from types import ModuleType

from boardkit.examples import pig, tictactoe


@cache
def bare_pig():
    """The example without its own greedy bot."""
    source = inspect.getsource(pig).replace("@rules.greedy\n", "")
    module = ModuleType("bare_pig")
    sys.modules[module.__name__] = module
    exec(source, vars(module))
    return module.game


def hold_at_twenty(seat, rng):
    view = seat.view
    enough = min(20, 100 - view["points"][view["to_move"]])
    return "hold" if view["at_stake"] >= enough else "roll"


@cache
def _worth(squares, mark):
    """1, 0 or -1 for the one who is to put `mark`."""
    if any(squares[a] and squares[a] == squares[b] == squares[c] for a, b, c in tictactoe.LINES):
        return -1
    return max(_worths(squares, mark).values(), default=0)


def _worths(squares, mark):
    other = "O" if mark == "X" else "X"
    free = [n for n, taken in enumerate(squares) if not taken]
    return {n: -_worth((*squares[:n], mark, *squares[n + 1 :]), other) for n in free}


def perfect_moves(state):
    worths = _worths(tuple(state.squares), tictactoe.MARKS[state.to_move])
    return [tictactoe.Mark(n) for n, worth in worths.items() if worth == max(worths.values())]


def perfect(seat, rng):
    return rng.choice(perfect_moves(seat.sample(0)))
