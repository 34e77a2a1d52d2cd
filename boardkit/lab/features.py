"""Any game's state as named numbers, from which a judgement can be learnt."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import fields, is_dataclass
from math import isfinite
from statistics import fmean
from typing import Any

from boardkit.engine import State
from boardkit.engine.internal import in_force, own_fields

Path = tuple[Hashable, ...]
Facts = dict[Path, float]
"""An amount by where it stands in the state. A word or a yes-or-no is the end of its path."""
SIZE, WORD, WHOLE, BY_SEAT = "#", "=", "whole", "by seat"
SEEN_ENOUGH = 6
REPEATS = 8
"""A game whose positions come round this often in practice is learnt position by position."""


def _note(facts: Facts, path: Path, value: Any) -> None:
    if type(value) is int or (type(value) is float and isfinite(value)):
        facts[path] = value
    elif value is None or isinstance(value, str | bool):
        facts[*path, WORD, value] = 1
    elif isinstance(value, list | tuple):
        facts[*path, SIZE] = len(value)
        for place, item in enumerate(value):
            _note(facts, (*path, place), item)
            if type(item) is str:
                facts[*path, SIZE, item] = facts.get((*path, SIZE, item), 0) + 1
    elif isinstance(value, dict):
        for key, item in value.items():
            _note(facts, (*path, str(key)), item)
    elif isinstance(value, set | frozenset):
        facts[*path, SIZE] = len(value)
        facts.update({(*path, WORD, item): 1 for item in sorted(map(str, value))})
    elif is_dataclass(value):
        for part in fields(value):
            _note(facts, (*path, part.name), getattr(value, part.name))


def facts_of(state: State[Any], *, with_turn: bool) -> Facts:
    """A list with an item for each seat is read from the mover on, as the mover would read it."""
    (step, mover, *_), seats = state.asked, range(state.game.seats)
    facts: Facts = {("asked", WORD, step): 1, ("turn",): state.turn * with_turn}
    named = {"house": state.house, **own_fields(state)}
    if evaluates := in_force(state.game).hooks.evaluates:
        named["@evaluates"] = [float(evaluates(state, seat)) for seat in seats]
    for name, value in named.items():
        if isinstance(value, list | tuple) and len(value) == len(seats):
            for seat in seats:
                _note(facts, (BY_SEAT, name, (seat - mover) % len(seats)), value[seat])
        else:
            _note(facts, (name,), value)
    return facts


class Features:
    """Which facts are worth learning from, and the usual size of each, as some positions show."""

    def __init__(self, positions: Sequence[Facts]) -> None:
        seen: defaultdict[Path, list[float]] = defaultdict(list)
        for facts in positions:
            for path, amount in facts.items():
                seen[path].append(amount)
        # The third card of a hand or a pile means little. The third square of a board does.
        piles = {path[:-1] for path in seen if path[-1] == SIZE and len(set(seen[path])) > 1}
        self._scales: dict[Path, tuple[float, float]] = {}
        for path, amounts in seen.items():
            in_pile = any(type(key) is int and path[:n] in piles for n, key in enumerate(path))
            middle = fmean(amounts) if len(amounts) == len(positions) else 0
            spread = fmean((amount - middle) ** 2 for amount in amounts) ** 0.5
            if len(amounts) >= SEEN_ENOUGH and spread > 1e-9 and not in_pile:
                self._scales[path] = middle, spread
        distinct = {tuple(facts.items()) for facts in positions}
        self._is_small = len(distinct) * REPEATS <= len(positions)

    def row(self, mover: int, facts: Facts) -> dict[Hashable, float]:
        """Each amount counts once whoever is to move, and once for this mover alone."""
        row: dict[Hashable, float] = {(None, ()): 1, (mover, ()): 1}
        for path, amount in facts.items():
            if scale := self._scales.get(path):
                row[None, path] = row[mover, path] = (amount - scale[0]) / scale[1]
        if self._is_small:
            row[mover, (WHOLE, *(fact for fact in facts.items() if fact[0] in self._scales))] = 1
        return row
