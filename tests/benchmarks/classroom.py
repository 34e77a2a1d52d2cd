"""A class on loopback: how soon a move reaches both screens, and what a student costs in memory.

The room is `boardkit class` in a process of its own, with a desk open that fetches twelve tables'
pictures as a browser would. Scripted students play Elemental. Each table moves every three seconds,
at a moment of its own. The students move at random but avoid learning an element, so that their
matches last. Memory is what the room's whole process has to itself (USS).

Give numbers of students, and --seconds N, to run only part of it.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from tests.benchmarks.app import first_board, memory_of, under_voila
from tests.browser.jupyter import QUIET, find_chromium
from tests.browser.visiting import command, free_port
from tests.classroom.devices import Device

EVERY, PATIENCE, IN_SIGHT = 3, 60, 12


class Script(Device):
    """A device that listens all the time."""

    def __init__(self, line):
        self.line, self.frame, self.heard, self.token, self.file = line, {}, [], None, None
        self.changed, self.is_closed = asyncio.Event(), False
        self.listening = asyncio.create_task(self.hear())

    @classmethod
    async def open(cls, port, path, **opening):
        script = cls(
            await websocket_connect(f"ws://127.0.0.1:{port}/{path}", compression_options={})
        )
        script.say({"open": opening})
        await script.until(lambda: script.frame)
        return script

    async def hear(self):
        while (text := await self.line.read_message()) is not None:
            self.take(text)
            self.heard.clear()
            self.changed.set()
        self.is_closed = True

    def say(self, message):
        self.line.write_message(json.dumps(message))

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds():
                self.changed.clear()
                await self.changed.wait()

    @property
    def choices(self):
        lit = [moves[:1] for _, moves, lit in self.board.get("gestures") or () if lit]
        return [moves for moves in lit if not moves[0].startswith("learn")] or lit


async def play(pair, until, chance, waits):
    """Returns how many moves were dropped."""
    due = time.perf_counter() + chance.uniform(0, EVERY)
    while due < until and (mover := next((each for each in pair if each.choices), None)):
        await asyncio.sleep(due - time.perf_counter())
        step, began = mover.board["step"], time.perf_counter()
        mover.say(
            {"act": "move", "arg": chance.choice(mover.choices), "stamp": mover.board["stamp"]}
        )
        try:
            for each in pair:
                await each.until(lambda each=each, step=step: each.board["step"] > step)
        except TimeoutError:
            return 1
        waits.append(time.perf_counter() - began)
        due += EVERY
    return 0


async def watch(desk, port):
    seen = set()
    while True:
        await desk.until(lambda: "desk" in desk.frame)
        for path in re.findall(r'src="(/wall/[^"]+)"', desk.frame["desk"]["html"])[:IN_SIGHT]:
            if path not in seen:
                seen.add(path)
                await AsyncHTTPClient().fetch(f"http://127.0.0.1:{port}{path}")
        await asyncio.sleep(1)


async def lesson(port, code, secret, count, seconds):
    students = []
    for number in range(count):
        students.append(student := await Script.open(port, "socket", code=code))
        student.say({"act": "join", "form": {"code": code, "name": f"Student {number}"}})
        await student.until(lambda student=student: student.token)
    desk = await Script.open(port, "desk-socket", secret=secret)
    desk.say({"act": "desk.tab", "arg": "play"})
    desk.say({"act": "play.start"})
    tables = {}
    for student in students:
        await student.until(lambda student=student: student.board)
        tables.setdefault(re.search("<h1>(.*?)<", student.frame["header"]["html"])[1], []).append(
            student
        )
    watching, waits, chance = asyncio.create_task(watch(desk, port)), [], random.Random(1)
    until = time.perf_counter() + seconds
    dropped = await asyncio.gather(*(play(pair, until, chance, waits) for pair in tables.values()))
    assert not watching.done(), watching.exception()
    watching.cancel()
    return waits, sum(dropped) + sum(student.is_closed for student in students)


def measured(folder, count, seconds):
    port = free_port()
    serve = [*command(), "class", "--no-browser", f"--port={port}", f"--file={count}.sqlite"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as room:
        try:
            code = room.stdout.readline().strip().rpartition("/")[2]
            secret = re.search(r"#(\S+)", room.stdout.readline())[1]
            waits, dropped = asyncio.run(lesson(port, code, secret, count, seconds))
            return waits, dropped, psutil.Process(room.pid).memory_full_info().uss / 1e6
        finally:
            room.terminate()


def kernel_under_voila(folder):
    with under_voila(folder) as voila, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=find_chromium(), args=QUIET)
        first_board(browser, voila, "elemental")
        return statistics.median(memory_of("ipykernel_launcher"))


def main(folder, counts, seconds):
    kernel = kernel_under_voila(folder)
    alone = statistics.median(measured(folder, 2, min(seconds, 90))[0])
    print(f"One table: median {alone * 1000:.1f} ms. A Voilà kernel: {kernel:.0f} MB.", flush=True)
    for count in counts:
        waits, dropped, memory = measured(folder, count, seconds)
        middle, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        due = count // 2 * seconds // EVERY
        print(
            f"{count} students: {len(waits)} moves of {due} due, {dropped} dropped. "
            f"Median {middle * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms: "
            f"{slow / alone:.2f} (target 5). "
            f"A student: {memory / count:.2f} MB: {memory / count / kernel:.3f} (target 0.1).",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("counts", nargs="*", type=int, default=[120, 300])
    parser.add_argument("--seconds", type=int, default=300)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), given.counts, given.seconds)
