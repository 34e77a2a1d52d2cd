"""The timeline: first, back, play, forward, last and a slider, by move or by whole turn."""

from typing import Any

from boardkit.draw.icons import ICONS
from boardkit.draw.markup import Html, button, select, tag
from boardkit.engine.internal import history_of

from .part import Action, Part


def _icon(name: str) -> Html:
    outline = tag("path", d=ICONS[name], fill="currentColor", fill_rule="evenodd")
    return tag("svg", outline, viewBox="0 0 16 16", width=16, height=16, aria_hidden="true")


class Timeline(Part):
    """`Timeline(match)`: buttons and a slider that step through it."""

    _by_turn = False

    def _control(self, name: str, *, disabled: bool) -> Html:
        label = self.sitting.say(f"timeline.{name}")
        return button(
            _icon(name), name, title=label, aria_label=label, aria_disabled=str(disabled).lower()
        )

    def _draw(self) -> dict[str, Any]:
        sitting, match, say = self.sitting, self.sitting.match, self.sitting.say
        at_start, at_end = match.step == 0, match.step == match.last_step
        nothing_to_play = at_end and (match.to_move is None or match.to_move in sitting.humans)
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
        units = {"move": say("timeline.by_move"), "turn": say("timeline.by_turn")}
        bar = [
            self._control("first", disabled=at_start),
            self._control("back", disabled=at_start),
            self._control("pause" if sitting.dealer.busy else "play", disabled=nothing_to_play),
            self._control("forward", disabled=nothing_to_play and not self._shows_example),
            self._control("last", disabled=at_end),
            tag("span", slider, tag("span", marks), class_="bk-slider"),
            tag("output", say("timeline.step", step=match.step, last=match.last_step)),
            select(
                units,
                "turn" if self._by_turn else "move",
                data_change="unit",
                aria_label=say("timeline.unit"),
            ),
            button(
                [_icon("present"), say("projector.open")],
                "present",
                class_="bk-present",
                title=say("projector.help"),
            ),
            button(say("projector.leave"), "leave", class_="bk-leave"),
        ]
        html = tag("div", bar, class_="bk-timeline", data_step=match.step, data_stamp=sitting.stamp)
        return {"html": html, "projector": sitting.projection("timeline")}

    @property
    def _shows_example(self) -> bool:
        """A clicker has only back and forward, so on the projector forward plays an example."""
        sitting = self.sitting
        return bool(sitting.projector and sitting.match.suggested and sitting.scene().moves)

    def _stops(self) -> list[int]:
        """The steps that back and forward stop at."""
        turns = [moment.state.turn for moment in history_of(self.sitting.match).line]
        last = len(turns) - 1
        return [
            step
            for step in range(last + 1)
            if not self._by_turn or step in (0, last) or turns[step] != turns[step - 1]
        ]

    def _on_first(self, action: Action) -> None:
        self.sitting.goto(0)

    def _on_back(self, action: Action) -> None:
        now = self.sitting.match.step
        self.sitting.goto(max((step for step in self._stops() if step < now), default=0))

    def _on_forward(self, action: Action) -> None:
        later = [step for step in self._stops() if step > self.sitting.match.step]
        if later:
            self.sitting.goto(later[0])
        elif self._shows_example:
            self.sitting.play([str(self.sitting.match.suggested)])
        else:
            self.sitting.dealer.step_on(whole_turn=self._by_turn)

    def _on_last(self, action: Action) -> None:
        self.sitting.goto(self.sitting.match.last_step)

    def _on_play(self, action: Action) -> None:
        self.sitting.dealer.run(replay=True)

    def _on_pause(self, action: Action) -> None:
        self.sitting.dealer.stop()

    def _on_present(self, action: Action) -> None:
        self.sitting.project()

    def _on_leave(self, action: Action) -> None:
        self.sitting.projector = None

    def _on_unit(self, action: Action) -> None:
        self._by_turn = action.arg == "turn"
