"""Who plays each seat, who is looking, and the windows at which to stop."""

from boardkit.draw.markup import Html, hint, join, row, select, tag
from boardkit.engine.rules.house import name_of
from boardkit.lab.bots import BOTS

from ..part import Action
from ..sitting import HUMAN, seated
from .page import Page

OWN_BOT = ""


class Seats(Page):
    def draw(self) -> Html:
        sitting = self.sitting
        choices = []
        for seat, player in enumerate(sitting.place.players):
            options = {name: self.say(f"player.{name}") for name in (HUMAN, *BOTS)}
            if callable(player):
                options[OWN_BOT] = name_of(player)
            choice = select(options, OWN_BOT if callable(player) else player, name=seat)
            choices.append(tag("label", sitting.seat_name(seat), " ", choice))
        return join(
            tag("form", row(choices), data_change="seats.players"),
            row(self.viewer_choice("seats")),
            hint(self.say("seats.secrets")),
            self._windows(),
        )

    def _windows(self) -> Html | None:
        dealer, scene = self.sitting.dealer, self.sitting.scene()
        moments = dict.fromkeys(m for window in dealer.windows.values() for m in window.moments)
        if not moments:
            return None
        if dealer.shared_screen:
            return hint(self.say("caption.interrupt_help"))
        ticks = [
            tag(
                "label",
                tag("input", type="checkbox", name=m, checked=m in dealer.stopping_at),
                scene.name(m, "window"),
            )
            for m in moments
        ]
        return tag(
            "form", tag("h4", self.say("seats.windows")), row(ticks), data_change="seats.windows"
        )

    def _on_players(self, action: Action) -> None:
        sitting, place = self.sitting, self.sitting.place
        chosen = [action.form.get(str(seat)) or old for seat, old in enumerate(place.players)]
        place.players = seated(sitting.match.game, chosen)
        humans = sitting.humans
        # The screen follows the only human; with several, the curtain hands it over.
        if humans and isinstance(place.viewer, int) and place.viewer not in humans:
            place.viewer = None if sitting.dealer.shared_screen else humans[0]
        sitting.look_as(place.viewer)
        sitting.dealer.begin()

    def _on_windows(self, action: Action) -> None:
        self.sitting.dealer.stops = {moment for moment, ticked in action.form.items() if ticked}
