"""`boardkit app` beside the same page under Voilà: memory, the time to a first board, and bytes.

Memory is what a process has to itself (USS). The app's figure is its whole process, shared out
among 30 visitors who each have a match of 60 steps. Voilà's is one visitor's kernel at the start of
a match, without its server. Each time is from a browser window with nothing cached.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from tornado.websocket import websocket_connect

import boardkit as bk
from boardkit.engine.internal import text_of_match
from boardkit.engine.rules.registry import OURS
from boardkit.lab.bots import chance_for, choose
from boardkit.links.addresses import PAGE
from tests.browser.jupyter import PATIENCE, QUIET, ROOT, Lab, find_chromium
from tests.browser.visiting import app, command, free_port, own_settings, running
from tests.shared.playing import played
from tests.web.test_server import Visitor

VISITORS, STEPS, LOADS = 30, 60, 6


def memory_of(word):
    """In MB, of each process that we have started whose command has this word."""
    ours = psutil.Process().children(recursive=True)
    return [p.memory_full_info().uss / 1e6 for p in ours if word in " ".join(p.cmdline())]


def first_board(browser, address, name):
    window = Lab(browser, address, "", None)
    start = time.perf_counter()
    window.page.goto(f"{address}/?game={name}&seed=7", wait_until="commit")
    is_lit = "() => document.querySelector('.bk-can')"
    window.page.wait_for_function(is_lit, timeout=PATIENCE, polling=10)
    seconds = time.perf_counter() - start
    window.context.close()
    return seconds


async def visit(address, query, record=None):
    visitor = Visitor(await websocket_connect(f"ws{address[4:]}/socket", compression_options={}))
    visitor.line.write_message(json.dumps({"open": {"query": query, "record": record}}))
    await visitor.hear()
    return visitor


async def memory_with_a_class(address):
    visitors = []
    for seed in range(VISITORS):
        match = played(bk.load(OURS[seed % 3]), seed, STEPS, skill=0.3)
        record = json.loads(text_of_match(match))
        visitors.append(await visit(address, f"game={match.game.name}&seats=human", record))
        assert visitors[-1].frame["board"]["step"] == match.step
    [whole] = memory_of("--no-browser")[:1]
    return whole / VISITORS


async def bytes_of_each_move(address, name):
    """Both ways, as compressed, over a match in which one all-seeing screen has every seat."""
    visitor, match = await visit(address, f"game={name}&seed=7&seats=human"), bk.load(name).start(7)
    visitor.say("seats.viewer", "all")
    await visitor.hear()
    wire, sizes = visitor.line.protocol, []
    while not match.result:
        before = wire._wire_bytes_in + wire._wire_bytes_out
        match.play(move := choose(bk.bot("greedy"), match.state, chance_for(match.step)))
        visitor.say("move", [str(move)])
        await visitor.hear()
        while match.step < visitor.frame["board"]["step"]:  # The Table has let a window go by.
            match.play("pass")
        sizes.append((wire._wire_bytes_in + wire._wire_bytes_out - before) / 1000)
        await asyncio.sleep(0.04)  # The server takes 30 messages a second.
    return sizes


@contextmanager
def under_voila(folder):
    """Serves the same page with Voilà, and yields its address."""
    port, log = free_port(), folder / "voila"
    log.mkdir()
    voila, options = f"http://localhost:{port}", [f"--port={port}", "--Voila.open_browser=False"]
    serve = [sys.executable, "-m", "voila", ROOT / PAGE, *options]
    settings = own_settings(log) | {"PYTHONPATH": str(ROOT)}
    with running(serve, f"{voila}/voila/static/voila.js", log, env=settings):
        yield voila


def main(folder):
    with app(command(), folder) as ours, under_voila(folder) as voila:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
            times = [
                [first_board(browser, at, OURS[n % 3]) for at in (ours, voila)]
                for n in range(LOADS)
            ]
            browser.close()
        mine, theirs = (statistics.median(column) for column in zip(*times, strict=True))
        print(f"First board: {mine:.2f} s, Voilà {theirs:.2f} s: {mine / theirs:.2f} (target 0.2)")
        theirs = statistics.median(memory_of("ipykernel_launcher"))
        mine = asyncio.run(memory_with_a_class(ours))
        print(f"A visitor: {mine:.1f} MB, Voilà {theirs:.0f} MB: {mine / theirs:.3f} (target 0.1)")
        for name in OURS:
            sizes = asyncio.run(bytes_of_each_move(ours, name))
            middle, most = statistics.median(sizes), max(sizes)
            print(f"A move of {name}: median {middle:.1f} kB, at most {most:.1f} kB (target 10)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
