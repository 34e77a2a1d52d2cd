"""Records: a match as JSON. One opens, steps and draws whatever today's rules make of it."""

import json
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..core.knobs import without_counts
from ..errors import BoardkitError, KnobError, RecordError
from ..history.changes import applied
from ..history.position import decode
from ..history.replay import first_drift
from ..history.tree import Cause, Moment
from ..inputs.files import MAX_BYTES, FilePath, check_size, parse_json, read_text
from ..inputs.values import brief, check_format, checked
from ..play.edited_records import vet
from ..play.game import Game
from ..play.match import Match
from ..rules.house import Absent, Override
from ..rules.registry import rules_of
from .record_format import (
    FORMAT,
    Record,
    StoredHouseRule,
    StoredStep,
    checksum,
    house_rules,
    to_record,
)

__all__ = ["copy_of", "house_rules", "open_match", "parse_record", "record_text", "to_record"]

MAX_STEPS = 50_000
MAX_BRANCHES = 1_000


def record_text(match: Match) -> str:
    """The record as JSON, a step to a line. It is tried out, so that what is saved will open."""
    where = "The match"
    try:
        _check_length(*match._history.size(), where)
        record = to_record(match)
        record["checksum"] = checksum(record)
        steps = ",\n  ".join(json.dumps(step, ensure_ascii=False) for step in record.pop("steps"))
        head = "".join(f' "{k}": {json.dumps(v, ensure_ascii=False)},\n' for k, v in record.items())
        text = f'{{\n{head} "steps": [\n  {steps}\n ]\n}}\n'
        check_size(len(text.encode(errors="backslashreplace")), MAX_BYTES, where, RecordError)
        _read(text, where, match.game)
    except (RecordError, ValueError) as fault:
        raise RecordError(
            f"Not saved, since it would not open again. {str(fault).rstrip('.')}. To keep where "
            "the match stands, save match.game.start(position=match.position())."
        ) from None
    return text


def open_match(path: FilePath, game: Game | None = None) -> Match:
    """The match that `match.save` wrote. One with house rules plays on only if given its `game`."""
    match = parse_record(read_text(path, RecordError), str(path), game)
    for notice in match.notices:
        warnings.warn(notice, stacklevel=2)
    return match


def parse_record(text: str, where: str, game: Game | None = None) -> Match:
    match = _read(text, where, game)
    if match.game._lacks_code:
        clauses = ", ".join(override.clause for override in match.game._overrides)
        match.notices.append(
            f"This match was played with a house rule for {clauses}. You can step through it; "
            "to play on, open it with bk.open_match(path, game=house)."
        )
    elif (step := first_drift(match)) is not None:
        match.notices.append(
            f"Today's rules would play step {step} differently. It is shown as it was saved."
        )
    return match


def copy_of(record: dict[str, Any], game: Game) -> Match:
    """The match that `to_record` was given, however long."""
    return _rebuild(checked(Record, record, error=RecordError, where="The match"), game)[0]


def _read(text: str, where: str, game: Game | None) -> Match:
    table = parse_json(text, where, RecordError)
    check_format(table, FORMAT, where, RecordError)
    if not isinstance(table, dict) or not {"game", "seed"} & set(table):
        raise RecordError(
            f"{where} is not a saved match. Open a file that match.save wrote; "
            "for a position, use bk.open_position."
        )
    if isinstance(table.get("steps"), list):
        _check_length(len(table["steps"]) - 1, 1, where)
    record = checked(Record, table, error=RecordError, where=where)
    forks = {step.after for step in record.steps[1:]}
    _check_length(0, len(record.steps) - len(forks), where)
    try:
        match, moments = _rebuild(record, _game_of(record, game))
        if record.checksum != checksum(table):
            vet(match, moments)
    except BoardkitError as fault:
        raise RecordError(f"{where}: {fault}") from None
    return match


def _check_length(steps: int, branches: int, where: str) -> None:
    for count, most, what in [(steps, MAX_STEPS, "steps"), (branches, MAX_BRANCHES, "branches")]:
        if count > most:
            raise RecordError(f"{where} has {count:,} {what}, and a record holds {most:,} at most.")


def _game_of(record: Record, given: Game | None) -> Game:
    if given is None:
        base = rules_of(record.game)
        overrides = tuple(
            Override(r.clause, Absent(r.allows) if r.allows else None,
                     Absent(r.effect) if r.effect else None, r.text)
            for r in record.house_rules
        )  # fmt: skip
    else:
        _check_same_game(record, given)
        base, overrides = given._base, (*given._overrides, *_lost_wordings(record, given))
    blank = without_counts(base.knobs)
    copies = {
        knob: content
        for knob, by_name in record.stock.items()
        for name, content in by_name.items()
        if record.knobs.get(knob) == name
    }
    with suppress(KnobError):
        game = Game(base, blank, record.knobs, overrides)
        if game.knobs._stock() == record.stock:
            return game
    # The deck or story of that name has changed since, so the record's own copy serves.
    game = Game(base, blank, record.knobs | copies, overrides)
    if len(copies) < sum(map(len, record.stock.values())):
        raise RecordError('"stock" holds content that "knobs" does not name. Take it out.')
    return game


def _lost_wordings(record: Record, given: Game) -> list[Override]:
    """The given game brings the code. The words, like the knobs, are the record's."""
    theirs = {rule.clause: rule.text for rule in record.house_rules if rule.text}
    ours = {override.clause: override.text for override in given._overrides if override.text}
    return [Override(id, text=text) for id, text in theirs.items() if ours.get(id) != text]


def _replaced(rules: Iterable[StoredHouseRule]) -> list[str]:
    roles = ("allows", "effect")
    return sorted({f"{r.clause} ({role}=)" for r in rules for role in roles if getattr(r, role)})


def _check_same_game(record: Record, given: Game) -> None:
    if not isinstance(given, Game):
        raise RecordError(f"game= takes what bk.load returns, not {brief(given)}.")
    if given.name != record.game:
        raise RecordError(f"this is a match of {record.game}, not of {given.name}.")
    theirs, ours = _replaced(record.house_rules), _replaced(house_rules(given))
    if theirs != ours:
        raise RecordError(
            f"it was played with house rules for {', '.join(theirs) or 'no clause'}, but the game "
            f"given has them for {', '.join(ours) or 'no clause'}. Give the same game; "
            "match.what_if tries other rules."
        )


def _rebuild(record: Record, game: Game) -> tuple[Match, list[Moment]]:
    """The match, and its moments in the record's order. No rule and no check of the game runs."""
    if not record.steps:
        raise RecordError('"steps" is empty: its first entry must hold the starting position.')
    for name, count in Counter(step.bookmark for step in record.steps).items():
        if name and count > 1:
            raise RecordError(f"{count} steps have the bookmark {brief(name)}. Keep one.")
    moments: list[Moment] = []
    positions: list[Any] = []
    for index, step in enumerate(record.steps):
        where = f"steps[{index}]"
        try:
            positions.append(_position(step, positions))
        except ValueError as fault:
            raise RecordError(f"{where}: {fault}.") from None
        state = decode(game, positions[-1], record.seed, where)
        if not state.result and (state.to_move is None or state.asked[1:2] != (state.to_move,)):
            raise RecordError(f"{where}: the match is not over, yet no seat is asked to move.")
        cause = Cause(step.seat, step.move, step.shown, step.seen_by, step.rig)
        moments.append(Moment(state, step.events, cause, step.bookmark, step.note))
        if step.after is not None:
            moments[step.after].sequels.append(moments[-1])
    match = Match(moments[0], dealt=record.dealt)
    match.seed, match._rules_from = record.seed, record.rules_from
    match.switch(record.branch)
    match.goto(record.step)
    return match, moments


def _position(step: StoredStep, earlier: list[Any]) -> Any:
    if not earlier:
        if step.position is None or step.after is not None or step.change or step.move or step.rig:
            raise ValueError('the first entry holds the starting "position", and follows nothing')
        return step.position
    if step.position is not None:
        raise ValueError('only the first entry has a "position". The others have a "change"')
    if step.after is None or step.after >= len(earlier):
        raise ValueError('"after" must be the place of an earlier entry')
    return applied(earlier[step.after], step.change)
