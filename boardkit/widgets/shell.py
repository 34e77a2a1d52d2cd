"""The carrier for Jupyter: a widget that takes a Screen's frames out and its messages in."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from boardkit.table.assets import modules, style
from boardkit.table.screen import Screen

from .lifetime import OnDemand
from .mainloop import MainLoop

STATIC = Path(__file__).with_name("static")


def _script() -> str:
    """anywidget sends one module as text, so the others travel inside it."""
    sources = modules() | modules(STATIC)
    loader, _ = sources.pop("loader.js"), sources.pop("framed.js")
    return f'{loader}\nexport default (await load({json.dumps(sources)}, "widget.js")).default;\n'


class _Frame(traitlets.Dict):
    """While no page shows the widget, its frame is drawn only when it is read."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return super().get(obj, cls) or obj._screen.frame(obj._parts)


class Shell(OnDemand, anywidget.AnyWidget):
    """Shows a Screen, which it closes with itself. Given `parts`, it shows only those, of a Screen
    that another widget looks after."""

    _esm = _script()
    _css = style()
    frame = _Frame().tag(sync=True)

    def __init__(self, screen: Screen, parts: Sequence[str] = ()) -> None:
        self._screen, self._main_loop = screen, MainLoop()
        self._parts, self._owns_screen = list(parts or screen.parts), not parts
        super().__init__()
        screen.on_redraw.append(self._redraw)
        self.on_msg(self._receive)

    def _redraw(self) -> None:
        if self.comm is not None:
            self.frame = self._screen.frame(self._parts)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._main_loop.run(partial(self._act, message, b"".join(buffers or ())))

    def _act(self, message: dict[str, Any], file: bytes) -> None:
        if download := self._screen.act(message, file):
            self.send({"view": message.get("view"), "name": download.name, "text": download.text})

    def _connect(self) -> None:
        if self._model_id and self._owns_screen:
            with self._screen.acting():  # It was on a page before, with a bot about to move.
                self._screen.live.begin()
        self.frame = self._screen.frame(self._parts)
        super()._connect()

    def _disconnect(self) -> None:
        if self._owns_screen:
            self._screen.live.step_down()
            for part in self._screen.parts.values():
                part.leave()
        super()._disconnect()
        self.frame = {}

    def _still(self) -> str | None:
        """An SVG for pages that have no kernel behind them."""
        return None

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        output = bundle[0] if isinstance(bundle, tuple) else bundle
        picture = self._still()
        return output | {"image/svg+xml": picture} if picture else output

    def close(self) -> None:
        """Take it off the page and let go of its match."""
        if self._redraw in self._screen.on_redraw:
            self._screen.on_redraw.remove(self._redraw)
        if self._owns_screen:
            self._screen.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {repr(self._screen.match)[1:]}"


def screen_of(widget: Shell) -> Screen:
    return widget._screen


def live_output(screen: Screen, **options: Any) -> dict[str, Any]:
    """A notebook's output with only the widget, for an object that has its own still picture."""
    shown = Shell(screen)._repr_mimebundle_(**options)
    return {kind: data for kind, data in shown.items() if kind != "text/plain"}
