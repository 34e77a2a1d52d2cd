"""Knobs: a game's typed, frozen settings. Forms, checks and rule-set files all come from them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NoReturn, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from ..errors import KnobError
from ..inputs.shapes import adapter, checked
from ..inputs.values import brief, plain, suggest, tidy

K = TypeVar("K", bound="Knobs")


class _FrozenTable(dict[str, int]):
    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise KnobError("Knobs are frozen. game.tweak(...) makes a game with other values.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


MAX_COPIES = 500
Counts = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=MAX_COPIES)]], AfterValidator(_FrozenTable)
]
"""A knob that maps names to numbers. A partial table changes only the names that it has."""


def knob(
    default: Any,
    help: str,
    *,
    low: int | None = None,
    high: int | None = None,
    choices: Sequence[str] = (),
    setup: bool = False,
    form: bool = True,
    scenario: bool = False,
) -> Any:
    """Declare a knob. `setup`: changing it needs a new match. `choices` are what the form offers
    for a knob that is not a `Literal`. `form=False` keeps it out of the form. A `scenario`,
    such as a story or a number of players, is picked before play and is no house rule."""
    extra: dict[str, Any] = {
        "setup": setup,
        "form": form,
        "choices": list(choices),
        "scenario": scenario,
    }
    return Field(default, description=help, ge=low, le=high, json_schema_extra=extra)


class Misfit(ValueError):
    """From a knob's validator: `message` is for Python, and the game's text "misfit.<key>" with
    these `values` is for a form."""

    def __init__(self, message: str, key: str, /, **values: Any) -> None:
        super().__init__(message)
        self.key, self.values = key, values


class Knobs(BaseModel):
    """A game's settings. Subclass it, and declare each with `knob`."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    def __setattr__(self, name: str, value: Any) -> None:
        raise KnobError(f"Knobs are frozen. game.tweak({name}=...) makes a game with that value.")

    def _stock(self) -> dict[str, dict[str, Any]]:
        """Content that these knobs only name, by knob and name. A record keeps a copy of it."""
        return {}


@dataclass(frozen=True)
class KnobSpec:
    """What a form needs to know about one knob."""

    name: str
    default: Any
    help: str
    low: int | None
    high: int | None
    choices: tuple[Any, ...]
    setup: bool
    form: bool
    scenario: bool


def specs(kind: type[Knobs]) -> dict[str, KnobSpec]:
    found = {}
    for name, info in kind.model_fields.items():
        extra: Any = info.json_schema_extra or {}
        low = next((bound.ge for bound in info.metadata if hasattr(bound, "ge")), None)
        high = next((bound.le for bound in info.metadata if hasattr(bound, "le")), None)
        literal = get_args(info.annotation) if get_origin(info.annotation) is Literal else ()
        found[name] = KnobSpec(
            name,
            plain(info.default),
            info.description or name,
            low,
            high,
            tuple(extra.get("choices") or literal),
            setup=extra.get("setup", False),
            form=extra.get("form", True),
            scenario=extra.get("scenario", False),
        )
    return found


def values_of(knobs: Knobs) -> dict[str, Any]:
    """Every knob's value as JSON-able data."""
    return knobs.model_dump(mode="json", by_alias=True)


def without_counts(kind: type[Knobs]) -> dict[str, dict[str, int]]:
    """Each table of counts at 0. Read on top of these, a record gains no card that came later."""
    return {
        name: dict.fromkeys(table, 0) for name, table in kind() if isinstance(table, _FrozenTable)
    }


def _merged(
    kind: type[Knobs], before: Mapping[str, Any], changes: Mapping[str, Any], title: str
) -> dict[str, Any]:
    values = dict(before)
    for name, value in changes.items():
        if name not in kind.model_fields:
            raise KnobError(f"{title} has no knob {brief(name)}.{suggest(name, kind.model_fields)}")
        default = kind.model_fields[name].default
        if isinstance(default, Mapping) and isinstance(value, Mapping):
            try:
                value = {**before.get(name, default), **tidy(value)}
            except ValueError as fault:
                raise KnobError(f"{title}'s knobs: {name}: {fault}.") from None
        values[name] = value
    return values


def changed(
    kind: type[K], before: Mapping[str, Any], changes: Mapping[str, Any], title: str, files: bool
) -> K:
    """Knobs with the values `before`, but for `changes`."""
    values, where = _merged(kind, before, changes, title), f"{title}'s knobs"
    return checked(kind, values, error=KnobError, where=where, context={"files": files})


def findings(
    kind: type[Knobs], before: Mapping[str, Any], changes: Mapping[str, Any]
) -> list[ErrorDetails]:
    """What is wrong with these changes, as pydantic says it, for a form to put into words."""
    try:
        adapter(kind).validate_json(json.dumps(_merged(kind, before, changes, "")), strict=True)
    except ValidationError as faults:
        return faults.errors()
    return []
