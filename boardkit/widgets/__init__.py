"""The Table, and its parts. Parts that are given the same match move together."""

from .board import Board
from .drawer import Panel
from .table import SideBySide, Table
from .timeline import Timeline

__all__ = ["Board", "Panel", "SideBySide", "Table", "Timeline"]
