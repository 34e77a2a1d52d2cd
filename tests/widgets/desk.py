"""A Table driven by the messages that a browser would send, with no browser and no event loop."""

import json
from html import unescape

from boardkit.table.panels import PAGES


def show(widget):
    """Connect it as a page would, so that `frame` is what was last sent."""
    assert widget.model_id


def send(table, act, arg=None, stamp=None, file=None, **form):
    show(table)
    stamp = table.frame["board"]["stamp"] if stamp is None else stamp
    table._handle_custom_msg(
        {"act": act, "arg": arg, "form": form, "stamp": stamp}, file and [file]
    )


def download(table, act):
    """The file that a press hands back."""
    return table._screen.act({"act": act})


def click(table, *moves):
    send(table, "move", list(moves))


def caption(table):
    return unescape(table.frame["board"]["html"])


def panel(table, name):
    if table._screen.panel != name:
        send(table, "tab", name)
    return table.frame["drawer"]["html"]


def everything_sent(table):
    """The state of every part, with each panel open in turn."""
    pages = {name: panel(table, name) for name in PAGES}
    return {**pages, "board": json.dumps([table.frame["board"], table.frame["timeline"]])}
