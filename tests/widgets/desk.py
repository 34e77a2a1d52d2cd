"""A Table driven by the messages that a browser would send, with no browser and no event loop."""

import json
from html import unescape

from boardkit.widgets.panels import PAGES


def show(widget):
    """Connect it as a page would, so that `frame` is what was last sent."""
    assert widget.model_id


def send(table, part, act, arg=None, stamp=None, file=None, **form):
    show(table)
    widget = {"board": table.board, "timeline": table.timeline, "drawer": table.children[-1]}[part]
    stamp = table.board.frame["stamp"] if stamp is None else stamp
    widget._handle_custom_msg(
        {"act": act, "arg": arg, "form": form, "stamp": stamp}, file and [file]
    )


def click(table, *moves):
    send(table, "board", "move", list(moves))


def caption(table):
    return unescape(table.board.frame["html"])


def panel(table, name):
    if table._sitting.panel != name:
        send(table, "drawer", "tab", name)
    return table.children[-1].frame["html"]


def everything_sent(table):
    """The state of every part, with each panel open in turn."""
    pages = {name: panel(table, name) for name in PAGES}
    return {**pages, "board": json.dumps([table.board.frame, table.timeline.frame])}
