"""The workflow that publishes a fork's site on GitHub Pages."""

import os
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from boardkit.app import command

ROOT = Path(__file__).parents[2]
PAGES = (ROOT / ".github/workflows/pages.yml").read_text("utf-8")


def test_actionlint_finds_no_fault():
    if not (actionlint := shutil.which("actionlint")):
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("actionlint was not found, so the workflows are not checked.")
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    done = subprocess.run([actionlint, *workflows], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_it_builds_the_course_and_the_lessons_into_the_folder_that_it_publishes():
    [line] = re.findall(r"run: boardkit (.*)", PAGES)
    given = command._parser().parse_args(shlex.split(line))
    assert (given.command, given.lessons) == ("site", True)
    assert (ROOT / given.course).is_file()
    assert re.findall(r" path: (.*)", PAGES) == [given.folder]


def test_it_installs_the_extra_that_has_jupyterlite():
    [extra] = re.findall(r'pip install "\.\[(.*)\]"', PAGES)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert any(each.startswith("jupyterlite") for each in project["optional-dependencies"][extra])
