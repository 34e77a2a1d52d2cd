"""What has happened, the latest first."""

from boardkit.draw.markup import Html, button, cite, hint, join, tag
from boardkit.engine.internal import history_of

from .page import Page

STEPS_SHOWN = 60


class Log(Page):
    def draw(self) -> Html:
        match, viewer, lang = self.screen.match, self.screen.viewer, self.screen.lang
        first = max(0, match.step - STEPS_SHOWN)
        changed_at, rows = history_of(match).rules_changed_at, []
        for step in range(match.step, first - 1, -1):
            moment = history_of(match).line[step]
            lines = [
                tag("div", e.text(lang), " ", cite(e.clause))
                for e in history_of(match).events(step, viewer)
            ]
            lines += [tag("mark", moment.note)] if moment.note else []
            if step and step == changed_at:
                lines.append(tag("mark", self.screen.scene().say("engine.rules_change")))
            if lines:
                number = button(
                    step,
                    "goto",
                    step,
                    class_="bk-link",
                    title=step and moment.cause.as_seen(viewer),
                )
                rows.append(
                    tag("li", number, tag("div", lines), class_=step == match.step and "bk-lit")
                )
        return join(tag("ol", rows, class_="bk-log"), bool(first) and hint(self.say("log.older")))
