import json
import re
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import boardkit as bk
from boardkit.adapters import _survey, openspiel, pettingzoo
from boardkit.examples import kuhn, pig

GAMES = ("elemental", "garden", "mansion")
# The toolkit's advice on style: it would have flat observations and small bounds.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def episode(env, seed):
    """Random legal actions. Yields at each decision, and ends with each agent's last reward."""
    env.reset(seed)
    rng, rewards = Random(seed), {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            rewards[agent] = reward
            env.step(None)
        else:
            assert reward == 0
            yield agent
            env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
    env.last_rewards = [rewards[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("name", GAMES)
def test_the_toolkits_own_tests_pass(name):
    api_test(pettingzoo.env(bk.load(name)), num_cycles=300)
    seed_test(lambda: pettingzoo.env(bk.load(name)), num_cycles=100)


@pytest.mark.parametrize("name", GAMES)
def test_observations_differ_exactly_when_views_do(name):
    env, views, hidden_changes = pettingzoo.env(bk.load(name)), {}, 0
    for seed in range(3):
        for step, _ in zip(range(120), episode(env, seed), strict=False):
            real, seat = env._state, step % len(env.agents)
            agent, view = env.agents[seat], json.dumps(real.view(seat), sort_keys=True)
            seen = env.observe(agent)
            assert env.observation_space(agent).contains(seen)
            assert views.setdefault(seen["observation"].tobytes(), view) == view
            env._state = other = real.sample(seat, step)
            hidden_changes += other.view("all") != real.view("all")
            assert all(np.array_equal(seen[key], part) for key, part in env.observe(agent).items())
            env._state = real
    assert len(views) > 80 and hidden_changes > 80


@pytest.mark.parametrize("name", GAMES)
def test_the_mask_is_the_movers_legal_moves(name):
    env = pettingzoo.env(bk.load(name))
    for _, mover in zip(range(60), episode(env, 1), strict=False):
        for agent in env.agents:
            masked = {env.moves[n] for n in np.flatnonzero(env.observe(agent)["action_mask"])}
            assert masked == (set(env._state.moves()) if agent == mover else set())


@pytest.mark.parametrize("name", GAMES)
def test_rewards_match_the_result(name):
    env, outcomes = pettingzoo.env(bk.load(name)), set()
    for seed in range(1000):
        state, rng = bk.load(name).start(seed).state, Random(seed)
        env.reset(seed)
        while not state.result:
            move = bk.bot("greedy")(bk.Seat(state), rng)
            state.apply(move)
            env.step(env.moves.index(move))
        winners = state.result.winners
        expected = [1 if seat in winners else -bool(winners) for seat in range(len(env.agents))]
        assert [env.rewards[agent] for agent in env.agents] == expected
        assert all(env.terminations.values()) and env.match().result == state.result
        if len(outcomes := outcomes | {winners} - {()}) == 2:
            return
    pytest.fail("Only one side ever won.")


def test_each_agent_is_handed_its_reward_and_a_draw_gives_nothing():
    env = pettingzoo.env(bk.load("elemental"))
    list(episode(env, 1))
    assert env.last_rewards == [1 if n in env.match().result.winners else -1 for n in (0, 1)]
    env = pettingzoo.env(bk.load("elemental"), max_moves=3)
    assert len(list(episode(env, 1))) == 3
    assert env.last_rewards == [0, 0] and env.match().result is None


def test_what_the_survey_never_saw_still_shows_in_the_observation():
    env = pettingzoo.env(bk.load("elemental"))
    env.reset(1)
    seen = set()
    for length in (30, 31, 32):
        env._state.mages[0].hand = ["ward"] * (length - 1) + ["theft"]
        seen.add(env.observe("player_0")["observation"][-16:].tobytes())
    assert len(seen) == 3


def test_a_house_rule_is_in_force():
    house = bk.load("elemental").override("action.learn", allows=lambda original, s, m: False)
    env = pettingzoo.env(house, max_moves=60)
    list(episode(env, 1))
    assert not any(move.startswith("learn") for move in env.match().played())


@pytest.mark.parametrize("action", [-1, 10**6, 1.5, "pass", None, True])
def test_a_senseless_action_is_refused(action):
    env = pettingzoo.env(bk.load("elemental"))
    env.reset(7)
    with pytest.raises(bk.IllegalMove, match="An action is a whole number"):
        env.step(action)


def test_a_forbidden_action_cites_its_clause_and_changes_nothing():
    env = pettingzoo.env(bk.load("elemental"), render_mode="ansi")
    with pytest.raises(bk.BoardkitError, match="reset"):
        env.observe("player_0")
    env.reset(7)
    env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    with pytest.raises(bk.BoardkitError, match="seed"):
        env.reset("7")
    assert (env.agent_selection, env.match().step) == ("player_1", 1)
    env.reset(7)
    before = env.render()
    with pytest.raises(bk.IllegalMove) as refusal:
        env.step([str(move) for move in env.moves].index("cast fire 1 water"))
    assert refusal.value.clause == "spell.strength" and env.render() == before


@pytest.mark.parametrize(
    ("make", "toolkit", "ours", "extra"),
    [
        (pettingzoo.env, "gymnasium", "_zoo", "pettingzoo"),
        (openspiel.game, "pyspiel", "_spiel", "openspiel"),
    ],
)
def test_a_missing_toolkit_is_named_with_its_extra(make, toolkit, ours, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, toolkit, None)
    monkeypatch.delitem(sys.modules, f"boardkit.adapters.{ours}", raising=False)
    with pytest.raises(bk.BoardkitError, match=f'extra "{extra}".*%pip install'):
        make(bk.load("elemental"))


@pytest.mark.parametrize("name", GAMES)
def test_the_bounds_are_tight_enough_to_normalise_by(name):
    env = pettingzoo.env(bk.load(name))
    box = env.observation_space("player_0")["observation"]
    seen = np.array(
        [env.last()[0]["observation"] for _ in zip(range(80), episode(env, 1), strict=False)]
    )
    scaled = (seen - box.low) / (box.high - box.low)
    assert scaled.dtype == np.float32 and (scaled.min(), scaled.max()) == (0, 1)
    assert len(np.unique(scaled, axis=0)) == len(np.unique(seen, axis=0)) > 40
    assert np.abs([box.low, box.high]).max() <= 4


def test_a_number_beyond_its_bounds_stays_inside_them_and_is_still_told_apart():
    env, seen = pettingzoo.env(pig.game), set()
    for at_stake in (-7, -8, 10**6, 10**6 + 1, 10**30):
        env.reset(1)
        env._state.at_stake = at_stake
        observed = env.observe("player_0")
        assert env.observation_space("player_0").contains(observed)
        seen.add(observed["observation"].tobytes())
    assert len(seen) == 5


def test_a_position_is_honoured():
    game = bk.load("elemental")
    match, env = game.start(3), pettingzoo.env(game)
    while match.step < 9 or match.to_move == 0:
        match.play(match.moves()[0])
    env.reset(1)
    env.reset(options={"position": match.position(), "a wrapper's own": 1})
    assert env.agent_selection == "player_1" and env.match().position() == match.position()
    env.step(env.moves.index(match.moves()[0]))
    match.play(match.moves()[0])
    assert env.match().position() == env.match().position() == match.position()
    env.reset(5, {"position": match.position()})
    assert env.match() == game.start(5, match.position())
    for options, words in [({"positon": {}}, "Did you mean"), ({"position": {"x": 1}}, "unknown")]:
        with pytest.raises(bk.BoardkitError, match=words):
            env.reset(options=options)
    env.reset(7)
    assert env.match() == game.start(7)


def test_scores_are_what_is_paid():
    env, paid = pettingzoo.env(kuhn.game), set()
    api_test(env, num_cycles=50)
    for seed in range(30):
        list(episode(env, seed))
        assert env.last_rewards == list(env.match().result.scores)
        paid.add(env.last_rewards[0])
    assert paid == {-2, -1, 1, 2}


def test_a_seated_policy_sees_and_plays_what_it_did_in_the_environment():
    game = bk.load("elemental", max_turns=30)
    env = pettingzoo.env(game)
    weights = np.random.default_rng(0).normal(size=(len(env.moves), len(env.features)))

    def trained(seen):
        return np.where(seen["action_mask"], weights @ seen["observation"], -np.inf).argmax()

    player = pettingzoo.bot(game, trained)
    report = bk.simulate(game, player, games=2, seed=1, jobs=1, progress=False)
    match = report.match(0)
    env.reset(match.seed)
    while not env.terminations["player_0"]:
        env.step(trained(env.last()[0]))
    assert env.match().played() == match.played() and report.frame["bots"][0][0] == "trained"
    table = bk.Table(game.tweak(hand_size=4), seats=[player, "human"], seed=1, pace=0)
    assert table.match.step > 0


@pytest.mark.parametrize(
    ("policy", "words"),
    [(lambda seen: 0.5, "whole number"), (lambda seen, rng: 2, '"call", which is not legal')],
)
def test_a_policy_that_goes_wrong_is_told(policy, words):
    with pytest.raises(bk.BoardkitError, match=words):
        pettingzoo.bot(kuhn.game, policy)(bk.Seat(kuhn.game.start(1).state), Random(0))


@pytest.mark.parametrize("name", GAMES)
def test_added_moves_are_actions_and_a_memory_is_observed(name, monkeypatch):
    monkeypatch.setattr(_survey, "SURVEY_MOVES", 300)

    def count(state, move):
        state.house["rests"] += 1
        state.house["by"][state.to_move] = move.length

    game = bk.load(name).add_rule(
        "rest.count", text="Rests are counted.", on="setup", effect=lambda state: None,
        memory={"rests": 0, "by": {}},
    ).add_move("rest", text="Rest.", effect=count, parts={"length": ["short", "long"]})  # fmt: skip
    env, spiel = pettingzoo.env(game), openspiel.game(game)
    rest = [str(move) for move in env.moves].index("rest long")
    agent = next(agent for agent in episode(env, 1) if env.observe(agent)["action_mask"][rest])
    env.step(rest)
    seen = dict(zip(env.features, env.observe(agent)["observation"], strict=True))
    assert seen[f"house.by.{agent[-1]} is long"] == 1
    assert [name for name, n in seen.items() if n and re.fullmatch(r"house.rests( / \d+)?", name)]
    assert env.match().state.house["rests"] == 1

    state = spiel.new_initial_state()
    state.apply_action(1)
    for move in env.match().played():
        state.apply_action([str(each) for each in spiel.moves].index(move))
    again = spiel.deserialize_state(state.serialize())
    assert json.loads(again.observation_string(0))["house"]["rests"] == 1
    assert again.legal_actions() == state.legal_actions()


def test_a_faulty_house_rule_gets_the_error_that_a_match_gives(monkeypatch):
    monkeypatch.setattr(_survey, "SURVEY_MOVES", 1)

    def spoils(state, seat):
        state.discard.append(3 if state.turn > 1 else "ward")

    def meddles(original, state, move):
        state.discard.append("ward")
        return True

    game = bk.load("elemental")
    for faulty in (
        game.add_rule("turn.spoil", text="Spoils.", on="turn_end", effect=spoils),
        game.override("spell.on_sealed", allows=meddles),
    ):
        with pytest.raises(bk.RuleError, match=r"spoils|meddles"):
            env = pettingzoo.env(faulty)
            for seed in range(20):
                list(episode(env, seed))


def test_the_manuals_seeded_loop_plays_the_same_match_each_time(monkeypatch):
    page = (Path(__file__).parents[2] / "docs/ai-courses.md").read_text("utf-8")
    loop, matches = page.split("```python\n")[1].partition("```")[0], []
    monkeypatch.setattr(bk, "Table", lambda match, viewer: matches.append(match))
    for _ in range(2):
        exec(loop, {})
    assert matches[0] == matches[1] and matches[0].result
