"""The `boardkit` command. tests/install runs it from a wheel, and tests/browser its server."""

import io
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from boardkit.app import command
from boardkit.app.command import main

LESSONS = sorted(Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))


@pytest.fixture
def without_jupyter(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)


@pytest.mark.usefixtures("without_jupyter")
def test_the_lessons_are_copied_and_nothing_is_overwritten(tmp_path, capsys):
    folder = tmp_path / "año 2" / "lessons"
    assert main(["notebooks", str(folder)]) == 0
    for copy, lesson in zip(sorted(folder.glob("*.ipynb")), LESSONS, strict=True):
        lines = copy.read_bytes().replace(b"](docs/", b"](../docs/").splitlines()
        for copied, line in zip(lines, lesson.read_bytes().splitlines(), strict=True):
            assert b"in the repository" in copied if b"](../boardkit/" in line else copied == line
    edited, deleted, dangling = (folder / lesson.name for lesson in LESSONS[:3])
    edited.write_text("mine")
    deleted.unlink()
    dangling.unlink()
    dangling.symlink_to(tmp_path / "elsewhere")
    capsys.readouterr()
    assert main(["notebooks", str(folder)]) == 0
    said = capsys.readouterr().out
    assert edited.read_text() == "mine" and not (tmp_path / "elsewhere").exists()
    assert f"Kept {edited}" in said and f"Copied {deleted}" in said and said.count("Copied") == 1


@pytest.mark.usefixtures("without_jupyter")
def test_every_link_of_the_copies_leads_somewhere(tmp_path):
    assert main(["notebooks", str(tmp_path)]) == 0
    targets = {
        (page.parent / path).resolve()
        for page in [*tmp_path.glob("*.ipynb"), *tmp_path.glob("docs/*.md")]
        for path in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    }
    assert {tmp_path / "docs/teaching.md", tmp_path / "02-garden.ipynb"} <= targets
    assert [target for target in targets if not target.exists()] == []
    garden = (tmp_path / "docs/garden.md").read_text("utf-8")
    assert " (`boardkit/games/garden/cards.toml` in the repository)" in garden


@pytest.mark.usefixtures("without_jupyter")
def test_a_file_in_the_manuals_place_is_named_and_kept(tmp_path, capsys):
    (tmp_path / "docs").write_text("mine")
    assert main(["notebooks", str(tmp_path)]) == 1
    assert f'"{tmp_path / "docs"}" is a file' in capsys.readouterr().err
    assert (tmp_path / "docs").read_text() == "mine"


def test_only_our_own_copies_become_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    theirs, ours = (tmp_path / lesson.name for lesson in LESSONS[:2])
    nbformat.write(nbformat.v4.new_notebook(), theirs)
    assert main(["notebooks", str(tmp_path)]) == 0
    notary = NotebookNotary(data_dir=str(tmp_path / "jupyter"))
    assert notary.check_signature(nbformat.read(ours, 4))
    assert not notary.check_signature(nbformat.read(theirs, 4))


def test_a_failed_copy_leaves_no_half_lesson(tmp_path, monkeypatch, capsys):
    class Full(io.FileIO):
        def write(self, content):
            super().write(content[:1])
            raise OSError(28, "No space left on device")

    def open_on_a_full_disk(path, mode="r", usual=Path.open, **options):
        return Full(path, mode) if "x" in mode else usual(path, mode, **options)

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    assert main(["notebooks", str(tmp_path)]) == 1
    assert "No space left" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["notebooks", __file__], "is a file"),
        (["notebooks", f"{__file__}/lessons"], "Cannot write"),
        (["notebooks", " "], "name of a folder"),
    ],
)
def test_a_fault_is_one_line_of_advice(arguments, advice, capsys, without_jupyter):
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert advice in line


@pytest.mark.parametrize("arguments", [[], ["notebooks"], ["app", "--port=99999"], ["play"]])
def test_wrong_arguments_show_the_usage(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "usage: boardkit" in capsys.readouterr().err
