"""Secrets. A field is declared secret once; views and samples both follow from that."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Final, Literal, get_args, get_type_hints

from ..errors import RuleError
from ..inputs.shapes import adapter, per_type
from ..inputs.values import brief, suggest
from ..text.texts import HIDDEN
from . import peeks
from .luck import Chance, Luck, number
from .peeks import Path, Peek

if TYPE_CHECKING:
    from .state import State

EVERYONE: Final = "all"
"""As a secret's owner: it is out in the open. As a viewer: one who sees everything."""
Viewer = int | Literal["all"] | None
"""A seat, None for an onlooker, or "all"."""
Knowers = Viewer | Collection[int]
"""Who knows something: a seat, several, None for nobody, or "all"."""


def seats_of(state: "State[Any]", who: Any, what: str) -> tuple[int, ...]:
    """The seats that `who` names. `what` says where it came from, for the error."""
    count = state.game.seats
    if who is None or (isinstance(who, str) and who == EVERYONE):
        return tuple(range(count if who else 0))
    seats = list(who) if isinstance(who, list | tuple | set | frozenset | range) else [who]
    for seat in seats:
        if isinstance(seat, bool) or not isinstance(seat, Integral) or not 0 <= int(seat) < count:
            raise RuleError(
                f"{what} is {brief(who)}. It must be a seat from 0 to {count - 1}, "
                'a list of seats, None for nobody, or "all".'
            )
    return tuple(sorted(set(map(int, seats))))


def sides_of(state: "State[Any]", who: Any, what: str) -> tuple[int, ...]:
    """The seats that `who` names, and those that share their secrets."""
    sides = (mate for seat in seats_of(state, who, what) for mate in state.side(seat))
    return tuple(dict.fromkeys(sides))


@dataclass(frozen=True)
class Secret:
    """Marks a field as hidden: `hand: Annotated[list[Card], Secret("seat", pool="cards")]`.

    A list's length, a table's keys and whether a value is None stay public.

    owner: who knows it. None for nobody, a seat, a tuple of seats, the name of the field beside it
        that holds one of these, or a function (state, holder) of public facts that returns one of
        these or "all".
    pool: hidden values of one pool could be in each other's places. Which values are among them
        is public, and a sample deals them out afresh.
    guess: outside a pool, a function (state, holder, rng) that makes up a value for a sample.
    """

    owner: int | str | Collection[int] | Callable[[Any, Any], Knowers] | None = None
    pool: str | None = None
    guess: Callable[[Any, Any, Chance], Any] | None = None

    def _hidden_from(self, seat: Viewer, state: "State[Any]", holder: Any, name: str) -> bool:
        owner: Any = self.owner
        if callable(owner):
            owner = owner(state, holder)
        elif isinstance(owner, str):
            try:
                owner = getattr(holder, owner)
            except AttributeError:
                hint = suggest(owner, [part.name for part in fields(holder)])
                raise RuleError(
                    f'The owner of the secret "{name}" is the field {brief(owner)}, '
                    f"which {type(holder).__name__} lacks.{hint}"
                ) from None
        if owner is None:
            return seat != EVERYONE
        if type(owner) is int and 0 <= owner < state.game.seats:
            return seat != EVERYONE and seat not in state.side(owner)
        knowing = sides_of(state, owner, f'The owner of the secret "{name}"')
        return EVERYONE not in (owner, seat) and seat not in knowing


@dataclass(slots=True)
class KnownTo:
    """An event's argument that only the side of one seat sees, or the sides of a list of seats,
    or nobody if `seat` is None."""

    seat: int | Collection[int] | None
    value: Any


def has_secrets(shape: Any) -> bool:
    if isinstance(shape, type) and is_dataclass(shape):
        return any(secret_fields(shape))
    return any(map(has_secrets, get_args(shape)))


@per_type
def secret_fields(kind: Any) -> tuple[dict[str, Secret], list[str]]:
    """A dataclass's secret fields, and those with secrets somewhere inside them."""
    hints = get_type_hints(kind, include_extras=True)
    names = [part.name for part in fields(kind)]
    own = {n: mark for n in names for mark in get_args(hints[n]) if isinstance(mark, Secret)}
    return own, [name for name in names if name not in own and has_secrets(hints[name])]


Found = tuple[Any, str, Secret, Path]
"""A secret field: its holder, its name, its declaration, and the path to the holder."""


def _secrets(holder: Any, path: Path, found: list[Found]) -> list[Found]:
    """`found`, with each secret field inside `holder`."""
    if isinstance(holder, (list, tuple, dict)):
        for key, item in holder.items() if isinstance(holder, dict) else enumerate(holder):
            _secrets(item, (*path, key), found)
    elif hasattr(holder, "__dataclass_fields__"):
        own, deeper = secret_fields(type(holder))
        for name in own:
            found.append((holder, name, own[name], path))
        for name in deeper:
            _secrets(getattr(holder, name), (*path, name), found)
    return found


# Showing a card.


def secret_places(state: "State[Any]") -> Iterator[tuple[Path, Any]]:
    """Each secret field's value, and all that it holds."""
    for holder, name, _, path in _secrets(state, (), []):
        yield from peeks.places(getattr(holder, name), (*path, name))


def _path_to(state: "State[Any]", holder: Any, key: Any) -> Path:
    if is_dataclass(holder):
        own = {name: path for one, name, _, path in _secrets(state, (), []) if one is holder}
        if not isinstance(key, str) or key not in own:
            raise RuleError(
                f"state.show: {type(holder).__name__} has no secret field {brief(key)}."
                f"{suggest(key, own)}"
            )
        return (*own[key], key)
    found = (path for path, value in secret_places(state) if value is holder)
    path = next(found, None) if isinstance(holder, list | tuple | dict) else None
    if path is None:
        raise RuleError(
            "state.show takes a secret list or table of this state and a place in it, as in "
            "state.show(seat, state.deck, 0), or a record and its secret field, as in "
            f'state.show(seat, rival, "card"). It got {brief(holder)}.'
        )
    if key is None:
        return path
    if isinstance(holder, dict):
        if key in list(holder):
            return (*path, key)
    elif isinstance(key, Integral) and -len(holder) <= int(key) < len(holder):
        return (*path, int(key) % len(holder))
    raise RuleError(
        f'state.show: "{path[-1]}" has no place {brief(key)}. It holds {len(holder)} just now.'
    )


def show(state: "State[Any]", seats: Knowers, holder: Any, key: Any) -> Any:
    path = _path_to(state, holder, key)
    value = peeks.at(state, path)
    is_hand = isinstance(value, tuple) and (key is None or is_dataclass(holder))
    shown_to = seats_of(state, seats, "The seat given to state.show")
    for place in [(*path, n) for n in range(len(value))] if is_hand else [path]:
        show_at(state, place, shown_to)
    return value


def show_at(state: "State[Any]", path: Path, seats: tuple[int, ...]) -> None:
    """Show the value at `path`, or each one in the list or table there."""
    value = peeks.at(state, path)
    if isinstance(value, list | dict):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            show_at(state, (*path, key), seats)
    elif value is not None and seats:
        in_a_list = isinstance(peeks.at(state, path[:-1]), list | tuple)
        if (in_a_list or is_dataclass(value)) and not peeks.can_be_followed(value):
            raise RuleError(
                f"state.show cannot follow {brief(value)}. "
                "A card must be text, a number, a tuple or a frozen dataclass."
            )
        peeks.add(state, path, seats)


def _peeks_of(state: "State[Any]", seat: Viewer) -> list[Peek]:
    """What `seat` has been shown. An onlooker sees what every seat saw."""
    known = []
    for peek in state._peeks and peeks.in_place(state):
        if seat == EVERYONE or len(peek.seats) == state.game.seats:
            known.append(peek)
        elif mates := tuple(one for one in peek.seats if seat in state.side(one)):
            known.append(peek._replace(seats=mates))
    return known


# Views and samples.

Pools = dict[str, list[Any]]
_FLAT = frozenset([str, int])


def swapped(value: Any, swap: Callable[[Any], Any]) -> Any:
    """`value` in the same shape, with each single item passed through `swap`."""
    if isinstance(value, (list, tuple)):
        return type(value)([swap(x) if type(x) in _FLAT else swapped(x, swap) for x in value])
    if isinstance(value, dict):
        return {key: swapped(item, swap) for key, item in value.items()}
    return None if value is None else swap(value)


def _blanked(value: Any, pool: list[Any]) -> Any:
    """`value` with "?" for each item. The items go into `pool`."""
    if type(value) is list and _FLAT.issuperset(map(type, value)):
        pool += value
        return [HIDDEN] * len(value)
    if type(value) is dict:
        return {key: _blanked(item, pool) for key, item in value.items()}
    return swapped(value, partial(_take, pool))


def _take(pool: list[Any], item: Any) -> str:
    pool.append(peeks.unmarked(item))
    return HIDDEN


def _dealt(blank: Any, pool: list[Any]) -> Any:
    """`blank` with an item from the end of `pool` for each "?"."""
    if type(blank) is list and blank.count(HIDDEN) == len(blank):
        hand = pool[: -len(blank) - 1 : -1]
        del pool[len(pool) - len(blank) :]
        return hand
    if type(blank) is dict:
        return {key: _dealt(item, pool) for key, item in blank.items()}
    return swapped(blank, lambda _: pool.pop())


def _within(known: list[Peek], path: Path) -> list[Peek]:
    return [peek for peek in known if peek.path[: len(path)] == path]


def _lay(twin: "State[Any]", known: list[Peek]) -> None:
    for peek in known:
        peeks.put(twin, peek.path, peek.card)


def _cover(twin: "State[Any]", seat: Viewer, known: list[Peek], pools: Pools) -> list[Found]:
    """Cover all that `seat` may not see, and return those fields. In them, None keeps the place of
    each card that is `known`. What was covered goes into `pools`, sorted."""
    hidden = [
        found
        for found in _secrets(twin, (), [])
        if found[2]._hidden_from(seat, twin, found[0], found[1])
    ]
    for holder, name, secret, path in hidden:
        for peek in known and _within(known, (*path, name)):
            peeks.put(twin, peek.path, None)
        pool = pools.setdefault(secret.pool, []) if secret.pool else []
        setattr(holder, name, _blanked(getattr(holder, name), pool))
    for pool in pools.values():
        pool.sort()
    return hidden


def covered_copy(state: "State[Any]", seat: Viewer, pools: Pools) -> Any:
    """A copy with "?" for all that `seat` may not see. What was covered goes into `pools`."""
    twin, known = state.copy(), _peeks_of(state, seat)
    _cover(twin, seat, known, pools)
    _lay(twin, known)
    twin._peeks = tuple(known)
    return twin


def view(state: "State[Any]", seat: Viewer) -> dict[str, Any]:
    """What `seat` knows. The luck is left out: its seed would tell every card."""
    pools: Pools = {}
    twin = covered_copy(state, seat, pools)
    seen = adapter(type(twin)).dump_python(twin, mode="json", warnings=False)
    unseen = {name: dict(Counter(map(str, pool))) for name, pool in pools.items()}
    return {"viewer": seat, **state._progress(), **seen, "unseen": unseen}


def sample(state: "State[Any]", seat: int | None, seed: int) -> Any:
    """A whole state that `seat` cannot tell from this one, made from the view and `seed` alone."""
    twin, known = state.copy(), _peeks_of(state, seat)
    pools: Pools = {}
    hidden = _cover(twin, seat, known, pools)
    twin.luck = Luck(number("sample", seed))
    rng = Chance(twin.luck.seed)
    for pool in pools.values():
        rng.shuffle(pool)
    sampler = state.game._in_force.hooks.samples
    for holder, name, secret, path in hidden:
        blank = getattr(holder, name)
        here = known and _within(known, (*path, name))
        if secret.pool:
            setattr(holder, name, _dealt(blank, pools[secret.pool]))
        elif blank is not None and secret.guess:
            _lay(twin, here)
            setattr(holder, name, secret.guess(twin, holder, rng))
        elif not sampler and any(item == HIDDEN for _, item in peeks.places(blank, ())):
            raise RuleError(
                f'Cannot make up the secret "{name}" for a sample. Give it a pool or a guess, '
                "or give the game a function marked @rules.samples."
            )
        if here:
            _lay(twin, here)
    if sampler:
        sampler(twin, seat, rng)
        _lay(twin, known)
    twin._peeks = tuple(known)
    return twin
