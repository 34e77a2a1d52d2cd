"""Games that a student might bring, each with its board in a few lines."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import boardkit as bk
from boardkit import draw

# Four in a row.


class Drop(bk.Move):
    column: Literal[1, 2, 3, 4, 5, 6, 7]


@dataclass(slots=True)
class Rack(bk.State):
    columns: list[list[int]] = field(default_factory=lambda: [[] for _ in range(7)])


four = bk.Rules("four", state=Rack)
four.words({"title": "Four in a row", "seat.0": "Red", "seat.1": "Yellow"})
four.clause("drop", "Drop a disc.", events={"dropped": "{seat:seat} plays column {column}."})
four.clause("room", "A column holds six discs.", refusal="That column is full.")
four.clause("win", "Four in a row win. With a full rack, nobody does.")
four.begins(lambda state: state.then(("drop", 0)))
four.offers("drop", clause="drop")(lambda state, seat: Drop.every())
four.requires("room", of=Drop)(lambda state, move: len(state.columns[move.column - 1]) < 6)
four.board(columns=draw.Grid(height=6, first=1))


@four.effect("drop", of=Drop)
def drop(state, move):
    seat = state.to_move
    state.turn += 1
    state.columns[move.column - 1].append(seat)
    state.tell("dropped", seat=seat, column=move.column)
    own = {(x, y) for x, c in enumerate(state.columns) for y, disc in enumerate(c) if disc == seat}
    ways = (0, 1), (1, 0), (1, 1), (1, -1)
    if any({(x + n * a, y + n * b) for n in range(4)} <= own for x, y in own for a, b in ways):
        state.finish("win", seat)
    elif state.turn == 42:
        state.finish("win")
    state.then(("drop", 1 - seat))


# Court: a card game with targets and a peek.

CARDS = ["spy"] * 6 + ["judge"] * 5 + ["thief"] * 4 + ["jester"] * 3
Seat, Place = Literal[0, 1, 2, 3], Literal[0, 1]


class Spy(bk.Move):
    target: Seat
    place: Place


class Judge(bk.Move):
    target: Seat
    guess: Literal["spy", "judge", "thief", "jester"]


class Thief(bk.Move):
    target: Seat


class Jester(bk.Move):
    pass


class Discard(bk.Move):
    card: Literal["spy", "judge", "thief", "jester"]


class Options(bk.Knobs):
    players: int = bk.knob(3, "Players", low=2, high=4, setup=True)


@dataclass(slots=True)
class Courtier:
    seat: int
    hand: Annotated[list[str], bk.Secret("seat", pool="cards")] = field(default_factory=list)
    coins: int = 2


@dataclass(slots=True)
class Court(bk.State):
    players: list[Courtier] = field(default_factory=list)
    deck: Annotated[list[str], bk.Secret(pool="cards")] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)


court = bk.Rules("court", state=Court, knobs=Options, seats=lambda k: k.players, piles=["deck"])
court.clause("play", "Play or discard a card, then draw one.")
court.clause("held", "You must hold the card.")
court.clause("rival", "Aim at somebody else.", refusal="You cannot aim at yourself.")
court.clause("spy", "Look at a card.", events={"saw": "{seat:seat} spies on {target:seat}."})
court.clause("judge", "Name a card that a rival holds to win two coins.")
court.clause("thief", "Take a rival's coin.")
court.clause("jester", "Take a coin.")
court.clause("end", "When the deck is empty, the richest win.")
court.board(hand=draw.Hand(card="card", place="place"), deck=draw.Pile(), discards=draw.Pile())


def card_of(move):
    return move.card if isinstance(move, Discard) else move.verb


@court.begins
def deal(state):
    state.deck = state.luck.shuffled("deck", CARDS)
    for seat in range(state.knobs.players):
        state.players.append(Courtier(seat, [state.deck.pop(0), state.deck.pop(0)]))
    state.then(("play", 0))


@court.offers("play", clause="play")
def plays(state, seat):
    moves = (move for kind in (Spy, Judge, Thief, Jester, Discard) for move in kind.every())
    return [move for move in moves if getattr(move, "target", 0) < state.knobs.players]


@court.requires("held", of=bk.Move)
def is_held(state, move):
    return card_of(move) in state.players[state.to_move].hand


@court.requires("rival", of=(Spy, Judge, Thief))
def is_a_rival(state, move):
    return move.target != state.to_move


@court.effect("play", of=(Spy, Judge, Thief, Jester, Discard))
def play(state, move):
    hand = state.players[state.to_move].hand
    hand.remove(card_of(move))
    hand.append(state.deck.pop(0))
    state.discards.append(card_of(move))
    state.turn += 1
    state.then(("play", (state.to_move + 1) % state.knobs.players))


@court.effect("spy", of=Spy)
def spy(state, move):
    state.show(state.to_move, state.players[move.target].hand, move.place)
    state.tell("saw", seat=state.to_move, target=move.target)


@court.effect("judge", of=Judge)
def judge(state, move):
    state.players[state.to_move].coins += 2 * (move.guess in state.players[move.target].hand)


@court.effect("thief", of=Thief)
def thief(state, move):
    state.players[move.target].coins -= 1
    state.players[state.to_move].coins += 1


@court.effect("jester", of=Jester)
def jester(state, move):
    state.players[state.to_move].coins += 1


@court.effect("end", watches=True)
def end(state):
    if not state.deck:
        coins = [player.coins for player in state.players]
        state.finish("end", *(s for s, own in enumerate(coins) if own == max(coins)), scores=coins)


# Quilt: a grid, hands, a pile and a track on one board.

PATCHES = [f"{colour} {n}" for colour in ("red", "blue", "green", "yellow") for n in range(1, 6)]
SQUARES = [column + row for column in "abcd" for row in "1234"]


class Sew(bk.Move):
    card: Literal[tuple(PATCHES)]
    cell: Literal[tuple(SQUARES)]


@dataclass(slots=True)
class Quilter:
    seat: int
    points: int = 0
    hand: Annotated[list[str], bk.Secret("seat", pool="cards")] = field(default_factory=list)


@dataclass(slots=True)
class Quilt(bk.State):
    players: list[Quilter] = field(default_factory=list)
    cloth: dict[str, str] = field(default_factory=dict)
    deck: Annotated[list[str], bk.Secret(pool="cards")] = field(default_factory=list)


quilt = bk.Rules("quilt", state=Quilt, piles=["deck"])
quilt.words({"goal": "Sew the patches with the highest numbers."})
quilt.clause("sew", "Sew a patch on, score its number, and draw. After eight, the most points win.")
quilt.clause("bare", "A patch needs a bare square.")
quilt.requires("bare", of=Sew)(lambda state, move: move.cell not in state.cloth)
GRID = draw.Grid(width=4, height=4)
quilt.board(cloth=GRID, hand=draw.Hand(), deck=draw.Pile(), points=draw.Track(20))


@quilt.begins
def cut(state):
    state.deck = state.luck.shuffled("deck", PATCHES)
    state.players = [Quilter(seat, 0, [state.deck.pop(0) for _ in range(3)]) for seat in (0, 1)]
    state.then(("sew", 0))


@quilt.offers("sew", clause="sew")
def seams(state, seat):
    return [Sew(card, cell) for card in state.players[seat].hand for cell in SQUARES]


@quilt.effect("sew", of=Sew)
def sew(state, move):
    player = state.players[state.to_move]
    player.hand[player.hand.index(move.card)] = state.deck.pop(0)
    player.points += int(move.card[-1])
    state.cloth[move.cell] = move.card
    state.turn += 1
    state.then(("sew", 1 - player.seat))
    if state.turn == 8:
        points = [each.points for each in state.players]
        state.finish("sew", *(s for s in (0, 1) if points[s] == max(points)), scores=points)


def showcase(state, moves, board, *, allows=None, seats=2, words=None):
    """A game that only offers these moves, for ever: enough to click on."""
    moves = list(moves)
    kinds = tuple({type(move): None for move in moves})
    rules = bk.Rules("showcase", state=state, seats=seats)
    rules.words(words or {})
    rules.clause("turn", "Make a move.")
    rules.clause("fit", "It must fit.")
    rules.begins(lambda state: state.then(("turn", 0)))
    rules.offers("turn", clause="turn")(lambda state, seat: moves)
    rules.requires("fit", of=kinds)(allows or (lambda state, move: True))
    rules.effect("turn", of=kinds)(lambda state, move: state.then(("turn", 0)))
    rules.board(**board)
    return bk.load(rules)
