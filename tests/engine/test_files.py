"""Files of every kind, as people really save them."""

import json
import os
import re
import stat
import subprocess
import sys
import unicodedata
from functools import partial

import pytest

import boardkit as bk
from boardkit.engine.history.position import open_position
from boardkit.engine.internal import text_of_match
from tests.duel import GAME, POSITION, duel
from tests.engine.samples import DECK, STORY

NOTED = duel("learn air")
NOTED.annotate("¿Qué pasó?")
RULES = 'format = 1\ngame = "elemental"\n[knobs]\nhand_size = 4\n[texts]\n"turn.pass" = "¿Qué?"\n'
KINDS = {
    "record": (text_of_match(NOTED), bk.open_match),
    "position": (
        json.dumps({"format": 1, **POSITION}, indent=1),
        lambda path: GAME.start(1, open_position(path)),
    ),
    "rule set": (RULES, bk.open_rules),
    "deck": (
        DECK.read_text("utf-8").replace("Talos", "Tálos"),
        lambda path: bk.load("garden", cards=path),
    ),
    "story": (
        STORY.read_text("utf-8").replace("Crypt", "Crýpt"),
        lambda path: bk.load("mansion", story=path),
    ),
}
FORMAT = re.compile(r'"?format"? ?[:=] [1-8],?')


class Kind:
    def __init__(self, name, folder):
        self.name, self.file = name, folder / "saved"
        self.text, self._open = KINDS[name]
        self.is_json = self.text.startswith("{")

    def open(self, saved):
        self.file.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return self._open(self.file)

    def refuses(self, saved, words):
        with pytest.raises(bk.BoardkitError, match=words):
            self.open(saved)

    def with_format(self, change):
        return FORMAT.sub(lambda found: change(found[0]), self.text, count=1)


@pytest.fixture(params=KINDS)
def kind(request, tmp_path):
    return Kind(request.param, tmp_path)


HABITS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "spaces and blank lines": lambda text: "\n \n" + text.replace("\n", "  \n") + "\n\n",
    "separate accents": partial(unicodedata.normalize, "NFD"),
    "a capital in a key": lambda text: text.replace("format", "Format", 1),
    "a number in quotes": lambda text: re.sub(r'(format"? ?[:=] )(\d)', r'\1"\2"', text, count=1),
    "1.0 for 1": lambda text: re.sub(r"(?m)([:=] \d+)(,?)$", r"\1.0\2", text),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_loads_like_a_clean_one(kind, habit):
    got, clean = kind.open(HABITS[habit](kind.text)), kind.open(kind.text)
    if kind.name == "story":  # The map keeps the spaces that end its lines.
        got, clean = [(game.knobs.story.plan, game.knobs.story.rooms) for game in (got, clean)]
    assert got == clean


def with_number(line, text):
    return re.sub(r"\d", text, line)


SLIPS = {
    "newer": (lambda line: with_number(line, "9"), "later boardkit.*Upgrade"),
    "repeated key": (lambda line: f"{line}\n{line}", "twice"),
    "unknown key": (lambda line: f"{line}\n{line.replace('format', 'colour')}", 'key "colour"'),
    "thousands": (lambda line: with_number(line, "1,000"), "no separator: 1000"),
    "no-break space": (lambda line: re.sub(r" (?=\d)", "\xa0", line), "line.*no-break"),
    "curly quotes": (lambda line: with_number(line, "“1”"), "line.*straight quotes"),
    "Python's True": (lambda line: with_number(line, "True"), "small letters"),
    "huge number": (lambda line: with_number(line, "1" * 5000), "huge number"),
    "deep": (lambda line: with_number(line, "[" * 400_000 + "]" * 400_000), "nested"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_gets_a_message_that_names_it(kind, slip):
    change, words = SLIPS[slip]
    kind.refuses(kind.with_format(change), words)


def test_what_is_not_such_a_file_is_named_for_what_it_is(kind):
    kind.refuses(f"```\n{kind.text}\n```", "backticks")
    kind.refuses(r"{\rtf1\ansi " + kind.text, "rich text")
    kind.refuses(b"PK\3\4" + kind.text.encode(), "office document")
    kind.refuses(f"é{kind.text}".encode("cp1252", "replace"), "line 1.*Save it as UTF-8")
    kind.refuses("", "empty|no cards|not a rule set")
    if kind.is_json:
        kind.refuses(RULES, "looks like TOML")
        kind.refuses(str(json.loads(kind.text)), "looks like Python")
        kind.refuses(kind.text.rstrip()[:-1] + ",\n}", "comma after the last")
        kind.refuses(kind.text[: kind.text.index('"spell"') + 7], "cut off")
        kind.refuses(KINDS["position" if kind.name == "record" else "record"][0], r"bk\.open_")
    else:
        kind.refuses(KINDS["record"][0], "looks like JSON")
        kind.refuses(KINDS["story" if kind.name == "rule set" else "rule set"][0], "a rule set")


def test_without_a_format_a_typed_file_is_of_the_first(kind):
    if kind.name == "record":
        kind.refuses(kind.with_format(lambda line: ""), '"format" is missing')
    else:
        assert kind.open(kind.with_format(lambda line: "")) == kind.open(kind.text)


def test_a_file_past_its_limit_is_refused_unread(kind):
    megabytes = 50 if kind.name == "record" else 1
    kind.refuses(kind.text.encode().ljust(megabytes * 10**6 + 1), f"larger than {megabytes} MB")


def test_a_name_that_only_looks_right_is_explained():
    with pytest.raises(bk.PositionError, match=r'Did you mean "spell".*Accents'):
        GAME.start(position={**POSITION, "discard": ["spéll"]})


def test_a_file_that_notepad_renamed_is_pointed_out(tmp_path):
    (tmp_path / "r.toml.txt").write_text(RULES, "utf-8")
    with pytest.raises(bk.KnobError, match=r'Did you mean "r\.toml\.txt"'):
        bk.open_rules(tmp_path / "r.toml")


IN_ASCII = r"""
import sys, boardkit as bk
assert sys.getfilesystemencoding() == "ascii" or sys.platform != "linux"
for name in bk.games():
    game = bk.load(name)
    game = game.override(next(iter(game.rulebook)), text="\xbfQu\xe9?")
    game.save("r\xe8gles.toml")
    match = bk.open_rules("r\xe8gles.toml").start(1)
    match.annotate("citt\xe0")
    match.save(name + "-\xf1.json")
    assert bk.open_match(name + "-\xf1.json") == match and match.game == game
    print(ascii(match.svg(0, "es")), ascii(game.rulebook.text("it")))
"""


def test_nothing_depends_on_the_locale(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = partial(subprocess.run, cwd=tmp_path, capture_output=True, text=True)
    done = run([sys.executable, "-c", IN_ASCII], env=os.environ | ascii_only)
    assert done.returncode == 0, done.stderr
    for name in ("elemental", "garden", "mansion"):
        match = bk.open_match(tmp_path / f"{name}-ñ.json")
        assert match.notes == {0: "città"}
        assert f"{match.svg(0, 'es')!a} {match.game.rulebook.text('it')!a}" in done.stdout


SAVES = pytest.mark.parametrize("save", [NOTED.save, GAME.save], ids=["match", "rules"])


@SAVES
@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left"), KeyboardInterrupt()], ids=repr)
def test_a_failed_save_leaves_the_old_file_whole(save, failing, fault, tmp_path, monkeypatch):
    def fail(*args):
        raise fault

    (file := tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(bk.BoardkitError if fault.args else KeyboardInterrupt):
        save(file)
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == b"old"


@SAVES
def test_a_save_says_what_is_wrong_with_the_place(save, tmp_path):
    with pytest.raises(bk.BoardkitError, match="it is a folder"):
        save(tmp_path)
    with pytest.raises(bk.BoardkitError, match="no folder"):
        save(tmp_path / "lessons" / "one")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")
def test_a_save_keeps_links_and_permissions_and_replaces_only_files(tmp_path):
    (private := tmp_path / "private.json").touch(0o600)
    (tmp_path / "link.json").symlink_to(private)
    NOTED.save(tmp_path / "link.json")
    assert bk.open_match(private) == NOTED and stat.S_IMODE(private.stat().st_mode) == 0o600
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(bk.RecordError, match="not an ordinary file"):
        NOTED.save(tmp_path / "pipe")
