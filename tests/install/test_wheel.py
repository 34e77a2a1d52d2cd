"""boardkit installed with no extra, from a built wheel and from a git address."""

import shutil
import sys
import zipfile

import pytest

from boardkit.web.shipped import LINK_OUT
from tests.browser.sites import need_node, static_host
from tests.browser.visiting import app, own_settings
from tests.install.fresh import repository, run
from tests.install.visits import a_course_is_played

PLAY = """
import sys
from xml.etree import ElementTree
import boardkit as bk
from boardkit.app.page import page
from boardkit.web.shipped import shipped
from boardkit.lab.bots import chance_for, choose

assert bk.__file__.startswith(sys.prefix), bk.__file__
assert shipped("binder/play.ipynb").is_file()
for name in bk.games():
    match = bk.load(name).start(1)
    assert match.svg(0, "es") != match.svg(0, "en") != match.svg(0, "it")
    while not match.result:
        match.play(choose(bk.bot("greedy"), match.state, chance_for(1, match.step)))
    assert len(list(ElementTree.fromstring(match.svg()).iter())) > 50
    bk.export_html(match, f"{name}.html")
    link = bk.link(match.game, server="http://localhost", lang="es")
    header, table = page(link.partition("?")[2]).children
    assert "Descargar" in header.frame["header"]["html"] and "<svg" in table.frame["board"]["svg"]
    assert "<svg" in link.qr() and len(bk.simulate(match.game, games=2, jobs=1).frame) == 2
    print(name)
"""


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return repository(tmp_path_factory.mktemp("repo"))


@pytest.fixture(scope="module")
def wheel(repo, tmp_path_factory):
    """Built from the source archive, so that this is whole too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, repo)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """One environment for both installs: the second finds only the dependencies there."""
    folder = tmp_path_factory.mktemp("env")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def install(address, programs, **away):
    run(programs / "pip", "uninstall", "--yes", "boardkit", **away)
    assert not (programs / "boardkit").exists()
    run(programs / "pip", "install", "--no-compile", address, **away)


@pytest.fixture
def boardkit(repo, wheel, programs, tmp_path):
    """The wheel's command, with the example course in `tmp_path`."""
    install(wheel, programs, cwd=tmp_path, env=own_settings(tmp_path))
    shutil.copy(repo / "binder/course.py", tmp_path)
    return programs / "boardkit"


def test_the_wheel_holds_the_whole_package_and_the_course_and_no_more(repo, wheel):
    shipped = ["boardkit", "notebooks", "docs", "binder/play.ipynb"]
    tracked = run("git", "ls-files", *shipped, cwd=repo).split()
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == {f"boardkit/{name.removeprefix('boardkit/')}" for name in tracked}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_games_play_and_draw_and_the_lessons_are_copied(
    source, repo, wheel, programs, tmp_path
):
    away = {"cwd": tmp_path, "env": own_settings(tmp_path)}
    install(wheel if source == "wheel" else f"git+{repo.as_uri()}", programs, **away)
    assert run(programs / "python", "-c", PLAY, **away).split() == [
        "elemental",
        "garden",
        "mansion",
    ]

    lessons = {
        path.name: LINK_OUT.sub(rb"\1 (`\2` in the repository)", path.read_bytes())
        for path in repo.glob("notebooks/*.ipynb")
    }
    mine = tmp_path / "lessons/01-elemental.ipynb"
    mine.parent.mkdir()
    mine.write_bytes(b"my own work")
    run(programs / "boardkit", "notebooks", "lessons", **away)
    copies = {
        path.name: path.read_bytes().replace(b"](docs/", b"](../docs/")
        for path in mine.parent.glob("*.ipynb")
    }
    assert (mine.parent / "docs/pictures/elemental.png").exists()
    assert copies == lessons | {mine.name: b"my own work"}


def test_the_app_serves_a_course(boardkit, browser, tmp_path):
    with app([boardkit], tmp_path, "--with", "course.py") as address:
        assert a_course_is_played(browser, address, f"{address}/?") == []


def test_a_site_is_built_and_plays_a_course(boardkit, browser, tmp_path):
    need_node()
    away = {"cwd": tmp_path, "env": own_settings(tmp_path)}
    run(boardkit, "site", "site", "--offline", "--with", "course.py", **away)
    with static_host(tmp_path / "site") as host:
        assert a_course_is_played(browser, host.address, f"{host.address}?") == []
