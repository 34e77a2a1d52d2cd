"""What a lesson invites its reader to do ends in a result, not in an error."""

import asyncio
import re

import pytest

from tools.notebooks import LESSONS, code_cells, kernel_in, read


@pytest.fixture(scope="module")
def kernel():
    with kernel_in(LESSONS[0].parent) as started:
        yield started


def reader(kernel, number):
    """Runs that lesson's cells by id, after an edit if one is given. Gives the last one's text."""
    cells = code_cells(read(LESSONS[number]))

    def run(*ids, edit=("", "")):
        for id in ids:
            assert edit[0] in cells[id].source
            outputs = kernel.run(cells[id].source.replace(*edit), id).outputs
        return "\n".join(str(out.get("text") or [*out.data.values()]) for out in outputs)

    return run


def test_lesson_4s_house_rule_can_be_edited(kernel):
    run = reader(kernel, 4)
    run("change-1", "change-7")
    assert "no difference" in run("change-11", edit=("> len(state.mage.mana)", "> 0"))
    assert "Spells taint only a leader." in run("change-13")
    assert run("change-15", edit=('"burnt"', '"impure"')) == ""


@pytest.mark.parametrize(
    ("before", "stopped", "after"),
    [
        ("gift", "compare", ["row"]),
        ("gift", "impact", []),
        ("measure", "sweep", ["race"]),
        ("gift", "threat", []),
    ],
)
def test_lesson_5s_runs_can_be_stopped(kernel, monkeypatch, before, stopped, after):
    run, process, stops = reader(kernel, 5), kernel.client.process_message, []
    run("few", edit=("games=200", "games=2"))
    run(before)

    def stop_once_under_way(message, *cell):
        line = message["content"].get("data", {}).get("text/plain", "")
        if not stops and re.search(r"\| [1-9][\d,]* of [\d,]+ matches", line):
            stops.append(asyncio.ensure_future(kernel.client.km.interrupt_kernel()))
        return process(message, *cell)

    monkeypatch.setattr(kernel.client, "process_message", stop_once_under_way)
    shown = run(stopped) + "".join(run(id) for id in after)
    assert "stopped early" in shown.lower()


def test_lesson_7_takes_the_right_answers(kernel):
    run = reader(kernel, 7)
    run("cell-1", "cell-9", "cell-19")
    mended = ("return state", "return original(state, theft) and state")
    assert "does what the task says" in run("cell-11", edit=mended)
    run("cell-21", edit=('"learn fire, learn earth"', "puzzle.solution()"))
    kernel.check("assert feedback.correct", "the puzzle")
    assert "does not change this case" in run("cell-23", edit=('== "pure"', '== "air"'))
