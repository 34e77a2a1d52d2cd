"""Click-to-repaint of each board, beside a bare anywidget echo in the same browser.

A time runs from the click that completes a move to the first frame after the new picture is in
the page. Echo and board take turns, so that both meet the same load.
"""

import random
import statistics
import tempfile
from pathlib import Path

from tests.browser.jupyter import jupyterlab

CLICKS, WARM_UP = 60, 5
ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
        el.innerHTML = '<button class="echo">0</button>';
        el.firstChild.onclick = () => model.send({});
        model.on("change:count", () => { el.firstChild.textContent = model.get("count"); });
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
BOARDS = {
    "Elemental, 2 mages": ('match = bk.load("elemental").start(1)', 2),
    "Elemental, 6 mages": ('match = bk.load("elemental", players=6).start(1)', 2),
    "Garden, full 7×7": (FULL_GARDEN, 3),
    "Mansion": ('match = bk.load("mansion").start(1)', None),
}


def timed(page, watched, click):
    watched.evaluate(WATCH)
    click()
    return page.evaluate("window.timed")


def measure(lab, code):
    table = lab.table(f"{ECHO}{code}\nfirst = match.step\nbk.Table(match, viewer='all')")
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
        lab.page.wait_for_timeout(400)  # Pieces glide for a third of a second.
        times.append((ours, timed(lab.page, echo, lambda: echo.dispatch_event("click"))))
    return [statistics.median(column) for column in zip(*times[WARM_UP:], strict=True)]


if __name__ == "__main__":
    print(f"Click to repaint, medians of {CLICKS} clicks")
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as new_window:
        for name, (code, target) in BOARDS.items():
            lab = new_window(motion=True)
            ours, echo = measure(lab, code)
            lab.close()
            goal = f" (target: at most {target})" if target else ""
            print(f"{name:20} {ours:5.1f} ms, echo {echo:5.1f} ms: {ours / echo:.2f} times{goal}")
