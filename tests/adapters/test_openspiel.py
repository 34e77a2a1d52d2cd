import json
import pickle
from random import Random

import pyspiel
import pytest

import boardkit as bk
import tests.fists  # noqa: F401 (registers the tiny game)
from boardkit.adapters import openspiel
from boardkit.examples import kuhn
from tests.benchmarks.ismcts import searcher

GAMES = ("elemental", "garden", "mansion")


def dealt(game, seed):
    state = game.new_initial_state()
    state.apply_action(seed)
    return state


@pytest.mark.parametrize(
    ("name", "knobs", "matches"),
    [("elemental", {}, 3), ("garden", {"size": 5}, 1), ("mansion", {}, 1), ("fists", {}, 3)],
)
def test_the_toolkits_own_test_passes(name, knobs, matches):
    game = openspiel.game(bk.load(name, **knobs))
    pyspiel.random_sim_test(game, num_sims=matches, serialize=True, verbose=False)
    assert pyspiel.load_game(game.get_type().short_name).moves == game.moves


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_our_match_and_returns_its_result(name):
    ours = bk.load(name)
    game, decided = openspiel.game(ours), 0
    for seed in range(4):
        state, theirs, rng = ours.start(seed).state, dealt(game, seed), Random(seed)
        while not state.result:
            assert theirs.current_player() == state.to_move and not any(theirs.returns())
            assert {game.moves[n] for n in theirs.legal_actions()} == set(state.moves())
            state.apply(move := bk.bot("greedy")(bk.Seat(state), rng))
            theirs.apply_action(game.moves.index(move))
        winners = state.result.winners
        assert theirs.is_terminal()
        assert theirs.returns() == [
            1 if n in winners else -bool(winners) for n in range(ours.seats)
        ]
        decided += bool(winners)
    assert decided


@pytest.mark.parametrize("name", GAMES)
def test_a_resampled_state_looks_the_same_and_other_views_do_not(name):
    game, rng, views, changed = openspiel.game(bk.load(name)), Random(1), {}, 0
    state = dealt(game, 1)
    for step in range(40):
        seat = step % game.num_players()
        other = state.resample_from_infostate(seat, rng.random)
        view, tensor = state.information_state_string(seat), state.observation_tensor(seat)
        assert other.information_state_string(seat) == view
        assert other.observation_tensor(seat) == tensor
        assert views.setdefault(tuple(tensor), view) == view
        changed += {**json.loads(str(other)), "luck": 0} != {**json.loads(str(state)), "luck": 0}
        state.apply_action(rng.choice(state.legal_actions()))
        if state.is_terminal():
            state = dealt(game, step)
    assert len(views) > 30 and changed > 20


def test_the_toolkits_search_takes_a_win():
    ours = bk.load("elemental", elements_to_win=2)
    game = openspiel.game(ours)
    seeds = [s for s in range(60) if any(m.verb == "learn" for m in ours.start(s).moves())][:5]
    for seed in seeds:
        state = dealt(game, seed)
        state.apply_action(searcher(game, seed).step(state))
        assert state.returns() == [1, -1]
    assert len(seeds) == 5


def test_rule_sets_do_not_get_mixed_up():
    standard = bk.load("elemental")
    house = standard.override("action.discard", text="Reworded.")
    games = [openspiel.game(game) for game in (standard, standard.tweak(hand_size=5), house)]
    assert len({game.get_type().short_name for game in games}) == 3
    state = pickle.loads(pickle.dumps(dealt(games[1], 3)))
    assert len(json.loads(str(state))["mages"][0]["hand"]) == 5


def test_a_match_is_cut_off_at_its_stated_length():
    state = dealt(openspiel.game(bk.load("elemental"), max_moves=2), 1)
    for _ in range(2):
        state.apply_action(state.legal_actions()[0])
    assert state.is_terminal() and state.returns() == [0, 0]


@pytest.mark.parametrize("options", [{"deals": 0}, {"max_score": -1}, {"max_moves": "many"}])
def test_senseless_options_are_refused(options):
    with pytest.raises(bk.BoardkitError, match=f"{next(iter(options))} must be"):
        openspiel.game(bk.load("elemental"), **options)


def test_scores_are_returned_within_the_declared_bounds():
    game = openspiel.game(kuhn.game)
    pyspiel.random_sim_test(game, num_sims=30, serialize=True, verbose=False)
    assert openspiel.game(bk.load("fists")).max_utility() == 1
    exact, too_tight = (openspiel.game(kuhn.game, max_score=bound) for bound in (2, 1))
    assert (exact.min_utility(), pickle.loads(pickle.dumps(exact)).max_utility()) == (-2, 2)
    states = [dealt(each, 1) for each in (game, too_tight)]
    for state in states:
        for move in (kuhn.Bet(), kuhn.Call()):
            state.apply_action(game.moves.index(move))
    assert sorted(states[0].returns()) == [-2, 2]
    with pytest.warns(UserWarning, match="max_score"):
        assert states[1].returns() == states[0].returns()


def test_a_policy_or_a_bot_of_the_toolkit_takes_a_seat():
    game = openspiel.game(kuhn.game)

    class OnlyWithAKing:
        def action_probabilities(self, state):
            view = json.loads(state.information_state_string())
            meek, bold = state.legal_actions()
            has_king = view["players"][view["viewer"]]["card"] == "K"
            return {meek: float(not has_king), bold: float(has_king)}

    players = [openspiel.bot(game, OnlyWithAKing()), openspiel.bot(game, searcher(game, 0))]
    report = bk.simulate(kuhn.game, players, 12, seed=1, jobs=1, rotate=False, progress=False)
    matches = [report.match(n) for n in range(12)]
    opened = {(match.state.players[0].card, match.played()[0]) for match in matches}
    assert report.failures.empty and opened == {("J", "check"), ("Q", "check"), ("K", "bet")}
