"""A game in an installed package."""

import subprocess
import sys

import pytest

import boardkit as bk
from tests.fists import SOURCE

GAME = SOURCE.partition("bk.register")[0] + "bk.register(rules)\n"
PLAYS = """
assert bk.games().count("fists") == 1
game = bk.load("fists")
assert pickle.loads(pickle.dumps(game)) == game and game.start(1).moves()
"""


def run(folder, entry, code, game=GAME):
    files = {
        "coins/__init__.py": "from .game import rules",
        "coins/game.py": game,
        "coins-1.dist-info/METADATA": "Name: coins\nVersion: 1",
        "coins-1.dist-info/entry_points.txt": f"[boardkit.games]\nfists = {entry}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    program = f"import pickle, sys\nsys.path.insert(0, {str(folder)!r})\nimport boardkit as bk\n"
    return subprocess.run([sys.executable, "-c", program + code], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("entry", "first"), [("coins:rules", ""), ("coins.game:rules", "import coins"), ("coins", "")]
)
def test_a_module_that_registers_its_game_can_be_an_entry_point(tmp_path, entry, first):
    done = run(tmp_path, entry, first + PLAYS)
    assert done.returncode == 0, done.stderr


def test_an_entry_point_that_gives_no_game_is_named(tmp_path):
    done = run(tmp_path, "coins", PLAYS, game=SOURCE.partition("bk.register")[0])
    assert 'The entry point "fists = coins" gives no game' in done.stderr


def test_another_game_cannot_take_an_installed_name(tmp_path):
    assert "belongs to an installed game" in run(tmp_path, "coins:rules", GAME).stderr
    with pytest.raises(bk.RuleError, match="belongs to an installed game"):
        bk.register(bk.Rules("garden", state=type(bk.load("garden").start().state)))
