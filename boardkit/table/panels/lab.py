"""The page "Run it": bots play the reader's rules against the standard ones, in the background."""

from concurrent.futures import Future
from functools import cache
from importlib.util import find_spec
from math import isnan
from typing import TYPE_CHECKING, Any

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Game
from boardkit.engine.internal import in_force

from ..draft import drafted_game
from ..messages import Action, Actions
from ..screen import Screen
from ..wording import clause_title
from .fairness import MakeItFair
from .measuring import Measuring

if TYPE_CHECKING:
    from boardkit.lab.findings import Difference, Findings
    from boardkit.lab.intervals import Interval
    from boardkit.lab.plan import Variant
    from boardkit.lab.quantities import Quantity
    from boardkit.lab.running import Run

BOTS = ("greedy", "random")
"""The search bot would take hours."""
MOST_GAMES = 100_000


@cache
def _has_libraries() -> bool:
    """A static site has not."""
    return all(map(find_spec, ("joblib", "numpy", "pandas", "scipy")))


class RunIt(Measuring):
    """The lab needs numpy and pandas, so it is loaded only when a button is pressed."""

    _games: Any = 500
    _run: "Run | None" = None
    _results: "Findings | None" = None

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._fair = MakeItFair(screen)

    def _versions(self) -> list[Game]:
        """The standard game, and the reader's if it differs."""
        yours = drafted_game(self.screen)
        standard = Game(in_force(yours).declared, {}, {})
        return [standard] if yours == standard else [standard, yours]

    # Running.

    def actions(self) -> Actions:
        own: Actions = {"edit": self.on_edit, "run": self.on_run, "stop": self.on_stop}
        return super().actions() | own | self._fair.actions()

    def on_edit(self, action: Action) -> None:
        self._games = action.form.get("games", self._games)
        self._fair.bot = action.form.get("bot", self._fair.bot)

    def on_run(self, action: Action) -> None:
        from boardkit.lab.findings import findings_of
        from boardkit.lab.plan import make_plan
        from boardkit.lab.running import Run

        if self.running or self._fair.running:
            return
        self.on_edit(action)
        typed = str(self._games).strip()
        if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= MOST_GAMES):
            most = self._number(MOST_GAMES)
            raise BoardkitError(self.say("lab.bad_games", games=typed[:20], most=most))
        plan = make_plan(self._versions(), self._fair.bot, int(typed), self.screen.match.seed)
        run = Run(plan)
        self._run, self._results = run, None

        def work() -> "Findings | None":
            run.play(-1)
            return findings_of(run)

        def done(outcome: Future["Findings | None"]) -> None:
            self._run = None if outcome.exception() else run
            self._results = outcome.result()

        self._in_background(run, work, done)

    def on_stop(self, action: Action) -> None:
        from boardkit.lab.findings import findings_of

        self.leave()
        if run := self.running:
            self.running, self._results = None, findings_of(run)

    def leave(self) -> None:
        self._fair.leave()
        if self._run:
            self._run.stopping = True

    # Drawing.

    def draw(self) -> Html:
        say, run = self.say, self._run
        if not _has_libraries():
            return tag("p", say("site.no_lab"))
        if self._fair.running:
            return self._fair.progress()
        if self.running and run:
            played, games = run.played, run.plan.games
            count = say("lab.progress", played=self._number(played), games=self._number(games))
            bar = tag("progress", value=played, max=games, aria_label=count)
            return row(button(say("lab.stop"), "lab.stop"), bar, tag("span", count))
        found = self._findings(self._results) if self._results else run and hint(say("lab.nothing"))
        try:
            return join(self._form(), found, self._fair.draw())
        except BoardkitError as fault:
            return join(tag("p", str(fault), class_="bk-alert", role="alert"), found)

    def _form(self) -> Html:
        say, run, versions = self.say, self._run, self._versions()
        games = tag("input", type="number", name="games", value=self._games, min=1, max=MOST_GAMES)
        bots = select({name: say(f"player.{name}") for name in BOTS}, self._fair.bot, name="bot")
        controls = row(
            button(say("lab.run"), "lab.run", class_="bk-main"),
            tag("label", say("lab.games"), games),
            tag("label", say("lab.bots"), bots),
        )
        next_run = "lab.will_compare" if len(versions) > 1 else "lab.will_simulate"
        ran = run and [variant.game for variant in run.plan.variants]
        advice = hint(say(next_run, changes=self._changes(versions[-1])))
        is_news = not self._results or ran != versions or len(versions) == 1
        return tag("form", controls, is_news and advice, data_change="lab.edit")

    def _changes(self, game: Game) -> str:
        inside, lang = in_force(game), self.screen.lang
        knobs = [inside.setting(name, lang) for name in inside.differences]
        titles = [clause_title(game, rule.clause, lang) for rule in inside.overrides]
        rules = [self.say("lab.house_rule", clause=title) for title in titles]
        return "; ".join([*knobs, *rules])

    def _findings(self, results: "Findings") -> Html:
        say, plan = self.say, results.plan
        compared = len(plan.variants) > 1
        caption = say(
            "lab.compared" if compared else "lab.simulated",
            changes=self._changes(plan.variants[-1].game),
            games=self._number(results.played),
            bot=say(f"player.{next(iter(plan.bots))}"),
        )
        caption += f" {say('lab.stopped')}" * (results.played < plan.games)
        if compared:
            titles = [say(f"lab.{column}") for column in ("standard", "yours", "difference")]
            rows = [self._gap_row(each) for each in results.differences]
        else:
            titles = [say("lab.standard")]
            rows = [
                [self._heading(q, plan.variants[0]), tag("td", self._figure(q.interval, q.is_rate))]
                for q in results.quantities
            ]
        head = [tag("td"), *(tag("th", t, scope="col") for t in titles), compared and tag("td")]
        lines = [tag("tr", cells) for cells in (head, *rows)]
        return join(
            self._failures(results.failures),
            tag("table", tag("caption", caption), tag("tbody", lines), class_="bk-findings"),
            hint(say("lab.intervals"), compared and f" {say('lab.verdicts')}"),
        )

    def _heading(self, quantity: "Quantity", variant: "Variant") -> Html:
        kind, subject = quantity.kind, quantity.subject
        if kind == "seat":
            said = self._wins(variant, subject)
        elif kind == "seat_score":
            said = self.say("lab.score", name=self._seat_name(variant.game, subject[0]))
        else:
            clause = kind == "ending" and clause_title(variant.game, subject, self.screen.lang)
            said = self.say(f"lab.{kind}", clause=clause)
        return tag("th", said, scope="row")

    def _gap_row(self, difference: "Difference") -> list[Html]:
        gap, interval, quantity, variant = difference
        if gap.doubtful:
            verdict = join(self.say("lab.no_verdict"))
        elif gap.shown:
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
        heading = self._heading(quantity, variant)
        return [heading, *(tag("td", c, **marked) for c in cells)]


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
