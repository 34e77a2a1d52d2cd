"""A Screen driven by the messages that a browser would send."""

import re
from html import unescape

from boardkit.table.assembly import first_viewer, table_on
from boardkit.table.live_match import LiveMatch
from boardkit.table.scheduler import Scheduler


def screen_on(match, players, lang="en", scheduler=None, pace=0):
    live = LiveMatch(match, players, scheduler or Scheduler(), pace)
    screen = table_on(live, first_viewer(live), lang)
    with screen.acting():
        live.begin()
    return screen


def send(screen, act, arg=None, file=b"", **form):
    return screen.act({"act": act, "arg": arg, "form": form, "stamp": screen.stamp}, file)


def html(screen, part="board"):
    return screen.frame([part])[part]["html"]


def words(markup):
    return " ".join(unescape(re.sub("<[^>]+>", " ", markup)).split())


def account(screen):
    return re.search('class="bk-recent".*?>(.*?)</div>', html(screen))[1]
