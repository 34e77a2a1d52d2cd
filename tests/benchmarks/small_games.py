"""The bots in games that give them no help: `python -m tests.benchmarks.small_games`.

Each plays at its default effort, and each seed is played once from each seat.
"""

import sys
import time

import boardkit as bk
from boardkit.examples import tictactoe
from boardkit.lab.bots import chance_for, choose, prepare
from tests.lab.solved import bare_pig, hold_at_twenty, perfect

MOST_LOST, FEWEST_WON = 2, 70


def study(game, name, rival, matches):
    """How many matches the bot won, and how many it lost."""
    player, won, lost, began = bk.bot(name), 0, 0, time.process_time()
    prepare(player, game)
    learnt, moves = time.process_time(), 0
    for number in range(matches):
        seed, seat = divmod(number, 2)
        state, rng = game.start(seed).state, chance_for(number)
        while not state.result:
            moves += state.to_move == seat
            state.apply(choose(player if state.to_move == seat else rival, state, rng))
        won += seat in state.result.winners
        lost += 1 - seat in state.result.winners
    print(
        f"{game.name}, {name} against {rival.__name__}: won {won}, lost {lost}, of {matches}. "
        f"{learnt - began:.1f} s to learn, {(time.process_time() - learnt) / moves:.3f} s a move",
        flush=True,
    )
    return won, lost


def main():
    _, lost = study(tictactoe.game, "search", perfect, 100)
    won, _ = study(bare_pig(), "search", hold_at_twenty, 200)
    study(tictactoe.game, "greedy", perfect, 100)
    study(tictactoe.game, "greedy", bk.bot("random"), 100)
    study(bare_pig(), "greedy", hold_at_twenty, 200)
    return lost <= MOST_LOST and won >= FEWEST_WON


if __name__ == "__main__":
    sys.exit(not main())
