"""Many quick clicks in real JupyterLab: how many are lost, or arrive out of order?

A click is lost if the Table does not answer it within the tests' patience. Run it on a busy
machine too, where the kernel's threads interleave most.
"""

import random
import tempfile
from pathlib import Path

from tests.browser.jupyter import jupyterlab

CLICKS, BURSTS, BURST = 300, 30, 10
TABLE = """
table = bk.Table(bk.load("elemental"), seed=1, pace=0, panel="log")
numbers = []
table._screen.parts["timeline"].on_unit = lambda action: numbers.append(int(action.arg))
table
"""
SEND = """async (select, [first, count]) => {
    for (let number = first; number < first + count; number++) {
        select.selectedOptions[0].value = number;
        select.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise((done) => setTimeout(done, number % 7));
    }
}"""


def lost_moves(table):
    rng, lost = random.Random(1), 0
    for _ in range(CLICKS):
        choices = [moves for _, moves, legal in table.gestures() if legal]
        try:
            table.play(*rng.choice(choices)) if choices else table.press("rematch")
        except AssertionError:
            lost += 1
    return lost


def misplaced_messages(lab, table):
    """Numbered messages, sent while the Table is busy redrawing."""
    for burst in range(BURSTS):
        table.button("first" if burst % 2 else "last").click(force=True)
        table.root.locator(".bk-timeline select").evaluate(SEND, [burst * BURST, BURST])
    table.open_panel("rules")
    numbers = lab.python("numbers")
    return BURSTS * BURST - sum(place == number for place, number in enumerate(numbers))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as new_window:
        lab = new_window()
        table = lab.table(TABLE)
        print(f"Moves lost: {lost_moves(table)} of {CLICKS}", flush=True)
        print(
            f"Messages lost or out of order: {misplaced_messages(lab, table)} of {BURSTS * BURST}"
        )
        lab.close()
