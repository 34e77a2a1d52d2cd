"""What is measured: each quantity has one value per match, and says how it is written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import floor, isnan, log10
from typing import Any, Literal

import numpy as np

from boardkit.engine.internal import in_force

from . import intervals
from .intervals import Interval, Values
from .plan import Plan, Side, Variant
from .playout import Outcomes
from .writeup import Cell

Kind = Literal[
    "seat", "bot", "seat_score", "bot_score", "nobody", "shared",
    "ending", "turns", "choices", "own",
]  # fmt: skip
SCORES = ("seat_score", "bot_score")
HUMAN = "human"
"""In the place of a bot's name."""


@dataclass(frozen=True)
class Quantity:
    """`name` is its row in a summary and `subject` its side, bot or clause.

    `values` has a place for each match played, with NaN where there is no value.
    It is `doubtful` if some of those matches failed: no verdict may then rest on it.
    """

    name: str
    kind: Kind
    subject: Any
    values: Values
    is_rate: bool = True
    doubtful: bool = False

    @property
    def known(self) -> Values:
        return self.values[~np.isnan(self.values)]

    @property
    def interval(self) -> Interval:
        if self.is_rate:
            return intervals.rate(self.known)
        is_count = self.kind in ("turns", "choices")
        found = intervals.mean(self.known, may_be_a_rate=not is_count)
        return found._replace(low=0) if is_count and found.low < 0 else found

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
    def doubtful(self) -> bool:
        return self.before.doubtful or self.after.doubtful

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
        return not self.doubtful and self.interval(self.among).excludes_zero

    @property
    def needed(self) -> int | None:
        """How many matches to ask for, counting those in which a measure has no value."""
        needed = intervals.matches_needed(self.values, self.is_rate, self.among)
        if self.shown or self.doubtful or needed is None:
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
    plan: Plan,
    variant: Variant,
    frame: Any,
    played: int,
    endings: Iterable[str],
    outcomes: Outcomes | None = None,
) -> dict[str, Quantity]:
    """Every quantity of a frame, by name. `outcomes` brings the scores and the failures."""
    outcomes = outcomes or Outcomes()
    seatings = [variant.seating(match) for match in range(played)]
    found = measured(variant, frame, seatings, list(plan.bots), endings, outcomes)
    for name in plan.measures:
        column = frame[name]
        values = _placed(column.to_numpy(float, na_value=np.nan), frame, played)
        found.append(Quantity(name, "own", name, values, column.dtype.kind == "b"))
    return {q.name: replace(q, doubtful=bool(outcomes.failures)) for q in found}


def measured(
    variant: Variant,
    frame: Any,
    seatings: Sequence[Sequence[str]],
    players: Sequence[str],
    endings: Iterable[str],
    outcomes: Outcomes,
) -> list[Quantity]:
    """The lab's own quantities. `seatings` has a place for each match, finished or not."""
    played, sides, seats = len(seatings), variant.sides, variant.game.seats

    def placed(values: Any) -> Values:
        return _placed(values, frame, played)

    won = np.array([placed([seat in w for w in frame["winners"]]) for seat in range(seats)])
    winning_sides = sum(won[list(side)].max(axis=0) for side in sides)
    nobody, shared = (np.where(np.isnan(winning_sides), np.nan, told)
                      for told in (winning_sides == 0, winning_sides > 1))  # fmt: skip
    for match, seat in outcomes.forfeits.items():
        # The bot's side loses, and the others share the win.
        won[:, match] = 1 / max(len(sides) - 1, 1)
        won[list(next(side for side in sides if seat in side)), match] = 0
        nobody[match], shared[match] = len(sides) == 1, 0
    held = {
        name: np.array([[player == name for player in seating] for seating in seatings]).T
        for name in (players if len(players) > 1 else ())
    }
    found = [
        *(Quantity(f"seat {s[0]} wins", "seat", s, won[list(s)].max(axis=0)) for s in sides),
        Quantity("nobody wins", "nobody", None, nobody),
        Quantity("shared win", "shared", None, shared),
        *(Quantity(f"{player(n)} wins", "bot", n, _per_seat(won, held[n])) for n in held),
    ]
    if outcomes.scores:
        none = [np.nan] * seats
        scores = np.array([outcomes.scores.get(n, none) for n in range(played)], float).T
        least, most, forfeited = np.nanmin(scores), np.nanmax(scores), list(outcomes.forfeits)
        scores[:, forfeited] = least + won[:, forfeited] * (most - least)
        for side in sides:
            values = scores[list(side)].mean(axis=0)
            found.append(Quantity(f"seat {side[0]} score", "seat_score", side, values, False))
        for name in held:
            values = _per_seat(scores, held[name])
            found.append(Quantity(f"{player(name)} score", "bot_score", name, values, False))
    turns, clauses = frame["turns"].to_numpy(float), frame["clause"].to_numpy()
    choices = frame["choices"].to_numpy(float, na_value=np.nan) / np.maximum(turns, 1)
    return [
        *found,
        Quantity("turns", "turns", None, placed(turns), False),
        Quantity("choices per turn", "choices", None, placed(choices), False),
        *(Quantity(f"ends by {end}", "ending", end, placed(clauses == end)) for end in endings),
    ]


def _placed(values: Any, frame: Any, played: int) -> Values:
    full = np.full(played, np.nan)
    full[frame.index] = values
    return full


def _per_seat(by_seat: Any, held: Any) -> Values:
    """The mean over the seats held, in each match in which there are any."""
    count = held.sum(axis=0)
    values: Values = (by_seat * held).sum(axis=0) / np.where(count, count, np.nan)
    return values


# In words.


def player(name: str) -> str:
    return "a person" if name == HUMAN else f"bot {name}"


def side_name(variant: Variant, side: Side) -> str:
    name = in_force(variant.game).texts.name(side[0], "seat", "en")
    if len(side) == 1:
        return name
    return "the team" if variant.teams == 1 else f"{name}’s team"


def label(quantity: Quantity, variant: Variant) -> str:
    """Its name as a heading, with seats called as the game calls them."""
    if quantity.kind == "seat":
        return capital(f"{side_name(variant, quantity.subject)} wins")
    if quantity.kind == "seat_score":
        return capital(f"{side_name(variant, quantity.subject)}’s score")
    if quantity.kind == "bot_score":
        return capital(f"{player(quantity.subject)}’s score")
    return quantity.name if quantity.kind == "own" else capital(quantity.name)


def figures(interval: Interval, is_rate: bool, *, signed: bool = False) -> list[str]:
    """The value and its two ends, with as many decimals as the interval's width deserves."""
    scaled = [number * (100 if is_rate else 1) for number in interval]
    width = scaled[2] - scaled[1]
    digits = 0 if is_rate else 1
    decimals = max(1, min(4, digits - floor(log10(width)))) if width > 1e-9 else 1
    written = [f"{n:{'+' * (signed and n != 0)}z,.{decimals}f}" for n in scaled]
    return ["?" if isnan(n) else w.replace("-", "−") for n, w in zip(scaled, written, strict=True)]


def amount(interval: Interval, is_rate: bool) -> str:
    """
    >>> amount(Interval(0.532, 0.51, 0.554), True)
    '53.2% (51.0 to 55.4)'
    """
    value, low, high = figures(interval, is_rate)
    return f"{value}{'%' * is_rate} ({low} to {high})"


def figure(quantity: Quantity) -> str:
    """Its value alone, for a plain sentence."""
    return rounded(quantity.interval.value, quantity.interval, quantity.is_rate)


def both_figures(one: Quantity, other: Quantity) -> tuple[str, str]:
    """Two values for one sentence, with as many decimals as the less certain deserves."""
    wider = max(one.interval, other.interval, key=lambda ends: ends.high - ends.low)
    first, second = (rounded(each.interval.value, wider, each.is_rate) for each in (one, other))
    return first, second


def rounded(value: float, interval: Interval, is_rate: bool) -> str:
    """A rate in whole percent, unless its interval is too narrow for that."""
    if is_rate and interval.high - interval.low > 0.03:
        return f"{value:.0%}"
    return figures(interval._replace(value=value), is_rate)[0] + "%" * is_rate


def change(interval: Interval, is_rate: bool, *, signed: bool = True) -> str:
    value, low, high = figures(interval, is_rate, signed=signed)
    return f"{value}{' points' * is_rate} ({low} to {high})"


def cell(interval: Interval, is_rate: bool, *, signed: bool = False, strong: bool = False) -> Cell:
    """For a table. A `signed` figure is a difference, which for rates is in points."""
    if isnan(interval.value):
        return Cell("–")
    value, low, high = figures(interval, is_rate, signed=signed)
    small = "too few to tell" if isnan(interval.low) else f"{low} to {high}"
    return Cell(value + (" points" if signed else "%") * is_rate, small, strong)


def cell_of(quantity: Quantity) -> Cell:
    known = quantity.known
    if not quantity.is_rate and len(known) > 1 and not np.ptp(known) and known[0]:
        return Cell(f"{known[0]:,g}".replace("-", "−"), "in each match")
    return cell(quantity.interval, quantity.is_rate)


def matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"


def listing(words: Iterable[str], last: str = "and") -> str:
    """
    >>> listing("abc")
    'a, b and c'
    """
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
