"""Events: what the log holds. Each is a message key, its arguments and who saw them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from ..errors import ContentError, RuleError
from ..inputs.values import plain, suggest
from ..text.texts import HIDDEN, Texts
from .secrets import EVERYONE, KnownTo, Viewer, sides_of, swapped

if TYPE_CHECKING:
    from .state import State


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event as a record stores it. `seen_by` names the seats that saw each secret argument."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    key: str
    clause: str
    args: dict[str, Any] = field(default_factory=dict)
    seen_by: dict[str, tuple[int, ...]] = field(default_factory=dict)


class Tally(list[StoredEvent]):
    """A journal for counting: its events come without their arguments."""

    refusing: Collection[str] = ()
    """The clauses that `why_not` would cite against a candidate, when moves were last listed."""


_bare = cache(StoredEvent)
SAID = "engine.said"
"""The key of a house rule's own sentence."""
ASIDE = "aside"
"""It marks a sentence that adds to another line of the same firing, and so is not counted."""


def mark_asides(journal: list[StoredEvent], start: int, clause: str) -> None:
    """A house rule has fired once since `start`, however many sentences it has told."""
    own = [at for at in range(start, len(journal)) if journal[at].clause == clause]
    said = [at for at in own if journal[at].key == SAID]
    for at in said[len(said) == len(own) :]:
        journal[at] = replace(journal[at], args={**journal[at].args, ASIDE: True})


def record_event(state: "State[Any]", key: str, args: dict[str, Any]) -> StoredEvent:
    clauses = state.game._in_force.rules.events
    if key not in clauses:
        if not state._house_rule:
            raise RuleError(f'No clause has an event "{key}".{suggest(key, clauses)}')
        return StoredEvent(SAID, state._house_rule, {"text": str(key)})
    if type(state._journal) is Tally:
        return _bare(key, clauses[key])
    seen_by = {}
    for name, value in args.items():
        if isinstance(value, KnownTo):
            seen_by[name] = sides_of(state, value.seat, "The seat given to bk.KnownTo")
            args[name] = value.value
    return StoredEvent(key, clauses[key], plain(args), seen_by)


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the log: what happened, at which step, under which clause."""

    key: str
    clause: str
    step: int
    args: dict[str, Any]
    _veiled: bool
    _texts: Texts = field(compare=False)

    def _worded(self, lang: str) -> str:
        key = f"event.{self.key}"
        if self._veiled and key + HIDDEN in self._texts:
            key += HIDDEN
        return self._texts.say(key, lang, **self.args)

    def text(self, lang: str = "en") -> str:
        try:
            return self._worded(lang)
        except (ContentError, TypeError, ValueError):
            # A house rule or an old record may tell an event that today's texts cannot word.
            return " ".join([self.key, *(f"{name}={arg}" for name, arg in self.args.items())])

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{self.step}: {self}{f' ({self.clause})' if self.clause else ''}>"


def as_seen(told: StoredEvent, seat: Viewer, step: int, texts: Texts) -> Event:
    """The event with "?" for each argument that `seat` did not see."""
    event = Event(told.key, told.clause, step, plain(told.args), False, texts)
    unseen = [name for name, seats in told.seen_by.items() if seat not in (EVERYONE, *seats)]
    for name in unseen:
        event.args[name] = swapped(event.args.get(name), lambda _: HIDDEN)
    return replace(event, _veiled=bool(unseen))
