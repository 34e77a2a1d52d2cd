"""What has happened, the latest first, with who acted at each step."""

from boardkit.draw.markup import Html, button, join, row, tag
from boardkit.engine.internal import called, history_of, in_force

from ..messages import Action, Actions
from ..wording import cite
from .page import Page

STEPS_AT_FIRST = 60
"""A whole long match would be sent again after every move, so it comes when it is asked for."""


class Log(Page):
    _whole = False

    def draw(self) -> Html:
        step = self.screen.match.step
        first = 0 if self._whole else max(0, step - STEPS_AT_FIRST)
        entries = [self._entry(earlier) for earlier in range(step, first - 1, -1)]
        rest = bool(first) and row(button(self.say("log.older"), "log.all"))
        return join(tag("ol", entries, class_="bk-log"), rest)

    def _entry(self, step: int) -> Html | None:
        screen, lang, scene = self.screen, self.screen.lang, self.screen.scene()
        history, game = history_of(screen.match), screen.match.game
        moment, important = history.line[step], in_force(game).important_events
        lines = [
            tag(
                "div",
                tag("b" if e.key in important else "span", e.text(lang)),
                " ",
                cite(game, e.clause, lang),
            )
            for e in history.events(step, screen.viewer)
        ]
        lines += [tag("mark", moment.note)] if moment.note else []
        if step and step == history.rules_changed_at:
            lines.append(tag("mark", scene.say("engine.rules_change")))
        if not lines:
            return None
        seat = moment.cause.seat
        who = seat is not None and tag(
            "small", scene.name(called(scene, seat), "seat"), class_="bk-who"
        )
        number = button(
            step, "goto", step, class_="bk-link", title=step and moment.cause.as_seen(screen.viewer)
        )
        return tag("li", number, tag("div", who, lines), class_=step == history.step and "bk-lit")

    def actions(self) -> Actions:
        return super().actions() | {"all": self.on_all}

    def on_all(self, action: Action) -> None:
        self._whole = True
