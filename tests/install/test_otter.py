"""The manual's recipe for otter-grader, which is installed apart since it extends JupyterLab."""

import os
import re
import sys
from pathlib import Path

import nbformat

from tests.browser.jupyter import ROOT
from tests.browser.visiting import own_settings
from tests.install.fresh import run


def test_otter_marks_a_right_and_a_wrong_answer(tmp_path):
    page = (ROOT / "docs/homework.md").read_text("utf-8")
    files = dict(re.findall(r"```py\n# (\S+)\n(.*?)```", page, re.S))
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/ward.py").write_text(files["tests/ward.py"], "utf-8")
    apart = tmp_path / "otter-grader"
    run(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--python",
        sys.executable,
        "--target",
        apart,
        "otter-grader",
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = own_settings(tmp_path) | {"PYTHONPATH": f"{ROOT}{os.pathsep}{apart}", "PATH": path}

    def marked(source):
        cells = [nbformat.v4.new_code_cell(source)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "homework.ipynb")
        return run(sys.executable, "-m", "otter", "check", "homework.ipynb", cwd=tmp_path, env=env)

    assert "All tests passed" in marked(files["homework.ipynb"])
    assert "Not quite." in marked(files["homework.ipynb"].replace('"b"', '"a"'))
