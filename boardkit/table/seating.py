"""The form that says who plays each seat."""

from collections.abc import Mapping
from typing import Any

from boardkit.draw.markup import Html, row, select, tag
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.rules.house import name_of
from boardkit.lab.bots import BOTS

from .players import HUMAN, seated
from .screen import Screen

OWN_BOT = ""


def player_choices(screen: Screen) -> Html:
    choices = []
    for seat, player in enumerate(screen.live.players):
        options = {name: screen.say(f"player.{name}") for name in (HUMAN, *BOTS)}
        if callable(player):
            options[OWN_BOT] = name_of(player)
        choice = select(options, OWN_BOT if callable(player) else player, name=seat)
        choices.append(tag("label", screen.seat_name(seat), " ", choice))
    return row(choices)


def reseat(screen: Screen, form: Mapping[str, Any], *, waiting: bool = False) -> None:
    """The screen follows the only human side. With several, the curtain hands it over."""
    live, viewer = screen.live, screen.viewer
    chosen = [form.get(str(seat)) or old for seat, old in enumerate(live.players)]
    live.players = seated(live.match.game, chosen)
    is_lost = screen.shown.asks_who or viewer not in (None, EVERYONE, *screen.humans)
    if screen.humans and is_lost:
        viewer = None if screen.is_shared else screen.humans[0]
    screen.shown.asks_who = screen.interrupting = False
    screen.look_as(viewer)
    live.begin(waiting=waiting)
