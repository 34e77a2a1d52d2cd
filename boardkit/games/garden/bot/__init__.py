"""Garden's greedy bot, and a quick guess at who is ahead."""

from . import evaluation, greedy

__all__ = ["evaluation", "greedy"]
