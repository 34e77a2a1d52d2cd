"""`simulate`: many matches of one game, and what they show."""

from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from boardkit.engine import Game
from boardkit.engine.internal import in_force

from .intervals import UNKNOWN, wilson
from .plan import Bots, Measures, make_plan
from .playout import signs
from .progress import carry_out
from .quantities import Quantity, amount, capital, change, side_name, widest
from .results import Results, matches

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
) -> "Report":
    """Have bots play many matches. An interrupt returns those that have finished.

    bots: one for all seats, or a list with one for each seat or each side.
    games: how many matches.
    seed: the same seed gives the same report, for any `jobs`. Left out, a fresh one.
    jobs: how many workers play; -1 is one for each core that this process may use.
    rotate: the bots move on by one seat after each match.
    measures: your own functions of a match's last state, as a list or by name.
    progress: show a progress bar.
    """
    plan = make_plan([game], bots, games, seed, rotate, measures)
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
        game, outcomes = self._game, self._outcomes[0]
        acting = {
            r.clause for r in in_force(game).rules.functions if r.role in ("effect", "follows")
        }
        rows, played = {}, len(outcomes.rows)
        for clause, sign in signs(game).items():
            fired = outcomes.firings[clause]
            if played and (fired or sign == "events" or (sign and clause not in acting)):
                share = wilson(outcomes.matches_fired[clause] / played, played)
                rows[clause] = (fired, *share, sign or "events")
            else:
                rows[clause] = (pd.NA, *UNKNOWN, "nothing")
        index, columns = pd.Index(list(rows), name="clause"), ["fired", "share", "low", "high"]
        frame = pd.DataFrame(list(rows.values()), index, [*columns, "counted"])
        return frame.astype({"fired": "Int64"})

    def plot(self) -> "Plot":
        """Wins, endings, length, choices, your measures and the clauses: a matplotlib figure."""
        from .plots import report_plot

        return report_plot(self._plan.variants[0], self._quantities[0], self.clauses)

    def _of(self, *kinds: str) -> list[Quantity]:
        return [q for q in self._quantities[0].values() if q.kind in kinds and not q.is_void]

    def _who(self, quantity: Quantity) -> str:
        if quantity.kind == "seat":
            return side_name(self._plan.variants[0], quantity.subject)
        return str(quantity.subject or quantity.kind)

    def _listed(self, title: str, *kinds: str) -> str:
        parts = [f"{self._who(q)} {amount(q.interval, q.is_rate)}" for q in self._of(*kinds)]
        return f"{title}: {', '.join(parts)}."

    def _verdict(self, kind: str) -> str:
        if len(self._of(kind)) < 2:
            return ""
        gap = widest(self._of(kind))
        ahead, behind = self._who(gap.after), self._who(gap.before)
        lead = change(gap.interval(gap.among), True, signed=False)
        lead += f", allowing for all {gap.among} pairs" * (gap.among > 1)
        if gap.shown:
            ahead = capital(ahead) if kind == "seat" else f"The bot {ahead}"
            return f" {ahead} wins more often than {behind}, by {lead}."
        standing = f"{ahead} leads {behind} by" if gap.values.sum() else "they are level, at"
        said = f" No difference shown between the {kind}s: {standing} {lead}."
        if gap.needed:
            said += f" A lead that size would take about {matches(gap.needed)} to show."
        return said

    def _sentences(self) -> list[str]:
        played = len(self._outcomes[0].rows)
        said = self._opening(f"{repr(self._game)[1:-1]}. {matches(played)}")
        if not played:
            return said
        wins = self._listed("Wins", "seat", "nobody", "shared")
        if not self._of("bot"):
            said.append(wins + self._verdict("seat"))
        elif len(self._plan.variants[0].seatings) == 1:
            said.append(f"{wins} In fixed seats, a better seat and a better bot look the same.")
            said.append(self._listed("Wins for each seat held", "bot"))
        else:
            said.append(wins + self._verdict("seat"))
            said.append(self._listed("Wins for each seat held", "bot") + self._verdict("bot"))
        turns, choices = (amount(q.interval, False) for q in self._of("turns", "choices"))
        said.append(f"Turns in a match: {turns}. Real choices in a turn: {choices}.")
        said.append(self._listed("Endings", "ending"))
        if self._of("own"):
            said.append(self._listed("Your measures", "own"))
        return [*said, self._idle_clauses()]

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
