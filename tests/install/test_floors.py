"""boardkit with the oldest Python and the oldest version of each library that it declares."""

import shutil
import tomllib
from pathlib import Path

import pytest

from boardkit.links.addresses import PAGE
from tests.browser.jupyter import ROOT
from tests.browser.visiting import app
from tests.install.fresh import Environment, python_of, repository
from tests.install.visits import a_course_is_played, a_table_plays_in_jupyterlab, jupyter_server

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NOT_FOR_USERS = {"dev", "bench"}


def floors():
    """Each requirement, pinned to its floor. Every one must have a floor."""
    extras = PROJECT["optional-dependencies"]
    groups = [PROJECT["dependencies"], *(extras[name] for name in extras.keys() - NOT_FOR_USERS)]
    needs = [need for group in groups for need in group if not need.startswith("boardkit[")]
    assert [need for need in needs if ">=" not in need] == []
    return [need.replace(">=", "==") for need in needs]


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("floors")
    repo, home = repository(folder / "repo"), folder / "home"
    shutil.copytree(repo / "binder", home / "binder")
    oldest = Environment(folder, home, python_of(PROJECT["requires-python"].removeprefix(">=")))
    oldest.install(repo, *floors())
    return oldest


@pytest.fixture(scope="module")
def server(oldest):
    with jupyter_server(oldest) as address_and_token:
        yield address_and_token


@pytest.mark.parametrize("use", ["games", "lab", "questions", "classroom", "cluster", "adapters"])
def test_a_script_runs(oldest, use):
    assert oldest.run("python", Path(__file__).with_name("uses.py"), use).endswith("Done\n")


def test_a_table_plays_in_jupyterlab(browser, server, oldest):
    a_table_plays_in_jupyterlab(browser, *server, oldest.home)


def test_a_course_plays_in_voila(browser, server):
    address, token = server
    a_course_is_played(browser, address, f"{address}/voila/render/{PAGE}?token={token}&")


def test_a_course_plays_in_the_app(browser, oldest):
    with app([oldest.programs / "boardkit"], oldest.home, "--with", "binder/course.py") as address:
        assert a_course_is_played(browser, address, f"{address}/?") == []
