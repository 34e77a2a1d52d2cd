"""Records: a match as JSON. One opens, steps and draws whatever today's rules make of it."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..core.knobs import without_counts
from ..errors import BoardkitError, KnobError, RecordError
from ..history.changes import applied
from ..history.position import decode
from ..history.tree import Cause, History, Moment
from ..inputs.files import MAX_BYTES, check_size, parse_json
from ..inputs.meanings import as_meant, parts_of
from ..inputs.shapes import check_format, checked
from ..inputs.values import brief
from ..rules.house import ROLES, Override
from ..rules.in_force import RulesInForce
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

if TYPE_CHECKING:
    from ..play.game import Game

MAX_STEPS = 50_000
MAX_BRANCHES = 1_000


def record_text(history: History) -> str:
    """The record as JSON, a step to a line. It is tried out, so that what is saved will open."""
    where = "The match"
    try:
        _check_length(*history.size(), where)
        record = to_record(history)
        record |= {"players": list(history.players)} if history.players else {}
        record["checksum"] = checksum(record)
        steps = ",\n  ".join(json.dumps(step, ensure_ascii=False) for step in record.pop("steps"))
        head = "".join(f' "{k}": {json.dumps(v, ensure_ascii=False)},\n' for k, v in record.items())
        text = f'{{\n{head} "steps": [\n  {steps}\n ]\n}}\n'
        check_size(len(text.encode(errors="backslashreplace")), MAX_BYTES, where, RecordError)
        reread, _ = read_record(text, where)
        rules_in(reread, history.game._in_force)
        history_in(reread, history.game)
    except (BoardkitError, ValueError) as fault:
        raise RecordError(
            f"Not saved, since it would not open again. {str(fault).rstrip('.')}. To keep where "
            "the match stands, save match.game.start(position=match.position())."
        ) from None
    return text


def copy_of(record: dict[str, Any], game: "Game") -> History:
    """The history that `to_record` was given, however long."""
    return history_in(checked(Record, record, error=RecordError, where="The match"), game)[0]


def read_record(text: str, where: str) -> tuple[Record, bool]:
    """The record in a file's text, and whether its play is as it was saved."""
    table = parse_json(text, where, RecordError)
    check_format(table, FORMAT, where, RecordError)
    table = as_meant(table, parts_of(Record) | {"steps": Any}, where, RecordError)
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
    return record, record.checksum == checksum(table)


def _check_length(steps: int, branches: int, where: str) -> None:
    for count, most, what in [(steps, MAX_STEPS, "steps"), (branches, MAX_BRANCHES, "branches")]:
        if count > most:
            raise RecordError(f"{where} has {count:,} {what}, and a record holds {most:,} at most.")


def rules_in(record: Record, given: RulesInForce | None) -> RulesInForce:
    """The rules that the record names. `given` brings the code of its house rules."""
    if given is None:
        try:
            base = rules_of(record.game)
        except BoardkitError as fault:
            advice = "For a game of your own, use bk.open_match(path, game=your_game)."
            raise RecordError(f"{fault} {advice}") from None
        overrides = tuple(rule.without_code() for rule in record.house_rules)
    else:
        _check_same_game(record, given)
        base, overrides = given.declared, (*given.overrides, *_lost_wordings(record, given))
    blank = without_counts(base.knobs)
    copies = {
        knob: content
        for knob, by_name in record.stock.items()
        for name, content in by_name.items()
        if record.knobs.get(knob) == name
    }
    with suppress(KnobError):
        in_force = RulesInForce(base, blank, record.knobs, overrides)
        if in_force.knobs._stock() == record.stock:
            return in_force
    # The deck or story of that name has changed since, so the record's own copy serves.
    in_force = RulesInForce(base, blank, record.knobs | copies, overrides)
    if len(copies) < sum(map(len, record.stock.values())):
        raise RecordError('"stock" holds content that "knobs" does not name. Take it out.')
    return in_force


def _lost_wordings(record: Record, given: RulesInForce) -> list[Override]:
    """The given game brings the code. The words, like the knobs, are the record's."""
    theirs = {rule.clause: rule.text for rule in record.house_rules if rule.text}
    ours = {override.clause: override.text for override in given.overrides if override.text}
    return [Override(id, text=text) for id, text in theirs.items() if ours.get(id) != text]


def _replaced(rules: Sequence[StoredHouseRule]) -> list[str]:
    parts = (*ROLES, "move")
    found = {f"{r.clause} ({part}=)" for r in rules for part in parts if getattr(r, part)}
    return sorted(found | {f"{r.clause} (on={name})" for r in rules for name in r.on})


def _check_same_game(record: Record, given: RulesInForce) -> None:
    if given.declared.name != record.game:
        raise RecordError(f"this is a match of {record.game}, not of {given.declared.name}.")
    theirs, ours = _replaced(record.house_rules), _replaced(house_rules(given))
    if theirs != ours:
        raise RecordError(
            f"it was played with house rules for {', '.join(theirs) or 'no clause'}, but the game "
            f"given has them for {', '.join(ours) or 'no clause'}. Give the same game; "
            "match.what_if tries other rules."
        )


def history_in(record: Record, game: "Game") -> tuple[History, list[Moment]]:
    """The history, and its moments in the record's order. No rule and no check of the game runs."""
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
    history = History(moments[0], dealt=record.dealt)
    history.seed, history.rules_from = record.seed, record.rules_from
    if len(record.players) not in (0, game.seats):
        raise RecordError(
            f'"players" lists {len(record.players)}, but the game has {game.seats} seats. '
            "Mend it, or take it out."
        )
    history.players = tuple(name.strip().lower() for name in record.players)
    history.switch(record.branch)
    history.goto(record.step)
    return history, moments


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
