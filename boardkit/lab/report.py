"""`simulate`: many matches of one game, and what they show."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, get_args

import pandas as pd

from boardkit.engine import Game
from boardkit.engine.internal import in_force

from .intervals import UNKNOWN, wilson
from .plan import SECONDS, Bots, Measures, make_plan
from .playout import Outcomes, signs
from .progress import carry_out
from .quantities import Kind, Quantity, cell_of, label
from .results import Results, matches
from .verdicts import in_order, standing, verdicts_on
from .writeup import Cell, Tabulation, Writeup

if TYPE_CHECKING:
    from .plots import Plot


def simulate(
    game: Game,
    bots: Bots = "greedy",
    games: int = 1000,
    seed: int | None = None,
    jobs: int = -1,
    *,
    rotate: bool = True,
    measures: Measures = (),
    progress: bool = True,
    seconds: float | None = SECONDS,
) -> "Report":
    """Have bots play many matches. An interrupt returns those that have finished.

    bots: one for all seats, or a list with one for each seat or each side.
    games: how many matches.
    seed: the same seed gives the same report, for any `jobs`. Left out, a fresh one.
    jobs: how many workers play; -1 is one for each core that this process may use.
    rotate: the bots move on by one seat after each match.
    measures: your own functions of a match's last state, as a list or by name.
    progress: show a progress bar.
    seconds: a move that takes longer stops the run, as an endless loop. None is no limit.
    """
    plan = make_plan([game], bots, games, seed, rotate, measures, seconds)
    return Report(plan, carry_out(plan, jobs, progress))


class Report(Results):
    """What `bk.simulate` returns: `frame`, `summary`, `clauses`, `failures`, `match` and `plot`."""

    @property
    def _game(self) -> Game:
        return self._plan.variants[0].game

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each measure: its value, its 95% interval, and how many matches gave it."""
        rows = {name: (*q.interval, len(q.known)) for name, q in self._quantities[0].items()}
        index = pd.Index(list(rows), name="measure")
        return pd.DataFrame(list(rows.values()), index, ["value", "low", "high", "matches"])

    @cached_property
    def clauses(self) -> pd.DataFrame:
        """A row for each clause: how often it `fired`, and in what `share` of the matches.

        `counted` says what was counted. A clause that can act without a trace has no figures.
        """
        return clause_table(self._game, self._outcomes[0], signs(self._game))

    def plot(self) -> "Plot":
        """Wins, endings, length, choices, your measures and the clauses: a matplotlib figure."""
        from .plots import report_plot

        plot = report_plot(self._plan.variants[0], self._quantities[0], self.clauses)
        return plot.under(self._banner)

    def _of(self, *kinds: str) -> list[Quantity]:
        return [q for q in self._quantities[0].values() if q.kind in kinds and not q.is_void]

    def _writeup(self) -> Writeup:
        variant, played = self._plan.variants[0], len(self._outcomes[0].rows)
        is_fixed = len(self._plan.bots) > 1 and len(variant.seatings) == 1
        found = self._of(*get_args(Kind))
        verdicts = [] if is_fixed or self._failure_count else verdicts_on(found, variant)
        answer, notes = self._plain_answer(is_fixed), []
        if verdicts:
            answer = verdicts[0].answer
            notes = [verdicts[0].detail, *(f"{v.answer} {v.detail}" for v in verdicts[1:])]
        known = [quantity for quantity in in_order(found) if len(quantity.known)]
        rows: list[list[str | Cell]] = [[label(q, variant), cell_of(q)] for q in known]
        what = f"{repr(self._game)[1:-1]}. {matches(self._played)}"
        notes += [self._idle_clauses()] if played else []
        return self._written(answer, Tabulation(["Measure", "Value"], rows), what, notes)

    def _plain_answer(self, is_fixed: bool) -> str:
        """Where there is nobody to set against another."""
        variant = self._plan.variants[0]
        best = in_order(self._of("bot_score", "bot") or self._of("seat_score", "seat"))[0]
        doubt = ", but in fixed seats a better seat and a better bot look the same" * is_fixed
        return f"{standing(best, variant)}{doubt}."

    def _idle_clauses(self) -> str:
        clauses = self.clauses
        idle = clauses[clauses["share"] == 0]
        titles = {
            "events": "Never fired",
            "refusals": "Never forbade a move",
            "both": "Never fired or forbade a move",
        }
        said = [
            f"{title}: {', '.join(ids)}."
            for counted, title in titles.items()
            if len(ids := idle.index[idle["counted"] == counted])
        ] or ["Every clause that can be counted fired."]
        if unseen := int((clauses["counted"] == "nothing").sum()):
            said.append(f"Not counted, as they can act without a trace: {unseen} of the clauses.")
        return " ".join(said)


def clause_table(game: Game, outcomes: Outcomes, signs: Mapping[str, str]) -> pd.DataFrame:
    acting = {r.clause for r in in_force(game).rules.functions if r.role in ("effect", "follows")}
    rows, played = {}, len(outcomes.rows)
    for clause, sign in signs.items():
        fired = outcomes.firings[clause]
        if played and (fired or sign == "events" or (sign and clause not in acting)):
            share = wilson(outcomes.matches_fired[clause] / played, played)
            rows[clause] = (fired, *share, sign or "events")
        else:
            rows[clause] = (pd.NA, *UNKNOWN, "nothing")
    index, columns = pd.Index(list(rows), name="clause"), ["fired", "share", "low", "high"]
    frame = pd.DataFrame(list(rows.values()), index, [*columns, "counted"])
    return frame.astype({"fired": "Int64"})
