"""Records: a match as JSON. One opens, steps and draws without running any rule."""

import json
import warnings
from dataclasses import dataclass, field
from typing import Any

from pydantic import NonNegativeInt

from .changes import applied, changes
from .checking import adapter, brief, check_format, checked
from .errors import BoardkitError, RecordError
from .events import Told
from .files import FilePath, parse_json, read_text
from .game import Game
from .history import Deed, Moment
from .house import Absent, Override, name_of
from .match import Match
from .position import check_possible, decode, to_position
from .registry import rules_of
from .replay import first_drift

FORMAT = 1


@dataclass(frozen=True)
class _HouseRule:
    """An override's clause and text, and the names of its functions. Never their code."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    clause: str
    allows: str | None = None
    effect: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class _Step:
    """One moment. The first has the whole `position`; the others a `change` to the one `after`."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    after: NonNegativeInt | None = None
    seat: int | None = None
    move: str | None = None
    shown: str | None = None
    seen_by: tuple[int, ...] = ()
    rig: tuple[int | str, ...] = ()
    bookmark: str = ""
    note: str = ""
    events: tuple[Told, ...] = ()
    position: dict[str, Any] | None = None
    change: list[list[Any]] = field(default_factory=list)


@dataclass(frozen=True)
class _Record:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    format: int
    game: str
    knobs: dict[str, Any]
    house_rules: tuple[_HouseRule, ...]
    seed: int
    dealt: bool
    rules_from: NonNegativeInt
    branch: NonNegativeInt
    step: NonNegativeInt
    steps: tuple[_Step, ...]


def house_rules(game: Game) -> tuple[_HouseRule, ...]:
    return tuple(
        _HouseRule(o.clause, o.allows and name_of(o.allows), o.effect and name_of(o.effect), o.text)
        for o in game._overrides
    )


def to_record(match: Match) -> dict[str, Any]:
    steps: list[_Step] = []
    places: dict[Moment, tuple[int, dict[str, Any]]] = {}
    for _, line in match._history.lines():
        for before, moment in zip([None, *line], line, strict=False):
            if moment in places:
                continue
            position, deed = to_position(moment.state), moment.deed
            after, earlier = places[before] if before else (None, None)
            places[moment] = len(steps), position
            steps.append(
                _Step(
                    *(after, deed.seat, deed.move, deed.shown, deed.seen_by, deed.rig),
                    *(moment.bookmark, moment.note, moment.events),
                    position=None if before else position,
                    change=list(changes(earlier, position)) if before else [],
                )
            )
    game, branch = match.game, [branch.current for branch in match.branches].index(True)
    record = _Record(
        *(FORMAT, game.name, game._values, house_rules(game), match.seed, match._dealt),
        *(match._rules_from, branch, match.step, tuple(steps)),
    )
    table: dict[str, Any] = adapter(_Record).dump_python(record, mode="json", exclude_defaults=True)
    return table


def record_text(match: Match) -> str:
    """The record as JSON, a step to a line."""
    record = to_record(match)
    steps = ",\n  ".join(json.dumps(step, ensure_ascii=False) for step in record.pop("steps"))
    head = "".join(f' "{k}": {json.dumps(v, ensure_ascii=False)},\n' for k, v in record.items())
    return f'{{\n{head} "steps": [\n  {steps}\n ]\n}}\n'


def open_match(path: FilePath, game: Game | None = None) -> Match:
    """The match that `match.save` wrote. One with house rules plays on only if given its `game`."""
    match = parse_record(read_text(path, RecordError), str(path), game)
    for notice in match.notices:
        warnings.warn(notice, stacklevel=2)
    return match


def parse_record(text: str, where: str, game: Game | None = None) -> Match:
    table = parse_json(text, where, RecordError)
    if not isinstance(table, dict) or not {"format", "steps"} & set(table):
        raise RecordError(f"{where} is not a saved match. Open a file that match.save wrote.")
    check_format(table, FORMAT, where, RecordError)
    record = checked(_Record, table, error=RecordError, where=where)
    try:
        match = _rebuild(record, _game_of(record, game))
    except BoardkitError as fault:
        raise RecordError(f"{where}: {fault}") from None
    if match.game._lacks_code:
        clauses = ", ".join(rule.clause for rule in record.house_rules)
        match.notices.append(
            f"This match was played with a house rule for {clauses}. You can step through it; "
            "to play on, open it with bk.open_match(path, game=house)."
        )
    elif (step := first_drift(match)) is not None:
        match.notices.append(
            f"Today's rules would play step {step} differently. It is shown as it was saved."
        )
    return match


def _game_of(record: _Record, given: Game | None) -> Game:
    if given is None:
        overrides = tuple(
            Override(r.clause, Absent(r.allows) if r.allows else None,
                     Absent(r.effect) if r.effect else None, r.text)
            for r in record.house_rules
        )  # fmt: skip
        return Game(rules_of(record.game), {}, record.knobs, overrides)
    if not isinstance(given, Game):
        raise RecordError(f"game= takes what bk.load returns, not {brief(given)}.")
    if given.name != record.game:
        raise RecordError(f"this is a match of {record.game}, not of {given.name}.")
    theirs = [rule.clause for rule in record.house_rules if rule.allows or rule.effect]
    ours = [override.clause for override in given._overrides if override.changes_play]
    if sorted(set(theirs)) != sorted(set(ours)):
        raise RecordError(
            f"it was played with house rules for {', '.join(theirs) or 'no clause'}, but the game "
            f"given has them for {', '.join(ours) or 'no clause'}. Give the same game; "
            "match.what_if tries other rules."
        )
    return Game(given._base, {}, record.knobs, given._overrides)


def _rebuild(record: _Record, game: Game) -> Match:
    if not record.steps:
        raise RecordError('"steps" is empty: its first entry must hold the starting position.')
    moments: list[Moment] = []
    positions: list[Any] = []
    for index, step in enumerate(record.steps):
        where = f"steps[{index}]"
        if index and (step.after is None or step.after >= index):
            raise RecordError(f'{where}: "after" must be the place of an earlier entry.')
        try:
            earlier = positions[step.after or 0] if index else step.position
            positions.append(applied(earlier, step.change))
        except ValueError as fault:
            raise RecordError(f"{where}: {fault}.") from None
        state = decode(game, positions[-1], record.seed, where)
        if not state.result and (state.to_move is None or state.asked[1:2] != (state.to_move,)):
            raise RecordError(f"{where}: the match is not over, yet no seat is asked to move.")
        if not any(rule.effect or rule.allows for rule in record.house_rules):  # They may bend it.
            check_possible(state, where)
        deed = Deed(step.seat, step.move, step.shown, step.seen_by, step.rig)
        moments.append(Moment(state, step.events, deed, step.bookmark, step.note))
        if index:
            moments[step.after or 0].sequels.append(moments[-1])
    match = Match(moments[0], dealt=record.dealt)
    match.seed, match._rules_from = record.seed, record.rules_from
    match.switch(record.branch)
    match.goto(record.step)
    return match
