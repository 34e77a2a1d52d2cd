"""The half "Make it fair" of the page "Run it": `bk.tune` on one knob, without code."""

from concurrent.futures import Future
from math import isnan
from typing import TYPE_CHECKING, Any

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Game
from boardkit.engine.core.knobs import KnobSpec
from boardkit.engine.internal import in_force

from ..draft import drafted_game
from ..messages import Action, Actions
from .measuring import Measuring

if TYPE_CHECKING:
    from boardkit.lab.seeking import Candidate, Quest

FEW_VALUES = 20
REACHES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
"""How far a number is moved each way, if it has more than a few values."""


def values_to_try(spec: KnobSpec, now: Any) -> list[Any]:
    """Empty for a knob that is no dial: a scenario, a table, a list or a text."""
    if spec.scenario or not spec.form:
        return []
    if isinstance(now, bool):
        return [not now]
    if spec.choices or not isinstance(now, int):
        return [choice for choice in spec.choices if choice != now]
    low = min(0, now) if spec.low is None else spec.low
    high = now + REACHES[-1] if spec.high is None else spec.high
    near = [now + way * reach for reach in REACHES for way in (-1, 1)]
    values = range(low, high + 1) if high - low <= FEW_VALUES else sorted(near)
    return [value for value in values if low <= value <= high and value != now]


def _dials(game: Game) -> dict[str, list[Any]]:
    rules = in_force(game)
    each = {name: values_to_try(s, rules.values[name]) for name, s in rules.knob_specs.items()}
    return {name: values for name, values in each.items() if values}


class MakeItFair(Measuring):
    """It starts from the reader's draft, and puts its answer back there if asked to."""

    bot = "greedy"
    _knob = ""
    _found: "Quest | None" = None

    def actions(self) -> Actions:
        return {"fair_knob": self.on_knob, "fair": self.on_fair, "fair_use": self.on_use}

    def on_knob(self, action: Action) -> None:
        self._knob = str(action.form.get("knob", self._knob))

    def on_fair(self, action: Action) -> None:
        from boardkit.lab.plan import make_plan
        from boardkit.lab.seeking import Quest

        if self.running:
            return
        self.on_knob(action)
        game, seed = drafted_game(self.screen), self.screen.match.seed
        if self._knob not in (dials := _dials(game)):
            raise BoardkitError(self.say("fair.pick_first"))
        if len(make_plan([game], self.bot, 1, seed).variants[0].sides) == 1:
            raise BoardkitError(self.say("fair.one_side"))
        quest = Quest(game, {self._knob: dials[self._knob]}, bots=self.bot, seed=seed)

        def done(outcome: Future[None]) -> None:
            outcome.result()
            self._found = quest

        self._found = None
        self._in_background(quest, lambda: quest.play(-1), done)

    def on_use(self, action: Action) -> None:
        if changes := self._usable():
            self.screen.home.typed_knobs.update(changes)
            self.screen.panel, self.screen.knob = "knobs", next(iter(changes))

    def leave(self) -> None:
        if self.running:
            self.running.stop()

    def _usable(self) -> dict[str, Any]:
        """The change that was confirmed, while the draft is still what it was measured on."""
        if not (self._found and (answer := self._found.answer)):
            return {}
        is_current = self._found.trials[0].setting.game == drafted_game(self.screen)
        return answer.setting.changes if is_current else {}

    # Drawing.

    def progress(self) -> Html:
        quest: Quest = self.running
        said = self.say(
            "fair.progress",
            setting=self._setting(quest, quest.trying),
            played=self._number(quest.played),
        )
        stop = button(self.say("lab.stop"), "lab.stop", disabled=quest.stopped)
        return row(stop, tag("progress", aria_label=said), tag("span", said))

    def draw(self) -> Html:
        say, game = self.say, drafted_game(self.screen)
        if not (dials := _dials(game)):
            return hint(say("fair.no_knobs"))
        titles = {name: in_force(game).knob_title(name, self.screen.lang) for name in dials}
        knobs = select({"": say("fair.pick"), **titles}, self._knob, name="knob")
        controls = row(
            button(say("fair.go"), "lab.fair"), tag("label", say("fair.by_changing"), knobs)
        )
        form = tag("form", controls, data_change="lab.fair_knob", class_="bk-fair")
        return join(form, self._findings(self._found) if self._found else hint(say("fair.about")))

    def _setting(self, quest: "Quest", trial: "Candidate") -> str:
        return in_force(trial.setting.game).setting(quest.knobs[0], self.screen.lang)

    def _answer(self, quest: "Quest") -> str:
        if not (found := quest.answer):
            key = "stopped" if quest.stopped else "unsettled" if quest.doubts else "nothing"
            return " ".join([self.say(f"fair.{key}"), *self._nearest(quest)])
        if not found.setting.changes:
            return self.say("fair.already")
        said = self.say("fair.found", setting=self._setting(quest, found))
        return said + f" {self.say('fair.maybe_less')}" * bool(quest.doubts)

    def _nearest(self, quest: "Quest") -> list[str]:
        """Of the settings that are still in doubt."""
        measured = [trial for trial in quest.doubts if not isnan(trial.interval.value)]
        measured.sort(key=lambda trial: -quest.goal.margin(trial.interval.value))
        return [self.say("fair.nearest", setting=self._setting(quest, t)) for t in measured[:1]]

    def _findings(self, quest: "Quest") -> Html:
        say, rules = self.say, in_force(quest.trials[0].setting.game)
        tried = [trial for trial in quest.trials if trial.verdict != "untried"]
        failed = [report.failures for t in tried if t.verdict == "failed" for report in t.reports]
        titles = [rules.knob_title(quest.knobs[0], self.screen.lang), say("fair.share")]
        head = [tag("th", title, scope="col") for title in (*titles, say("lab.games"))]
        lines = [[*head, tag("td")], *(self._line(quest, trial) for trial in tried)]
        low, high = (self._number(round(100 * end, 1)) for end in (quest.goal.low, quest.goal.high))
        bot = say(f"player.{next(iter(quest.plan.bots))}")
        means = say("fair.means", low=low, high=high, bot=bot)
        means += f" {say('fair.strict')}" * any(trial.verdict == "unsure" for trial in tried)
        return join(
            row(
                tag("b", self._answer(quest), role="status"),
                bool(self._usable()) and button(say("fair.use"), "lab.fair_use", class_="bk-main"),
            ),
            [tag("p", halt, class_="bk-alert", role="alert") for halt in quest.cautions],
            next(filter(None, map(self._failures, failed)), None),
            bool(tried)
            and tag("table", tag("tbody", [tag("tr", c) for c in lines]), class_="bk-findings"),
            hint(means, " ", say("lab.intervals")),
        )

    def _line(self, quest: "Quest", trial: "Candidate") -> list[Html]:
        rules, knob, quantity = in_force(trial.setting.game), quest.knobs[0], trial.quantity
        value = rules.choice_title(knob, rules.values[knob], self.screen.lang)
        figure = None
        if quantity and not isnan(trial.interval.value):
            who = tag("small", self._wins(trial.variant, quantity.subject))
            figure = join(who, self._figure(trial.interval, True))
        played = self._number(trial.played)
        key = "unfair" if trial.verdict in ("too low", "too high") else trial.verdict
        verdict = tag("b" if key == "meets" else "span", self.say(f"fair.verdict_{key}"))
        now = not trial.setting.changes and tag("small", self.say("fair.now"))
        return [
            tag("th", value, now, scope="row"),
            *(tag("td", c) for c in (figure, played, verdict)),
        ]
