"""The form of knobs. A change is only a draft until the reader says what to do with it."""

from functools import partial
from typing import Any

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, KnobError
from boardkit.engine.core.knobs import KnobSpec
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import history_of, in_force, playing_on
from boardkit.engine.rules.rulebook import chapters_of

from ..draft import drafted_changes, drafted_game, read_field
from ..messages import Action, Actions
from ..opening import open_on
from ..screen import OpenMatch
from .page import Page


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


class KnobsForm(Page):
    def draw(self) -> Html:
        """The buttons come last and stick to the foot, so that they never push a field away."""
        home = self.screen.home
        seed = tag(
            "input", name=":seed", value=home.typed_knobs.get(":seed", home.match.seed), size=10
        )
        luck = tag("label", tag("span", self.say("knobs.seed")), seed, class_="bk-knob")
        return tag("form", self.fields(), luck, self._offers(), data_change="knobs.edit")

    def fields(self) -> Html:
        """A field for each knob, under its chapter's title."""
        return join(
            [
                tag("h4", title, hidden=not title),
                tag("div", map(self._row, knobs), class_="bk-knobs"),
            ]
            for title, knobs in self._by_chapter().items()
        )

    def _by_chapter(self) -> dict[str, list[KnobSpec]]:
        """Each knob is in the chapter of the first clause that names it. Scenarios come first."""
        game = self.screen.home.match.game
        left = {name: spec for name, spec in in_force(game).knob_specs.items() if spec.form}
        scenarios = [name for name, spec in left.items() if spec.scenario]
        groups = [(self.say("knobs.scenario"), scenarios)]
        for title, clauses in chapters_of(game.rulebook, self.screen.lang):
            groups.append((title, [name for clause in clauses for name in clause.knobs]))
        found: dict[str, list[KnobSpec]] = {}
        for title, names in [*groups, (self.say("knobs.others"), list(left))]:
            for name in names:
                if name in left:
                    found.setdefault(title, []).append(left.pop(name))
        return found

    def _offers(self) -> Html:
        say, match = self.say, self.screen.home.match
        changes, fault = drafted_changes(self.screen), None
        try:
            drafted_game(self.screen)
        except KnobError as error:
            fault = str(error)
        at_setup = [name for name in changes if in_force(match.game).knob_specs[name].setup]
        titles = [
            f"“{in_force(match.game).knob_title(name, self.screen.lang)}”" for name in at_setup
        ]
        in_play = bool(changes and match.last_step and not fault)
        from_here = in_play and not at_setup
        first = 0 if at_setup else history_of(match).rules_changed_at
        from_start = say("knobs.what_if_here", step=first) if first else say("knobs.what_if")
        buttons = row(
            button(
                say("knobs.restart"),
                "knobs.restart",
                class_=changes and "bk-main",
                disabled=bool(fault),
            ),
            button(
                say("knobs.what_if_here", step=match.step),
                "knobs.what_if",
                match.step,
                hidden=not (from_here and first < match.step < match.last_step),
            ),
            button(from_start, "knobs.what_if", 0, hidden=not in_play),
            button(
                say("knobs.play_on"), "knobs.play_on", hidden=not from_here or bool(match.result)
            ),
            button(
                say("knobs.measure"),
                "knobs.measure",
                hidden=not changes or bool(fault) or self.screen.panel != "knobs",
            ),
            button(say("knobs.forget"), "knobs.forget", hidden=not changes),
        )
        advice = say("knobs.at_setup", names=titles) if at_setup else say("knobs.kept")
        if in_play and not match.result and self.screen.home.viewer != EVERYONE:
            advice += f" {say('knobs.spoils')}"
        if in_force(match.game).lacks_code:
            advice += f" {say('knobs.no_code')}"
        line = tag("p", fault, class_="bk-alert", role="alert") if fault else hint(advice)
        return tag("div", buttons, line, class_="bk-offers")

    def _row(self, spec: KnobSpec) -> Html:
        screen, name = self.screen, spec.name
        rules, lang = in_force(screen.home.match.game), screen.lang
        value, about = rules.values[name], rules.texts.say(f"knob.{name}", lang)
        title = join(
            tag("b", rules.knob_title(name, lang)),
            " ",
            tag("code", name),
            spec.setup and [" ", tag("i", self.say("knobs.setup"), class_="bk-badge")],
            about != rules.knob_title(name, lang) and tag("small", about),
        )
        marks = {"class_": "bk-knob", "data_sought": name == screen.knob}
        if isinstance(spec.default, dict):
            counts = [
                tag(
                    "label",
                    rules.choice_title(name, key, lang),
                    self._input(f"{name}:{key}", n, spec),
                )
                for key, n in value.items()
            ]
            return tag("details", tag("summary", title), row(counts), **marks)
        return tag("label", tag("span", title), self._input(name, value, spec), **marks)

    def _input(self, field: str, value: Any, spec: KnobSpec) -> Html:
        shown = self.screen.home.typed_knobs.get(field, value)
        if isinstance(value, bool):
            return tag("input", type="checkbox", name=field, checked=bool(shown))
        if spec.choices:
            own = (
                {"": self.say("knobs.own")}
                if isinstance(value, dict)
                else {_written(value): _written(value) or "–"}
            )
            title = partial(in_force(self.screen.home.match.game).choice_title, spec.name)
            options = {_written(choice): title(choice, self.screen.lang) for choice in spec.choices}
            options |= {key: text for key, text in own.items() if key not in options}
            return select(options, "" if isinstance(shown, dict) else _written(shown), name=field)
        if isinstance(value, int):
            return tag(
                "input", type="number", name=field, value=shown, min=spec.low or 0, max=spec.high
            )
        return tag("input", name=field, value=_written(shown), size=24)

    def actions(self) -> Actions:
        return super().actions() | {
            "edit": self.on_edit,
            "forget": self.on_forget,
            "measure": self.on_measure,
            "restart": self.on_restart,
            "what_if": self.on_what_if,
            "play_on": self.on_play_on,
        }

    def on_edit(self, action: Action) -> None:
        self.screen.home.typed_knobs.update(action.form)

    def on_forget(self, action: Action) -> None:
        self.screen.home.typed_knobs.clear()

    def on_measure(self, action: Action) -> None:
        self.on_edit(action)
        self.screen.panel = "lab"

    def on_restart(self, action: Action) -> None:
        self.on_edit(action)
        seed = read_field(self.screen.home.typed_knobs.get(":seed", self.screen.home.match.seed), 0)
        if not isinstance(seed, int | None):
            raise BoardkitError(self.say("knobs.bad_seed", seed=seed))
        open_on(self.screen, drafted_game(self.screen).start(seed))

    def on_what_if(self, action: Action) -> None:
        self.on_edit(action)
        here = self.screen.home
        what_if = here.match.what_if(drafted_game(self.screen), int(action.arg))
        what_if.original.goto(here.match.step if what_if.step is None else what_if.step)
        self.screen.panel = None
        live = self.screen.live_for(what_if.original, here.live.players, frozen=True)
        self.screen.show(OpenMatch(live, here.viewer, what_if, visiting=True))

    def on_play_on(self, action: Action) -> None:
        self.on_edit(action)
        match = self.screen.home.match
        open_on(self.screen, playing_on(match, drafted_game(self.screen), match.step))
