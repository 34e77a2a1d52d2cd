"""HTML from Python. Whatever is not already `Html` is escaped, so users' text stays text."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

VOID = ("input", "br")


class Html(str):
    __slots__ = ()


def _escaped(value: object) -> str:
    """Half of a surrogate pair, which JSON can bring in, could not even be sent as UTF-8."""
    text = escape(str(value))
    return text if text.isascii() else text.encode(errors="replace").decode()


def join(*children: Any) -> Html:
    """Children may be text, `Html` or lists of them. None, False and "" are left out."""
    parts = []
    for child in children:
        if isinstance(child, Html):
            parts.append(str(child))
        elif isinstance(child, Iterable) and not isinstance(child, str):
            parts.append(join(*child))
        elif child is not None and child is not False:
            parts.append(_escaped(child))
    return Html("".join(parts))


def tag(name: str, /, *children: Any, **attributes: object) -> Html:
    """An element. `data_act="x"` is data-act="x"; attributes of None or False are left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else _escaped(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in VOID else f"{join(*children)}</{name}>"))


def button(label: Any, act: str, arg: object = None, **attributes: object) -> Html:
    """A button that asks its Screen for the action `act`, with `arg` and the fields of its form."""
    return tag("button", label, type="button", data_act=act, data_arg=arg, **attributes)


def select(options: Mapping[Any, str], chosen: object, **attributes: object) -> Html:
    listed = [tag("option", o, value=str(v), selected=v == chosen) for v, o in options.items()]
    return tag("select", listed, **attributes)


def row(*children: Any) -> Html:
    return tag("div", *children, class_="bk-row")


def hint(*children: Any) -> Html:
    return tag("p", *children, class_="bk-hint")
