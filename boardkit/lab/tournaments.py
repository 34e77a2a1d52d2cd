"""`tournament`: whose bot is best."""

import math
import numbers
import os
import secrets
import warnings
from functools import cached_property
from typing import TYPE_CHECKING, Any

import joblib
import pandas as pd

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief

from .contest.entrants import Entries, entrants_of
from .contest.processes import HAS_PROCESSES, INSIDE
from .contest.refereeing import MAX_MOVES, Arena, Played
from .contest.schedule import rounds_of
from .contest.scoreboard import Scoreboard
from .plan import HOPELESS, Variant, inert, make_plan
from .progress import _bar
from .quantities import listing, matches, side_name
from .rows import MARK, number_of, rules_mark
from .workers import count_workers
from .writeup import Cell, Shown, Tabulation, Writeup

if TYPE_CHECKING:
    from .plots import Plot

SEED_BITS = 48
"""A fresh seed is too long for a bot to find by trying each against the cards that it sees."""


def tournament(
    game: Game,
    bots: Entries,
    games: int = 20,
    seed: int | None = None,
    jobs: int = -1,
    *,
    seconds: float = 1.0,
    progress: bool = True,
) -> "Tournament":
    """Have every bot meet every other. An interrupt returns the matches that have finished.

    bots: {"name": bot, ...}, or a folder with a .py file for each.
    games: in how many matches, at least, every two bots meet.
    seed: the same seed gives the same standings, for any `jobs`. Left out, a fresh one.
    jobs: how many matches are played at once; -1 is one for each core.
    seconds: the processor time that a bot may take for one move.
    progress: show a progress bar.
    """
    if not HAS_PROCESSES:
        raise BoardkitError(
            "A tournament gives each bot a process of its own, and a browser cannot start one. "
            "Run this in Jupyter on a computer, or set the bots against each other in bk.simulate."
        )
    if INSIDE in os.environ:
        raise BoardkitError(
            "A bot's file cannot start a tournament. Put that call under "
            'if __name__ == "__main__":'
        )
    if isinstance(seconds, bool) or not (
        isinstance(seconds, numbers.Real) and 0 < seconds < math.inf
    ):
        raise BoardkitError(f"seconds is the time for one move: above 0, not {brief(seconds)}.")
    plan = make_plan([game], "random", games, secrets.randbits(SEED_BITS) if seed is None else seed)
    [variant] = plan.variants
    if len(variant.sides) < 2:
        raise BoardkitError(
            f"{game!r} has only one side, so bots cannot meet in it. Try each in bk.simulate."
        )
    entrants, broken = entrants_of(bots)
    with Arena(game, variant.sides, entrants, float(seconds), _workers(jobs)) as arena:
        broken = dict(sorted((broken | arena.broken()).items()))
        names = sorted(entrants.keys() - broken.keys())
        if len(names) < 2:
            needs = f"A tournament needs at least two bots, and this has {len(names)}."
            raise BoardkitError(" ".join([needs, *_left_out(broken)]))
        rounds = rounds_of(names, len(variant.sides), plan.games, plan.seed)
        planned = sum(map(len, rounds))
        try:
            with _bar(planned, progress) as bar:
                arena.play(rounds, bar.update)
        except KeyboardInterrupt:
            if not arena.played:
                raise
    if all(match.has_failed for match in arena.played[:HOPELESS]):
        first = arena.played[0]
        raise BoardkitError(
            f"No match of {game!r} could be finished. The first, with seed {first.pairing.seed}: "
            f"{first.why}"
        )
    found = Tournament(variant, names, arena.played, planned, broken, plan.seed, float(seconds))
    for caution in [*_left_out(broken), *found._failed()]:
        warnings.warn(caution, stacklevel=2)
    return found


def _workers(jobs: int) -> int:
    """The time limit needs processes on this machine, even where the lab has a cluster."""
    with joblib.parallel_config(backend="loky"):
        return int(joblib.effective_n_jobs(count_workers(jobs)))


def _left_out(broken: dict[str, str]) -> list[str]:
    return [f"{name} is left out. {why}" for name, why in broken.items()]


class Tournament(Shown):
    """What `bk.tournament` returns.

    seed: the seed that gives these results again.
    broken: for each bot that could not be loaded, the reason.
    """

    def __init__(
        self,
        variant: Variant,
        names: list[str],
        played: list[Played],
        planned: int,
        broken: dict[str, str],
        seed: int,
        seconds: float,
    ) -> None:
        self.seed, self.broken = seed, broken
        self._variant, self._names, self._played = variant, names, played
        self._planned, self._seconds = planned, seconds
        self._tally = tally = Scoreboard(names, variant.sides, played)
        self._order = sorted(
            (n for n, name in enumerate(names) if tally.matches[name]),
            key=lambda n: -round(tally.ratings.of(n).value, 6),
        )

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row for each bot, the best first. `wins` is a share, and `score` a mean."""
        return self._standings().rename(index=inert)

    @cached_property
    def cross(self) -> pd.DataFrame:
        """How the row's bot did against the column's: its share, or its mean score."""
        return self._cross().rename(index=inert, columns=inert)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each match. `bots`, `winners` and `scores` go by seat."""
        return self._frame()

    @cached_property
    def forfeits(self) -> pd.DataFrame:
        """A row for each forfeited match: the `bot`, the `step`, the `cause` and the `error`."""
        rows = {
            n: (inert(name), *self._key(match), len(match.moves), match.cause, inert(match.why))
            for n, match in enumerate(self._played)
            if (name := self._forfeiter(match))
        }
        columns = ["bot", "seed", "bots", "step", "cause", "error"]
        index = pd.Index(rows, dtype="int64", name="match")
        return self._marked(pd.DataFrame(rows.values(), index, columns))

    def match(self, row: Any) -> Match:
        """That row of `frame` or `forfeits`, move for move. Give it or its number."""
        rows = self._frame()
        played = self._played[number_of(row, rows, dict.fromkeys(rows.index, rows.attrs[MARK]))]
        match = self._variant.game.start(played.pairing.seed)
        for move in played.moves:
            match.play(move)
        sides = zip(self._variant.sides, played.pairing.lineup, strict=True)
        match.annotate("; ".join(f"{side_name(self._variant, s)}: {name}" for s, name in sides))
        if name := self._forfeiter(played):
            match.notices.append(f"{name} forfeited here. {played.why}")
        elif played.why:
            match.notices.append(f"This match failed. {played.why}")
        return match

    def plot(self) -> "Plot":
        """The ratings and the cross table: a matplotlib figure."""
        from .contest.picture import standings_plot

        plot = standings_plot(self._standings(), self._cross(), self._tally.has_scores)
        return plot.under(self._stopped())

    def _frame(self) -> pd.DataFrame:
        rows = []
        for match in self._played:
            end, forfeit = match.result, self._forfeiter(match)
            ending = (end.winners, end.scores, end.clause) if end else ((), None, "")
            trouble = (inert(forfeit), inert(match.why))
            rows.append((*self._key(match), len(match.moves), *ending, *trouble))
        columns = ["seed", "bots", "decisions", "winners", "scores", "clause", "forfeit", "error"]
        frame = pd.DataFrame(rows, pd.RangeIndex(len(rows), name="match"), columns)
        return self._marked(frame if self._tally.has_scores else frame.drop(columns="scores"))

    def _standings(self) -> pd.DataFrame:
        tally, rows = self._tally, {}
        for n in self._order:
            name = self._names[n]
            forfeits = sum(self._forfeiter(match) == name for match in self._played)
            record = (forfeits, tally.matches[name], tally.wins[n], tally.scores[n])
            rows[name] = (*tally.ratings.of(n), *record)
        columns = ["rating", "low", "high", "forfeits", "matches", "wins", "score"]
        frame = pd.DataFrame(rows.values(), pd.Index(rows, name="name"), columns)
        return frame if tally.has_scores else frame.drop(columns="score")

    def _cross(self) -> pd.DataFrame:
        names = pd.Index([self._names[n] for n in self._order], name="name")
        values = self._tally.cross[self._order][:, self._order]
        return pd.DataFrame(values, names, names.rename("against"))

    def _marked(self, frame: pd.DataFrame) -> pd.DataFrame:
        frame.attrs[MARK] = rules_mark(self._variant.game)
        return frame

    def _key(self, match: Played) -> tuple[int, tuple[str, ...]]:
        """Its seed, and the bot in each seat."""
        sides = zip(self._variant.sides, match.pairing.lineup, strict=True)
        seated = sorted((seat, name) for side, name in sides for seat in side)
        return match.pairing.seed, tuple(name for _, name in seated)

    def _forfeiter(self, match: Played) -> str:
        return "" if match.forfeiter is None else match.pairing.lineup[match.forfeiter]

    # In words.

    def _writeup(self) -> Writeup:
        cautions = [*_left_out(self.broken), *self._failed()]
        cautions += filter(None, [self._stopped()])
        if endless := sum(not (match.result or match.why) for match in self._played):
            cautions.append(
                f"{matches(endless)} had not ended after {MAX_MOVES:,} moves, and counted as drawn."
            )
        basis = "scores" if self._tally.has_scores else "wins"
        notes = [
            f"{repr(self._variant.game)[1:-1]}. {matches(len(self._played))}, with the seats "
            f"swapped on each deal and {self._seconds:g} s for a move; seed {self.seed}.",
            f"Ratings go by {basis}, and average 1000. Brackets hold 95% intervals.",
        ]
        return Writeup(self._answer(), [self._table(), self._forfeit_table()], cautions, notes)

    def _answer(self) -> str:
        first, *others = self._order
        leader, ratings = self._names[first], self._tally.ratings
        if self._failed():
            return "No verdict, since the rules failed in some matches."
        if all(self._forfeiter(match) for match in self._played):
            return "No verdict, since every match ended in a forfeit."
        close = [self._names[n] for n in others if ratings.lead(first, n, len(others)).low <= 0]
        if not close:
            second = self._names[others[0]]
            so = ", whose forfeits count as losses" * (second in map(self._forfeiter, self._played))
            return f"The best bot is {leader}: it is clearly ahead of {second}{so}."
        rivals = listing(
            close if len(close) <= 4 else [*close[:3], f"{len(close) - 3} others"], "or"
        )
        return f"No bot is shown to be the best: these matches cannot tell {leader} from {rivals}."

    def _stopped(self) -> str:
        done = len(self._played)
        return f"Stopped early, after {done:,} of {matches(self._planned)}." * (
            done < self._planned
        )

    def _failed(self) -> list[str]:
        failed = [(n, match) for n, match in enumerate(self._played) if match.has_failed]
        return [
            f"The rules failed in {matches(len(failed))}, which no bot is blamed for. The first is "
            f"row {n}: {match.why}"
            for n, match in failed[:1]
        ]

    def _table(self) -> Tabulation:
        standings, rows = self._standings(), list[list[str | Cell]]()
        places = standings["rating"].round(6).rank(method="min", ascending=False).astype(int)
        for place, row in zip(places, standings.itertuples(), strict=True):
            rating = Cell(f"{row.rating:.0f}", f"{row.low:.0f} to {row.high:.0f}", strong=True)
            score = [f"{row.score:z,.2f}"] if self._tally.has_scores else []
            figures = [*score, f"{row.wins:.0%}", f"{row.matches:,}", f"{row.forfeits:,}"]
            figures = ["–" if "nan" in text else text.replace("-", "−") for text in figures]
            rows.append([f"{place}. {row.Index}", rating, *figures])
        scored = ["Mean score"] * self._tally.has_scores
        return Tabulation(["Bot", "Rating", *scored, "Wins", "Matches", "Forfeits"], rows)

    def _forfeit_table(self) -> Tabulation:
        """One line for each bot and cause."""
        kinds: dict[tuple[str, str], list[int]] = {}
        for n, match in enumerate(self._played):
            if name := self._forfeiter(match):
                kinds.setdefault((name, match.cause), []).append(n)
        rows: list[list[str | Cell]] = []
        for (name, cause), found in sorted(kinds.items()):
            first = self._played[found[0]]
            place = Cell(f"match\xa0{found[0]}", f"step {len(first.moves)}")
            rows.append([name, Cell(cause, f"{len(found):,}"), place, first.why])
        return Tabulation(["Bot", "Forfeits", "The first", "What happened"], rows)
