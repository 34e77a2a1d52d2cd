"""OpenSpiel's ISMCTSBot against random play at Elemental: python -m tests.benchmarks.ismcts

Each seed is played once from each seat.
"""

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import boardkit as bk
from boardkit.adapters import openspiel
from boardkit.lab.intervals import wilson

MATCHES, SIMULATIONS = 100, 50


def searcher(game, seed):
    rng = np.random.RandomState(seed)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, rng), 1.0, SIMULATIONS, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.rand))
    return bot


def play(game, seed, seat):
    state, bot, rng = game.new_initial_state(), searcher(game, seed), np.random.RandomState(seed)
    state.apply_action(seed)
    while not state.is_terminal():
        searching = state.current_player() == seat
        state.apply_action(bot.step(state) if searching else rng.choice(state.legal_actions()))
    return state.returns()[seat]


if __name__ == "__main__":
    game = openspiel.game(bk.load("elemental"))
    won = sum(play(game, *divmod(number, 2)) > 0 for number in range(MATCHES))
    share = wilson(won / MATCHES, MATCHES)
    print(f"ISMCTSBot won {won} of {MATCHES} ({share.low:.1%} to {share.high:.1%}).")
    raise SystemExit(share.low <= 0.5)
