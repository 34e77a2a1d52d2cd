"""What a Screen may do. Python checks every message against it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Role:
    """seats: those that it may move for. actions, panels: those that it may use.

    None stands for all of them.
    """

    seats: tuple[int, ...] | None = None
    actions: frozenset[str] | None = None
    panels: tuple[str, ...] | None = None

    @property
    def leads(self) -> bool:
        """Is its place in the timeline the match's own? Any other Screen looks back alone."""
        return self.seats is None


OWNER = Role()
"""A notebook's Screen, which may do anything."""

_PLAYING = ("move", "ask", "tell")
_LOOKING_BACK = ("first", "back", "forward", "last", "goto", "unit", "log.all")
_READING = ("tab", "language", "layout", "clause", "rules.source", "rules.search")


def player_of(*seats: int) -> Role:
    """For one of several Screens on a match: move for these seats, look back, read the rules."""
    actions = frozenset({*_PLAYING, *_LOOKING_BACK, *_READING})
    return Role(seats, actions, ("log", "rules", "moves"))
