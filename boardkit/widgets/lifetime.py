"""Widgets that take up room, in the kernel and in the browser, only while a page shows them.

ipywidgets keeps every widget until it is closed, so a cell that is run again leaves the last one
behind. Ours connect to the browser when they are first shown. When each place that showed one has
been cleared it disconnects, and is then an ordinary object: whoever still holds it can use it and
show it anew. A place is a cell, or an Output widget such as the one that `interact` draws in.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from threading import RLock
from typing import Any

import ipywidgets

VIEW = "application/vnd.jupyter.widget-view+json"
OURS = {"made_by": "boardkit"}
"""Saved with each view, so that app/reopening.py can tell our widgets from other people's."""


@dataclass
class _Place:
    """The widgets that a place shows. A cell has the id of the run that showed them."""

    run: str = ""
    widgets: list["OnDemand"] = field(default_factory=list)


_PLACES: dict[str | tuple[ipywidgets.Output, ...], _Place] = {}
"""By a cell's id, or by the Output widgets, one inside another, that were catching the output."""
_CLEARED: list["OnDemand"] = []
"""Widgets that have lost a place, and wait for their last view to go."""
_LOCK = RLock()
"""JupyterLab's sliders call back in another thread than the one that runs cells."""


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def _request() -> tuple[str, str]:
    """The ids of the running cell and of the message being handled. Either may be empty."""
    kernel = getattr(_shell(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") else {}  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId")
    return cell or "", request.get("header", {}).get("msg_id", "")


def _states() -> dict[str, Any]:
    """Every connected widget's state, by its model's id."""
    models = ipywidgets.Widget.get_manager_state()["state"]
    return {id: model["state"] for id, model in models.items()}


def _catching(message: str) -> tuple[ipywidgets.Output, ...]:
    """The Output widgets that take what is shown in answer to that message."""
    by_name = ipywidgets.widget_serialization["from_json"]
    found = (
        by_name(f"IPY_MODEL_{id}", None)
        for id, state in _states().items()
        if message and state.get("msg_id") == message
    )
    return tuple(widget for widget in found if isinstance(widget, ipywidgets.Output))


def _clear(place: _Place) -> None:
    _CLEARED.extend(old for old in dict.fromkeys(place.widgets) if old not in _CLEARED)
    place.widgets = []


def _note_shown(widget: "OnDemand") -> None:
    _hear_of_clearing()
    cell, message = _request()
    with _LOCK:
        outputs = _catching(message)
        place = _PLACES.setdefault(outputs or cell, _Place())
        if cell and not outputs and place.run != message:
            _clear(place)
            place.run = message
        place.widgets.append(widget)
        # The browser reports that it has let go of a widget only after the next one is shown.
        for output in outputs:
            output.observe(_release_unseen, "outputs")
            widget.observe(_release_unseen, "_view_count")
        _release_unseen()


def _note_cleared() -> None:
    cell, message = _request()
    with _LOCK:
        outputs = _catching(message) if any(place.widgets for place in _PLACES.values()) else ()
        if (outputs or cell) and (place := _PLACES.get(outputs or cell)):
            _clear(place)


def _hear_of_clearing() -> None:
    """IPython has no event for `clear_output`, and ipykernel's hooks serve only one thread."""
    publisher = getattr(_shell(), "display_pub", None)
    if publisher is None or getattr(publisher.clear_output, "tells", None) is _note_cleared:
        return
    original: Callable[..., None] = publisher.clear_output

    @wraps(original)
    def clear_output(*args: Any, **options: Any) -> None:
        original(*args, **options)
        _note_cleared()

    clear_output.tells = _note_cleared  # type: ignore[attr-defined]
    publisher.clear_output = clear_output


def _release_unseen(_change: object = None) -> None:
    """Disconnect the cleared widgets that no place shows and no other widget holds."""
    with _LOCK:
        for key in [key for key in _PLACES if isinstance(key, tuple)]:
            if any(output.comm is None for output in key):
                _clear(_PLACES.pop(key))
        shown = {widget for place in _PLACES.values() for widget in place.widgets}
        _CLEARED[:] = [old for old in _CLEARED if old.comm is not None and old not in shown]
        if unseen := [old for old in _CLEARED if (old._view_count or 0) <= 0]:
            ours = {widget.model_id for widget in (*shown, *_CLEARED) if widget.comm is not None}
            held = repr([state for id, state in _states().items() if id not in ours])
            for widget in unseen:
                if widget in _CLEARED and widget.model_id not in held:
                    _CLEARED.remove(widget)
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
        bundle = super()._repr_mimebundle_(**options)
        (bundle[0] if isinstance(bundle, tuple) else bundle)[VIEW] |= OURS
        return bundle

    def close(self) -> None:
        self._closed = True
        self._disconnect()
        with _LOCK:
            for widgets in (_CLEARED, *(place.widgets for place in _PLACES.values())):
                widgets[:] = [widget for widget in widgets if widget is not self]

    def __del__(self) -> None:
        """Only a disconnected widget is ever collected, so there is nothing to close."""


def _settings(layout: ipywidgets.Layout) -> dict[str, Any]:
    return {key: getattr(layout, key) for key in layout.keys if not key.startswith("_")}
