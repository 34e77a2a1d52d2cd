"""What every game shares. A game is written against the names here, which `boardkit` also has."""

from .errors import (
    BoardkitError,
    ContentError,
    IllegalMove,
    KnobError,
    PositionError,
    RecordError,
    RuleError,
)
from .events import Event
from .game import Game
from .knobs import Counts, Knobs, knob
from .match import Match
from .move import Move, Private
from .position import open_position
from .records import open_match
from .referee import Refusal
from .registry import games, load, register
from .rules import Rules
from .rulesets import open_rules
from .scene import Gesture, Scene
from .seat import Seat
from .secrets import KnownTo, Secret
from .state import Result, State

__all__ = [
    "BoardkitError",
    "ContentError",
    "Counts",
    "Event",
    "Game",
    "Gesture",
    "IllegalMove",
    "KnobError",
    "Knobs",
    "KnownTo",
    "Match",
    "Move",
    "PositionError",
    "Private",
    "RecordError",
    "Refusal",
    "Result",
    "RuleError",
    "Rules",
    "Scene",
    "Seat",
    "Secret",
    "State",
    "games",
    "knob",
    "load",
    "open_match",
    "open_position",
    "open_rules",
    "register",
]
