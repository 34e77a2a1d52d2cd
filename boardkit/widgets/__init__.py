"""The Table in a notebook, and its parts. Parts that are given the same match move together."""

from .parts import Board, Panel, Timeline
from .table import SideBySide as SideBySide  # What `match.what_if` shows. It is not public.
from .table import Table

__all__ = ["Board", "Panel", "Table", "Timeline"]
