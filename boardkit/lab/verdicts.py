"""Who does best among the seats or the bots of one set of matches, in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .plan import Variant
from .quantities import (
    HUMAN,
    SCORES,
    Quantity,
    both_figures,
    capital,
    change,
    figure,
    matches,
    side_name,
    widest,
)

ORDER = ("bot_score", "bot", "seat_score", "seat", "nobody", "shared")
"""What a game is played for comes first: its scores, where it has them."""


class Conclusion(NamedTuple):
    answer: str
    detail: str


def in_order(found: Sequence[Quantity]) -> list[Quantity]:
    """As a table lists them: the bots ranked, then the seats, then the rest as they come."""

    def place(quantity: Quantity) -> tuple[int, float]:
        rank = -quantity.interval.value if quantity.kind in ("bot", "bot_score") else 0
        kind = ORDER.index(quantity.kind) if quantity.kind in ORDER else len(ORDER)
        return kind, float(np.nan_to_num(rank))

    return sorted(found, key=place)


def weight(quantity: Quantity) -> int:
    """Which of several findings leads: scores, wins, a reader's own measure, then the rest."""
    kinds = (*SCORES, "seat", "bot", "own")
    return kinds.index(quantity.kind) if quantity.kind in kinds else len(kinds)


def verdicts_on(found: Sequence[Quantity], variant: Variant) -> list[Conclusion]:
    """On the bots, and then on the seats. Where there are scores, wins decide nothing."""
    kinds = SCORES[::-1] if any(q.kind in SCORES for q in found) else ("bot", "seat")
    fields = [[q for q in found if q.kind == kind and len(q.known)] for kind in kinds]
    return [_verdict(rivals, variant) for rivals in fields if len(rivals) > 1]


def standing(quantity: Quantity, variant: Variant) -> str:
    """A seat's or bot's own figure, as the start of a sentence."""
    who = capital(_who(quantity, variant, article=True))
    if quantity.is_rate:
        return f"{who} wins {figure(quantity)} of the matches"
    return f"{who} scores {figure(quantity)} a match"


def _who(quantity: Quantity, variant: Variant, *, article: bool = False) -> str:
    if quantity.kind.startswith("seat"):
        return side_name(variant, quantity.subject)
    return "a person" if quantity.subject == HUMAN else "the bot " * article + quantity.subject


def _verdict(rivals: Sequence[Quantity], variant: Variant) -> Conclusion:
    gap = widest(rivals)
    ahead, behind = _who(gap.after, variant), _who(gap.before, variant)
    best, worst = both_figures(gap.after, gap.before)
    lead = change(gap.interval(gap.among), gap.is_rate, signed=False)
    lead += f", allowing for all {gap.among} pairs" * (gap.among > 1)
    detail = f"The gap between {ahead} and {behind} is {lead}."
    if gap.shown:
        does = "wins more often" if gap.is_rate else "scores more"
        unit = "" if gap.is_rate else " a match"
        ahead = capital(_who(gap.after, variant, article=True))
        return Conclusion(f"{ahead} {does} than {behind}: {best}{unit} against {worst}.", detail)
    if gap.needed:
        detail += f" One that size would take about {matches(gap.needed)} to show."
    does = "wins" if gap.is_rate else "scores"
    figures = f"{ahead} {does} {best} and {behind} {worst}, which luck could explain"
    figures = figures if gap.values.sum() else f"each {does} {best}"
    group = gap.after.kind.removesuffix("_score")
    return Conclusion(f"No difference shown between the {group}s: {figures}.", detail)
