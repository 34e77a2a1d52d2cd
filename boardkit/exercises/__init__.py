"""Exercises that the engine checks. Show one in a notebook, or answer it with `check`."""

from .cases import Case
from .feedback import Feedback
from .grading import grade
from .houserule import HouseRule
from .puzzle import Puzzle
from .ruling import Ruling
from .shelf import stock

__all__ = ["Case", "Feedback", "HouseRule", "Puzzle", "Ruling", "grade", "stock"]
