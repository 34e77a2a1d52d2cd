"""Kuhn poker: three cards, one each, and one bet. It is played for chips, so it gives scores."""

from dataclasses import dataclass, field
from typing import Annotated

import boardkit as bk
from boardkit import draw

RANKS = ["J", "Q", "K"]


class Check(bk.Move):
    pass


class Bet(bk.Move):
    pass


class Fold(bk.Move):
    pass


class Call(bk.Move):
    pass


def holder(state: "Kuhn", player: "Gambler") -> int | str:
    return "all" if state.shown else player.seat


@dataclass(slots=True)
class Gambler:
    seat: int
    card: Annotated[str | None, bk.Secret(holder, pool="cards")] = None
    stake: int = 1


@dataclass(slots=True)
class Kuhn(bk.State[bk.Knobs]):
    players: list[Gambler] = field(default_factory=lambda: [Gambler(0), Gambler(1)])
    deck: Annotated[list[str], bk.Secret(None, pool="cards")] = field(default_factory=list)
    shown: bool = False


rules = bk.Rules("kuhn", state=Kuhn, seats=2)
rules.words({"title": "Kuhn poker"})
rules.clause("deal", "Each player stakes one chip, and gets one of three cards: J, Q or K.")
rules.clause("bet.open", "Until somebody has bet, you may check or bet.")
rules.clause(
    "bet.check",
    "A check passes the turn. Two checks bring the showdown.",
    events={"checked": "{seat:seat} checks."},
)
rules.clause("bet.bet", "A bet stakes one more chip.", events={"bet": "{seat:seat} bets."})
rules.clause("bet.answer", "After a bet, the other player must fold or call.")
rules.clause(
    "bet.call",
    "A call matches the bet, and brings the showdown.",
    events={"called": "{seat:seat} calls."},
)
rules.clause("win.fold", "Whoever folds loses their stake.", events={"fold": "{seat:seat} folds."})
rules.clause(
    "win.showdown",
    "At the showdown, the higher card wins the other's stake.",
    events={"showdown": "The cards are {cards}."},
)


@rules.begins
def begin(state: Kuhn) -> None:
    state.turn = 1
    state.then(("deal",), ("open", 0))


@rules.effect("deal", step="deal")
def deal(state: Kuhn) -> None:
    state.deck = state.luck.shuffled("deck", RANKS)
    for player in state.players:
        player.card = state.deck.pop(0)


@rules.offers("open", clause="bet.open")
def check_or_bet(state: Kuhn, seat: int) -> list[bk.Move]:
    return [Check(), Bet()]


@rules.offers("answer", clause="bet.answer")
def fold_or_call(state: Kuhn, seat: int) -> list[bk.Move]:
    return [Fold(), Call()]


@rules.effect("bet.check", of=Check)
def check(state: Kuhn, move: Check) -> None:
    _, seat = state.asked
    state.tell("checked", seat=seat)
    state.then(("open", 1) if seat == 0 else ("showdown",))


@rules.effect("bet.bet", of=Bet)
def bet(state: Kuhn, move: Bet) -> None:
    _, seat = state.asked
    state.players[seat].stake += 1
    state.tell("bet", seat=seat)
    state.then(("answer", 1 - seat))


@rules.effect("bet.call", of=Call)
def call(state: Kuhn, move: Call) -> None:
    _, seat = state.asked
    state.players[seat].stake = state.players[1 - seat].stake
    state.tell("called", seat=seat)
    state.then(("showdown",))


@rules.effect("win.fold", of=Fold)
def fold(state: Kuhn, move: Fold) -> None:
    _, seat = state.asked
    state.tell("fold", seat=seat)
    pay(state, "win.fold", winner=1 - seat)


@rules.effect("win.showdown", step="showdown")
def showdown(state: Kuhn) -> None:
    first, second = (str(player.card) for player in state.players)
    state.shown = True
    state.tell("showdown", cards=[first, second])
    pay(state, "win.showdown", winner=0 if RANKS.index(first) > RANKS.index(second) else 1)


def pay(state: Kuhn, clause: str, winner: int) -> None:
    chips = state.players[1 - winner].stake
    state.finish(clause, winner, scores=[chips, -chips] if winner == 0 else [-chips, chips])


rules.board(card=draw.Hand(), deck=draw.Pile(), shown=None)
game = bk.load(rules)
