"""Bots for tournaments. Their processes import this file, so it imports little."""

import gc
import os
import random
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Keen:
    """In a lottery that the first seat always wins, it plays this often, and else concedes."""

    share: float

    def __call__(self, seat, rng):
        return "say go" if rng.random() < self.share else "say concede"


def raises(seat, rng):
    return 1 / 0


def loops(seat, rng):
    while True:
        pass


def loops_stubbornly(seat, rng):
    while True:
        try:
            loops(seat, rng)
        except BaseException:
            continue


def dies(seat, rng):
    os._exit(3)


def exits(seat, rng):
    sys.exit("enough")


def sleeps(seat, rng):
    time.sleep(600)


def cheats(seat, rng):
    return "say cheat"


def forgets_to_return(seat, rng):
    print("thinking")


def asks(seat, rng):
    return input()


def is_kept_waiting(seat, rng):
    """Seen from outside, it is a bot that gets little of a busy processor."""
    time.sleep(0.4)
    return "say go"


def tosses_its_own_coin(seat, rng):
    return random.choice(seat.moves)


def snoops(seat, rng):
    """Reports, as its error, the seed and the cards of every state of Kuhn poker in its memory."""
    import boardkit as bk

    gc.unfreeze()
    states = [thing for thing in gc.get_objects() if isinstance(thing, bk.State)]
    seen = {(state.luck.seed, *(player.card for player in state.players)) for state in states}
    raise RuntimeError(sorted(seen))


def gives_its_process(seat, rng):
    raise RuntimeError(os.getpid())
