"""Bringing another match to a Screen, with the right players and the right viewer."""

from boardkit.engine import Match
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import history_of

from .players import HUMAN, saved_players
from .screen import OpenMatch, Screen


def open_on(screen: Screen, match: Match) -> None:
    if history_of(match).opened:
        _with_its_own_players(screen, match)
    else:
        _with_the_same_players(screen, match)


def _with_its_own_players(screen: Screen, match: Match) -> None:
    """A saved match comes back with those who played it, and waits."""
    players = saved_players(match)
    live = screen.live_for(match, players or HUMAN)
    viewer = live.humans[0] if players and live.humans else None
    screen.show(OpenMatch(live, viewer, asks_who=not players), waiting=True)


def _with_the_same_players(screen: Screen, match: Match) -> None:
    """As far as its seats allow."""
    home = screen.home
    players, viewer = home.live.players, home.viewer
    if match.game.name != home.match.game.name or match.game.seats != len(players):
        spare = next((player for player in players if player != HUMAN), HUMAN)
        players = [*players, *[spare] * match.game.seats][: match.game.seats]
        if viewer != EVERYONE:
            viewer = players.index(HUMAN) if HUMAN in players else None
    screen.show(OpenMatch(screen.live_for(match, players), viewer))
