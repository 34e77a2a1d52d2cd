"""`review`: where a match was won or lost, and which decisions were mistakes."""

from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from boardkit.engine import BoardkitError, Match
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import checked_viewer, in_force

from .progress import _bar
from .quantities import capital
from .readings import LISTED, Reader, Reading, mistakes_in
from .workers import in_workers
from .writeup import Cell, Shown, Tabulation, Writeup

if TYPE_CHECKING:
    from .plots import Plot

NORMAL_95 = 1.96
ROUGH = (
    "The bot had to learn this game by itself, so the chart and the swings are rough. They can "
    "show a gain or a loss where two moves are equally good."
)


def review(
    match: Match, seat: int = 0, seed: int | None = None, jobs: int = -1, *, progress: bool = True
) -> "Review":
    """Go through the match's branch as a seat saw it. An interrupt returns the steps so far.

    seat: whose decisions are judged. A team's are judged together.
    seed: the same seed gives the same review, for any `jobs`. Left out, that of the Table's review.
    jobs: how many workers read; -1 is one for each core that this process may use.
    progress: show a progress bar.
    """
    if not isinstance(match, Match):
        raise BoardkitError(
            f"review takes a match, such as table.match or bk.open_match(path), not {brief(match)}."
        )
    checked_viewer(match.state, seat := whole(seat, "A seat"))
    if not match.last_step:
        raise BoardkitError("There is nothing to review yet: no move has been played.")
    reader = Reader(match, seat, 0 if seed is None else whole(seed, "The seed"))
    steps, readings = range(len(reader.line)), []
    with _bar(len(steps), progress, "steps") as shown:
        try:
            for reading in in_workers(Reader.read, reader, steps, jobs):
                readings.append(reading)
                shown.update()
        except KeyboardInterrupt:
            if not readings:
                raise
    return Review(reader, readings)


class Review(Shown):
    """What `bk.review` returns: `mistakes`, `frame`, `plot`, and the `seed` that gives it again."""

    def __init__(self, reader: Reader, readings: list[Reading]) -> None:
        self.seed = reader.seed
        self._reader, self._readings = reader, readings

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        """The worst first: the `step` at which the `move` was chosen, a `better` one, the `loss`,
        and its 95% interval from `low` to `high`."""
        rows = [
            (step, self._reader.move_at(step), str(better), loss, *_ends(loss, error))
            for step, (better, loss, error) in mistakes_in(self._readings)
        ]
        kinds = {
            "step": int,
            "move": str,
            "better": str,
            "loss": float,
            "low": float,
            "high": float,
        }
        return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each step: the reviewed seat's `chance` (or `score`) and each side's, the
        `seat` to move, its `move`, and how much of the change to the next step was `luck` and
        how much `choice`."""
        reader, readings = self._reader, self._readings
        frame = pd.DataFrame(index=pd.RangeIndex(len(readings), name="step"))
        movers = [reader.line[step].state.to_move for step in frame.index]
        frame["seat"] = pd.array(movers, dtype="Int64")
        frame["move"] = [reader.move_at(step) for step in frame.index]
        frame["score" if self._is_scored else "chance"] = [r.chances[reader.side] for r in readings]
        for part in ("luck", "choice"):
            by_step = {swing.step: getattr(swing, part) for swing in reader.swings(readings)}
            frame[part] = pd.Series(by_step, dtype=float)
        for side, seats in enumerate(reader.sides):
            frame[f"seat {seats[0]}"] = [r.chances[side] for r in readings]
        return frame

    def plot(self) -> "Plot":
        """Each side's chances, with the big swings and the mistakes: a matplotlib figure."""
        from .review_plot import review_plot

        names = [capital(self._name(side)) for side in range(len(self._reader.sides))]
        return review_plot(self._reader, self._readings, names)

    @property
    def _is_scored(self) -> bool:
        return bool(self._reader.judge.stakes.scores)

    def _seat_name(self, seat: int | None) -> str:
        return in_force(self._reader.game).texts.name(seat, "seat", "en")

    def _name(self, side: int) -> str:
        sides = self._reader.sides
        name = self._seat_name(sides[side][0])
        if len(sides[side]) == 1:
            return name
        return "the team" if sum(len(each) > 1 for each in sides) == 1 else f"{name}’s team"

    def _figure(self, amount: float, sign: str = "") -> str:
        figure = round(amount, 2) if self._is_scored else round(100 * amount)
        return f"{figure:{sign}g}".replace("-", "−") if figure else "0"

    def _answer(self) -> str:
        who, found = capital(self._name(self._reader.side)), mistakes_in(self._readings)
        if not found:
            return f"{who} made no clear mistake."
        step, (better, loss, _) = found[0]
        count = (
            "one clear mistake:" if len(found) == 1 else f"{len(found)} clear mistakes. The worst:"
        )
        unit = "in the expected score" if self._is_scored else "percentage points"
        return (
            f"{who} made {count} “{self._reader.move_at(step)}” at step {step}, where "
            f"“{better}” was better by {self._figure(loss)} {unit}."
        )

    def _writeup(self) -> Writeup:
        reader, readings, figure = self._reader, self._readings, self._figure
        worst: list[list[str | Cell]] = [
            [str(step), str(reader.move_at(step)), str(better), self._loss(loss, error)]
            for step, (better, loss, error) in mistakes_in(readings)[:LISTED]
        ]
        swings: list[list[str | Cell]] = [
            [
                str(swing.step),
                f"{capital(self._seat_name(reader.line[swing.step].state.to_move))}: "
                f"{reader.move_at(swing.step)}",
                figure(swing.size, "+"),
                Cell(figure(swing.luck, "+"), strong=swing.cause == "luck"),
                Cell(figure(swing.choice, "+"), strong=swing.cause == "choice"),
            ]
            for swing in reader.big_swings(readings)
        ]
        tables = [
            Tabulation(["Step", "Move", "Better", "Loss"], worst, "The worst decisions"),
            Tabulation(["Step", "Move", "Total", "Luck", "Choice"], swings, "The big swings"),
        ]
        stopped = f"Stopped early, at step {len(readings) - 1} of {len(reader.line) - 1}."
        unit = "the expected score" if self._is_scored else "percentage points of the chance to win"
        note = (
            f"Figures are a bot's estimates, in {unit}, from what {self._name(reader.side)} could "
            f"see; seed {self.seed}. A decision is listed only if its loss is clear of the noise. "
            "The bot can still misjudge a move, and an interval does not allow for that."
        )
        notes = [note] + [ROUGH] * any(reading.is_rough for reading in readings)
        return Writeup(
            self._answer(), tables, [stopped] * (len(readings) < len(reader.line)), notes
        )

    def _loss(self, loss: float, error: float) -> Cell:
        return Cell(
            self._figure(loss), " to ".join(map(self._figure, _ends(loss, error))) * bool(error)
        )


def _ends(loss: float, error: float) -> tuple[float, float]:
    return loss - NORMAL_95 * error, loss + NORMAL_95 * error
