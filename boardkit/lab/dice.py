"""Everything that may come of a move, each with its probability."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from boardkit.engine import Move, State
from boardkit.engine.core.luck import Luck
from boardkit.engine.internal import in_force

T = TypeVar("T")
MOST_FACES = 40
"""Dice are listed face by face until there are this many outcomes. Two of six sides fit."""
TRIES = 12
"""Luck that cannot be listed, such as a shuffle, is tried about this often."""


class _Loaded(Luck):
    """Luck whose first rolls are given. It notes the first thing that it had to leave to chance."""

    def __init__(self, seed: int, faces: tuple[int, ...]) -> None:
        super().__init__(seed)
        self.faces = list(reversed(faces))
        self.left_open = 0
        """The sides of that die. A shuffle has too many to list."""

    def roll(self, stream: str, sides: int = 6) -> int:
        if self.faces:
            return self.faces.pop()
        self.left_open = self.left_open or sides
        return super().roll(stream, sides)

    def shuffled(self, stream: str, cards: Iterable[T]) -> list[T]:
        self.left_open = self.left_open or MOST_FACES + 1
        return super().shuffled(stream, cards)


class Sequel(NamedTuple):
    """A state that a move leads to. Unless it `is_listed`, it stands for others like it."""

    state: State[Any]
    probability: float
    is_listed: bool


def sequels(state: State[Any], move: Move, seed: int) -> list[Sequel]:
    """What a legal move leads to. The state's own luck is never read."""

    def after(faces: tuple[int, ...], seed: int) -> tuple[State[Any], int]:
        twin = state.copy()
        twin.luck = luck = _Loaded(seed, faces)
        referee.perform(twin, move)
        return twin, luck.left_open

    referee = in_force(state.game).referee
    found: list[Sequel] = []
    pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
    for faces, ways in pending:
        twin, sides = after(faces, seed + len(found))
        if not sides:
            found.append(Sequel(twin, 1 / ways, True))
        elif ways * sides <= MOST_FACES:
            pending += [((*faces, face + 1), ways * sides) for face in range(sides)]
        else:
            more = [after(faces, seed + len(found) + n)[0] for n in range(1, TRIES // ways)]
            found += [Sequel(one, 1 / ways / (1 + len(more)), False) for one in (twin, *more)]
    return found
