"""`summarize`: the lab's report on matches that people played."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of, in_force

from .groups import FIELDS, Group, contrasts
from .handed_in import Submission, entry_of, gathered, without_repeats
from .plan import inert, make_plan
from .playout import signs
from .report import Report, clause_table
from .rows import MARK, number_of, rules_mark
from .running import Run
from .summary_words import writeup_of
from .writeup import Shown, Writeup

if TYPE_CHECKING:
    from .plots import Plot

Saved = Match | str | os.PathLike[str]
BOT_MATCHES = 100


def summarize(matches: Saved | Iterable[Saved], *, game: Game | None = None) -> "Summary":
    """The lab's report on matches that people played: Matches, saved files, or a folder of them.

    Each rule set among them is a group, and the groups are compared as independent.
    game: opens the files of a game of your own, as in `bk.open_match`.
    """
    if not isinstance(game, Game | None):
        raise BoardkitError(f"game= takes what bk.load returns, not {brief(game)}.")
    entries = without_repeats(gathered(matches, game))
    games = {rules_mark(e.match.game): e.match.game for e in entries if e.match and not e.why}
    names = _names(games)
    named = [(names.get(rules_mark(e.match.game), "") if e.match else "", e) for e in entries]
    return Summary(named, list(names.values()))


def class_summary(
    groups: Mapping[str, Sequence[Match]], bot_matches: int = BOT_MATCHES, jobs: int = -1
) -> "Summary":
    """The same for a class's tables, by rule set, with greedy bots beside each group.

    The bots' matches take seconds, and are remembered for each game. Give 0 for none.
    """
    named = [
        (name, entry_of(f"{name} {number}", match))
        for name, played in groups.items()
        for number, match in enumerate(played, 1)
    ]
    summary = Summary(named, list(groups))
    summary._lists_skipped = False  # The desk shows the tables that are still playing.
    for group in summary._groups if bot_matches else ():
        history = history_of(group.matches[0])
        if not history.dealt:
            summary._no_bots[group] = "its matches began from a set position"
        elif in_force(group.game).lacks_code:
            summary._no_bots[group] = "the code of its house rule is not here"
        elif bots := _bots_at(group.game, bot_matches, jobs):
            summary._bots[group] = bots
        else:
            summary._no_bots[group] = "bots could not finish all their matches (try bk.simulate)"
    return summary


@lru_cache(maxsize=16)
def _bots_at(game: Game, games: int, jobs: int) -> Report | None:
    run = Run(make_plan([game], "greedy", games, seed=1))
    try:
        run.play(jobs)
    except BoardkitError:
        return _bots_at(game, games, 1) if jobs != 1 and not run.played else None
    outcomes = run.outcomes()
    return None if outcomes[0].failures else Report(run.plan, outcomes)


def _names(games: Mapping[str, Game]) -> dict[str, str]:
    """What each rule set is called, those with the fewest changes first."""
    several = len({game.name for game in games.values()}) > 1
    names: dict[str, str] = {}
    seen = Counter[str]()

    def changes(mark: str) -> tuple[str, int, str]:
        rules = in_force(games[mark])
        return rules.title, len(rules.differences) + len(rules.overrides), repr(games[mark])

    for mark in sorted(games, key=changes):
        name = repr(games[mark])[1:-1]
        name = name if several else name.removeprefix(f"{in_force(games[mark]).title}: ")
        seen[name] += 1
        names[mark] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


class Summary(Shown):
    """What `bk.summarize` returns: `frame`, `summary`, `differences`, `clauses`, `skipped`,
    `match` and `plot`."""

    def __init__(self, named: Sequence[tuple[str, Submission]], names: Sequence[str]) -> None:
        counted = [(name, entry) for name, entry in named if not entry.why]
        ends = {(m.game.name, m.result.clause) for _, (_, m, *_) in counted if m and m.result}
        self._skipped = [entry for _, entry in named if entry.why]
        self._groups: list[Group] = []
        self._empty: list[str] = []
        for name in names:
            entries = [entry for its, entry in counted if its == name]
            if entries and (first := entries[0].match):
                endings = sorted(end for game, end in ends if game == first.game.name)
                self._groups.append(Group(name, entries, endings))
            else:
                self._empty.append(name)
        self._contrasts = contrasts(self._groups)
        self._lists_skipped = True
        self._bots: dict[Group, Report] = {}
        self._no_bots: dict[Group, str] = {}

    def _by_rules(self, frames: list[pd.DataFrame], columns: Sequence[str]) -> pd.DataFrame:
        for group, frame in zip(self._groups, frames, strict=True):
            frame.insert(0, "rules", inert(group.name))
        return pd.concat(frames) if frames else pd.DataFrame(columns=["rules", *columns])

    def _frame(self) -> pd.DataFrame:
        frame = self._by_rules([group.frame() for group in self._groups], FIELDS)
        frame.index = pd.RangeIndex(len(frame), name="match")
        frame.attrs[MARK] = " ".join(rules_mark(group.game) for group in self._groups)
        return frame

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each match that is counted."""
        return self._frame()

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each rule set and measure: its value, its 95% interval, and its matches."""
        columns = ["value", "low", "high", "matches"]
        frames = [
            pd.DataFrame(
                [(*q.interval, len(q.known)) for q in group.quantities.values()],
                pd.Index(list(group.quantities), name="measure"),
                columns,
            )
            for group in self._groups
        ]
        return self._by_rules(frames, columns)

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each measure and each rule set but the first: `rules` minus `against`.

        `shown` allows for the number of rows.
        """
        rows = [
            (c.before.name, inert(second.name), inert(first.name), *c.interval(), c.shown)
            for (first, second), found in self._contrasts.items()
            for c in found
        ]
        columns = ["measure", "rules", "against", "difference", "low", "high", "shown"]
        return pd.DataFrame(rows, columns=columns).set_index("measure")

    @cached_property
    def clauses(self) -> pd.DataFrame:
        """As a report's, for each rule set. Only events count: a match keeps no refusals."""
        frames = []
        for group in self._groups:
            logs = {c: "events" * (s in ("events", "both")) for c, s in signs(group.game).items()}
            frames.append(clause_table(group.game, group.outcomes, logs))
        return self._by_rules(frames, ["fired", "share", "low", "high", "counted"])

    @cached_property
    def skipped(self) -> pd.DataFrame:
        """A row for each file or match that is not counted. `why` is "unreadable", "unfinished",
        "repeated" or "altered"."""
        rows = [(inert(e.source), e.why, inert(e.detail)) for e in self._skipped]
        return pd.DataFrame(rows, columns=["source", "why", "detail"])

    def match(self, row: Any) -> Match:
        """A copy of the match in that row of `frame`. Give the row or its number."""
        played = [match for group in self._groups for match in group.matches]
        marks = {n: rules_mark(match.game) for n, match in enumerate(played)}
        return deepcopy(played[number_of(row, self._frame(), marks)])

    def plot(self) -> "Plot":
        """Each group's figures with their intervals: a matplotlib figure."""
        from .summary_plot import summary_plot

        if not self._groups:
            raise BoardkitError("There is nothing to plot: no finished match was counted.")
        return summary_plot(self._groups, self._bots)

    @property
    def _has_plot(self) -> bool:
        return len(self._groups) > 0

    def _writeup(self) -> Writeup:
        found = (self._groups, self._contrasts, self._skipped, self._empty)
        return writeup_of(*found, self._bots, self._no_bots, self._lists_skipped)
