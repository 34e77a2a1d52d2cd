"""Workers, from a real kernel: what a cell defines exists in no file that they could import."""

import os
import threading
from ast import literal_eval

import joblib
import pytest
from jupyter_client.manager import start_new_kernel

import boardkit as bk
from tests.fists import SOURCE as FISTS
from tests.lab.lotteries import keen, lottery

PATIENCE = 240
CELL = """
import os
import boardkit as bk

ANY = "water"

def water_hits_anything(original, state, cast):
    return cast.source == ANY or original(state, cast)

def hasty(seat, rng):
    return rng.choice([m for m in seat.moves if m.verb != "discard"] or seat.moves)

def play(game, jobs):
    where = {"pid": lambda state: os.getpid()}
    report = bk.simulate(game, [hasty, "random"], 30, 1, jobs, measures=where)
    return report.frame.drop(columns="pid"), report.clauses, set(report.frame.pid)

def same_elsewhere(game, jobs):
    here, there = play(game, 1), play(game, jobs)
    return [here[0].equals(there[0]), here[1].equals(there[1]), here[2].isdisjoint(there[2])]

flood = bk.load("elemental").override("spell.strength", allows=water_hits_anything)
"""


class Notebook:
    def __init__(self):
        self.manager, self.client = start_new_kernel(startup_timeout=PATIENCE)
        self.outputs = []

    def run(self, code, on_output=lambda message: None):
        """Run a cell, and give the value of its last line."""
        self.outputs = []

        def keep(message):
            self.outputs.append((message["msg_type"], message["content"]))
            on_output(message)

        reply = self.client.execute_interactive(code, output_hook=keep, timeout=PATIENCE)["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        values = self.shown("execute_result")
        return literal_eval(values[0]["text/plain"]) if values else None

    def shown(self, kind):
        return [content.get("data", content) for type, content in self.outputs if type == kind]


@pytest.fixture(scope="module")
def notebook():
    notebook = Notebook()
    notebook.run(CELL)
    yield notebook
    notebook.client.stop_channels()
    notebook.manager.shutdown_kernel()


def test_a_cells_house_rule_bot_and_measure_give_the_same_frame_on_workers(notebook):
    assert notebook.run("same_elsewhere(flood, 2)") == [True, True, True]
    assert notebook.run("play(flood, 1)[0].equals(play(bk.load('elemental'), 1)[0])") is False


def test_a_game_registered_in_a_cell_runs_on_workers(notebook):
    notebook.run(FISTS)
    assert notebook.run("same_elsewhere(bk.load('fists', goal=2), 2)") == [True, True, True]


def test_a_cells_house_rule_gives_the_same_frame_on_a_dask_cluster(notebook):
    pytest.importorskip("distributed")
    cell = """
import joblib
from distributed import Client

local = {"host": "127.0.0.1", "dashboard_address": None}
with Client(n_workers=2, threads_per_worker=1, **local) as client:
    with joblib.parallel_config(backend="dask"):
        found = same_elsewhere(flood, -1)
        found.append(play(flood, -1)[2] <= set(client.run(os.getpid).values()))
found
"""
    assert notebook.run(cell) == [True, True, True, True]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_stop_button_keeps_the_finished_pairs(notebook, jobs):
    pressed = []

    def press_stop_once_the_bar_moves(message):
        bar = message["content"].get("data", {}).get("text/plain", "")
        if "of 2,000,000 matches" in bar and "| 0 of" not in bar and not pressed:
            pressed.append(notebook.manager.interrupt_kernel())

    notebook.run(
        f"cut = bk.compare(flood, flood.tweak(hand_size=4), 'random', 10**6, 1, {jobs})",
        press_stop_once_the_bar_moves,
    )
    assert notebook.shown("stream") == []
    assert notebook.shown("update_display_data")[-1] == {"text/plain": ""}
    again = "bk.compare(flood, flood.tweak(hand_size=4), 'random', len(cut.before.frame), 1, 2)"
    assert notebook.run(f"cut.frame.equals({again}.frame), 'Stopped early' in repr(cut)") == (
        True,
        True,
    )


def test_a_report_shows_as_sentences_and_a_plot_with_names_as_text(notebook):
    notebook.run("bk.simulate(flood, 'random', 3, 1, 1, measures={'<b>': lambda state: 1})")
    *_, words, picture = notebook.shown("display_data")
    assert "&lt;b&gt;</th>" in words["text/html"]
    assert "image/png" in picture


def test_what_cannot_be_sent_to_a_worker_is_named():
    lock = threading.Lock()
    with pytest.raises(bk.BoardkitError, match=r"cannot be sent.*lock.*jobs=1"):
        bk.simulate(lottery(), keen, 4, jobs=2, measures=lambda state: lock.locked())


def test_with_a_quota_of_one_core_no_worker_is_started(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert joblib.cpu_count() == 1
    report = bk.simulate(lottery(), keen, 20, measures={"pid": lambda state: os.getpid()})
    assert set(report.frame.pid) == {os.getpid()}
