"""Every lesson runs, is true to its prose, shows what it stores, and bears a second Shift+Enter."""

import ast
from difflib import unified_diff
from itertools import islice

import nbformat
import pytest

from tools import notebooks
from tools.notebooks import CLAIMS, LESSONS, BrokenLesson, code_cells, read, refresh, run_lesson

UNSTEADY = ("image/png", "image/jpeg")
"""A plot's bytes depend on the machine's fonts."""
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)


def shown(cell):
    """A cell's outputs as lines. Printed text arrives in pieces of any size, so they are joined."""
    text, stream = "", None
    for output in cell.outputs:
        if output.output_type == "stream":
            text += output.text if output.name == stream else f"\n[{output.name}]\n{output.text}"
        for kind, data in sorted(output.get("data", {}).items()):
            text += f"\n[{kind}]\n{'' if kind in UNSTEADY else data}"
        stream = output.get("name")
    return text.replace("><", ">\0\n<").split("\n")


def stale_outputs(lesson):
    """For each cell whose stored output is not what it now shows, how the difference starts."""
    stored, fresh = code_cells(read(lesson)), code_cells(run_lesson(lesson, twice=True))
    for id in stored:
        lines = unified_diff(shown(stored[id]), shown(fresh[id]), id, "now", lineterm="", n=0)
        yield from (line[:200].rstrip("\0") for line in islice(lines, 8))


@each_lesson
def test_a_lesson_runs_and_shows_what_it_stores(lesson):
    if stale := list(stale_outputs(lesson)):
        pytest.fail("\n".join(["If this is meant, run make notebooks.", *stale]), pytrace=False)


@each_lesson
def test_no_cell_has_a_check_for_a_reader_to_trip(lesson):
    for id, cell in code_cells(read(lesson)).items():
        assert not any(isinstance(n, ast.Assert) for n in ast.walk(ast.parse(cell.source))), id


def test_each_file_of_claims_has_its_lesson():
    assert {file.stem for file in CLAIMS.iterdir()} == {lesson.stem for lesson in LESSONS[1:]}


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Writes a lesson of these cells, with no outputs, and its claims."""
    monkeypatch.setattr(notebooks, "CLAIMS", tmp_path)

    def write(claims, **sources):
        cells = [nbformat.v4.new_code_cell(source, id=id) for id, source in sources.items()]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
        (tmp_path / "lesson.toml").write_text(f"[claims]\n{claims}")
        return tmp_path / "lesson.ipynb"

    return write


def test_a_broken_rule_fails_its_claim_and_is_not_stored(tmp_path):
    notebook, lesson = read(LESSONS[1]), tmp_path / LESSONS[1].name
    cell = code_cells(notebook)["why-not"]
    broken = '.override("spell.source", allows=lambda original, state, cast: False)'
    cell.source = cell.source.replace('bk.load("elemental")', f'bk.load("elemental"){broken}')
    nbformat.write(notebook, lesson)
    before = lesson.read_bytes()
    with pytest.raises(BrokenLesson, match=r'(?s)claim of .*"why-not".*assert refusal.clause'):
        refresh(lesson)
    assert lesson.read_bytes() == before


def test_a_stale_output_is_found_until_it_is_stored(written):
    lesson = written("sum = 'assert total == 4'", sum="total = 2 + 2\ntotal", last="print(total)")
    assert "+4" in stale_outputs(lesson)
    refresh(lesson)
    assert [cell.execution_count for cell in read(lesson).cells] == [1, 2]
    assert list(stale_outputs(lesson)) == []


@pytest.mark.parametrize(
    ("claims", "source", "message"),
    [
        ("gone = 'assert True'", "hand", "lacks: gone"),
        ("", "hand.pop()", r'(?s)"play", run again.*IndexError'),
        ("deal = 'card = hand[0]'", "card", r'(?s)cell "play".*NameError'),
    ],
)
def test_a_fault_names_its_cell(written, claims, source, message):
    with pytest.raises(BrokenLesson, match=message):
        run_lesson(written(claims, deal="hand = ['ward']", play=source), twice=True)
