"""Links that open a Table under given rules."""

from .making import Link, link

__all__ = ["Link", "link"]
