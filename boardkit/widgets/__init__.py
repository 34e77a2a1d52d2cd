"""The Table, and its parts. Parts that are given the same match move together."""

from .board import Board
from .drawer import Panel
from .table import SideBySide as SideBySide  # What `match.what_if` shows. It is not public.
from .table import Table
from .timeline import Timeline

__all__ = ["Board", "Panel", "Table", "Timeline"]
