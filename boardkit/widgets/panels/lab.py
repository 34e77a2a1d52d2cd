"""The page "Run it": bots play the reader's rules against the standard ones, in the background."""

import asyncio
import threading
from math import isnan
from typing import TYPE_CHECKING, Any

from babel.numbers import format_decimal

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Game
from boardkit.engine.internal import in_force
from boardkit.lab.plan import Variant, make_plan

from ..mainloop import running_loop
from ..part import Action
from .knobs import KnobsForm
from .page import Page

if TYPE_CHECKING:
    from boardkit.lab.intervals import Interval
    from boardkit.lab.quantities import Gap, Quantity
    from boardkit.lab.running import Run

BOTS = ("greedy", "random")
"""The search bot would take hours."""
MOST_GAMES = 100_000
REFRESH_SECONDS = 0.4


class _Errand:
    """A run on a thread of its own. Only the kernel's thread touches the page."""

    def __init__(self, run: "Run") -> None:
        self.run = run
        self.results: Any = None
        self.fault: Exception | None = None
        self.thread = threading.Thread(target=self._work, daemon=True)

    def _work(self) -> None:
        try:
            self.run.play(-1)
            self.sum_up()
        except Exception as fault:
            self.fault = fault

    def sum_up(self) -> None:
        from boardkit.lab.comparison import Comparison
        from boardkit.lab.report import Report

        plan = self.run.plan
        if self.results is None and self.run.played:
            kind = Comparison if len(plan.variants) > 1 else Report
            self.results = kind(plan, self.run.outcomes())


class RunIt(Page):
    _games: Any = 500
    _bot = BOTS[0]
    _errand: _Errand | None = None
    _busy = False
    _results: Any = None

    def _versions(self) -> list[Game]:
        """The standard game, and the reader's if it differs."""
        yours = KnobsForm(self.sitting).draft()
        standard = Game(in_force(yours).declared, {}, {})
        return [standard] if yours == standard else [standard, yours]

    # Running.

    def _on_edit(self, action: Action) -> None:
        self._games = action.form.get("games", self._games)
        self._bot = action.form.get("bot", self._bot)

    def _on_run(self, action: Action) -> None:
        from boardkit.lab.running import Run

        if self._busy:
            return
        self._on_edit(action)
        typed = str(self._games).strip()
        if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= MOST_GAMES):
            most = self._number(MOST_GAMES)
            raise BoardkitError(self.say("lab.bad_games", games=typed[:20], most=most))
        plan = make_plan(self._versions(), self._bot, int(typed), self.sitting.match.seed)
        errand = self._errand = _Errand(Run(plan))
        self._busy, self._results = True, None
        errand.thread.start()
        if loop := running_loop():
            loop.call_later(REFRESH_SECONDS, self._look, loop, errand)
        else:
            errand.thread.join()
            self._finish(errand)

    def _on_stop(self, action: Action) -> None:
        if self._busy and self._errand:
            self._errand.run.stopping = True
            self._errand.sum_up()
            self._finish(self._errand)

    def leave(self) -> None:
        if self._errand:
            self._errand.run.stopping = True

    def _look(self, loop: asyncio.AbstractEventLoop, errand: _Errand) -> None:
        if errand is not self._errand or not self._busy:
            return
        with self.sitting.acting():
            if errand.thread.is_alive():
                loop.call_later(REFRESH_SECONDS, self._look, loop, errand)
            else:
                self._finish(errand)

    def _finish(self, errand: _Errand) -> None:
        self._busy, self._results = False, errand.results
        if errand.fault:
            self._errand = None
            raise errand.fault

    # Drawing.

    def draw(self) -> Html:
        say, errand = self.say, self._errand
        if self._busy and errand:
            played, games = errand.run.played, errand.run.plan.games
            count = say("lab.progress", played=self._number(played), games=self._number(games))
            bar = tag("progress", value=played, max=games, aria_label=count)
            return row(button(say("lab.stop"), "lab.stop"), bar, tag("span", count))
        if self._results:
            return join(self._form(), self._findings(self._results))
        return join(self._form(), errand and hint(say("lab.nothing")))

    def _form(self) -> Html:
        say, errand = self.say, self._errand
        try:
            versions = self._versions()
        except BoardkitError as fault:
            return tag("p", str(fault), class_="bk-alert", role="alert")
        games = tag("input", type="number", name="games", value=self._games, min=1, max=MOST_GAMES)
        bots = select({name: say(f"player.{name}") for name in BOTS}, self._bot, name="bot")
        controls = row(
            button(say("lab.run"), "lab.run", class_="bk-main"),
            tag("label", say("lab.games"), games),
            tag("label", say("lab.bots"), bots),
        )
        next_run = "lab.will_compare" if len(versions) > 1 else "lab.will_simulate"
        ran = errand and [variant.game for variant in errand.run.plan.variants]
        advice = hint(say(next_run, changes=self._changes(versions[-1])))
        is_news = not self._results or ran != versions or len(versions) == 1
        return tag("form", controls, is_news and advice, data_change="lab.edit")

    def _changes(self, game: Game) -> str:
        knobs = [f"{name} = {value}" for name, value in in_force(game).in_short.items()]
        rules = [
            self.say("lab.house_rule", clause=rule.clause) for rule in in_force(game).overrides
        ]
        return "; ".join([*knobs, *rules])

    def _findings(self, results: Any) -> Html:
        say, plan = self.say, results._plan
        compared = len(plan.variants) > 1
        caption = say(
            "lab.compared" if compared else "lab.simulated",
            changes=self._changes(plan.variants[-1].game),
            games=self._number(results._played),
            bot=say(f"player.{next(iter(plan.bots))}"),
        )
        caption += f" {say('lab.stopped')}" * (results._played < plan.games)
        if compared:
            titles = [say(f"lab.{column}") for column in ("standard", "yours", "difference")]
            rows = [self._gap_row(results, gap) for gap in results._telling]
        else:
            titles = [say("lab.standard")]
            rows = [
                [self._heading(q, plan.variants[0]), tag("td", self._figure(q.interval, q.is_rate))]
                for q in results._quantities[0].values()
                if not q.is_void
            ]
        head = [tag("td"), *(tag("th", t, scope="col") for t in titles), compared and tag("td")]
        lines = [tag("tr", cells) for cells in (head, *rows)]
        return join(
            self._failures(results.failures),
            tag("table", tag("caption", caption), tag("tbody", lines), class_="bk-findings"),
            hint(say("lab.intervals"), compared and f" {say('lab.verdicts')}"),
        )

    def _failures(self, failures: Any) -> Html | None:
        if not len(failures):
            return None
        first = failures.iloc[0]
        said = self.say("lab.failed", count=len(failures), seed=first["seed"], error=first["error"])
        return tag("p", said, class_="bk-alert", role="alert")

    def _heading(self, quantity: "Quantity", variant: Variant) -> Html:
        key, name = str(quantity.kind), ""
        if quantity.kind == "seat":
            name = in_force(variant.game).texts.name(quantity.subject[0], "seat", self.sitting.lang)
            if len(quantity.subject) > 1:
                key = "team" if variant.teams == 1 else "team_of"
        return tag("th", self.say(f"lab.{key}", name=name, clause=quantity.subject), scope="row")

    def _gap_row(self, results: Any, gap: "Gap") -> list[Html]:
        interval = results._interval(gap)
        if gap.shown:
            verdict = tag("b", self.say("lab.up" if interval.value > 0 else "lab.down"))
        else:
            needed = gap.needed and self.say("lab.needed", games=self._number(gap.needed))
            verdict = join(self.say("lab.unshown"), needed and tag("small", needed))
        cells = [
            *(self._figure(side.interval, gap.is_rate) for side in (gap.before, gap.after)),
            join(_whisker(interval), self._figure(interval, gap.is_rate, signed=True)),
            verdict,
        ]
        marked = {"class_": gap.shown and "bk-shown"}
        heading = self._heading(*results._naming(gap))
        return [heading, *(tag("td", c, **marked) for c in cells)]

    def _figure(self, interval: "Interval", is_rate: bool, *, signed: bool = False) -> Html:
        from boardkit.lab.quantities import figures

        swap = str.maketrans(".,", self._number(0.5)[1] + self._number(10_000)[2])
        value, low, high = (f.translate(swap) for f in figures(interval, is_rate, signed=signed))
        ends = tag("small", self.say("lab.range", low=low, high=high))
        return tag("span", value, "%" * (is_rate and not signed), ends)

    def _number(self, number: float) -> str:
        return format_decimal(number, locale=self.sitting.lang)


def _whisker(interval: "Interval") -> Html | None:
    """The interval as a picture, with zero in the middle."""
    if isnan(interval.low):
        return None
    scale = 40 / (max(abs(interval.low), abs(interval.high)) or 1)
    value, low, high = (round(scale * number, 1) for number in interval)
    return tag(
        "svg",
        tag("path", d="M0 -10V10", class_="bk-zero"),
        tag("path", d=f"M{low} -4v8M{low} 0H{high}M{high} -4v8"),
        tag("circle", cx=value, r=3.5),
        viewBox="-45 -10 90 20",
        aria_hidden="true",
    )
