"""What should make the reader of a run wary, in sentences."""

from collections import Counter

from .plan import Plan
from .playout import THE_RULES, Outcomes

OWN_LUCK = "Python’s or numpy’s global random numbers"


def played_in(outcomes: list[Outcomes]) -> int:
    """How many matches of each variant were begun."""
    return 1 + max((n for each in outcomes for n in (*each.rows, *each.failures)), default=-1)


def cautions(plan: Plan, outcomes: list[Outcomes]) -> list[str]:
    early = stopped_early(plan, outcomes)
    return [*([early] if early and not _halt(outcomes) else []), *problems(plan, outcomes)]


def stopped_early(plan: Plan, outcomes: list[Outcomes]) -> str:
    played = played_in(outcomes)
    each = " each" * (len(plan.variants) > 1)
    return f"Stopped early, after {played:,} of {plan.games:,} matches{each}." * (
        played < plan.games
    )


def problems(plan: Plan, outcomes: list[Outcomes]) -> list[str]:
    """The cautions that are worth a warning too."""
    said = []
    if halt := _halt(outcomes):
        said.append(f"{stopped_early(plan, outcomes)} {halt}".strip())
    failed = [(n, why) for each in outcomes for n, why in each.failures.items()]
    if failed:
        number, why = failed[0]
        count = f"{len(failed):,} of the matches failed: see .failures."
        first = f"The first has seed {plan.seed_of(number)}: {why}"
        said.append(count if halt.endswith(why[1:]) else f"{count} {first}")
    for name in sorted(set().union(*(each.unseeded for each in outcomes))):
        if name == THE_RULES:
            who, cure = "A rule or a measure", "Take the rules’ luck from state.luck."
        else:
            who, cure = f"The bot {name}", "Use the rng that it is given: rng.choice(seat.moves)."
        said.append(
            f"{who} draws on {OWN_LUCK}, so the seed does not fix these matches, and the same "
            f"rules can differ from themselves. {cure}"
        )
    return said


def what_failures_do(plan: Plan, outcomes: list[Outcomes]) -> list[str]:
    """How the figures treat the failed matches."""
    forfeits = Counter(
        variant.seating(match)[seat]
        for variant, each in zip(plan.variants, outcomes, strict=True)
        for match, seat in each.forfeits.items()
    )
    others = sum(len(each.failures) for each in outcomes) - forfeits.total()
    said = [
        f"The bot {name} forfeits the {count:,} in which it failed, which count as its losses."
        for name, count in forfeits.items()
    ]
    if forfeits:
        if any(each.scores for each in outcomes):
            said.append("A forfeit gets the lowest score of the run, and its winner the highest.")
        said.append("The other figures leave them out.")
    if others:
        said.append(f"The {others:,} in which no bot was at fault are left out.")
    return said


def _halt(outcomes: list[Outcomes]) -> str:
    return next((each.halt for each in outcomes if each.halt), "")
