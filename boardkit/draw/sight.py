"""What the kit draws a board from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .blocks import Block
from .clicks import pickable
from .spots import Laid
from .svg import group, tooltip


@dataclass(frozen=True)
class KitSight:
    """One viewer's knowledge, laid out and with its words at hand.

    names: what each seat is called.
    parts: the names of the parts that the game's moves have.
    numbers: for each seat, how notation writes it, if a move has a seat as a part.
    clicked: the names of the shapes that some gesture needs.
    placed: the names of the cells in which a piece has just been put.
    has_buttons: the game may need buttons, now or on another turn.
    term: what a value of a kind is called, as `{value:kind}` in a text.
    """

    view: Mapping[str, Any]
    layout: str
    title: str
    status: str
    laid: Sequence[Laid]
    names: Sequence[str]
    parts: Collection[str]
    numbers: Sequence[str]
    clicked: Collection[str]
    placed: Collection[str]
    has_buttons: bool
    term: Callable[[Any, str], str]

    def heading(self, field: str) -> str:
        return self.term(field, "field").replace("_", " ")

    def spot(self, block: Block, name: str, label: str) -> Block:
        """It takes clicks if a gesture needs it. Otherwise a tap only shows the label."""
        if name not in self.clicked:
            return block._replace(shape=group(tooltip(label), block.shape))
        box = 0, 0, block.width, block.height
        return block._replace(shape=pickable(block.shape, name=name, label=label, box=box))
