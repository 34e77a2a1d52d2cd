"""Who plays a seat: a human, a bot by its name, or a bot of one's own."""

from collections.abc import Sequence
from typing import Any

from boardkit.engine import BoardkitError, Game
from boardkit.engine.inputs.values import brief, suggest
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
