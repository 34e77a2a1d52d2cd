from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.engine.play.examples import staged
from boardkit.exercises import Puzzle, solver
from boardkit.lab.bots import chance_for
from tests.duel import GAME, duel
from tests.exercises.shelves import names, stock

each_puzzle = pytest.mark.parametrize(("game", "name"), names("puzzle"))


def wins_against_every_reply(state, side, moves):
    """Brute force, apart from the solver: do these very moves win, whatever the others do?"""
    if state.result:
        return side[0] in state.result.winners
    if state.to_move in side:
        if not moves or state.why_not(moves[0]):
            return False
        tries, moves = moves[:1], moves[1:]
    else:
        tries = state.moves()
    sequels = [state.copy() for _ in tries]
    for sequel, move in zip(sequels, tries, strict=True):
        sequel.apply(move)
    return all(wins_against_every_reply(sequel, side, moves) for sequel in sequels)


@each_puzzle
def test_a_stock_puzzle_can_be_won_whatever_the_replies_and_the_secrets(game, name):
    puzzle, entry = stock(game)[name], stock(game)._entries[name]
    moves = puzzle.solution()
    feedback = puzzle.check(moves)
    assert feedback and feedback.clause == feedback.match.result.clause
    for seed in range(4):
        world = staged(puzzle.game, replace(entry, seed=seed)).state
        if entry.viewer != "all":
            world = world.sample(world.to_move, seed)
        assert wins_against_every_reply(world, puzzle._side, moves)


@each_puzzle
def test_a_stock_puzzle_is_not_trivial(game, name):
    """It takes every move allowed, few first moves keep the win, and random play seldom wins."""
    puzzle, rng, wins = stock(game)[name], chance_for(1), 0
    assert len(puzzle.solution()) == puzzle.within >= 2
    judge, start = solver.Solver(puzzle._seat), puzzle.match.state
    firsts = [judge.wins(solver.after(start, m), puzzle.within - 1) for m in start.moves()]
    assert sum(firsts) <= len(firsts) / 2
    for _ in range(100):
        state, left, judge._tried = puzzle.match.state, puzzle.within, 0
        while not state.result and judge.wins(state, left):
            ours = state.to_move in puzzle._side
            move = rng.choice(state.moves()) if ours else judge.defence(state, left, state.moves())
            state, left = solver.after(state, move), left - ours
        wins += bool(state.result) and puzzle._seat in state.result.winners
    assert wins <= 10


@pytest.mark.parametrize(
    ("game", "name", "moves", "slip", "reply"),
    [
        ("elemental", "which_first", "learn air, learn earth", "Learn air", "air turns impure"),
        ("elemental", "two_thieves", "theft 1 earth, learn air", "earth", "Mage 2 steals"),
        ("garden", "shut_the_gate", "place b4 0, exit", "b4", "Hero 2 places"),
        ("mansion", "way_home", "move c3, roll, move d4, run", "c3", "plays Lunge"),
    ],
)
def test_the_tempting_move_is_punished(game, name, moves, slip, reply):
    feedback = stock(game)[name].check(moves)
    assert not feedback and feedback.clause in feedback.match.game.rulebook
    assert slip in feedback.text.partition("slipped away with")[2].partition("”")[0]
    assert reply in feedback.text


def test_zeus_sets_the_minotaur_on_a_hero_who_leaves_it_near():
    puzzle, west = stock("garden")["one_more_amber"], "go west"
    home = "go north, go east, exit"
    careless = puzzle.check(f"{west}, halt, {home}")
    assert not careless and "combat.start" in [event.clause for event in careless.match.log]
    assert puzzle.check(f"{west}, lead south, halt, {home}")


def test_spending_the_seal_gives_only_a_tie_which_loses():
    moves = "passage east seal, go east, halt, go north, go west, exit"
    feedback = stock("garden")["one_more_amber"].check(moves)
    assert (feedback.correct, feedback.clause) == (False, "win.tie")


def test_an_illegal_or_short_answer_is_told_so():
    puzzle = stock("elemental")["which_first"]
    assert puzzle.check(["ward fire"]).clause == "ward.place"
    assert "one move left" in puzzle.check("learn earth").text
    assert not puzzle.check([])


def test_a_win_that_takes_too_many_moves_does_not_count():
    position = GAME.example("win.archmage").position()
    position["mages"][1]["hand"] = ["ward", "ward", "ward"]
    late = ["ward water", "learn earth"]
    assert Puzzle(GAME.start(position=position), within=2).check(late)
    assert not Puzzle(GAME.start(position=position), within=1).check(late)


def test_a_puzzle_too_deep_to_solve_is_still_defended_against_a_quick_win(monkeypatch):
    match = stock("elemental")["which_first"].match
    monkeypatch.setattr(solver, "MOST_POSITIONS", 100)
    position = match.position()
    position["mages"][0]["hand"][2] = "spell"
    position["mages"][0]["mana"].pop("fire")
    with pytest.warns(UserWarning, match="too deep"):
        deep = Puzzle(GAME.start(position=position), within=30)
    assert deep.solution() is None
    with pytest.warns(UserWarning, match="too deep"):
        near = Puzzle(match, within=30)
    feedback = near.check("learn air, learn earth")
    assert not feedback and "spell.on_pure" in [event.clause for event in feedback.match.log]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Puzzle(duel(), within=2), "cannot force a win"),
        (lambda: Puzzle(duel(), within=0), "from 1 to"),
        (lambda: Puzzle(duel(), within="two"), "whole number"),
        (lambda: Puzzle(duel(), within=2, viewer=1), "viewer must be"),
        (lambda: stock("elemental")["which_first"].check(3), "list of moves"),
        (lambda: stock("elemental")["which_first"].check([3]), "Give a move"),
    ],
)
def test_senseless_arguments_are_refused(make, message):
    with pytest.raises(bk.BoardkitError, match=message):
        make()
