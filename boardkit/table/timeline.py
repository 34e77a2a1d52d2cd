"""The timeline: first, back, play, forward, last and a slider, by move or by whole turn."""

from typing import Any

from boardkit.draw.icons import icon
from boardkit.draw.markup import Html, button, select, tag
from boardkit.engine.internal import history_of

from .account import first_step
from .messages import Action, Actions
from .part import Part
from .projector import projector_buttons
from .screen import Screen


def unit_choice(screen: Screen) -> Html:
    units = {"move": screen.say("timeline.by_move"), "turn": screen.say("timeline.by_turn")}
    chosen, label = "turn" if screen.by_turn else "move", screen.say("timeline.unit")
    return select(units, chosen, data_change="unit", aria_label=label)


class TimelinePart(Part):
    """Buttons and a slider that step through the match."""

    def _control(self, name: str, *, disabled: bool) -> Html | None:
        label = self.screen.say(f"timeline.{name}")
        return self.screen.button(
            icon(name), name, title=label, aria_label=label, aria_disabled=str(disabled).lower()
        )

    def draw(self) -> dict[str, Any]:
        screen, match, say = self.screen, self.screen.match, self.screen.say
        at_start, at_end = match.step == 0, match.step == match.last_step
        nothing_to_play = at_end and not (screen.may("play") and screen.live.has_a_bot_to_move)
        marks = [
            button(
                None,
                "goto",
                step,
                class_="bk-mark",
                title=moment.bookmark or moment.note,
                aria_label=moment.bookmark or moment.note,
                style=f"left:{step / max(match.last_step, 1):.1%}",
            )
            for step, moment in enumerate(history_of(match).line)
            if moment.bookmark or moment.note
        ]
        slider = tag(
            "input",
            type="range",
            min=0,
            max=match.last_step,
            value=match.step,
            data_change="goto",
            aria_label=say("timeline.slider"),
        )
        bar = [
            self._control("first", disabled=at_start),
            self._control("back", disabled=at_start),
            self._control("pause" if screen.live.busy else "play", disabled=nothing_to_play),
            self._control("forward", disabled=nothing_to_play and not self._shows_example),
            self._control("last", disabled=at_end),
            tag("span", slider, tag("span", marks), class_="bk-slider"),
            tag("output", say("timeline.step", step=match.step, last=match.last_step)),
            self._branches(),
            "drawer" not in screen.parts and unit_choice(screen),
            projector_buttons(screen),
        ]
        html = tag("div", bar, class_="bk-timeline", data_step=match.step, data_stamp=screen.stamp)
        return {"html": html, "projector": screen.projection("timeline")}

    def _branches(self) -> Html | None:
        """A switch, once there is more than one line. It is lit while the newest has just begun."""
        screen, history = self.screen, history_of(self.screen.match)
        branches = history.branches(screen.viewer)
        if len(branches) < 2 or not screen.may("branch"):
            return None
        current, newest = [branch.current for branch in branches].index(True), branches[-1]
        is_new = (
            newest.current and first_step(screen, screen.viewer) <= newest.step + 1 <= history.step
        )
        names = {
            place: screen.say(
                "timeline.new_branch" if is_new and branch is newest else "timeline.branch",
                number=place + 1,
            )
            for place, branch in enumerate(branches)
        }
        about = screen.say("timeline.branches")
        kind = "bk-branches bk-announced" if is_new else "bk-branches"
        return select(
            names, current, data_change="branch", class_=kind, aria_label=about, title=about
        )

    @property
    def _shows_example(self) -> bool:
        """A clicker has only back and forward, so on the projector forward plays an example."""
        screen = self.screen
        return bool(screen.projector and screen.match.suggested and screen.scene().moves)

    def _stops(self) -> list[int]:
        """The steps that back and forward stop at."""
        turns = [moment.state.turn for moment in history_of(self.screen.match).line]
        last = len(turns) - 1
        return [
            step
            for step in range(last + 1)
            if not self.screen.by_turn or step in (0, last) or turns[step] != turns[step - 1]
        ]

    def actions(self) -> Actions:
        return super().actions() | {
            "first": self.on_first,
            "back": self.on_back,
            "forward": self.on_forward,
            "last": self.on_last,
            "play": self.on_play,
            "pause": self.on_pause,
            "branch": self.on_branch,
            "unit": self.on_unit,
        }

    def on_first(self, action: Action) -> None:
        self.screen.goto(0)

    def on_back(self, action: Action) -> None:
        now = self.screen.match.step
        self.screen.goto(max((step for step in self._stops() if step < now), default=0))

    def on_forward(self, action: Action) -> None:
        later = [step for step in self._stops() if step > self.screen.match.step]
        if later:
            self.screen.goto(later[0])
        elif self._shows_example:
            self.screen.play([str(self.screen.match.suggested)])
        elif self.screen.may("play"):
            self.screen.live.step_on(whole_turn=self.screen.by_turn)

    def on_last(self, action: Action) -> None:
        self.screen.goto(self.screen.match.last_step)

    def on_play(self, action: Action) -> None:
        self.screen.live.run(replay=True)

    def on_pause(self, action: Action) -> None:
        self.screen.live.stop()

    def on_branch(self, action: Action) -> None:
        self.screen.match.switch(int(action.arg))
        self.screen.live.moved()

    def on_unit(self, action: Action) -> None:
        self.screen.by_turn = action.arg == "turn"
