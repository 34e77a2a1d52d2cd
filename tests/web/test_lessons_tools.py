"""What `--lessons` says when a tool is missing. tests/install has the lessons in a browser."""

import sys

import pytest

from boardkit import BoardkitError
from boardkit.web.lessons import add_lessons


@pytest.mark.parametrize("module", ["jupyterlite_core", "jupyter_server"])
def test_without_jupyterlite_the_error_names_the_extra(module, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(BoardkitError, match=r'pip install "\.\[lessons\]"'):
        add_lessons(tmp_path, tmp_path / "pyodide")
    assert list(tmp_path.iterdir()) == []


def test_without_npm_the_error_names_node(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BoardkitError, match=r"Install Node\.js, or leave out --lessons"):
        add_lessons(tmp_path, tmp_path / "pyodide")
