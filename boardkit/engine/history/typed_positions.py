"""A position as a person types it: with other capitals, stray spaces and numbers in quotes."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, get_type_hints

from ..core.secrets import EVERYONE
from ..errors import PositionError
from ..inputs.meanings import as_meant, keyed_as, parts_of, rekeyed, spelt_as

if TYPE_CHECKING:
    from ..play.game import Game

WHERE = "The position"


def by_its_types(game: "Game", position: Any, shared: Mapping[str, Any]) -> dict[str, Any]:
    """Mend what the state's annotations settle. `shared` has the types of the engine's keys."""
    rules = game._in_force.rules
    kind: Any = rules.state
    meant: dict[str, Any] = as_meant(position, {**shared, **parts_of(kind)}, WHERE, PositionError)
    if isinstance(meant.get("agenda"), list):
        meant["agenda"] = [_step(game, step) for step in meant["agenda"]]
    if isinstance(luck := meant.get("luck"), dict):
        for key in luck.keys() & {"rigged", "used"}:
            luck[key] = keyed_as(luck[key], [*rules.dice, *rules.piles], WHERE, PositionError)
    if "house" in meant and (memory := game._in_force.memory):
        kinds = {key: type(value) for key, value in memory.items()}
        meant["house"] = as_meant(meant["house"], kinds, WHERE, PositionError)
    return meant


def _step(game: "Game", step: Any) -> Any:
    if not (isinstance(step, list) and step and isinstance(step[0], str)):
        return step
    steps = {rule.step: rule.function for rule in game._in_force.rules.functions if rule.step}
    if (name := spelt_as(step[0], steps)) not in steps:
        return step
    hints = get_type_hints(steps[name])
    _, *takes = inspect.signature(steps[name]).parameters
    shapes = [hints.get(each, int if each == "seat" else Any) for each in takes]
    known = (as_meant(*pair, WHERE, PositionError) for pair in zip(step[1:], shapes, strict=False))
    return [name, *known, *step[1 + len(shapes) :]]


def by_its_words(game: "Game", position: Any) -> Any:
    """Mend the ids that are annotated only as text, by the words that the game is known to use:
    in a deal, in its knobs, in its moves and in the keys of its texts."""
    words = {*_words(game._in_force.values), *game._in_force.rules.clauses}
    with suppress(Exception):  # The position's own fault is the one to tell.
        words |= set(_words(game.start(0).view(EVERYONE)))
    words |= {word for key in game._in_force.texts.english for word in key.split(".")}
    words |= set(_words([move.parts() for move in game._in_force.moves_by_notation.values()]))
    alike: dict[str, list[str]] = {}
    for word in words:
        alike.setdefault(word.strip().casefold(), []).append(word)

    def mended(value: Any) -> Any:
        if isinstance(value, str):
            return spelt_as(value, alike.get(value.strip().casefold(), ()))
        if isinstance(value, dict):
            return rekeyed({key: mended(item) for key, item in value.items()}, map(mended, value))
        return list(map(mended, value)) if isinstance(value, list) else value

    try:
        return mended(position)
    except ValueError as fault:
        raise PositionError(f"{WHERE}: {fault}.") from None


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(part)
