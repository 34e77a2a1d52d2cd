"""Who plays each seat, who is looking, and the windows at which to stop."""

from boardkit.draw.markup import Html, hint, join, row, tag

from ..messages import Action, Actions
from ..seating import player_choices, reseat
from .page import Page


class Seats(Page):
    def draw(self) -> Html:
        return join(
            tag("form", player_choices(self.screen), data_change="seats.players"),
            row(self.viewer_choice("seats")),
            hint(self.say("seats.secrets")),
            self._windows(),
        )

    def _windows(self) -> Html | None:
        live, scene = self.screen.live, self.screen.scene()
        moments = dict.fromkeys(m for window in live.windows.values() for m in window.moments)
        if not moments:
            return None
        if self.screen.is_shared:
            return hint(self.say("caption.interrupt_help"))
        ticks = [
            tag(
                "label",
                tag("input", type="checkbox", name=m, checked=m in self.screen.stopping_at),
                scene.name(m, "window"),
            )
            for m in moments
        ]
        return tag(
            "form", tag("h4", self.say("seats.windows")), row(ticks), data_change="seats.windows"
        )

    def actions(self) -> Actions:
        return super().actions() | {"players": self.on_players, "windows": self.on_windows}

    def on_players(self, action: Action) -> None:
        reseat(self.screen, action.form)

    def on_windows(self, action: Action) -> None:
        self.screen.stops = {moment for moment, ticked in action.form.items() if ticked}
