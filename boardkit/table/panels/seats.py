"""Who plays each seat, who is looking, and the windows at which to stop."""

from boardkit.draw.markup import Html, hint, join, row, select, tag
from boardkit.engine.rules.house import name_of
from boardkit.lab.bots import BOTS

from ..messages import Action, Actions
from ..players import HUMAN, seated
from .page import Page

OWN_BOT = ""


class Seats(Page):
    def draw(self) -> Html:
        screen = self.screen
        choices = []
        for seat, player in enumerate(screen.live.players):
            options = {name: self.say(f"player.{name}") for name in (HUMAN, *BOTS)}
            if callable(player):
                options[OWN_BOT] = name_of(player)
            choice = select(options, OWN_BOT if callable(player) else player, name=seat)
            choices.append(tag("label", screen.seat_name(seat), " ", choice))
        return join(
            tag("form", row(choices), data_change="seats.players"),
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
        screen, place = self.screen, self.screen.shown
        chosen = [action.form.get(str(seat)) or old for seat, old in enumerate(place.live.players)]
        place.live.players = seated(screen.match.game, chosen)
        humans = screen.humans
        # The screen follows the only human; with several, the curtain hands it over.
        if humans and isinstance(place.viewer, int) and place.viewer not in humans:
            place.viewer = None if screen.is_shared else humans[0]
        screen.look_as(place.viewer)
        screen.interrupting = False
        screen.live.begin()

    def on_windows(self, action: Action) -> None:
        self.screen.stops = {moment for moment, ticked in action.form.items() if ticked}
