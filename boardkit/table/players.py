"""Who plays a seat: a human, a bot by its name, or a bot of one's own."""

from collections.abc import Sequence
from typing import Any

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import history_of
from boardkit.lab.bots import BOTS, Bot

HUMAN = "human"
Player = str | Bot


def seated(game: Game, seats: Player | Sequence[Player]) -> list[Player]:
    """A checked player for each seat. A single one serves for all."""
    single = isinstance(seats, str) or not isinstance(seats, Sequence)
    players: list[Any] = [seats] * game.seats if single else list(seats)  # type: ignore[arg-type]
    if len(players) != game.seats:
        raise BoardkitError(f"seats lists {len(players)}, but this game has {game.seats} seats.")
    players = [p.strip().lower() if isinstance(p, str) else p for p in players]
    for player in players:
        if not callable(player) and player not in (HUMAN, *BOTS):
            hint = suggest(player, [HUMAN, *BOTS])
            raise BoardkitError(f"A seat cannot be played by {brief(player)}.{hint}")
    return players


def name_for_record(player: Player) -> str:
    """A record keeps no code, so it cannot bring back a bot of one's own."""
    if isinstance(player, str):
        return player
    return next((name for name, built_in in BOTS.items() if built_in is player), "other")


def saved_players(match: Match) -> list[Player] | None:
    """Who played a match that was saved, if the file says so and they are all at hand."""
    names = history_of(match).players
    return list(names) if names and all(name in (HUMAN, *BOTS) for name in names) else None
