"""The cards that seats have been shown, as a position holds them."""

from dataclasses import dataclass
from typing import Any

from ..core import peeks, secrets
from ..core.state import State
from ..errors import PositionError, RuleError
from ..inputs.shapes import checked
from ..inputs.values import brief

PEEKS = "shown cards"
"""The position's key. With its space, it is the name of no game's field."""


@dataclass(frozen=True)
class _Shown:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    at: tuple[int | str, ...]
    seats: tuple[int, ...]


def written_peeks(state: State[Any]) -> dict[str, Any]:
    shown = peeks.as_data(state)
    return {PEEKS: shown} if shown else {}


def read_peeks(state: State[Any], written: object, where: str) -> None:
    if written == []:
        return
    where = f'{where}, "{PEEKS}"'
    secret = {path for path, _ in secrets.secret_places(state)}
    for shown in checked(list[_Shown], written, error=PositionError, where=where):
        if shown.at not in secret:
            raise PositionError(
                f"{where}: no secret lies at {brief(list(shown.at))}. Mend it, or leave it out."
            )
        try:
            secrets.show_at(state, shown.at, secrets.seats_of(state, list(shown.seats), '"seats"'))
        except RuleError as fault:
            raise PositionError(f"{where}: {fault}") from None
