"""Tic-tac-toe. The squares are numbered from 0 to 8, row by row."""

from dataclasses import dataclass, field
from typing import Literal

import boardkit as bk
from boardkit import draw

MARKS = "XO"
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
LINES = ROWS + COLUMNS + DIAGONALS


class Mark(bk.Move):
    square: Literal[0, 1, 2, 3, 4, 5, 6, 7, 8]


@dataclass(slots=True)
class TicTacToe(bk.State[bk.Knobs]):
    squares: list[str | None] = field(default_factory=lambda: [None] * 9)


rules = bk.Rules("tictactoe", state=TicTacToe, seats=2)
rules.words({"title": "Tic-tac-toe", "seat.0": "X", "seat.1": "O"})
rules.clause(
    "turn.mark",
    "Take turns to put your mark on a square. X begins.",
    events={"marked": "{seat:seat} marks square {square}."},
)
rules.clause("turn.empty", "The square must be empty.", refusal="That square is taken.")
rules.clause("win.line", "Three of your marks in a row, a column or a diagonal win.")
rules.clause("win.draw", "If the board is full with no such line, nobody wins.")


@rules.begins
def begin_turn(state: TicTacToe, seat: int = 0) -> None:
    state.turn += 1
    state.then(("mark", seat))


@rules.offers("mark", clause="turn.mark")
def squares(state: TicTacToe, seat: int) -> list[Mark]:
    return list(Mark.every())


@rules.requires("turn.empty", of=Mark)
def is_empty(state: TicTacToe, move: Mark) -> bool:
    return state.squares[move.square] is None


@rules.effect("turn.mark", of=Mark)
def mark(state: TicTacToe, move: Mark) -> None:
    _, seat = state.asked
    state.squares[move.square] = MARKS[seat]
    state.tell("marked", seat=seat, square=move.square)
    if has_line(state, seat):
        state.finish("win.line", seat)
    elif is_full(state):
        state.finish("win.draw")
    else:
        begin_turn(state, 1 - seat)


@rules.effect("win.line")
def has_line(state: TicTacToe, seat: int) -> bool:
    board, mine = state.squares, MARKS[seat]
    return any(mine == board[a] == board[b] == board[c] for a, b, c in LINES)


@rules.effect("win.draw")
def is_full(state: TicTacToe) -> bool:
    return None not in state.squares


rules.board(squares=draw.Grid(width=3, cell="square"))
game = bk.load(rules)
