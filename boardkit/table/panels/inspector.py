"""The state as a tree, as the viewer knows it, with the last change marked. All-seeing, it can be
edited."""

import json
from typing import Any

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine import PositionError
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.changes import differences
from boardkit.engine.inputs.files import parse_json
from boardkit.engine.internal import history_of
from boardkit.engine.text.texts import HIDDEN

from ..messages import Action, Actions
from .page import Page

LINE = 96
OPEN_UP_TO = 8


def readable(value: Any, indent: str = "") -> str:
    """JSON in which whatever fits on a line stays on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(flat) <= LINE or not _branches(value):
        return flat
    deeper = indent + "  "
    if isinstance(value, dict):
        lines = [
            f"{deeper}{json.dumps(key)}: {readable(item, deeper)}" for key, item in value.items()
        ]
    else:
        lines = [deeper + readable(item, deeper) for item in value]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + indent + flat[-1]


def _branches(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(item, dict | list) and item for item in items)


def _leaf(value: Any) -> str:
    if isinstance(value, list) and len(value) > 5 and all(item == HIDDEN for item in value):
        return f"{len(value)} × {HIDDEN}"
    return json.dumps(value, ensure_ascii=False).replace('"', "")


def _tree(label: str, value: Any, path: str, changed: list[str]) -> Html:
    lit = any(at == path or at.startswith((f"{path}.", f"{path}[")) for at in changed)
    if not _branches(value) or path == "agenda":
        return tag("div", tag("b", label), " ", tag("mark" if lit else "span", _leaf(value)))
    if isinstance(value, dict):
        inside = [_tree(key, item, f"{path}.{key}", changed) for key, item in value.items()]
    else:
        inside = [_tree(str(n), item, f"{path}[{n}]", changed) for n, item in enumerate(value)]
    summary = tag("summary", tag("mark" if lit else "b", label))
    return tag("details", summary, inside, open=len(value) <= OPEN_UP_TO and path != "unseen")


class Inspector(Page):
    _editing: int | None = None
    """The stamp at which the editor was opened. It closes when the match or the viewer changes."""

    @property
    def _may_edit(self) -> bool:
        return self.screen.viewer == EVERYONE and not self.screen.shown.what_if

    def draw(self) -> Html:
        screen, say = self.screen, self.say
        match, viewer = screen.match, screen.viewer
        if self._editing == screen.stamp:
            text = tag(
                "textarea",
                readable(match.position()),
                name="position",
                rows=12,
                spellcheck="false",
                aria_label=say("state.edit"),
            )
            buttons = row(
                button(say("state.apply"), "state.apply", class_="bk-main"),
                button(say("state.cancel"), "state.cancel"),
            )
            return tag("form", buttons, text)
        now, before = (
            match.view(viewer),
            history_of(match).line[max(match.step - 1, 0)].state.view(viewer),
        )
        changed = [path for path, _, _ in differences(before, now)]
        edit = (
            button(say("state.edit"), "state.edit") if self._may_edit else hint(say("state.locked"))
        )
        shown = [key for key in now if key != "viewer" and (key != "unseen" or now[key])]
        tree = [_tree(key, now[key], key, changed) for key in shown]
        return join(row(self.viewer_choice("state"), edit), tag("div", tree, class_="bk-tree"))

    def actions(self) -> Actions:
        return super().actions() | {
            "edit": self.on_edit,
            "cancel": self.on_cancel,
            "apply": self.on_apply,
        }

    def on_edit(self, action: Action) -> None:
        if self._may_edit:
            self.screen.live.stop()
            self._editing = self.screen.stamp

    def on_cancel(self, action: Action) -> None:
        self._editing = None
        self.screen.live.moved()

    def on_apply(self, action: Action) -> None:
        if action.fresh:
            self.screen.match.edit(
                parse_json(action.form["position"], "The position", PositionError)
            )
            self.screen.live.moved()
