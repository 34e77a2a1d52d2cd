"""The settings that `tune` may try, each with the size of its change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

from boardkit.engine import Game, KnobError
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import in_force

from .sweeping import _grid


@dataclass(frozen=True)
class Setting:
    """`changes` has only the knobs that differ from the game that was given."""

    game: Game
    changes: dict[str, Any]
    steps: float

    @property
    def size(self) -> tuple[float, int]:
        """Between equal numbers of steps, a change of fewer knobs is the smaller."""
        return self.steps, len(self.changes)


def settings_of(game: Game, knobs: Mapping[str, Iterable[Any]]) -> tuple[list[Setting], list[str]]:
    """The game as it is and each combination of values, the smallest change first. Any knob may
    stay as it is. Beside them, why the game refuses any other combinations."""
    grid, rules = _grid(knobs), in_force(game)
    for name in grid:
        if name not in rules.values:
            hint = suggest(name, rules.values)
            raise KnobError(f"{rules.title} has no knob {brief(name)}.{hint}")
    choices = [[{}, *({name: value} for value in values)] for name, values in grid.items()]
    games, refusals = {repr(rules.values): (game, dict[str, Any]())}, []
    for parts in product(*choices):
        asked = {name: value for part in parts for name, value in part.items()}
        try:
            other = game.tweak(**asked)
        except KnobError as fault:
            refusals.append(str(fault))
        else:
            values = in_force(other).values
            changes = {name: asked[name] for name in asked if values[name] != rules.values[name]}
            games.setdefault(repr(values), (other, changes))
    if refusals and len(games) == 1:
        raise KnobError(refusals[0])
    units = {name: _step([in_force(g).values[name] for g, _ in games.values()]) for name in grid}

    def steps(other: Game) -> float:
        values = in_force(other).values
        return round(sum(_apart(values[k], rules.values[k]) / units[k] for k in grid), 9)

    found = [Setting(other, changes, steps(other)) for other, changes in games.values()]
    return sorted(found, key=lambda setting: setting.size), list(dict.fromkeys(refusals))


def _step(values: list[Any]) -> float:
    """One step of a numeric knob is the least gap between its values."""
    numbers = sorted({value for value in values if isinstance(value, int | float)})
    return min((high - low for low, high in pairwise(numbers)), default=1)


def _apart(one: Any, other: Any) -> float:
    """
    >>> _apart(2, 5), _apart("clock", "well"), _apart({"theft": 2, "ward": 4}, {"ward": 3})
    (3, 1, 3)
    """
    if isinstance(one, int | float) and isinstance(other, int | float):
        return abs(one - other)
    if isinstance(one, dict) and isinstance(other, dict):
        return sum(_apart(one.get(key, 0), other.get(key, 0)) for key in one | other)
    return int(one != other)
