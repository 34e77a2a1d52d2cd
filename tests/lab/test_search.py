import re
from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

import boardkit as bk
from boardkit.examples import pig, tictactoe
from boardkit.lab.bots import chance_for, choose, hint
from boardkit.lab.dice import sequels
from boardkit.lab.search import GROW_AFTER, Search
from tests.lab.solved import bare_pig, perfect_moves
from tests.shared.playing import played
from tests.widgets.desk import panel, send


class Take(bk.Move):
    sticks: Literal[1, 2, 3]


class Bet(bk.Move):
    on: Literal["low", "high"]


@dataclass(slots=True)
class Heap(bk.State):
    sticks: int = 7
    card: Annotated[int, bk.Secret(guess=lambda state, _, rng: rng.randrange(10))] = 0


@dataclass(slots=True)
class Open(bk.State):
    pass


def nim():
    """Whoever takes the last stick wins. No single move shows that leaving four is the way."""
    rules = bk.Rules("nim", state=Heap)
    rules.clause("take", "Take up to three sticks.")
    rules.begins(lambda state: state.then(("take", 0)))
    rules.offers("take", clause="take")(
        lambda s, seat: [m for m in Take.every() if m.sticks <= s.sticks]
    )

    @rules.effect("take", of=Take)
    def take(state, move):
        state.sticks -= move.sticks
        state.then(("take", 1 - state.to_move))
        if not state.sticks:
            state.finish("take", state.to_move)

    return bk.Game(rules, {}, {})


def bet():
    """The hidden card is low three times in ten. This time it is."""
    rules = bk.Rules("bet", state=Heap)
    rules.clause("bet", "Guess the card.")
    rules.begins(lambda state: state.then(("bet", 0)))
    rules.offers("bet", clause="bet")(lambda state, seat: Bet.every())
    rules.effect("bet", of=Bet)(lambda s, m: s.finish("bet", int((s.card < 3) != (m.on == "low"))))
    return bk.Game(rules, {}, {})


def picks(name, game):
    return {str(choose(bk.bot(name), game.start(1).state, chance_for(n))) for n in range(10)}


@pytest.mark.slow
def test_with_secrets_and_no_evaluates_both_bots_learn_the_way_to_win():
    game = nim()
    assert picks("search", game) == picks("greedy", game) == {"take 3"}


def test_the_hint_gives_the_odds_and_does_not_peek():
    high, low = hint(bet().start(1).state, chance_for(1))
    assert (str(high.move), high.chance) == ("bet high", pytest.approx(0.7, abs=0.04))
    assert low.chance == pytest.approx(0.3, abs=0.04)


@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_search_plays_each_game_from_the_view_alone(name):
    state = played(bk.load(name), seed=3, steps=14).state
    other, search = state.sample(state.to_move, 1), bk.bot("search", iterations=12)
    assert choose(search, state, chance_for(1)) == choose(search, other, chance_for(1))


def test_the_table_shows_a_hint_for_each_move_on_request():
    table = bk.Table(nim(), "human")
    assert "%" not in panel(table, "moves")
    send(table, "moves.hint")
    html = panel(table, "moves")
    rows = re.findall(r'data-arg="(take .)".*?<td>(\d+)%', html)
    assert len(rows) == 3 and rows[0][0] == "take 3"
    assert int(rows[0][1]) > 90 > int(rows[1][1])


@pytest.mark.parametrize(
    ("name", "iterations"), [("serch", None), ("search", 0), ("search", 1.5), ("greedy", 9)]
)
def test_a_wrong_bot_is_refused(name, iterations):
    with pytest.raises(bk.BoardkitError):
        bk.bot(name, iterations=iterations)


def test_choices_made_and_choices_left_are_not_confused():
    """Shedding A with B left, and choosing between A and B, are two information sets."""
    mages = [
        {"hand": ["binding", "antimagic", "ward"], "mana": {"air": "pure"}},
        {"hand": ["fire"]},
    ]
    state = bk.load("elemental").start(1, {"mages": mages}).state
    found = Search(bk.Seat(state), chance_for(1), bk.bot("random"), 200, every_move=True)
    assert all(set(node.outcomes) <= set(legal) for (_, legal), node in found.tree.items())
    assert max(node.visits for node in found.tree.values()) > GROW_AFTER


def chosen(name, game, position, seed=0):
    return str(choose(bk.bot(name), game.start(0, position).state, chance_for(seed)))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "search"])
def test_with_no_evaluates_a_bot_learns_when_to_hold_at_pig(name):
    def at(points, at_stake):
        position = {"points": points, "at_stake": at_stake, "agenda": [["choose", 0]]}
        return chosen(name, bare_pig(), position)

    for points in ([0, 0], [40, 30], [20, 60]):
        assert [at(points, stake) for stake in (0, 10, 38)] == ["roll", "roll", "hold"]
    assert at([95, 90], 5) == "hold"


@pytest.mark.slow
def test_search_plays_only_perfect_moves_at_tic_tac_toe():
    for seed in range(4):
        state, rng = tictactoe.game.start(seed).state, chance_for(seed)
        state.apply(rng.choice(state.moves()))
        while not state.result:
            move = choose(bk.bot("search" if state.to_move else "random"), state, rng)
            assert not state.to_move or move in perfect_moves(state)
            state.apply(move)


@pytest.mark.slow
def test_greedy_blocks_a_line_at_tic_tac_toe():
    position = {"squares": ["X", "X", None, None, "O", *[None] * 4], "agenda": [["mark", 1]]}
    assert {chosen("greedy", tictactoe.game, position, seed) for seed in range(5)} == {"mark 2"}


@pytest.mark.parametrize("name", ["greedy", "search"])
@pytest.mark.parametrize("state", [Open, Heap])
def test_bots_play_for_scores_and_not_for_the_win(name, state):
    rules = bk.Rules("purse", state=state)
    rules.clause("bet", "Low wins with 1 point. High loses with 5.")
    rules.begins(lambda state: state.then(("bet", 0)))
    rules.offers("bet", clause="bet")(lambda state, seat: Bet.every())
    rules.evaluates(lambda state, seat: 0.5)

    @rules.effect("bet", of=Bet)
    def pay(state, move):
        winner, scores = (0, [1, 0]) if move.on == "low" else (1, [5, 6])
        state.finish("bet", winner, scores=scores)

    assert picks(name, bk.Game(rules, {}, {})) == {"bet high"}


def test_greedy_says_so_when_it_can_learn_nothing():
    rules = bk.Rules("endless", state=Open)
    rules.clause("bet", "Bet for ever.")
    rules.begins(lambda state: state.then(("bet", 0)))
    rules.offers("bet", clause="bet")(lambda state, seat: Bet.every())
    rules.effect("bet", of=Bet)(lambda state, move: state.then(("bet", 1 - state.to_move)))
    with pytest.warns(UserWarning, match="play at random.*rules.evaluates"):
        picks("greedy", bk.Game(rules, {}, {}))


def test_dice_are_listed_with_their_probabilities_whatever_the_real_luck():
    match = pig.game.start(1)
    match.rig("die", 6)
    found = sequels(match.state, pig.Roll(), 0)
    assert [(one.state.die, one.probability) for one in found] == [(n, 1 / 6) for n in range(1, 7)]
