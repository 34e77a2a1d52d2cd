"""`impact`: what each kind of move is worth, measured by taking it away from one seat."""

import warnings
from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import pandas as pd

from boardkit.engine import BoardkitError, Game
from boardkit.engine.inputs.values import brief, suggest, whole
from boardkit.engine.internal import in_force
from boardkit.engine.rules.house import check_takes

from .bans import Bans, Deal, Naming, Without
from .cautions import cautions, stopped_early
from .intervals import Interval
from .plan import SECONDS, Bots, Plan, check_game, inert, make_plan
from .playout import Outcomes
from .progress import carry_out
from .quantities import Gap, Quantity, change, listing, matches
from .writeup import Shown, Writeup

if TYPE_CHECKING:
    from .plots import Plot

Verdict = Literal["helps", "hurts", "not shown", "never played", "no verdict"]
NAMED = 8


def impact(
    game: Game,
    bots: Bots = "greedy",
    games: int = 500,
    seed: int | None = None,
    jobs: int = -1,
    *,
    by: str | Naming = "card",
    seat: int | None = None,
    rotate: bool = True,
    progress: bool = True,
    seconds: float | None = SECONDS,
) -> "Impact":
    """What is each kind of move worth? Play the same deals with and without one seat being
    allowed it. The ban lifts whenever nothing else is legal.

    games: how many deals. Each is played once more for each kind that the seat made in it.
    by: "card" measures each verb, and each card that a verb plays; "verb" only the verbs. Or name
        another part of the moves, or give a function that names a move's kind.
    seat: who is banned. Left out, the seats take it in turn.

    The other arguments are those of `bk.simulate`.
    """
    bans = Bans(_checked_by(check_game(game), by), _checked_seat(game, seat))
    plan = replace(make_plan([game], bots, games, seed, rotate, seconds=seconds), play=bans)
    found = Impact(plan, carry_out(plan, jobs, progress)[0], bans)
    if failed := found._failed_bans():
        warnings.warn(failed, stacklevel=2)
    return found


def _checked_by(game: Game, by: str | Naming) -> str | Naming:
    if callable(by):
        check_takes(by, "by=", "move")
        return by
    parts = [part.name for kind in in_force(game).referee.kinds for part in fields(kind)]
    known = list(dict.fromkeys(["card", "verb", *parts]))
    if not isinstance(by, str) or by not in known:
        raise BoardkitError(
            'by is "card", "verb", another part of a move, or a function of a move, '
            f"not {brief(by)}.{suggest(by, known)}"
        )
    return by


def _checked_seat(game: Game, seat: int | None) -> int | None:
    if seat is not None and not 0 <= (seat := whole(seat, "seat")) < game.seats:
        raise BoardkitError(f"There is no seat {seat}: they go from 0 to {game.seats - 1}.")
    return seat


class Worth(NamedTuple):
    """One kind of move. `offered` and `played` are shares of its `deals`."""

    name: str
    interval: Interval
    verdict: Verdict
    offered: float
    played: float
    deals: int

    @property
    def shown(self) -> bool:
        return self.verdict in ("helps", "hurts")


class Impact(Shown):
    """What `bk.impact` returns: `summary`, `frame`, `failures`, `seed` and `plot`."""

    def __init__(self, plan: Plan, outcomes: Outcomes, bans: Bans) -> None:
        self.seed = plan.seed
        self._plan, self._outcomes, self._bans = plan, outcomes, bans
        self._deals = {number: Deal(*row) for number, row in outcomes.rows.items()}
        self._is_rate = not any(deal.is_score for deal in self._deals.values())

    @cached_property
    def _seats(self) -> dict[str, set[int]]:
        """For each kind, the seats that were banned in some deal and ever had that choice."""
        banned, found = {deal.seat for deal in self._deals.values()}, dict[str, set[int]]()
        for deal in self._deals.values():
            for seat in banned:
                for kind in deal.choices[seat]:
                    found.setdefault(kind, set()).add(seat)
        return dict(sorted(found.items()))

    def _pairs(self, kind: str) -> Iterator[tuple[int, Deal, Without]]:
        """Where the seat never made that kind of move, the ban would have changed nothing."""
        for number, deal in self._deals.items():
            if deal.seat in self._seats[kind]:
                yield number, deal, deal.without.get(kind, Without(deal.outcome))

    def _worth(self, kind: str, among: int) -> Worth:
        _, deals, banned = zip(*self._pairs(kind), strict=True)
        without, with_it = (
            Quantity(kind, "own", kind, np.array([m.outcome for m in arm], float), self._is_rate)
            for arm in (banned, deals)
        )
        gap = Gap(without, with_it, among)
        played = sum(kind in deal.without for deal in deals) / len(deals)
        offered = sum(kind in deal.choices[deal.seat] for deal in deals) / len(deals)
        verdict: Verdict = "not shown"
        if self._outcomes.failures or any(match.error for match in banned):
            verdict = "no verdict"
        elif offered and not played:
            verdict = "never played"
        elif gap.shown:
            verdict = "helps" if gap.interval().value > 0 else "hurts"
        return Worth(kind, gap.interval(), verdict, offered, played, len(gap.values))

    @cached_property
    def _ranking(self) -> list[Worth]:
        """The best first. Kinds that were never played, and so not measured, come last."""
        played = {kind for deal in self._deals.values() for kind in deal.without}
        found = [self._worth(kind, len(played)) for kind in self._seats]
        return sorted(found, key=lambda w: (not w.played, -np.nan_to_num(w.interval.value, nan=-9)))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each kind of move, the best first. `difference` is how much more often the
        seat wins when it is allowed that kind, or how much more it scores.

        `low` and `high` are its 95% interval, and `shown` allows for the number of rows.
        """
        ranking = self._ranking
        rows = [(*w.interval, w.shown, w.verdict, w.offered, w.played, w.deals) for w in ranking]
        columns = ["difference", "low", "high", "shown", "verdict", "offered", "played", "deals"]
        return pd.DataFrame(rows, pd.Index([inert(w.name) for w in ranking], name="move"), columns)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each kind and deal: how the seat did when `allowed` it, and when `banned`."""
        seed, seating = self._plan.seed_of, self._plan.variants[0].seating
        rows = [
            (inert(kind), seed(n), seating(n), d.seat, kind in d.without, d.outcome, ban.outcome)
            for kind in self._seats
            for n, d, ban in self._pairs(kind)
            if not ban.error
        ]
        columns = ["move", "seed", "bots", "seat", "played", "allowed", "banned"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def failures(self) -> pd.DataFrame:
        """A row for each match that raised an error or stalled. `move` is what was banned."""
        failed: list[tuple[str | None, int, str]]
        failed = [(None, n, error) for n, error in self._outcomes.failures.items()]
        failed += [(inert(kind), n, error) for kind, n, error in self._errors()]
        variant, seed = self._plan.variants[0], self._plan.seed_of
        rows = [
            (kind, seed(n), variant.seating(n), self._bans.seat_in(variant, n), inert(error))
            for kind, n, error in failed
        ]
        return pd.DataFrame(rows, columns=["move", "seed", "bots", "seat", "error"])

    def _errors(self) -> list[tuple[str, int, str]]:
        return [
            (kind, number, match.error)
            for number, deal in self._deals.items()
            for kind, match in deal.without.items()
            if match.error
        ]

    @property
    def _has_plot(self) -> bool:
        return bool(self._ranking)

    def plot(self) -> "Plot":
        """The kinds of move, ranked, with their intervals: a matplotlib figure."""
        from .balance_plots import impact_plot

        plot = impact_plot(self._ranking, self._is_rate)
        return plot.under(stopped_early(self._plan, [self._outcomes]))

    # In words.

    def _named(self, verdict: Verdict) -> list[str]:
        return [worth.name for worth in self._ranking if worth.played and worth.verdict == verdict]

    def _failed_bans(self) -> str:
        if not (errors := self._errors()):
            return ""
        kind, number, error = errors[0]
        return (
            f"{matches(len(errors))} failed under a ban, so there is no verdict on "
            f"{_listed(list(dict.fromkeys(kind for kind, _, _ in errors)))}: see .failures. "
            f"The first, without “{kind}”, has seed {self._plan.seed_of(number)}: {error}"
        )

    def _answer(self) -> str:
        shown = [worth for worth in self._ranking if worth.shown]
        if self._outcomes.failures or not self._deals:
            return "There is no verdict, because not every match could be finished."
        if not self._ranking:
            return "There is nothing to measure: no seat had a choice between kinds of move."
        if not shown:
            return f"No kind of move is shown to matter in {matches(len(self._deals))}."
        first = shown[0] if shown[0].verdict == "helps" else shown[-1]
        size = change(first.interval, self._is_rate)
        effect = f"being allowed it changes a seat's {'wins' if self._is_rate else 'score'} by"
        if first.verdict == "hurts":
            return f"No kind of move is shown to help, and “{first.name}” hurts: {effect} {size}."
        return f"Of the moves shown to matter, “{first.name}” comes first: {effect} {size}."

    def _findings(self) -> list[str]:
        verdicts: dict[Verdict, str] = {
            "helps": "Worth having: {}. A move that the game is built around should be worth a "
            "lot, so compare only moves that are meant as alternatives.",
            "hurts": "Not worth playing as this bot plays it, since it does better without: {}.",
            "not shown": "No difference shown: {}.",
        }
        groups = {text: self._named(verdict) for verdict, text in verdicts.items()}
        said = [text.format(_listed(names)) for text, names in groups.items() if names]
        if unplayed := [w for w in self._ranking if not w.played and w.verdict != "no verdict"]:
            notes = {w.name: _on_offer(w) for w in unplayed}
            said.append(
                "Not measured, since the seat that was tested did not play it in these deals: "
                f"{_listed(list(notes), notes)}."
            )
        if self._deals and not callable(self._bans.by):
            verbs = {kind.verb for kind in in_force(self._plan.variants[0].game).referee.kinds}
            if forced := sorted(verbs - self._seats.keys()):
                said.append(f"Not measured, being forced or never on offer: {_listed(forced)}.")
        return said

    def _writeup(self) -> Writeup:
        plan, seat = self._plan, self._bans.seat
        wary = [*cautions(plan, [self._outcomes]), self._failed_bans()]
        pairs = (pair for deal in self._deals.values() for pair in deal.without.items())
        if drawn := sorted({kind for kind, match in pairs if match.at_random}):
            wary.append(
                f"The bot insisted on {_listed(drawn)} when that was not in seat.moves, so a move "
                "was drawn for it at random. The figure then measures that too."
            )
        who = "each seat in turn" if seat is None else f"seat {seat}"
        about = (
            f"{repr(plan.variants[0].game)[1:-1]}. {len(self._deals):,} deals, played by "
            f"{' and '.join(plan.bots)}, with {who} "
            f"under the ban; seed {self.seed}. Brackets hold 95% intervals. Verdicts allow for "
            "looking at many moves, so an interval can miss zero and still show nothing."
        )
        return Writeup(self._answer(), [], list(filter(None, wary)), [*self._findings(), about])


def _on_offer(worth: Worth) -> str:
    deals = f"{worth.deals:,} deal{'s' * (worth.deals != 1)}"
    return f" (on offer in {round(worth.offered * worth.deals):,} of {deals})"


def _listed(names: list[str], notes: dict[str, str] | None = None) -> str:
    more = [f"{len(names) - NAMED} more"] * (len(names) > NAMED)
    return listing([*(f"“{name}”{(notes or {}).get(name, '')}" for name in names[:NAMED]), *more])
