"""How large a handout is, beside its boards written out one after another."""

import boardkit as bk
from boardkit.handouts import match_page, rulebook_page
from tests.shared.playing import played

SEEDS = range(10)
ROWS = [("elemental", "greedy"), ("garden", "greedy"), ("mansion", "greedy"), ("garden", "random")]


def kilobytes(text):
    return len(text.encode()) / 1000


if __name__ == "__main__":
    print("| Game | Bots | Steps | File, kB | Its boards written out, kB | Rulebook, kB |")
    for name, bots in ROWS:
        game = bk.load(name)
        matches = (played(game, seed, 100_000, skill=bots == "greedy") for seed in SEEDS)
        match, boards = max(matches, key=lambda match: match.last_step), 0
        for step in range(match.last_step + 1):
            match.goto(step)
            boards += kilobytes(match.svg("all"))
        sizes = kilobytes(match_page(match, "all")), boards, kilobytes(rulebook_page(game))
        figures = " | ".join(f"{n:,.0f}" for n in (match.last_step, *sizes))
        print(f"| {name.capitalize()} | {bots} | {figures} |")
