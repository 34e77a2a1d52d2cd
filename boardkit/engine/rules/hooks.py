"""The functions that a game gives the engine beside its rules. `Rules` documents each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from ..core.move import Move

if TYPE_CHECKING:
    from ..play.game import Game
    from ..play.scene import Gesture, Scene
    from ..play.seat import Seat
    from .board import Board
    from .declaration import Rules

Reason = tuple[str, str, Mapping[str, Any]]
"""A clause, the key of a text, and the values for that text."""

GameState = Any
GameKnobs = Any
"""Each game has its own classes for these."""


@dataclass
class Hooks:
    begins: Callable[[GameState], None] | None = None
    completes: Callable[[GameState, set[str]], None] | None = None
    checks: Callable[[GameState], Iterable[str]] | None = None
    explains: Callable[[GameState, Move], Reason | None] | None = None
    lists: Callable[[GameKnobs], Iterable[Move]] | None = None
    lists_more: Callable[[GameKnobs], Iterable[Move]] | None = None
    samples: Callable[[GameState, int | None, Random], None] | None = None
    rematches: Callable[[GameState], Mapping[str, Any]] | None = None
    extends: Callable[["Rules", GameKnobs], None] | None = None
    invents: Callable[..., tuple[str, Mapping[str, Any]]] | None = None
    board: "Board | None" = None
    draws: Callable[["Scene"], Element] | None = None
    names: Callable[["Scene", int | None], str | None] | None = None
    gestures: Callable[["Scene"], Iterable["Gesture"]] | None = None
    means: Callable[["Scene", list[str]], Move | Reason | None] | None = None
    greedy: Callable[["Seat", Random], Move] | None = None
    odds: Callable[["Game"], Any] | None = None
    evaluates: Callable[[GameState, int], float] | None = None
