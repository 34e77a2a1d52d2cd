"""Widgets that take up room, in the kernel and in the browser, only while a page shows them.

ipywidgets keeps every widget until it is closed, so a cell that is run again leaves the last one
behind. Ours connect to the browser when they are first shown. When each cell that showed one has
been run again it disconnects, and is then an ordinary object: whoever still holds it can use it
and show it anew.
"""

import sys
from typing import Any

import ipywidgets

_CELLS: dict[str, tuple[str, list["OnDemand"]]] = {}
"""For a cell's id, its latest run that showed widgets, and those widgets."""
_CLEARED: list["OnDemand"] = []
"""Widgets that have lost a cell, and wait for their last view to go."""


def _running_cell() -> tuple[str, str]:
    """The ids of the cell and of this run of it. Without a notebook both are empty."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") else {}  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else ("", "")


def _note_shown(widget: "OnDemand") -> None:
    cell, run = _running_cell()
    last_run, widgets = _CELLS.get(cell, (run, []))
    if last_run != run:
        _CLEARED.extend(old for old in widgets if old not in _CLEARED)
        widgets = []
    _CELLS[cell] = run, [*widgets, widget]
    unseen = [old for old in _CLEARED if old.comm is None or (old._view_count or 0) <= 0]
    if unseen:
        _CLEARED[:] = [old for old in _CLEARED if old not in unseen]
        states = ipywidgets.Widget.get_manager_state()["state"]
        _release(unseen, {model: repr(state) for model, state in states.items()})


def _release(widgets: Any, states: dict[str, str]) -> None:
    """Disconnect those that no cell shows and no other widget holds."""
    for widget in widgets:
        if not isinstance(widget, OnDemand) or widget.comm is None:
            continue
        model = widget.model_id
        in_a_cell = any(widget in shown for _, shown in _CELLS.values())
        if not (in_a_cell or widget in _CLEARED or any(model in s for s in states.values())):
            states.pop(model, None)
            widget._disconnect()


class OnDemand(ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget that has a comm only while it is shown, alone or inside another."""

    _closed = False
    layout: ipywidgets.Layout
    _view_count: int | None

    def open(self) -> None:
        """ipywidgets calls this for every new widget. Ours wait for `model_id` to be asked."""

    @property
    def model_id(self) -> str:
        if self.comm is None and not self._closed:
            self._connect()
        return str(self._model_id if self.comm is None else self.comm.comm_id)

    def _connect(self) -> None:
        if self.layout.comm is None:
            self.layout = ipywidgets.Layout(**_settings(self.layout))
        self._model_id = None
        super().open()

    def _disconnect(self) -> None:
        if self.comm is not None:
            super().close()
            del self._repr_mimebundle_  # `close` has hidden the method behind None.
            self.layout.close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._closed:
            return {"text/plain": repr(self)}
        if self._view_count is None or self.comm is None:
            self._view_count = 0  # From now on the browser counts its views.
        # Connect before others let go: JupyterLab ends a thread of the kernel with the last comm.
        self.model_id  # noqa: B018
        _note_shown(self)
        return super()._repr_mimebundle_(**options)

    def close(self) -> None:
        self._closed = True
        self._disconnect()
        for _, shown in _CELLS.values():
            shown[:] = [widget for widget in shown if widget is not self]

    def __del__(self) -> None:
        """Only a disconnected widget is ever collected, so there is nothing to close."""


def _settings(layout: ipywidgets.Layout) -> dict[str, Any]:
    return {key: getattr(layout, key) for key in layout.keys if not key.startswith("_")}
