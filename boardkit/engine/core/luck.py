"""Luck. Every result is a pure function of the seed, a stream's name and a counter."""

import random
from collections import Counter
from collections.abc import Iterable, MutableSequence, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any, TypeVar

from ..errors import RuleError
from .peeks import unmarked

T = TypeVar("T")
_SIX_BYTES = blake2b(digest_size=6)


def number(*parts: object) -> int:
    """A 48-bit number that depends on `parts` alone, on every platform. JavaScript can hold it."""
    hashed = _SIX_BYTES.copy()
    hashed.update("/".join([f"{part!s}" for part in parts]).encode())
    return int.from_bytes(hashed.digest())


@lru_cache(maxsize=4096)
def _names(card: Any, copies: int) -> list[bytes]:
    return [f"{card}/{copy + 1}".encode() for copy in range(copies)]


@dataclass(slots=True)
class Luck:
    """A match's named streams, how far each has got, and any results rigged to come next."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    seed: int
    used: dict[str, int] = field(default_factory=dict)
    rigged: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def copy(self) -> "Luck":
        twin = object.__new__(Luck)
        twin.seed, twin.used, twin.rigged = self.seed, self.used.copy(), self.rigged.copy()
        return twin

    def _advance(self, stream: str) -> int:
        count = self.used.get(stream, 0)
        if not count and isinstance(stream, int):  # roll(20) would roll a die with six faces.
            raise RuleError(f'Name the luck first, as in state.luck.roll("die", {stream}).')
        self.used[stream] = count + 1
        return count

    def roll(self, stream: str, sides: int = 6) -> int:
        """A die's face, from 1 to `sides`. A rigged roll leaves later rolls as they would be."""
        if sides < 1:
            raise RuleError(f"A die has at least one face, not {sides}.")
        count = self._advance(stream)
        if stream in self.rigged:
            face, *rest = self.rigged.pop(stream) or (1,)
            if rest:
                self.rigged[stream] = tuple(rest)
            return max(1, min(face, sides))
        return number(self.seed, stream, count) % sides + 1

    def pick(self, stream: str, options: Iterable[T]) -> T:
        """One of `options`, each as likely as the next. Of a table, it is one of the keys."""
        if isinstance(options, set | frozenset):  # Its order differs in each run of Python.
            options = sorted(options, key=repr)
        listed = options if isinstance(options, Sequence) else [*options]
        if not listed:
            raise RuleError("There is nothing to pick from. Put an `if` before state.luck.pick.")
        return listed[self.roll(stream, len(listed)) - 1]

    def shuffled(self, stream: str, cards: Iterable[T]) -> list[T]:
        """The cards in a new order. Adding one card would leave the others in this order.
        Whoever was shown one of them loses track of it."""
        shuffle = blake2b(f"{self.seed}/{stream}/{self._advance(stream)}/".encode(), digest_size=8)
        keyed = {}
        for card, copies in Counter(iter(cards)).items():
            plain = unmarked(card)
            for name in _names(plain, copies):
                key = shuffle.copy()
                key.update(name)
                keyed[key.digest()] = plain
        return [keyed[key] for key in sorted(keyed)]


class Chance(random.Random):
    """Randomness for bots and samples. Its choices rest on `random()` alone, the one sequence that
    Python promises to keep between versions."""

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = sorted(x, key=partial(next, iter(self.random, None)))  # A fresh key for each item.

    def _randbelow(self, n: int) -> int:
        return int(self.random() * n)
