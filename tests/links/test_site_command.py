"""`boardkit site` without a browser: what it writes, what it leaves alone, and what it says."""

import compileall
import json
import lzma
import shutil
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.app.command import main
from boardkit.engine import BoardkitError
from boardkit.engine.text.texts import KIT
from boardkit.web import runtime
from boardkit.web.site import building, libraries
from boardkit.web.site.course_files import add_course, read_watching
from boardkit.web.site.pack import compile_ahead
from boardkit.web.site.replacing import replacing
from tests.browser.sites import need_node

STORY = KIT / "games/mansion/stories/bell.toml"
TALE = 'import boardkit as bk\nGAMES = {"tale": bk.load("mansion", story="%s")}\n'


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture
def site(tmp_path):
    with replacing(tmp_path / "site") as draft:
        write(draft, {"index.html": "old", "build-1/page.js": "old"})
    return tmp_path / "site"


def test_a_new_site_replaces_the_old_and_leaves_what_is_beside_it(site):
    write(site, {"CNAME": "games.example", ".git/HEAD": "main"})
    with replacing(site) as draft:
        write(draft, {"index.html": "new", "build-2/page.js": "new"})
    names = {"CNAME", ".git", "index.html", "build-2", "boardkit-site.json"}
    assert {path.name for path in site.iterdir()} == names
    assert (site / "index.html").read_text() == "new"


@pytest.mark.parametrize("name", ["build-1/notes.txt", "lessons/mine.ipynb"])
def test_a_file_of_ones_own_is_never_replaced(site, name):
    write(site, {name: "mine"})
    before = contents(site)
    with pytest.raises(BoardkitError, match="did not make"), replacing(site) as draft:
        write(draft, {"lessons/index.html": "new"})
    assert contents(site) == before


def test_a_failure_in_mid_swap_leaves_the_old_site_whole(site, monkeypatch):
    before, rename = contents(site), Path.rename

    def failing(path, target):
        if (path.parent.name, path.name) == ("new", "index.html"):
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(BoardkitError, match="Permission denied"), replacing(site) as draft:
        write(draft, {"build-2/page.js": "new", "index.html": "new"})
    assert contents(site) == before


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([" "], "Give the name of a folder"),
        (["."], "not a site that this command made"),
        (["bad.py"], "is a file"),
        (["bad.py/site"], "Cannot write"),
        (["site", "--with", "none.py"], "There is no file"),
        (["site", "--with", "bad.py"], "bad.py, line 2"),
        (["new", "--with", "bad.py"], "bad.py, line 2"),
        (["site", "--offline"], "npm was not found"),
        (["site"], "pip could not get"),
    ],
)
def test_a_failed_build_says_why_and_changes_nothing(site, monkeypatch, capsys, arguments, said):
    monkeypatch.chdir(site.parent)
    write(site.parent, {"bad.py": "GAMES = {}\n1 / 0\n"})
    monkeypatch.setenv("BOARDKIT_CACHE", str(site.parent / "cache"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    before = contents(site.parent)
    assert main(["site", *arguments]) == 1
    assert said in capsys.readouterr().err
    assert contents(site.parent) == before and not Path("new").exists()


def carried(course, folder):
    _, opened = read_watching(str(course))
    return [name.as_posix() for name in add_course(str(course), opened, folder, {"boardkit"})]


def test_a_course_travels_with_what_it_reads_and_nothing_else(tmp_path):
    files = {"course.py": TALE % "stories/tale.toml", "marks.csv": "", "stories/locale/es.po": ""}
    write(tmp_path, files | {"stories/tale.toml": STORY.read_text("utf-8")})
    names = ["course.py", "stories/locale/es.po", "stories/tale.toml"]
    assert carried(tmp_path / "course.py", tmp_path / "out") == names
    assert sorted(contents(tmp_path / "out")) == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TALE % "../tale.toml", "tale.toml, which a site would not have"),
        ("GAMES = {}\ndef rule():\n    import numpy\n", "line 3: a site does not have numpy"),
    ],
)
def test_a_course_that_needs_what_a_site_lacks_is_refused(tmp_path, text, said):
    write(tmp_path, {"class/course.py": text, "tale.toml": STORY.read_text("utf-8")})
    with pytest.raises(BoardkitError, match=said):
        carried(tmp_path / "class/course.py", tmp_path / "out")


def test_a_course_travels_with_the_modules_beside_it(tmp_path):
    files = {
        "course.py": 'from pond import game\nGAMES = {"pond": game}',
        "pond.py": (KIT / "examples/pig.py").read_text("utf-8"),
        "notes.py": "",
    }
    write(tmp_path / "class", files)
    compileall.compile_dir(tmp_path / "class", quiet=1)
    for out in ("out", "again"):
        carried(tmp_path / "class/course.py", tmp_path / out)
        assert contents(tmp_path / out).keys() == {"course.py", "pond.py"}
    game = read_watching(str(tmp_path / "out/course.py"))[0].games["pond"]
    assert len(bk.simulate(game, "random", games=4, jobs=2, progress=False).frame) == 4

    write(tmp_path / "class", {"pond.py": f"{files['pond.py']}\nimport numpy"})
    with pytest.raises(BoardkitError, match=r"pond\.py, line \d+: a site does not have numpy"):
        carried(tmp_path / "class/course.py", tmp_path / "refused")


def test_a_course_is_tried_in_pyodide(tmp_path):
    need_node()
    libraries.add_libraries(tmp_path / "libraries")
    libraries.add_kit(tmp_path / "kit")
    write(
        tmp_path, {"course/c.py": 'import boardkit as bk\nbk.load("garden").odds.fight("medusa")'}
    )
    with pytest.raises(BoardkitError, match=r"c\.py, line 2: Solving a fight needs SciPy.*Jupyter"):
        compile_ahead(tmp_path, "/site/course/c.py")


def test_an_installed_game_travels_or_is_named(tmp_path, monkeypatch):
    entries = "[boardkit.games]\nplain = plain_game:rules\nheavy = heavy_game:rules\n"
    files = {
        "plain_game/__init__.py": "import boardkit, json",
        "plain_game/texts.toml": "",
        "heavy_game.py": "import pandas",
        "games-1.dist-info/METADATA": "Name: games\nVersion: 1\n",
        "games-1.dist-info/entry_points.txt": entries,
    }
    write(tmp_path / "installed", files)
    monkeypatch.syspath_prepend(tmp_path / "installed")
    left_out = libraries.add_installed_games(tmp_path / "out", {"boardkit"})
    assert left_out == {"heavy": "heavy_game.py imports pandas, which a site does not have"}
    made = contents(tmp_path / "out")
    assert "plain_game/texts.toml" in made and "heavy_game.py" not in made
    listed = made["installed_games-0.dist-info/entry_points.txt"].decode()
    assert listed.splitlines() == ["[boardkit.games]", "plain = plain_game:rules"]


def test_by_default_a_site_needs_no_node_and_names_pyodides_own_address(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    told = []
    building.build_site(str(tmp_path), tell=told.append)
    assert "Node.js was not found" in told[0]
    assert runtime.PUBLIC_ADDRESS in (tmp_path / "index.html").read_text("utf-8")
    assert not (tmp_path / "pyodide").exists()
    [pack] = tmp_path.glob("build-*/python.pack")
    index = json.loads(lzma.decompress(pack.read_bytes()).partition(b"\n")[0])
    locales = {Path(name).stem for name, _ in index if "locale-data" in name and ".dat" in name}
    assert locales == {"root", "en", "en_US", "es", "it"}
