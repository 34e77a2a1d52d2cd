"""Click-to-repaint of each board, beside a bare anywidget echo in the same browser.

A time runs from the click that completes a move to the first frame after the new picture is in
the page. Both are clicked with the mouse, without scrolling, and take turns to meet the same load.
"""

import random
import statistics
import tempfile
from pathlib import Path

from tests.browser.jupyter import jupyterlab

CLICKS, WARM_UP = 30, 4
ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
        const button = document.body.appendChild(document.createElement("button"));
        button.className = button.textContent = "echo";
        button.style = "position: fixed; top: 4px; right: 60px; z-index: 9999";
        button.onclick = () => model.send({});
        model.on("change:count", () => { button.textContent = model.get("count"); });
    }}"""
    count = traitlets.Int(0).tag(sync=True)
echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
display(echo)
'''
WATCH = """target => { window.timed = new Promise(done => {
    addEventListener("click", () => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        observer.observe(target, target.matches(".echo") ? {childList: true}
                                                         : {attributeFilter: ["data-stamp"]});
    }, {once: true, capture: true});
}); }"""
FULL_GARDEN = """
match = bk.load("garden").start(1)
for _ in range(41):
    while not str(match.moves()[0]).startswith("place"):
        match.play("stop" if not match.why_not("stop") else match.moves()[0])
    match.play(match.moves()[match.step % len(match.moves())])
"""
FULL_MANSION = """
from boardkit.lab.bots import chance_for, choose
match = bk.load("mansion", investigators=4).start(1)
while match.state.round < 4:
    match.play(choose(bk.bot("greedy"), match.state, chance_for(match.step)))
"""
ALL_SEEING = "viewer='all'"
AGAINST_BOTS = "['human'] + ['greedy'] * 5, pace=0.15"
SIX_MAGES = 'match = bk.load("elemental", players=6).start(1)'
BOARDS = {
    "Elemental, 2 mages": ('match = bk.load("elemental").start(1)', ALL_SEEING),
    "Elemental, 6 mages": (SIX_MAGES, ALL_SEEING),
    "The same, one seat's view": (SIX_MAGES, AGAINST_BOTS),
    "Garden, full 7×7": (FULL_GARDEN, ALL_SEEING),
    "Mansion": ('match = bk.load("mansion").start(1)', ALL_SEEING),
    "Mansion, 4 investigators": (FULL_MANSION, ALL_SEEING),
}


def timed(page, watched, click):
    watched.evaluate(WATCH)
    click()
    return page.evaluate("window.timed")


def measure(lab, code, options):
    table = lab.table(f"{ECHO}{code}\nfirst = match.step\nbk.Table(match, {options})")
    echo, rng, times = lab.page.locator(".echo"), random.Random(1), []
    while len(times) < WARM_UP + CLICKS:
        choices = [clicks for clicks, _, legal in table.gestures() if legal]
        if not choices:
            with table.changing():
                lab.python(run="match.goto(first)")
            continue
        *leading, last = rng.choice(choices)
        table.click(*leading)
        ours = timed(lab.page, table.stage, lambda name=last: table.click(name))
        table.wait_for_bots()
        lab.page.wait_for_timeout(400)  # Pieces glide for a third of a second.
        times.append((ours, timed(lab.page, echo, echo.click)))
    return [statistics.median(column) for column in zip(*times[WARM_UP:], strict=True)]


if __name__ == "__main__":
    print(f"Click to repaint, medians of {CLICKS} clicks (target: at most twice the echo)")
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as new_window:
        for name, (code, options) in BOARDS.items():
            lab = new_window(motion=True)
            ours, echo = measure(lab, code, options)
            lab.close()
            print(f"{name:26} {ours:5.1f} ms, echo {echo:5.1f} ms: {ours / echo:.2f} times")
