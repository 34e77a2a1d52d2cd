"""A page of this computer's, inside a notebook's output."""

from typing import Any

import anywidget
import traitlets

from .lifetime import OnDemand
from .shell import STATIC


class FramedPage(OnDemand, anywidget.AnyWidget):
    """The page talks to its own server, so it stays alive while a cell is running. Its address is
    a widget's state, which is not saved with the notebook."""

    _esm = (STATIC / "framed.js").read_text("utf-8")
    address = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)

    def __init__(self, address: str, title: str, **options: Any) -> None:
        super().__init__(address=address, title=title, **options)

    def __repr__(self) -> str:
        return f"<{self.title}>"
