"""What every game shares. A game is written against the names here, which `boardkit` also has."""

from .core.events import Event
from .core.knobs import Counts, Knobs, knob
from .core.move import Move, Private
from .core.secrets import KnownTo, Secret
from .core.state import Result, State
from .errors import (
    BoardkitError,
    ContentError,
    IllegalMove,
    KnobError,
    PositionError,
    RecordError,
    RuleError,
)
from .history.position import open_position
from .play.game import Game
from .play.match import Match
from .play.opening import load, open_match, open_rules
from .play.scene import Gesture, Scene
from .play.seat import Seat
from .rules.declaration import Rules
from .rules.referee import Refusal
from .rules.registry import games, register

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
