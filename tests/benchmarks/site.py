"""The static site, with the example course, each figure beside its baseline in the same browser.

A first visit is in a new browser profile, from a host on this computer, so it times the work and
not the network. Bare Pyodide starts in a worker from the same files. The download is all that
the host sends until the site is ready to work offline, as gzip would compress it.
"""

import gzip
import random
import shutil
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.repaint import timed
from tests.browser.jupyter import PATIENCE, Lab, jupyterlab
from tests.browser.sites import example_site, static_host
from tests.browser.visiting import table_of

VISITS, CLICKS, WARM_UP = 3, 16, 4
GAMES = ("elemental", "garden", "mansion")
LINKS = ["game=elemental", "game=garden", "game=mansion", "game=leaky&lang=es"]
BARE = {
    "bare.html": """<link rel="icon" href="data:,"><script>
        new Worker("bare.js", {type: "module"}).onmessage = () => window.took = performance.now();
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide/pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
UNTIL_A_MOVE_IS_LIT = """const looking = setInterval(() => {
    if (!document.querySelector(".bk-stage .bk-can")) return;
    clearInterval(looking);
    requestAnimationFrame(() => setTimeout(() => window.took = performance.now()));
}, 20)"""


def first_visit(browser, address, *, until_stored=False):
    """Seconds from the start of the navigation."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(UNTIL_A_MOVE_IS_LIT)
        page.goto(address, timeout=PATIENCE)
        took = page.wait_for_function("window.took", polling=200, timeout=PATIENCE).json_value()
        if until_stored:
            page.wait_for_selector("[data-offline=ready]", state="attached")
        return took / 1000


def opening(browser, host):
    places = {"bare": "bare.html"} | {link: f"?{link}&seed=7" for link in LINKS}
    rounds = [
        {name: first_visit(browser, host.address + place) for name, place in places.items()}
        for _ in range(VISITS)
    ]
    medians = {name: statistics.median(each[name] for each in rounds) for name in places}
    bare = medians.pop("bare")
    print(f"Site: first visit to the first possible move, medians of {VISITS}")
    for link, ours in medians.items():
        print(
            f"{link:26} {ours:5.2f} s, bare Pyodide {bare:5.2f} s: "
            f"{ours / bare:.2f} times (target: at most 1.75)"
        )


def download(browser, host):
    host.sent.clear()
    first_visit(browser, f"{host.address}?game=elemental&seed=7", until_stored=True)
    files = [path / "index.html" if path.is_dir() else path for path in host.sent]
    sizes = [(file, len(gzip.compress(file.read_bytes(), 6)) / 1e6) for file in files]
    total = sum(size for _, size in sizes)
    runtime = sum(size for file, size in sizes if file.parent.name == "pyodide")
    print(
        f"Site: first visit, compressed: {total:.2f} MB in {len(files)} requests, "
        f"of which Pyodide is {runtime:.2f} MB (target: at most 10)"
    )


def repaints(tables):
    """The same clicks on each Table in turn, so that both meet the same load."""
    rng, times = random.Random(1), []
    for _ in range(WARM_UP + CLICKS):
        *leading, last = rng.choice([clicks for clicks, _, lit in tables[0].gestures() if lit])
        times.append([])
        for table in tables:
            table.click(*leading)
            times[-1].append(timed(table.page, table.stage, lambda t=table, n=last: t.click(n)))
            table.wait_for_bots()
            table.page.wait_for_timeout(400)  # Pieces glide for a third of a second.
        assert tables[0].step == tables[1].step
    return [statistics.median(column) for column in zip(*times[WARM_UP:], strict=True)]


def clicking(lab, host):
    print(f"Site: click to repaint, medians of {CLICKS} clicks")
    window = Lab(lab.context.browser, host.address, "", None, motion=True)
    lab.run("")
    for name in GAMES:
        lab.set_cells(f"bk.Table(bk.load({name!r}).start(7), viewer='all')")
        window.page.goto(f"{host.address}?game={name}&seed=7&seats=human", timeout=PATIENCE)
        table = table_of(window)
        with table.changing():
            table.open_panel("seats").get_by_label("Seen by").select_option("all")
        table.button("tab", "seats").click()
        table.panel.wait_for(state="hidden")
        ours, theirs = repaints([table, lab.table()])
        print(
            f"{name:26} {ours:5.1f} ms, JupyterLab {theirs:5.1f} ms: "
            f"{ours / theirs:.2f} times (target: at most 1.5)"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        site = shutil.copytree(example_site(), Path(scratch, "site"))
        for name, text in BARE.items():
            (site / name).write_text(text, encoding="utf-8")
        with static_host(site) as host, jupyterlab(Path(scratch)) as new_window:
            lab = new_window(motion=True)
            download(lab.context.browser, host)
            opening(lab.context.browser, host)
            clicking(lab, host)
