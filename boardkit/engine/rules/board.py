"""Checking what a game says of its fields in `rules.board`."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_type_hints

from boardkit.draw.fields import PART_OPTIONS, Kind, Pile, named

from ..core.knobs import Knobs
from ..core.move import Move
from ..errors import RuleError
from ..inputs.values import brief, suggest

Board = Mapping[str, Kind | None]
"""What each field is, by its name. None keeps a field off the board."""


def checked_board(state: type, knobs: type[Knobs], board: Board) -> Board:
    known = [*dict.fromkeys(_field_names(state)), "house"]
    for name, kind in board.items():
        if name not in known:
            raise RuleError(f'{state.__name__} has no field "{name}".{suggest(name, known)}')
        if not isinstance(kind, Kind | None):
            raise RuleError(
                f"{name}= takes draw.Grid(), draw.Hand(), draw.Pile(), draw.Track(last), "
                f"draw.Dice() or None, not {brief(kind)}."
            )
        if kind is not None:
            _check_options(name, kind, knobs)
    return dict(board)


def _field_names(state: Any) -> Iterator[str]:
    """The state's own, and those of the records in its lists."""
    hints = get_type_hints(state)
    for part in fields(state):
        yield part.name
        for inner in filter(is_dataclass, get_args(hints[part.name])):
            yield from (each.name for each in fields(inner))


def _check_options(name: str, kind: Kind, knobs: type[Knobs]) -> None:
    for option in ("width", "height", "last"):
        size = getattr(kind, option, None)
        if isinstance(size, str) and size not in knobs.model_fields:
            hint = suggest(size, knobs.model_fields)
            raise RuleError(f'For {name}, {option}="{size}" is not a knob.{hint}')
        if not (isinstance(size, str | None) or (isinstance(size, int) and size > 0)):
            raise RuleError(
                f"For {name}, {option}= takes a number above 0 or a knob's name, not {brief(size)}."
            )
    for option in (*PART_OPTIONS, "move"):
        given = getattr(kind, option, None) or ()
        if not (isinstance(given, str | list | tuple) and all(isinstance(n, str) for n in given)):
            raise RuleError(f"For {name}, {option}= takes a name in quotes, not {brief(given)}.")
    if isinstance(kind, Pile) and kind.top not in ("first", "last", None):
        raise RuleError(f'For {name}, top= takes "first" or "last", not {brief(kind.top)}.')


def check_against_moves(board: Board, moves: list[type[Move]]) -> None:
    """This has to wait until the game is loaded, since moves may be declared after the board."""
    parts = [*dict.fromkeys(part.name for move in moves for part in fields(move))]
    verbs = [move.verb for move in moves]
    for name, kind in board.items():
        for option in (*PART_OPTIONS, "move"):
            what, known = ("verb", verbs) if option == "move" else ("part", parts)
            for given in named(kind, option) if kind else ():
                if given not in known:
                    raise RuleError(
                        f'For {name}, the board says {option}="{given}", but no move has that '
                        f"{what}.{suggest(given, known)}"
                    )
