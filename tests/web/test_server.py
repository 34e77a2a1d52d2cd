"""`boardkit app`, spoken to as the page does, on loopback."""

import asyncio
import gc
import json
import socket
import threading
from contextlib import asynccontextmanager

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

import boardkit as bk
from boardkit.app.command import main
from boardkit.links.course import NO_COURSE, Course
from boardkit.web import server, serving
from boardkit.web.server import Hosting, Limits
from tests.browser.visiting import free_port


class Visitor:
    def __init__(self, line):
        self.line, self.frame = line, {}

    async def hear(self):
        message = json.loads(await self.line.read_message())
        for part, keys in message.get("frame", {}).items():
            self.frame[part] = self.frame.get(part, {}) | keys
        return message

    def say(self, act, arg=None, **form):
        stamp = self.frame["board"]["stamp"]
        self.line.write_message(json.dumps({"act": act, "arg": arg, "form": form, "stamp": stamp}))

    def move(self):
        self.say("move", next(moves for _, moves, lit in self.frame["board"]["gestures"] if lit))

    async def closed(self):
        while await self.line.read_message() is not None:
            pass
        return self.line.close_code


class Served:
    def __init__(self, hosting, port):
        self.hosting, self.port = hosting, port

    async def connect(self, **headers):
        request = HTTPRequest(f"ws://127.0.0.1:{self.port}/socket", headers=headers)
        return Visitor(await websocket_connect(request, compression_options={}))

    async def visit(self, query="game=elemental&seed=7"):
        visitor = await self.connect()
        visitor.line.write_message(json.dumps({"open": {"query": query}}))
        await visitor.hear()
        return visitor

    async def get(self, path, **headers):
        address = f"http://127.0.0.1:{self.port}{path}"
        return (await AsyncHTTPClient().fetch(address, headers=headers, raise_error=False)).code


@asynccontextmanager
async def served(course=NO_COURSE, **limits):
    hosting, port = Hosting(course, limits=Limits(**limits)), free_port()
    listening = server.listen(hosting, port)
    try:
        async with asyncio.timeout(120):
            yield Served(hosting, port)
    finally:
        listening.stop()
        for visitor in list(hosting.visitors):
            visitor.close()
            visitor.on_close()


def scenario(test):
    return lambda: asyncio.run(test())


def visitors_threads():
    return sum(thread.name == "visitor" for thread in threading.enumerate())


def matches_alive():
    gc.collect()
    return sum(isinstance(thing, bk.Match) for thing in gc.get_objects())


@scenario
async def test_after_200_visitors_have_come_and_gone_none_of_their_matches_is_held():
    async with served() as app:
        before = matches_alive()
        for _ in range(10):
            visitors = [await app.visit(f"game=elemental&seed={seed}") for seed in range(20)]
            for visitor in visitors:
                visitor.move()
                await visitor.hear()
            assert matches_alive() >= before + 20 and visitors_threads() >= 20
            for visitor in visitors:
                visitor.line.close()
        while app.hosting.visitors or visitors_threads() or matches_alive() > before:
            await asyncio.sleep(0.2)


@scenario
async def test_only_this_computer_and_the_pages_own_origin_are_answered():
    async with served() as app:
        assert await app.get("/") == await app.get("/boardkit/web/static/page.js") == 200
        assert await app.get("/", Host="games.example") == 403
        assert await app.get("/boardkit/web/static/page.css") == 404
        for headers in ({"Origin": "http://games.example"}, {"Host": "games.example"}):
            with pytest.raises(HTTPClientError, match="403"):
                await app.connect(**headers)
        await app.connect(Origin=f"http://127.0.0.1:{app.port}")


def test_it_listens_on_loopback_unless_told_otherwise(monkeypatch):
    asked = []
    monkeypatch.setattr(serving, "bind_sockets", lambda port, address: asked.append(address) or [])
    for lan in (False, True):
        server.listen(Hosting(NO_COURSE, lan), 1)
    assert asked == ["localhost", None]
    numbers = [serving.answers_to("192.0.2.7", lan=lan) for lan in (False, True)]
    assert numbers == [False, True] and not serving.answers_to("games.example", lan=True)


@scenario
async def test_one_visitor_too_many_is_turned_away_until_another_leaves():
    async with served(visitors=1) as app:
        first = await app.visit()
        assert await (await app.connect()).closed() == server.FULL
        first.line.close()
        while app.hosting.visitors:
            await asyncio.sleep(0.01)
        assert (await app.visit()).frame["board"]["gestures"]


@scenario
async def test_a_flood_a_huge_message_or_nonsense_closes_only_that_socket():
    async with served(burst=20, messages_a_second=1, message_bytes=10_000) as app:
        calm, flooding, huge = [await app.visit() for _ in range(3)]
        for _ in range(40):
            flooding.say("tell", "again")
        huge.say("tell", "x" * 20_000)
        assert (await flooding.closed(), await huge.closed()) == (server.TOO_FAST, 1009)
        for nonsense in ("hello", "[1]", "[" * 5000):
            visitor = await app.visit()
            visitor.line.write_message(nonsense)
            assert await visitor.closed() == server.SENSELESS
        calm.move()
        assert (await calm.hear())["keep"]["keys"]["step"] == 1


@scenario
async def test_an_idle_match_is_freed_although_its_page_still_asks_for_the_server():
    async with served(idle_seconds=0.5) as app:
        visitor = await app.visit()
        visitor.line.write_message("")
        assert await visitor.line.read_message() == ""
        assert await visitor.closed() == server.IDLE and not app.hosting.visitors


@scenario
async def test_a_visitor_whose_rules_or_bot_take_for_ever_holds_up_nobody():
    waiting, go_on = threading.Event(), threading.Event()

    def slow(original, state, *args):
        waiting.set()
        assert go_on.wait(100)
        return original(state, *args)

    async with served(
        Course({"slow": bk.load("elemental").override("turn.draw", effect=slow)})
    ) as app:
        stuck, other = await app.visit("game=slow&seed=7"), await app.visit()
        stuck.move()
        while not waiting.is_set():
            await asyncio.sleep(0.01)
        other.move()
        while other.frame["board"]["step"] < 2:
            await other.hear()
        go_on.set()
        assert (await stuck.hear())["keep"]["keys"]["step"] == 1


@scenario
async def test_a_visitor_plays_while_anothers_lab_run_and_search_bot_are_at_work():
    async with served() as app:
        running, searching = await app.visit(), await app.visit("game=garden&seats=search&seed=1")
        running.say("tab", "lab")
        running.say("lab.run", games="100000", bot="greedy")
        searching.say("play")
        while "<progress" not in running.frame["drawer"]["html"]:
            await running.hear()
        other = await app.visit()
        other.move()
        while other.frame["board"]["step"] < 2:
            await other.hear()
        await running.hear()
        assert "<progress" in running.frame["drawer"]["html"]


def test_a_busy_port_gets_a_clear_message(capsys):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        taken.listen()
        port = taken.getsockname()[1]
        assert main(["app", "--no-browser", f"--port={port}"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"port {port}: another program is using it" in line and "--port" in line
