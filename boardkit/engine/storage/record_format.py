"""The format of a record, key for key, and how a match is put into it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from pydantic import NonNegativeInt, PositiveInt

from ..core.events import StoredEvent
from ..history.changes import changes
from ..history.position import to_position
from ..history.tree import History, Moment
from ..inputs.shapes import adapter
from ..inputs.values import tidy
from ..rules.house import Absent, NewMove, Override, name_of
from ..rules.in_force import RulesInForce

FORMAT = 3
"""Each format is the one before with optional keys. A record says 3 only if a house rule of its
game has one of those that came with it."""
_FREE_TO_EDIT = ("checksum", "players", "branch", "step", "steps", "bookmark", "note")


@dataclass(frozen=True)
class StoredHouseRule:
    """An `Override`, with the names of its functions. Never their code."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    clause: str
    allows: str | None = None
    effect: str | None = None
    text: str | None = None
    offers: str | None = None
    step: str | None = None
    on: tuple[str, ...] = ()
    move: NewMove | None = None
    memory: dict[str, Any] = field(default_factory=dict, hash=False)
    dice: dict[str, PositiveInt] = field(default_factory=dict, hash=False)

    def without_code(self) -> Override:
        allows, effect, offers = [
            Absent(name) if name else None for name in (self.allows, self.effect, self.offers)
        ]
        return Override(
            *(self.clause, allows, effect, self.text, offers, self.step, self.on, self.move),
            memory=json.dumps(self.memory),
            dice=tuple(self.dice.items()),
        )


@dataclass(frozen=True)
class StoredStep:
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
    events: tuple[StoredEvent, ...] = ()
    position: dict[str, Any] | None = None
    change: list[list[Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Record:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    format: int
    game: str
    knobs: dict[str, Any]
    house_rules: tuple[StoredHouseRule, ...]
    seed: int
    dealt: bool
    rules_from: NonNegativeInt
    branch: NonNegativeInt
    step: NonNegativeInt
    steps: tuple[StoredStep, ...]
    stock: dict[str, dict[str, Any]] = field(default_factory=dict)
    players: tuple[str, ...] = ()
    checksum: str = ""


def house_rules(in_force: RulesInForce) -> tuple[StoredHouseRule, ...]:
    return tuple(
        StoredHouseRule(
            *(o.clause, o.allows and name_of(o.allows), o.effect and name_of(o.effect), o.text),
            *(o.offers and name_of(o.offers), o.step, o.on, o.move),
            *(json.loads(o.memory), dict(o.dice)),
        )
        for o in in_force.overrides
    )


def to_record(history: History) -> dict[str, Any]:
    return record_of(history, tuple(_stored_steps(history)))


def record_of(history: History, steps: tuple[StoredStep, ...]) -> dict[str, Any]:
    in_force = history.game._in_force
    rules = house_rules(in_force)
    is_new = any(r != StoredHouseRule(r.clause, r.allows, r.effect, r.text) for r in rules)
    record = Record(
        *(FORMAT if is_new else 2, in_force.rules.name, in_force.values, rules, history.seed),
        *(history.dealt, history.rules_from, history.branch, history.step, steps),
        stock=in_force.knobs._stock(),
    )
    table: dict[str, Any] = adapter(Record).dump_python(record, mode="json", exclude_defaults=True)
    return table


def _stored_steps(history: History) -> Iterator[StoredStep]:
    places: dict[Moment, int] = {}
    for fork, line in history.lines():
        earlier = to_position(line[fork].state)
        if not places:
            places[line[0]] = 0
            yield stored_step(line[0], None, position=earlier)
        for before, moment in zip(line[fork:], line[fork + 1 :], strict=False):
            position, places[moment] = to_position(moment.state), len(places)
            yield stored_step(moment, places[before], change=list(changes(earlier, position)))
            earlier = position


def stored_step(moment: Moment, after: int | None, **where_it_leads: Any) -> StoredStep:
    cause = moment.cause
    return StoredStep(
        *(after, cause.seat, cause.move, cause.shown, cause.seen_by, cause.rig),
        *(moment.bookmark, moment.note, moment.events),
        **where_it_leads,
    )


def checksum(record: dict[str, Any]) -> str:
    """Tells a record as it was saved from one whose play was changed by hand.

    It is the same however the JSON is laid out, and whatever the notes and bookmarks say.
    """
    digest = blake2b(digest_size=8)
    for table in (record, *record["steps"]):
        play = {key: value for key, value in table.items() if key not in _FREE_TO_EDIT}
        digest.update(json.dumps(tidy(play), sort_keys=True).encode())
    return digest.hexdigest()
