"""What the two halves of the page "Run it" share: work in the background, and writing figures."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from boardkit.draw.markup import Html, tag
from boardkit.engine import Game
from boardkit.engine.internal import in_force

from .page import Page

if TYPE_CHECKING:
    from boardkit.lab.intervals import Interval
    from boardkit.lab.plan import Side, Variant

T = TypeVar("T")
REFRESH_SECONDS = 0.4


class Measuring(Page):
    """`running` is the job in the background. Setting it to None forgets that job's outcome."""

    running: Any = None

    def _in_background(
        self, job: object, work: Callable[[], T], done: Callable[[Future[T]], None]
    ) -> None:
        """The page is drawn again and again meanwhile, to show the progress."""
        self.running, scheduler = job, self.screen.live.scheduler

        def finish(outcome: Future[T]) -> None:
            if self.running is job:
                with self.screen.acting():
                    self.running = None
                    done(outcome)

        def show_progress() -> None:
            if self.running is job:
                with self.screen.acting():
                    scheduler.later(REFRESH_SECONDS, show_progress)

        scheduler.slowly(work, finish)
        show_progress()

    def _seat_name(self, game: Game, seat: int) -> str:
        return in_force(game).texts.name(seat, "seat", self.screen.lang)

    def _wins(self, variant: "Variant", side: "Side") -> str:
        key = "seat" if len(side) == 1 else "team" if variant.teams == 1 else "team_of"
        return self.say(f"lab.{key}", name=self._seat_name(variant.game, side[0]))

    def _failures(self, failures: Any) -> Html | None:
        if not len(failures):
            return None
        first = failures.iloc[0]
        said = self.say("lab.failed", count=len(failures), seed=first["seed"], error=first["error"])
        return tag("p", said, class_="bk-alert", role="alert")

    def _figure(self, interval: "Interval", is_rate: bool, *, signed: bool = False) -> Html:
        from boardkit.lab.quantities import figures

        swap = str.maketrans(".,", self._number(0.5)[1] + self._number(10_000)[2])
        value, low, high = (f.translate(swap) for f in figures(interval, is_rate, signed=signed))
        ends = tag("small", self.say("lab.range", low=low, high=high))
        return tag("span", value, "%" * (is_rate and not signed), ends)

    def _number(self, number: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, locale=self.screen.lang)
