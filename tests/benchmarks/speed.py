"""Decisions per second and the cost of a copy, beside other engines, on one core by CPU time.

Every engine plays random legal moves through its public Python API, dealing included. Tic-tac-toe
and Kuhn poker are the same game on both sides. Our three are set beside games of like size.
"""

import random
import statistics
import time
import timeit

import pyspiel
import rlcard
from open_spiel.python.games import block_dominoes, kuhn_poker, tic_tac_toe  # noqa: F401
from rlcard.games.uno.game import UnoGame

import boardkit as bk
from boardkit.examples import kuhn, tictactoe

ROUNDS, SECONDS, COPIES = 7, 0.6, 200
DOMINOES, EIGHTS = pyspiel.load_game("python_block_dominoes"), pyspiel.load_game("crazy_eights")
UNO_ENV = rlcard.make("uno", config={"seed": 1})
GAMES = {name.capitalize(): bk.load(name) for name in ("elemental", "garden", "mansion")}


def ours(game, rng, stop=None):
    """Each of these plays a match, or `stop` decisions, and returns their number and the state."""
    state, decisions = game.start(rng.randrange(10**6)).state, 0
    while not state.result and decisions != stop:
        state.apply(rng.choice(state.moves()))
        decisions += 1
    return decisions, state


def open_spiel(game, rng, stop=None):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal() and decisions != stop:
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions, state


def uno_env(env, rng):
    (seen, _), decisions = env.reset(), 0
    while not env.is_over():
        seen, _ = env.step(rng.choice(list(seen["legal_actions"])))
        decisions += 1
    return decisions, env


def uno_game(game, rng):
    (seen, _), decisions = game.init_game(), 0
    while not game.is_over():
        seen, _ = game.step(rng.choice(seen["legal_actions"]))
        decisions += 1
    return decisions, game


ENGINES = {
    **{name: (ours, game) for name, game in GAMES.items()},
    "RLCard UNO environment": (uno_env, UNO_ENV),
    "python_block_dominoes": (open_spiel, DOMINOES),
    "RLCard bare UnoGame": (uno_game, UnoGame()),
    "crazy_eights (C++)": (open_spiel, EIGHTS),
    "Tic-tac-toe": (ours, tictactoe.game),
    "python_tic_tac_toe": (open_spiel, pyspiel.load_game("python_tic_tac_toe")),
    "tic_tac_toe (C++)": (open_spiel, pyspiel.load_game("tic_tac_toe")),
    "Kuhn poker": (ours, kuhn.game),
    "python_kuhn_poker": (open_spiel, pyspiel.load_game("python_kuhn_poker")),
    "kuhn_poker (C++)": (open_spiel, pyspiel.load_game("kuhn_poker")),
}


def rate(play, game, rng):
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += play(game, rng)[0]
    return decisions / spent


def copy_time(play, game, seed):
    """Microseconds to copy the state halfway through a match."""
    length, _ = play(game, random.Random(seed))
    _, state = play(game, random.Random(seed), stop=length // 2)
    copy = state.copy if play is ours else state.clone
    return timeit.timeit(copy, number=COPIES, timer=time.process_time) / COPIES * 1e6


def medians(measure, names):
    """The engines take turns, so that all meet the same load."""
    rounds = [{name: measure(*ENGINES[name], n) for name in names} for n in range(ROUNDS)]
    return {name: statistics.median(r[name] for r in rounds) for name in names}


def main():
    rates = medians(lambda play, game, n: rate(play, game, random.Random(n)), ENGINES)
    copies = medians(copy_time, [*GAMES, "python_block_dominoes"])
    print(f"Decisions per second, medians of {ROUNDS} rounds")
    for name, value in rates.items():
        print(f"  {name:24}{value:9,.0f}")
    for name, peer, target in [
        ("Elemental", "RLCard UNO environment", "none"),
        ("Garden", "python_block_dominoes", "at least 1"),
        ("Mansion", "python_block_dominoes", "at least 1"),
        ("Elemental", "RLCard bare UnoGame", "none yet"),
        ("Elemental", "crazy_eights (C++)", "none yet"),
        ("Tic-tac-toe", "python_tic_tac_toe", "at least 3"),
        ("Tic-tac-toe", "tic_tac_toe (C++)", "none yet"),
        ("Kuhn poker", "python_kuhn_poker", "none yet"),
        ("Kuhn poker", "kuhn_poker (C++)", "none yet"),
    ]:
        print(f"  {name} / {peer}: {rates[name] / rates[peer]:.2f} (target: {target})")
    clone = copies.pop("python_block_dominoes")
    print(f"A copy in mid-match, beside python_block_dominoes' clone() at {clone:.0f} µs")
    for name, value in copies.items():
        target = 0.2 if name == "Elemental" else 1
        print(f"  {name:10}{value:5.1f} µs: {value / clone:.2f} (target: at most {target})")


if __name__ == "__main__":
    main()
