import json
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import boardkit as bk
from boardkit.adapters import openspiel, pettingzoo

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
