"""A class: students on their own devices, the teacher's desk, and the file that keeps them."""

from .classroom import Classroom

__all__ = ["Classroom"]
