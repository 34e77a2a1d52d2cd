"""Our errors. Each message says what is wrong and, where it can, what to do."""

import traceback


class BoardkitError(Exception):
    """The base of every error that boardkit raises."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the reader's own lines and the message, not the engine's frames."""
        frames = traceback.extract_tb(self.__traceback__)
        own = [frame for frame in frames if "ipykernel_" in frame.filename]
        lines = [f"line {frame.lineno}: {frame.line}" for frame in own]
        return [*lines, f"{type(self).__name__}: {self}"]


class IllegalMove(BoardkitError):
    """A move that is misspelt or forbidden. `clause` is the id of the clause that says so."""

    def __init__(self, message: str, clause: str = "") -> None:
        super().__init__(message)
        self.clause = clause


class KnobError(BoardkitError):
    """A knob with a wrong name or value, or a rule set that cannot be read."""


class PositionError(BoardkitError):
    """A position that is malformed or impossible."""


class RecordError(BoardkitError):
    """A saved match that cannot be written, opened or continued."""


class ContentError(BoardkitError):
    """A faulty file of cards, tiles, stories or texts."""


class RuleError(BoardkitError):
    """An unknown clause, or a rule or house rule that went wrong."""
