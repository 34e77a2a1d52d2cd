"""What every part of a Table is: HTML made in Python, and actions that come back from it."""

from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from boardkit.draw.markup import Html, tag
from boardkit.engine import BoardkitError, Match
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import brief

from .lifetime import OnDemand
from .sitting import HUMAN, Place, Sitting, seated


@cache
def static(*names: str) -> str:
    """Files from static/ as one text. A widget's module is sent whole, so it cannot import."""
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


@dataclass(frozen=True)
class Action:
    """A press or a change in the browser: its `arg`, its form's fields and any file chosen."""

    arg: Any = None
    form: dict[str, Any] = field(default_factory=dict)
    file: bytes = b""
    fresh: bool = True
    """Was it made on the picture that is current?"""


@dataclass(frozen=True)
class Download:
    """What an action returns to hand the browser a file."""

    name: str
    text: str


class _Frame(traitlets.Dict):
    """What a part sends. While no page shows the part, it is drawn only when it is read."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return super().get(obj, cls) or obj._frame()


class Part(OnDemand, anywidget.AnyWidget):
    """A subclass has `_draw`, and a method `_on_<act>` for each act that its HTML names."""

    _esm = static(
        "morph.js",
        "pane.js",
        "picking.js",
        "focus.js",
        "motion.js",
        "projector.js",
        "latecomer.js",
        "widget.js",
    )
    _css = static("table.css", "panels.css", "layout.css", "projector.css")
    frame = _Frame().tag(sync=True)

    def __init__(self, match: Match | Sitting, *, viewer: Viewer = None, lang: str = "en") -> None:
        if not isinstance(match, Match | Sitting):
            raise BoardkitError(
                f"Give a match, such as game.start() or table.match, not {brief(match)}."
            )
        self._own_sitting = isinstance(match, Match)
        if isinstance(match, Match):
            match = Sitting(Place(match, seated(match.game, HUMAN), viewer), lang)
        self.sitting = match
        super().__init__()
        self.sitting.redraws.append(self._redraw)
        self.on_msg(self._receive)

    def _draw(self) -> dict[str, Any]:
        """What the browser is sent: `html`, and whatever else this part's script reads."""
        raise NotImplementedError

    def _frame(self) -> dict[str, Any]:
        try:
            return self._draw()
        except Exception as fault:
            self.sitting.report(fault)
            return self._broken()

    def _broken(self) -> dict[str, Any]:
        return {
            "html": tag("p", self.sitting.message, self._details(), class_="bk-alert", role="alert")
        }

    def _details(self) -> Html | None:
        details, title = self.sitting.details, self.sitting.say("caption.details")
        return tag("details", tag("summary", title), tag("pre", details)) if details else None

    def _redraw(self) -> None:
        if self.comm is not None:
            self.frame = self._frame()

    def _connect(self) -> None:
        self.frame = self._frame()
        super()._connect()

    def _disconnect(self) -> None:
        super()._disconnect()
        self.frame = {}

    def _handler(self, act: str) -> Any:
        return getattr(self, f"_on_{act}")

    def _receive(self, _: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        self.sitting.main_loop.run(partial(self._act, content, buffers))

    def _act(self, content: dict[str, Any], buffers: list[memoryview]) -> None:
        sitting = self.sitting
        with sitting.acting():
            sitting.dealer.take_over()
            action = Action(
                content.get("arg"),
                content.get("form") or {},
                b"".join(buffers or ()),
                content.get("stamp") == sitting.stamp,
            )
            if action.fresh or "stamp" not in content:
                sitting.message, sitting.details, sitting.remark = None, "", ""
            answer = self._handler(content["act"])(action)
            if isinstance(answer, Download):
                self.send({"view": content.get("view"), "name": answer.name, "text": answer.text})

    def _on_clause(self, action: Action) -> None:
        self.sitting.panel, self.sitting.clause = "rules", action.arg

    def _on_move(self, action: Action) -> None:
        if action.fresh:
            self.sitting.play(action.arg if isinstance(action.arg, list) else [action.arg])

    def _on_goto(self, action: Action) -> None:
        self.sitting.goto(max(0, min(int(action.arg), self.sitting.match.last_step)))

    def close(self) -> None:
        if self._redraw in self.sitting.redraws:
            self.sitting.redraws.remove(self._redraw)
            if self._own_sitting:
                self.sitting.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {repr(self.sitting.match)[1:]}"
