"""A student's phone and the teacher's desk, as sockets that speak as the pages do."""

import html
import json
import re
import time
from random import Random
from urllib.parse import urlsplit

import websocket

import boardkit as bk
from boardkit.lab.bots import choose


class Device:
    def __init__(self, url, path, **opening):
        address = f"ws://127.0.0.1:{urlsplit(url).port}/{path}"
        self.line = websocket.create_connection(address, timeout=120, http_no_proxy=["127.0.0.1"])
        self.frame, self.heard, self.token, self.file, self.is_closed = {}, [], None, None, False
        self.send({"open": opening})

    def send(self, message):
        self.line.send(json.dumps(message))
        return self.listen()

    def listen(self):
        """Take in all that has been sent so far: the answer to an empty message comes after it."""
        self.line.send("")
        while text := self.line.recv():
            self.take(text)
        self.is_closed = not self.line.connected or self.line.sock is None
        return self

    def take(self, text):
        self.heard.append(text)
        message = json.loads(text)
        for part, keys in message.get("frame", {}).items():
            self.frame[part] = self.frame.get(part, {}) | (keys or {})
            if keys is None:
                del self.frame[part]
        self.token = message.get("keep", {}).get("token", self.token)
        self.file = message.get("file", self.file)

    @property
    def board(self):
        return self.frame.get("board") or self.frame.get("card") or {}

    def press(self, act, arg=None, **form):
        return self.send({"act": act, "arg": arg, "form": form, "stamp": self.board.get("stamp")})

    @property
    def html(self):
        return " ".join(part["html"] for part in self.listen().frame.values())

    @property
    def words(self):
        shown = re.sub(r'<(\w+)[^>]* hidden=""[^>]*>.*?</\1>', "", self.html)
        return html.unescape(re.sub("<[^>]+>", "", shown))

    def close(self):
        self.line.close()


class Phone(Device):
    def __init__(self, url, name=None, **opening):
        self.name, code = name, url.rpartition("/")[2]
        super().__init__(url, "socket", code=code, **opening)
        if name:
            self.press("join", name=name, code=code)

    @property
    def lit(self):
        return [moves for _, moves, lit in self.listen().board.get("gestures") or () if lit]

    @property
    def table(self):
        return int(re.search(r"<h1>\D+(\d+)</h1>", self.html)[1])


class Desk(Device):
    def __init__(self, url):
        super().__init__(url, "desk-socket", secret=url.partition("#")[2])

    def at(self, tab):
        return self.press("desk.tab", tab)


def join(room, *names):
    return [Phone(room.url, name) for name in names]


def inside(room, look):
    """What `look(the room's own state)` gives, on the room's thread."""
    return room._host.call(lambda: look(room._room))


def until(holds):
    for _ in range(6000):
        if found := holds():
            return found
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def mover(phones):
    return until(lambda: next((phone for phone in phones if phone.lit), None))


def greedy_move(room, number):
    """What the greedy bot would do at that table, or None if a bot is to move there, or nobody."""

    def look(state):
        live = state.round.tables[number - 1].live
        return live.match.state if live.match.to_move in live.humans else None

    state = inside(room, look)
    return state and str(choose(bk.bot("greedy"), state, Random(state.turn)))


def play_out(room, phones):
    """Every table to its end."""
    while not inside(room, lambda state: all(table.is_over for table in state.round.tables)):
        for phone in phones:
            if phone.lit and (move := greedy_move(room, phone.table)):
                phone.listen().press("move", [move])
