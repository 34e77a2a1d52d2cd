"""What a round's tables play: a game, or a position, under a name."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.history.replay import first_drift
from boardkit.engine.inputs.values import as_text, brief
from boardkit.engine.internal import history_of, in_force, match_at, text_of_match
from boardkit.engine.play.opening import parse_record

SEED_BITS = 128
"""Nobody can try so many seeds to find the one that deals their own hand."""


@dataclass
class NamedGame:
    """start: the record of a match that shows the rules, and any position to start from.
    model: that match. None if its game is a teacher's own, and has not been given again.
    """

    name: str
    start: str
    model: Match | None

    @classmethod
    def restored(cls, name: str, start: str) -> "NamedGame":
        try:
            return cls(name, start, parse_record(start, name))
        except BoardkitError:
            return cls(name, start, None)

    @property
    def game(self) -> Game | None:
        return self.model.game if self.model else None

    @property
    def can_play(self) -> bool:
        return bool(self.game and not in_force(self.game).lacks_code)

    def new_match(self) -> Match:
        assert self.model
        position = None if history_of(self.model).dealt else self.model.position()
        return self.model.game.start(secrets.randbits(SEED_BITS), position)

    def under(self, game: Game) -> Match | None:
        """The model with this game's code, if it has the same house rules and deals alike."""
        theirs = json.loads(text_of_match(game.start(0)))
        if any(
            theirs.get(key) != json.loads(self.start).get(key) for key in ("game", "house_rules")
        ):
            return None
        try:
            model = parse_record(self.start, self.name, game)
        except BoardkitError:
            return None
        return model if first_drift(history_of(model)) is None else None


def rule_sets_of(given: Any) -> list[NamedGame]:
    """From what `room.play` is given."""
    if not isinstance(given, Game | Match | Mapping) or given == {}:
        raise BoardkitError(
            f'Give a game, a match or {{"name": game, ...}} to split the class, not {brief(given)}.'
        )
    if not isinstance(given, Mapping):
        model = _model(given)
        return [NamedGame(in_force(model.game).title, text_of_match(model), model)]
    models = {as_text(name, "A game's name"): _model(each) for name, each in given.items()}
    if "" in models or len(models) < len(given):
        raise BoardkitError("Give each game a name of its own.")
    return [NamedGame(name, text_of_match(model), model) for name, model in models.items()]


def _model(given: object) -> Match:
    from boardkit.lab.plan import check_game  # It loads numpy.

    if not isinstance(given, Match):
        return check_game(given).start(0)
    if given.result:
        raise BoardkitError("This match is over. Go back to a step with match.goto first.")
    check_game(given.game)
    return match_at(given.state)
