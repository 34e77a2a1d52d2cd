"""Where games and matches come from: a name, a rule set or a saved match."""

import warnings
from typing import Any

from ..errors import BoardkitError, KnobError, RecordError
from ..history.replay import first_drift
from ..inputs.files import MAX_TYPED, FilePath, read_text
from ..inputs.meanings import as_meant, keyed_as
from ..inputs.values import brief
from ..rules.declaration import Rules
from ..rules.registry import rules_of
from ..storage.match_file import history_in, read_record, rules_in
from ..storage.rule_set_file import read_rule_set
from .edited_records import vet
from .game import Game
from .match import Match


def load(name: str | Rules, /, **knobs: Any) -> Game:
    """A game by name, or from its `Rules`. Keywords set its knobs."""
    return Game(rules_of(name), {}, knobs, files=True)


def open_rules(path: FilePath) -> Game:
    """The game that `game.save` wrote."""
    return parse_rule_set(read_text(path, KnobError, MAX_TYPED), str(path))


def parse_rule_set(text: str, where: str) -> Game:
    found = read_rule_set(text, where)
    try:
        rules = rules_of(found.game)
        game = Game(rules, {}, as_meant(found.knobs, rules.knobs, "knobs", KnobError))
        texts = keyed_as(found.texts, game._in_force.rules.clauses, "texts", KnobError)
        for clause, wording in texts.items():
            game = game.override(clause, text=wording)
    except BoardkitError as fault:
        raise KnobError(f"{where}: {fault}") from None
    return game


def open_match(path: FilePath, game: Game | None = None) -> Match:
    """The match that `match.save` wrote. One with house rules plays on only if given its `game`."""
    match = parse_record(read_text(path, RecordError), str(path), game)
    for notice in match.notices:
        warnings.warn(notice, stacklevel=2)
    return match


def parse_record(text: str, where: str, game: Game | None = None) -> Match:
    record, is_as_saved = read_record(text, where)
    try:
        if not isinstance(game, Game | None):
            raise RecordError(f"game= takes what bk.load returns, not {brief(game)}.")
        rules = rules_in(record, game._in_force if game else None)
        history, moments = history_in(
            record, Game(rules.declared, rules.values, {}, rules.overrides)
        )
        match, history.opened = Match(history), True
        if not is_as_saved:
            vet(match, moments)
    except BoardkitError as fault:
        raise RecordError(f"{where}: {fault}") from None
    if rules.lacks_code:
        clauses = ", ".join(override.clause for override in rules.overrides)
        match.notices.append(
            f"This match was played with a house rule for {clauses}. You can step through it; "
            "to play on, open it with bk.open_match(path, game=house)."
        )
    elif (step := first_drift(history)) is not None:
        match.notices.append(
            f"Today's rules would play step {step} differently. It is shown as it was saved."
        )
    return match
