"""Is Mansion playable? Plays each story with 2 and with 4 investigators, and checks the targets.

python -m tests.benchmarks.mansion_playable [matches]
"""

import sys
from collections import Counter
from statistics import median

import boardkit as bk
from boardkit.engine.history.steps import deal
from boardkit.lab.bots import chance_for, choose

SETUPS = [(story, team) for story in ("clock", "bell") for team in (2, 4)]
SIDES = ("keeper", "team", "nobody")


def play(game, seed, keeper="greedy", team="greedy"):
    """The last state of one match."""
    state, rng = deal(game, seed), chance_for(seed)
    while not state.result:
        state.apply(choose(bk.bot(team if state.to_move else keeper), state, rng))
    return state


def winner(state):
    winners = state.result.winners
    return "nobody" if not winners else "keeper" if winners == (0,) else "team"


def shares(ends):
    won = Counter(map(winner, ends))
    return {side: 100 * won[side] / len(ends) for side in SIDES}


def study(story, team, matches):
    """Prints one row of the table, and returns the targets that it misses."""
    game = bk.load("mansion", story=story, investigators=team)
    ends = [play(game, seed) for seed in range(matches)]
    won, rounds = shares(ends), median(end.round for end in ends)
    random_keeper = shares([play(game, seed, keeper="random") for seed in range(matches)])["keeper"]
    random_team = shares([play(game, seed, team="random") for seed in range(matches)])["team"]
    figures = [*won.values(), rounds, random_keeper, random_team]
    print(f"| {story} | {team} |", " | ".join(f"{n:.1f}" for n in figures), "|", flush=True)
    tally = Counter((end.objective, winner(end)) for end in ends)
    for objective in game.knobs.objectives:
        print(f"    {objective}:", *(f"{side} {tally[objective, side]}" for side in SIDES))
    targets = {
        "the keeper wins 25 to 65%": 25 <= won["keeper"] <= 65,
        "the team wins 25 to 65%": 25 <= won["team"] <= 65,
        "everybody loses in 3 to 30%": 3 <= won["nobody"] <= 30,
        "the median is 8 to 20 rounds": 8 <= rounds <= 20,
        "a greedy keeper is 25 points better": won["keeper"] - random_keeper >= 25,
        "a greedy team is 25 points better": won["team"] - random_team >= 25,
        "each side wins each objective": all(
            tally[objective, side] for objective in game.knobs.objectives for side in SIDES[:2]
        ),
    }
    return [f"{story}, {team}: {target}" for target, met in targets.items() if not met]


if __name__ == "__main__":
    matches = int(sys.argv[1]) if sys.argv[1:] else 500
    print("| Story | Size | Keeper | Team | Nobody | Rounds | Random keeper | Random team |")
    missed = [miss for story, team in SETUPS for miss in study(story, team, matches)]
    sys.exit("\n".join(["Missed:", *missed]) if missed else 0)
