"""Observations: a view as a vector of fixed length, with one named number for each likely fact.

Annotations do not say how long a list can get or which words a `str` can hold, so the likely facts
come from a survey of seeded matches. What it shows of one item of a list or table is expected of
all. Facts that it did not foresee go into a digest at the vector's end, so that none is lost.
So does a number beyond its bounds, which stands at the bound in its own place.
"""

from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from hashlib import blake2b
from math import ceil, log2
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from boardkit.engine import Game
from boardkit.engine.internal import in_force

from ._facts import HAS, IS, VALUE, Fact, Path, facts_of, name_of
from ._survey import HEADROOM, survey

SPELT_OUT = 6
"""Further down a list of words that grows, a position has one coded number, not one per word."""
DIGEST = 16
LIMIT = 1 << 24
"""Up to here, float32 holds every whole number."""


class _Feature(NamedTuple):
    """One number of an observation: that of whichever of these facts holds, times its factor."""

    name: str
    factors: dict[Fact, float]
    low: float = 0
    high: float = 1


class _Slot:
    """What may be found at one place of a view, and at the places inside it."""

    def __init__(self, shape: Any = Any) -> None:
        options = get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)
        others = [option for option in options if option is not NoneType]
        self.shape = others[0] if len(others) == 1 else Any
        self.largest: dict[tuple[str, Any], float] = {(IS, None): 1} if NoneType in options else {}
        self.largest |= {(IS, word): 1 for word in _words(self.shape)}
        self.is_signed = False
        self.steps: set[int | str] = set()
        self.inside: dict[int | str | None, _Slot] = {}
        if parts := get_args(self.shape):
            if get_origin(self.shape) is dict:
                self.steps |= _words(parts[0])
            elif get_origin(self.shape) is list:
                self.largest |= {(HAS, word): 1 for word in _words(parts[0])}

    def at(self, step: int | str) -> "_Slot":
        """Each field has a place of its own. The items of a list or table share one."""
        origin, parts = get_origin(self.shape), get_args(self.shape)
        is_shared = origin in (list, dict) or ... in parts
        key = None if is_shared else step
        if key not in self.inside:
            shape = Any
            if is_shared:
                shape = parts[origin is dict] if parts else Any
            elif origin is tuple and isinstance(step, int) and step < len(parts):
                shape = parts[step]
            elif is_dataclass(self.shape):
                shape = get_type_hints(self.shape).get(str(step), Any)
            self.inside[key] = _Slot(shape)
        return self.inside[key]

    def learn(self, fact: Fact, number: float) -> None:
        path, kind, word = fact
        place = self
        for step in path:
            place.steps.add(step)
            place = place.at(step)
        place.is_signed |= number < 0
        place.largest[kind, word] = max(abs(number), place.largest.get((kind, word), 0))

    def expect(self, path: Path, families: list[set[str]]) -> Iterator[_Feature]:
        """The features of this place and of those inside it."""
        largest = dict(self.largest)
        for kind in (IS, HAS):
            seen = {word for said, word in largest if said == kind and isinstance(word, str)}
            largest |= {(kind, word): 1 for word in _kin(seen, families) - seen}
        for kind, word in sorted(largest, key=repr):
            fact, scale = (path, kind, word), _scale(largest[kind, word])
            name = name_of(fact) + (f" / {scale}" if scale > 1 else "")
            high = 1 if kind == IS or word == 0 else HEADROOM
            low = -high if kind == VALUE and self.is_signed else 0
            yield _Feature(name, {fact: 1 / scale}, low, high)
        keys = {step for step in self.steps if isinstance(step, str)}
        for key in sorted(_kin(keys, families) if None in self.inside else keys):
            yield from self.at(key).expect((*path, key), families)
        length = max((step + 1 for step in self.steps if isinstance(step, int)), default=0)
        grows = length > 0 and None in self.inside and (IS, ()) in largest
        for index in range(length + grows * (1 + length // 2)):
            features = list(self.at(index).expect((*path, index), families))
            facts = [fact for feature in features for fact in feature.factors]
            if grows and index >= SPELT_OUT and all(f[:2] == ((*path, index), IS) for f in facts):
                codes = {fact: n / _scale(len(facts)) for n, fact in enumerate(facts, 1)}
                features = [_Feature(f"{name_of(((*path, index), VALUE, None))} coded", codes)]
            yield from features


def _scale(largest: float) -> int:
    """A power of two, which brings numbers near 1 and rounds none of them."""
    return 1 << max(0, ceil(log2(largest)))


def _words(shape: Any) -> set[str]:
    words = get_args(shape) if get_origin(shape) is Literal else ()
    return {word for word in words if isinstance(word, str)}


def _kin(words: set[str], families: list[set[str]]) -> set[str]:
    """The words, with the smallest family that has most of them: some squares bring in all."""
    fitting = [family for family in families if len(words & family) > max(1, len(words) * 0.7)]
    return words | min(fitting, key=len, default=set())


def _families(game: Game, facts: dict[Fact, float]) -> list[set[str]]:
    """Words of one kind: those that one part of a move can be, and those of one pool of secrets."""
    families: dict[object, set[str]] = {}
    for move in game.all_moves():
        for name, part in move.parts().items():
            if isinstance(part, str):
                families.setdefault((type(move), name), set()).add(part)
    for path, _, _ in facts:
        if path[0] == "unseen" and len(path) == 3:
            families.setdefault(path[1], set()).add(str(path[2]))
    return list(families.values())


class Layout:
    """features: the name of each number of an observation. low, high: its bounds."""

    def __init__(self, game: Game) -> None:
        seen: dict[Fact, float] = {}
        with in_force(game).guarded():
            for state, seat in survey(game):
                for fact, number in facts_of(state.view(seat)).items():
                    size = min(max(abs(number), abs(seen.get(fact, 0))), LIMIT)
                    seen[fact] = -size if min(number, seen.get(fact, 0)) < 0 else size
        root = _Slot(in_force(game).rules.state)
        root.inside["agenda"] = _Slot(list[Any])
        for fact, number in seen.items():
            root.learn(fact, number)
        features = list(root.expect((), _families(game, seen)))
        self._slots = {
            fact: (index, factor, feature.low, feature.high)
            for index, feature in enumerate(features)
            for fact, factor in feature.factors.items()
        }
        self.features = (*(one.name for one in features), *(f"digest[{n}]" for n in range(DIGEST)))
        self.low = np.array([one.low for one in features] + [0] * DIGEST, np.float32)
        self.high = np.array([one.high for one in features] + [1] * DIGEST, np.float32)

    def observe(self, view: dict[str, Any]) -> NDArray[np.float32]:
        vector = np.zeros(len(self.features), np.float32)
        unforeseen = []
        for fact, number in facts_of(view).items():
            if slot := self._slots.get(fact):
                index, factor, low, high = slot
                scaled = number * factor
                vector[index] = max(low, min(high, scaled))
                if float(vector[index]) == scaled:
                    continue
            unforeseen.append(repr((fact, number)))
        if unforeseen:
            digest = blake2b("\n".join(sorted(unforeseen)).encode(), digest_size=DIGEST).digest()
            vector[-DIGEST:] = np.frombuffer(digest, np.uint8) / 256
        return vector


@lru_cache(maxsize=16)
def layout_of(game: Game) -> Layout:
    return Layout(game)
