"""Exact odds of a draw, from what one seat knows."""

from collections import Counter
from collections.abc import Mapping
from math import comb
from typing import Any

from boardkit.engine import BoardkitError, Game, RuleError
from boardkit.engine.inputs.values import whole

from .cards import Card
from .declaration import rules


def _chance_of_none(card: Card, among: Counter[Card], draws: int) -> float:
    draws = min(draws, among.total())
    return comb(among.total() - among[card], draws) / comb(among.total(), draws)


@rules.odds
class DrawOdds:
    def __init__(self, game: Game) -> None:
        self._game = game

    def draw(self, view: Mapping[str, Any], draws: int = 1) -> dict[Card, float]:
        """For each card, the chance that it is among the next `draws`, the likeliest first.

        Any card that the seat has not seen is as likely to be in the grimoire as in a rival's hand.
        """
        if not (isinstance(view, Mapping) and "unseen" in view and "grimoire" in view):
            raise BoardkitError("Give a seat's view, such as match.view(0).")
        if whole(draws, "draws") < 1:
            raise BoardkitError(f"draws must be at least 1, not {draws}.")
        top, discards = view["grimoire"][:draws], Counter(view["discard"])
        if len(top) < draws and self._game.rulebook["grimoire.empty"].overridden:
            raise RuleError(
                "With a house rule for grimoire.empty, these odds cannot be worked out."
            )
        unseen = Counter(top if view["viewer"] == "all" else view["unseen"]["cards"])
        chances = {
            card: 1
            - _chance_of_none(card, unseen, len(top))
            * _chance_of_none(card, discards, draws - len(top))
            for card in self._game.knobs.cards
        }
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def __repr__(self) -> str:
        return "<Elemental's odds: draw(view, draws=1)>"
