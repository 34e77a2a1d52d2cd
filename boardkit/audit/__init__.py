"""`bk.check`: the properties that every game must have, tried on seeded matches."""

from .suite import check
from .verdict import Failure, Verdict

__all__ = ["Failure", "Verdict", "check"]
