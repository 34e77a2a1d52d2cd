"""What is measured: each quantity has one value per match, and says how it is written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, isnan, log10
from typing import Any, Literal

import numpy as np

from boardkit.engine.internal import in_force

from . import intervals
from .intervals import Interval, Values
from .plan import Plan, Side, Variant
from .writeup import Cell

Kind = Literal["seat", "bot", "nobody", "shared", "ending", "turns", "choices", "own"]


@dataclass(frozen=True)
class Quantity:
    """`name` is its row in a summary and `subject` its side, bot or clause.

    `values` has a place for each match played, with NaN where there is no value.
    """

    name: str
    kind: Kind
    subject: Any
    values: Values
    is_rate: bool = True

    @property
    def known(self) -> Values:
        return self.values[~np.isnan(self.values)]

    @property
    def interval(self) -> Interval:
        return (intervals.rate if self.is_rate else intervals.mean)(self.known)

    @property
    def is_void(self) -> bool:
        """A draw or a shared win that never came is not worth a line."""
        return self.kind in ("nobody", "shared") and not self.known.any()


@dataclass(frozen=True)
class Gap:
    """`after` minus `before`, match by match. It is one of `among` that are judged together."""

    before: Quantity
    after: Quantity
    among: int = 1

    @property
    def is_rate(self) -> bool:
        return self.before.is_rate and self.after.is_rate

    @property
    def paired(self) -> Any:
        return ~np.isnan(self.after.values - self.before.values)

    @property
    def values(self) -> Values:
        gaps: Values = (self.after.values - self.before.values)[self.paired]
        return gaps

    def interval(self, among: int = 1) -> Interval:
        return (intervals.rate_gap if self.is_rate else intervals.mean_gap)(self.values, among)

    @property
    def shown(self) -> bool:
        return self.interval(self.among).excludes_zero

    @property
    def needed(self) -> int | None:
        """How many matches to ask for, counting those in which a measure has no value."""
        needed = intervals.matches_needed(self.values, self.is_rate, self.among)
        if self.shown or needed is None:
            return None
        return needed if self.paired.all() else int(float(f"{needed / self.paired.mean():.2g}"))

    def repeats(self, other: "Gap") -> bool:
        """Is it the same fact? With two seats and no draws, what one gains the other loses."""
        mine, theirs = self.values, other.values
        return np.array_equal(mine, theirs) or np.array_equal(mine, -theirs)


def widest(rivals: Sequence[Quantity], times: int = 1) -> Gap:
    """From the lowest to the highest. Any two could have been those, so all pairs count."""
    low, *_, high = sorted(rivals, key=lambda rival: np.nan_to_num(rival.interval.value))
    return Gap(low, high, times * len(rivals) * (len(rivals) - 1) // 2)


def quantities(
    plan: Plan, variant: Variant, frame: Any, played: int, endings: Iterable[str]
) -> dict[str, Quantity]:
    """Every quantity of a frame, by name."""

    def placed(values: Any) -> Values:
        full = np.full(played, np.nan)
        full[frame.index] = values
        return full

    winners, sides = list(frame["winners"]), variant.sides
    won = np.array([[seat in w for w in winners] for seat in range(variant.game.seats)], float)
    by_side = np.array([won[list(side)].max(axis=0) for side in sides])
    found = [
        Quantity(f"seat {side[0]} wins", "seat", side, placed(wins))
        for side, wins in zip(sides, by_side, strict=True)
    ]
    found += [
        Quantity("nobody wins", "nobody", None, placed(by_side.sum(axis=0) == 0)),
        Quantity("shared win", "shared", None, placed(by_side.sum(axis=0) > 1)),
    ]
    for name in plan.bots if len(plan.bots) > 1 else ():
        seated = np.array([[bot == name for bot in seating] for seating in variant.seatings])
        held = seated[frame.index % len(seated)].T
        wins = (won * held).sum(axis=0) / held.sum(axis=0)
        found.append(Quantity(f"bot {name} wins", "bot", name, placed(wins)))
    turns, clauses = frame["turns"].to_numpy(float), frame["clause"].to_numpy()
    choices = frame["choices"].to_numpy(float) / np.maximum(turns, 1)
    found += [
        Quantity("turns", "turns", None, placed(turns), False),
        Quantity("choices per turn", "choices", None, placed(choices), False),
        *(Quantity(f"ends by {end}", "ending", end, placed(clauses == end)) for end in endings),
    ]
    for name in plan.measures:
        column = frame[name]
        values = placed(column.to_numpy(float, na_value=np.nan))
        found.append(Quantity(name, "own", name, values, column.dtype.kind == "b"))
    return {quantity.name: quantity for quantity in found}


# In words.


def side_name(variant: Variant, side: Side) -> str:
    name = in_force(variant.game).texts.name(side[0], "seat", "en")
    if len(side) == 1:
        return name
    return "the team" if variant.teams == 1 else f"{name}’s team"


def label(quantity: Quantity, variant: Variant) -> str:
    """Its name as a heading, with seats called as the game calls them."""
    if quantity.kind == "seat":
        return capital(f"{side_name(variant, quantity.subject)} wins")
    return quantity.name if quantity.kind == "own" else capital(quantity.name)


def figures(interval: Interval, is_rate: bool, *, signed: bool = False) -> list[str]:
    """The value and its two ends, with as many decimals as the interval's width deserves."""
    scaled = [number * (100 if is_rate else 1) for number in interval]
    width = scaled[2] - scaled[1]
    digits = 0 if is_rate else 1
    decimals = max(1, min(4, digits - floor(log10(width)))) if width > 1e-9 else 1
    written = [f"{n:{'+' * (signed and n != 0)},.{decimals}f}" for n in scaled]
    return ["?" if isnan(n) else w.replace("-", "−") for n, w in zip(scaled, written, strict=True)]


def amount(interval: Interval, is_rate: bool) -> str:
    """
    >>> amount(Interval(0.532, 0.51, 0.554), True)
    '53.2% (51.0 to 55.4)'
    """
    value, low, high = figures(interval, is_rate)
    return f"{value}{'%' * is_rate} ({low} to {high})"


def change(interval: Interval, is_rate: bool, *, signed: bool = True) -> str:
    value, low, high = figures(interval, is_rate, signed=signed)
    return f"{value}{' points' * is_rate} ({low} to {high})"


def cell(interval: Interval, is_rate: bool, *, signed: bool = False, strong: bool = False) -> Cell:
    """For a table. A `signed` figure is a difference, which for rates is in points."""
    if isnan(interval.value):
        return Cell("–")
    value, low, high = figures(interval, is_rate, signed=signed)
    return Cell(value + (" points" if signed else "%") * is_rate, f"{low} to {high}", strong)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
