"""Secrets. A field is declared secret once; views and samples both follow from that."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Literal, get_args, get_type_hints

from ..errors import RuleError
from ..inputs.shapes import adapter, per_type
from ..text.texts import HIDDEN
from .luck import Chance, Luck, number

if TYPE_CHECKING:
    from .state import State

EVERYONE: Final = "all"
"""As a secret's owner: it is out in the open. As a viewer: one who sees everything."""
Viewer = int | Literal["all"] | None
"""A seat, None for an onlooker, or "all"."""


@dataclass(frozen=True)
class Secret:
    """Marks a field as hidden: `hand: Annotated[list[Card], Secret("seat", pool="cards")]`.

    A list's length, a table's keys and whether a value is None stay public.

    owner: who knows it. None for nobody, a seat, the name of the field beside it that holds the
        seat, or a function (state, holder) of public facts that returns a seat, None or "all".
    pool: hidden values of one pool could be in each other's places. Which values are among them
        is public, and a sample deals them out afresh.
    guess: outside a pool, a function (state, holder, rng) that makes up a value for a sample.
    """

    owner: int | str | Callable[[Any, Any], Viewer] | None = None
    pool: str | None = None
    guess: Callable[[Any, Any, Chance], Any] | None = None

    def _hidden_from(self, seat: Viewer, state: "State[Any]", holder: object) -> bool:
        owner: Any = self.owner
        if callable(owner):
            owner = owner(state, holder)
        elif isinstance(owner, str):
            owner = getattr(holder, owner)
        return EVERYONE not in (owner, seat) and (owner is None or seat not in state.side(owner))


@dataclass(slots=True)
class KnownTo:
    """An event's argument that only one seat's side sees, or nobody if `seat` is None."""

    seat: int | None
    value: Any


def _has_secrets(shape: Any) -> bool:
    if isinstance(shape, type) and is_dataclass(shape):
        return any(_plan(shape))
    return any(map(_has_secrets, get_args(shape)))


@per_type
def _plan(kind: Any) -> tuple[dict[str, Secret], list[str]]:
    """A dataclass's secret fields, and those with secrets somewhere inside them."""
    hints = get_type_hints(kind, include_extras=True)
    names = [part.name for part in fields(kind)]
    own = {n: mark for n in names for mark in get_args(hints[n]) if isinstance(mark, Secret)}
    return own, [name for name in names if name not in own and _has_secrets(hints[name])]


def _secrets(holder: Any) -> Iterator[tuple[Any, str, Secret]]:
    """Each secret field inside `holder`: its own holder, its name and its declaration."""
    if isinstance(holder, list | tuple | dict):
        for item in holder.values() if isinstance(holder, dict) else holder:
            yield from _secrets(item)
    elif is_dataclass(holder):
        own, deeper = _plan(type(holder))
        for name, secret in own.items():
            yield holder, name, secret
        for name in deeper:
            yield from _secrets(getattr(holder, name))


def swapped(value: Any, swap: Callable[[Any], Any]) -> Any:
    """`value` in the same shape, with each single item passed through `swap`."""
    if isinstance(value, (list, tuple)):  # Mostly a pile of cards, which a bot samples every move.
        return type(value)([swap(x) if type(x) is str else swapped(x, swap) for x in value])
    if isinstance(value, dict):
        return {key: swapped(item, swap) for key, item in value.items()}
    return None if value is None else swap(value)


def _take(pool: list[Any], item: Any) -> str:
    pool.append(item)
    return HIDDEN


def _deal(pool: list[Any], _: Any) -> Any:
    return pool.pop()


def _blank(
    twin: "State[Any]", seat: Viewer
) -> tuple[list[tuple[Any, str, Secret]], dict[str, list[Any]]]:
    """Cover all that `seat` may not see. Returns the covered fields and each pool, sorted."""
    covered = [found for found in _secrets(twin) if found[2]._hidden_from(seat, twin, found[0])]
    pools: dict[str, list[Any]] = {}
    for holder, name, secret in covered:
        pool = pools.setdefault(secret.pool, []) if secret.pool else []
        setattr(holder, name, swapped(getattr(holder, name), partial(_take, pool)))
    return covered, {name: sorted(pool) for name, pool in pools.items()}


def view(state: "State[Any]", seat: Viewer) -> dict[str, Any]:
    """What `seat` knows. The luck is left out: its seed would tell every card."""
    twin = state.copy()
    _, pools = _blank(twin, seat)
    seen = adapter(type(twin)).dump_python(twin, mode="json", warnings=False)
    unseen = {name: dict(Counter(map(str, pool))) for name, pool in pools.items()}
    return {"viewer": seat, **state._progress(), **seen, "unseen": unseen}


def sample(state: "State[Any]", seat: int | None, seed: int) -> Any:
    """A whole state that `seat` cannot tell from this one, made from the view and `seed` alone."""
    twin = state.copy()
    covered, pools = _blank(twin, seat)
    twin.luck = Luck(number("sample", seed))
    rng = Chance(twin.luck.seed)
    for pool in pools.values():
        rng.shuffle(pool)
    sampler = state.game._in_force.hooks.samples
    for holder, name, secret in covered:
        blank = getattr(holder, name)
        if secret.pool:
            setattr(holder, name, swapped(blank, partial(_deal, pools[secret.pool])))
        elif blank is not None and secret.guess:
            setattr(holder, name, secret.guess(twin, holder, rng))
        elif blank and not sampler:
            raise RuleError(
                f'Cannot make up the secret "{name}" for a sample. Give it a pool or a guess, '
                "or give the game a function marked @rules.samples."
            )
    if sampler:
        sampler(twin, seat, rng)
    return twin
