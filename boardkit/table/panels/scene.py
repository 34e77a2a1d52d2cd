"""Setting the scene for a class: bookmarks, notes, rigged luck and branches."""

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.rigging import dice_of
from boardkit.engine.internal import history_of, in_force

from ..messages import Action, Actions
from .page import Page


class SceneSetting(Page):
    def draw(self) -> Html:
        if self.screen.shown.what_if:
            return hint(self.say("scene.comparing"))
        return join(self._notes(), self._rigging(), self._branches())

    def _notes(self) -> Html:
        match, say = self.screen.match, self.say
        now = history_of(match).now
        fields = row(
            tag(
                "label",
                say("scene.bookmark"),
                " ",
                tag("input", name="bookmark", value=now.bookmark, size=14),
            ),
            tag(
                "label", say("scene.note"), " ", tag("input", name="note", value=now.note, size=40)
            ),
            button(say("scene.keep"), "scene.annotate", match.step),
        )
        marks = [
            button(f"{name} ({step})", "scene.bookmark", name)
            for name, step in match.bookmarks.items()
        ]
        title = tag("h4", say("scene.this_step", step=match.step))
        return tag("form", title, fields, row(marks), data_name=f"step {match.step}")

    def _rigging(self) -> Html | None:
        game, say = self.screen.match.game, self.say
        options = {name: say("scene.die", name=name, faces=n) for name, n in dice_of(game).items()}
        # What a pile does not have tells what the hands do.
        locked = bool(in_force(game).rules.piles) and self.screen.viewer != EVERYONE
        piles = () if locked else in_force(game).rules.piles
        options |= {name: say("scene.pile", name=name) for name in piles}
        advice = locked and hint(say("scene.locked"), " ", self.viewer_choice("scene"))
        if not options:
            return join(tag("h4", say("scene.rig")), advice) if advice else None
        fields = row(
            select(options, None, name="name", aria_label=say("scene.rig")),
            tag("input", name="values", size=28, aria_label=say("scene.rig_help")),
            button(say("scene.rig_it"), "scene.rig"),
        )
        return tag("form", tag("h4", say("scene.rig")), fields, hint(say("scene.rig_help")), advice)

    def _branches(self) -> Html:
        match, say = self.screen.match, self.say
        lines = [
            button(
                say(
                    "scene.branch" if index else "scene.trunk",
                    step=b.step,
                    move=b.move,
                    last=b.last,
                ),
                "scene.switch",
                index,
                aria_pressed=str(b.current).lower(),
            )
            for index, b in enumerate(history_of(match).branches(self.screen.viewer))
        ]
        return join(tag("h4", say("scene.branches")), row(lines), hint(say("scene.branches_help")))

    def actions(self) -> Actions:
        return super().actions() | {
            "annotate": self.on_annotate,
            "bookmark": self.on_bookmark,
            "rig": self.on_rig,
            "switch": self.on_switch,
        }

    def on_annotate(self, action: Action) -> None:
        """A bot may have moved since the form was drawn, so the form names its step."""
        match = self.screen.match
        now = match.step
        match.goto(int(action.arg))
        try:
            match.annotate(action.form["note"])
            match.bookmark(action.form["bookmark"])
        finally:
            match.goto(now)

    def on_bookmark(self, action: Action) -> None:
        self.screen.goto(str(action.arg))

    def on_rig(self, action: Action) -> None:
        if action.fresh:
            words = action.form["values"].replace(",", " ").split()
            self.screen.match.rig(
                action.form["name"], *(int(w) if w.isdecimal() else w for w in words)
            )
            self.screen.live.moved()

    def on_switch(self, action: Action) -> None:
        self.screen.match.switch(int(action.arg))
        self.screen.live.moved()
