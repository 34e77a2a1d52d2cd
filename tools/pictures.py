"""Take the manual's pictures from the running product: `python tools/pictures.py`.

Give names, such as `class what-if`, to take only those. It needs Chromium on PATH, or its path in
CHROMIUM. Look at each picture before you commit it.
"""

import io
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

import boardkit as bk
from boardkit.engine.internal import history_of
from boardkit.lab.bots import choose

PICTURES = Path(__file__).parents[1] / "docs/pictures"
TABLE_WIDTH, PAGE_MARGIN = 848, 12
"""The Table is as wide as a cell's output in a small JupyterLab window."""
SCREEN_HEIGHT = 800
CAPTION_HEIGHT, GAP = 44, 20
GOLD, INK, PAPER = "#f2c14e", "#161d27", "#dfe5ec"
NICKNAMES = ["Fox", "Owl", "Wren", "Hare", "Lynx", "Moth", "Newt", "Cod", "Elk", "Bee", "Yak", "Ox"]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def app() -> Iterator[str]:
    """Runs `boardkit app`, and yields its address."""
    port, start = free_port(), "from boardkit.app.command import main; main()"
    command = [sys.executable, "-u", "-c", start, "app", f"--port={port}", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline(), "boardkit app did not start."
            yield f"http://localhost:{port}"
        finally:
            server.terminate()


def visit(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(url)
    return page


def table_at(browser: Browser, url: str) -> Locator:
    page = visit(browser, url, TABLE_WIDTH + 2 * PAGE_MARGIN, SCREEN_HEIGHT)
    table = page.locator(".bk-table")
    expect(table.locator(".bk-stage").first).to_have_attribute("data-busy", "false")
    return table


def photo(subject: Page | Locator) -> Image.Image:
    page = subject if isinstance(subject, Page) else subject.page
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)  # The parts of a Table arrive one by one.
    return Image.open(io.BytesIO(subject.screenshot(animations="disabled"))).convert("RGB")


def shape(table: Locator, name: str) -> Locator:
    return table.locator(f'[data-pick="{name}"]:visible').last


def button(table: Locator, act: str, arg: str | None = None) -> Locator:
    having = "" if arg is None else f'[data-arg="{arg}"]'
    return table.locator(f'button[data-act="{act}"]{having}:visible').first


def open_panel(table: Locator, name: str) -> None:
    button(table, "tab", "more").click()
    button(table, "tab", name).click()
    table.locator(f'.bk-panel[data-name="{name}"]').wait_for()


def greedy_move(match: bk.Match) -> str:
    return str(choose(bk.bot("greedy"), match.state, Random(match.step)))


def played(game: bk.Game, seed: int, steps: int) -> bk.Match:
    """A match of greedy bots, stopped at seat 0's first decision after so many steps."""
    match = game.start(seed)
    while match.step < steps or match.to_move != 0:
        match.play(greedy_move(match))
    return match


def board(name: str, seed: int, steps: int, browser: Browser, **knobs: int) -> None:
    """A Table in the middle of a match."""
    match = played(bk.load(name, **knobs), seed, steps)
    history_of(match).players = ("human", *["greedy"] * (match.game.seats - 1))
    with app() as address, TemporaryDirectory() as folder:
        match.save(saved := Path(folder) / "match.json")
        table = table_at(browser, bk.link(match, server=address))
        open_panel(table, "files")
        table.locator("[type=file]").first.set_input_files(saved)
        expect(table.locator(".bk-timeline")).to_have_attribute("data-step", str(match.step))
        button(table, "tab", "log").click()
        table.locator('.bk-panel[data-name="log"]').wait_for()
        button(table, "tab", "log").click()  # A second press closes the panel.
        expect(table.locator(".bk-panel:visible, .bk-curtain:visible")).to_have_count(0)
        photo(table).save(PICTURES / f"{name}.png", optimize=True)


def frame(table: Locator, caption: str, ringed: Locator | None = None) -> Image.Image:
    """The Table under a caption, with a ring around what to look at."""
    picture = photo(table)
    if ringed and (box := ringed.bounding_box()) and (origin := table.bounding_box()):
        x, y = box["x"] - origin["x"], box["y"] - origin["y"]
        ring = (x - 5, y - 4, x + box["width"] + 5, y + box["height"] + 4)
        ImageDraw.Draw(picture).rounded_rectangle(ring, 8, outline="#ff5fa2", width=3)
    whole = Image.new("RGB", (picture.width, picture.height + CAPTION_HEIGHT), GOLD)
    whole.paste(picture, (0, CAPTION_HEIGHT))
    font = ImageFont.truetype(findfont("DejaVu Sans:bold"), 19)
    ImageDraw.Draw(whole).text((14, CAPTION_HEIGHT / 2), caption, INK, font, anchor="lm")
    return whole


def what_if(browser: Browser) -> None:
    """The animation: a move is refused, its rule is changed, and both matches are compared."""
    mages = [
        {"hand": ["spell", "ward", "earth"], "mana": {"water": "pure"}},
        {"hand": ["ward", "water", "spell"], "mana": {"fire": "pure", "air": "pure"}},
    ]
    match = bk.load("elemental").start(1, {"mages": mages})
    with app() as address:
        table = table_at(browser, bk.link(match, server=address))
        table.page.evaluate(f"document.body.style.background = '{INK}'")
        shape(table, "hand:0:0").click()
        air, refusal = shape(table, "mana:1:air"), table.locator(".bk-caption .bk-alert")
        frames = [(frame(table, "1. Try a move: a spell from water on air.", air), 2.5)]
        air.click()
        expect(refusal).to_contain_text("spell.strength")
        frames.append((frame(table, "2. It is refused, and you see by which rule.", refusal), 3.5))
        shape(table, "mana:1:fire").click()
        expect(table.locator(".bk-timeline")).to_have_attribute("data-step", "2")
        fire = shape(table, "mana:1:fire")
        frames.append((frame(table, "3. Water beats fire, so cast it there.", fire), 2.5))
        open_panel(table, "knobs")
        cycle = table.locator("[name=cycle]")
        cycle.fill("water, air, earth, fire")
        cycle.evaluate("field => field.scrollIntoView({block: 'center'})")
        expect(button(table, "knobs.what_if", "0")).to_be_visible()
        frames.append((frame(table, "4. Change the rule, so that water beats air.", cycle), 3.5))
        button(table, "knobs.what_if", "0").click()
        table.locator(".bk-parting").wait_for()
        frames.append((frame(table, "5. See where the same match would have differed."), 5))
    size = (TABLE_WIDTH, max(picture.height for picture, _ in frames))
    pages = [Image.new("RGB", size, INK) for _ in frames]
    for page, (picture, _) in zip(pages, frames, strict=True):
        page.paste(picture)
    first, *others = (page.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3) for page in pages)
    durations = [seconds * 1000 for _, seconds in frames]
    first.save(
        PICTURES / "what-if.gif", save_all=True, append_images=others, duration=durations, loop=0
    )


def join(browser: Browser, url: str, name: str) -> Page:
    phone = visit(browser, url, 390, SCREEN_HEIGHT)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").click()
    expect(phone.locator("h1")).to_contain_text(name)
    return phone


def play_on(phone: Page, match: bk.Match) -> None:
    """Make the greedy bot's move, by the clicks that the board offers for it."""
    table, move = phone.locator(".bk-table"), greedy_move(match)
    expect(table.locator(".bk-timeline")).to_have_attribute("data-step", str(match.step))
    gestures = table.locator(".bk-stage").first.evaluate("stage => stage.gestures")
    for name in next(clicks for clicks, moves, legal in gestures if legal and moves == [move]):
        shape(table, name).click()
    expect(table.locator(".bk-timeline")).to_have_attribute("data-step", str(match.step + 1))


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    """Screens of one height, each in a dark frame."""
    rim = GAP // 2
    width = sum(screen.width + 2 * GAP for screen in screens) + GAP
    whole, x = Image.new("RGB", (width, screens[0].height + 3 * GAP), PAPER), GAP
    for screen in screens:
        edge = (x, GAP, x + screen.width + GAP, whole.height - GAP)
        ImageDraw.Draw(whole).rounded_rectangle(edge, GAP, fill="black")
        whole.paste(screen, (x + rim, GAP + rim))
        x += screen.width + 2 * GAP
    return whole


def classroom(browser: Browser) -> None:
    """The desk, beside the phones of two students who share a table."""
    game, pairs = bk.load("elemental"), [NICKNAMES[n : n + 2] for n in range(0, len(NICKNAMES), 2)]
    starts = {
        "usual": played(game, 7, 6),
        "four cards": played(bk.load("elemental", hand_size=4), 7, 6),
    }
    with (
        TemporaryDirectory() as folder,
        closing(bk.Classroom(Path(folder) / "class.sqlite")) as room,
    ):
        phones = {name: join(browser, room.url, name) for name in NICKNAMES}
        room.play(starts, tables=pairs)
        for number, pair in enumerate(pairs):
            for _ in range(2 + number % 3):
                match = room.matches[number]
                if match.to_move is not None:
                    play_on(phones[pair[match.to_move]], match)
        desk = visit(browser, room.desk_url, 704, SCREEN_HEIGHT)
        desk.get_by_role("button", name="Tables", exact=True).click()
        screens = [photo(page) for page in (desk, *(phones[name] for name in pairs[0]))]
    side_by_side(screens).save(PICTURES / "class.png", optimize=True)


TAKERS: dict[str, Callable[[Browser], None]] = {
    "elemental": partial(board, "elemental", 7, 20, players=3),
    "garden": partial(board, "garden", 7, 30),
    "mansion": partial(board, "mansion", 7, 60),
    "what-if": what_if,
    "class": classroom,
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in TAKERS]:
        sys.exit(f'There is no picture "{unknown[0]}". Choose from {", ".join(TAKERS)}.')
    browsers = [os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "google-chrome"]
    chromium = next(filter(None, map(shutil.which, browsers)), None)
    if not chromium:
        sys.exit("Chromium was not found. Install it, or give its path in CHROMIUM.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        for name in names or TAKERS:
            with closing(playwright.chromium.launch(executable_path=chromium)) as browser:
                TAKERS[name](browser)
            print(f"Took {name}")


if __name__ == "__main__":
    main(sys.argv[1:])
