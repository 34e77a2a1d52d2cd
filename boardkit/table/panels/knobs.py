"""The form of knobs. A change is only a draft until the reader says what to do with it."""

from typing import Any

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Game, KnobError
from boardkit.engine.core.knobs import KnobSpec
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import history_of, in_force, playing_on, runnable

from ..messages import Action, Actions
from ..screen import OpenMatch, Screen
from .page import Page


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _read(text: Any, like: Any) -> Any:
    """A field's text as a value of the same kind as `like`. The knob's own checks do the rest."""
    if not isinstance(text, str):
        return text
    if isinstance(like, list):
        return [_read(word, like[0] if like else None) for word in text.replace(",", " ").split()]
    text = text.strip()
    if isinstance(like, str):
        return text
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return text or None


def drafted_changes(screen: Screen) -> dict[str, Any]:
    """The knobs whose fields differ from the match's."""
    rules, changes = in_force(screen.home.match.game), dict[str, Any]()
    for field, text in screen.home.typed_knobs.items():
        name, _, key = field.partition(":")
        if not name:
            continue
        now, usual = rules.values[name], rules.knob_specs[name].default
        now = now[key] if key else now
        if isinstance(now, dict) and not key and not text:
            continue  # Content from a file is in force, and has been left alone.
        if (value := _read(text, now if key or usual is None else usual)) != now:
            changes[name] = {**changes.get(name, {}), key: value} if key else value
    return changes


def drafted_game(screen: Screen) -> Game:
    return runnable(screen.home.match.game, **drafted_changes(screen))


class KnobsForm(Page):
    def draw(self) -> Html:
        match = self.screen.home.match
        rows = [self._row(spec) for spec in in_force(match.game).knob_specs.values() if spec.form]
        seed = tag(
            "input",
            name=":seed",
            value=self.screen.home.typed_knobs.get(":seed", match.seed),
            size=10,
        )
        rows.append(tag("label", tag("span", self.say("knobs.seed")), seed, class_="bk-knob"))
        return tag(
            "form", self._offers(), tag("div", rows, class_="bk-knobs"), data_change="knobs.edit"
        )

    def _offers(self) -> Html:
        say, match = self.say, self.screen.home.match
        changes, fault = drafted_changes(self.screen), None
        try:
            drafted_game(self.screen)
        except KnobError as error:
            fault = str(error)
        at_setup = [name for name in changes if in_force(match.game).knob_specs[name].setup]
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
        advice = say("knobs.at_setup", names=at_setup) if at_setup else say("knobs.kept")
        if in_play and not match.result and self.screen.home.viewer != EVERYONE:
            advice += f" {say('knobs.spoils')}"
        if in_force(match.game).lacks_code:
            advice += f" {say('knobs.no_code')}"
        line = tag("p", fault, class_="bk-alert", role="alert") if fault else hint(advice)
        return tag("div", buttons, line, class_="bk-offers")

    def _row(self, spec: KnobSpec) -> Html:
        screen, name = self.screen, spec.name
        value = in_force(screen.home.match.game).values[name]
        title = join(
            screen.scene().say(f"knob.{name}"),
            " ",
            tag("code", name),
            spec.setup and [" ", tag("i", self.say("knobs.setup"), class_="bk-badge")],
        )
        marks = {"class_": "bk-knob", "data_sought": name == screen.knob}
        if isinstance(spec.default, dict):
            counts = [
                tag("label", key, self._input(f"{name}:{key}", n, spec)) for key, n in value.items()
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
            options = {_written(choice): _written(choice) for choice in spec.choices} | own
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
        seed = _read(self.screen.home.typed_knobs.get(":seed", self.screen.home.match.seed), 0)
        if not isinstance(seed, int | None):
            raise BoardkitError(self.say("knobs.bad_seed", seed=seed))
        self.screen.open(drafted_game(self.screen).start(seed))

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
        self.screen.open(playing_on(match, drafted_game(self.screen), match.step))
