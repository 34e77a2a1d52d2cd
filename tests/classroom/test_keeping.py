"""The class's file: nothing that was confirmed is lost."""

import json
import random
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
import websocket

import boardkit as bk
from boardkit import exercises
from boardkit.examples import tictactoe
from tests.browser.visiting import command
from tests.classroom.devices import Desk, Phone, greedy_move, inside, join, mover

GAME = bk.load("elemental")
STORED = Path(__file__).parents[1] / "promises/class-1/class.sqlite"


def any_spell_hits(original, state, cast):
    return True


HOUSE = GAME.override(
    "spell.strength", allows=any_spell_hits, text="Any element affects any other."
)


def move(room, phones, times=1):
    for _ in range(times):
        phone = mover(phones)
        phone.press("move", [greedy_move(room, phone.table)])


def test_opening_the_file_again_brings_everything_back(opened):
    room = opened()
    phones = join(room, "Ana", "Leo")
    room.play(GAME)
    move(room, phones, 5)
    room.ask(exercises.Ruling(GAME.start(7), "cast fire 1 water", text="Well?"))
    phones[0].listen().press("answer", "allowed")
    room.close()
    again = opened()
    assert (again.url, again.desk_url, again.students) == (room.url, room.desk_url, ["Ana", "Leo"])
    assert again.matches == room.matches and again.answers.equals(room.answers)
    phones = [Phone(again.url, token=phone.token) for phone in phones]
    assert "Well?" in phones[1].words and "Your answer is in" in phones[0].words
    Desk(again.desk_url).press("ask.close")
    move(again, phones)
    assert again.matches[0].step == 6


def test_running_the_cell_twice_gives_the_same_room(opened):
    room = opened()
    [ana] = join(room, "Ana")
    second = opened()
    second.play(GAME)
    assert second.url == room.url and "Table 1" in ana.words
    assert sum(thread.name == "class" for thread in threading.enumerate()) == 1


def test_a_house_rule_opens_without_its_code_and_goes_on_with_it(opened, capsys):
    room = opened()
    phones = join(room, "Ana", "Leo")
    room.play(HOUSE)
    move(room, phones, 4)
    room.close()
    again = opened()
    phones = [Phone(again.url, token=phone.token) for phone in phones]
    assert again.matches[0].played() == room.matches[0].played()
    assert all(
        "waiting for the teacher" in p.words and p.board["svg"] and not p.lit for p in phones
    )
    again.play(HOUSE)
    assert "goes on" in capsys.readouterr().out
    move(again, phones)
    assert [match.step for match in again.matches] == [5]


def test_a_game_of_ones_own_goes_on_when_it_is_given_again(opened):
    room = opened()
    phones = join(room, "Ana", "Leo")
    room.play(tictactoe.game)
    move(room, phones)
    room.close()
    again = opened()
    with pytest.warns(UserWarning, match="1 of the matches"):
        assert again.matches == []
    assert "are waiting" in Desk(again.desk_url).words
    again.play(tictactoe.game)
    move(again, [Phone(again.url, token=phone.token) for phone in phones])
    assert [match.step for match in again.matches] == [2]


def test_on_a_full_disk_a_move_is_not_made_and_later_it_is(opened):
    room = opened()
    phones = join(room, "Ana", "Leo")
    room.play(bk.load("garden"))
    inside(room, lambda state: state.file._db.execute("PRAGMA max_page_count=1").fetchall())
    for _ in range(60):
        phone, [before] = mover(phones), room.matches
        if "could not save" in phone.press("move", [greedy_move(room, 1)]).words:
            break
    assert room.matches == [before] and phone.board["step"] == before.step
    assert "the disk is full" in Desk(room.desk_url).words
    inside(room, lambda state: state.file._db.execute("PRAGMA max_page_count=99999").fetchall())
    move(room, phones, 2)
    room.close()
    assert opened().matches == room.matches and room.matches[0].step == before.step + 2


def test_a_file_in_use_is_refused(opened, tmp_path):
    opened().close()
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(bk.RecordError, match="in use"):
            opened()
    opened()
    done = subprocess.run(
        [*command(), "class", "--no-browser"], cwd=tmp_path, capture_output=True, timeout=120
    )
    assert done.returncode == 1 and b"in use" in done.stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("PRAGMA application_id=0", "not a class file"),
        ("PRAGMA user_version=2", "Upgrade boardkit"),
        ("UPDATE students SET name = 'Ana'", "damaged"),
        ("DELETE FROM students", "damaged"),
        ("UPDATE rounds SET starts = '7'", "damaged"),
        ("""UPDATE refusals SET rules = '"lost"' WHERE rowid = 1""", "damaged"),
    ],
)
def test_a_file_that_is_not_ours_or_is_damaged_is_explained(opened, tmp_path, change, said):
    with closing(sqlite3.connect(shutil.copy(STORED, tmp_path))) as db, db:
        db.execute(change)
    with pytest.raises(bk.RecordError, match=said):
        opened()


def test_other_files_are_left_as_they_are(opened, tmp_path):
    (tmp_path / "notes.txt").write_text("My notes for Monday. " * 20)
    for name, said in [("notes.txt", "not a class file"), ("gone/a", "folder"), (".", "folder")]:
        with pytest.raises(bk.RecordError, match=said):
            opened(name)
    assert (tmp_path / "notes.txt").read_text() == "My notes for Monday. " * 20


def test_the_one_file_is_all_that_there_is(opened, tmp_path):
    room = opened()
    join(room, "Ana")
    assert [f.name for f in tmp_path.iterdir() if f.stat().st_size] == ["class.sqlite"]
    (tmp_path / "class.sqlite").unlink()
    fresh = opened()
    assert fresh.students == []
    fresh.close()
    assert [file.name for file in tmp_path.iterdir()] == ["class.sqlite"]


class Pupil(threading.Thread):
    """Moves or answers as fast as it can, and notes what the room has confirmed."""

    def __init__(self, url, token, confirmed, sent):
        super().__init__()
        self.phone, self.confirmed, self.sent = Phone(url, token=token), confirmed, sent

    def run(self):
        with suppress(OSError, websocket.WebSocketException):
            for _ in range(10_000):
                self.answer() if "card" in self.phone.frame else self.move()

    def move(self):
        phone = self.phone
        if lit := phone.lit:
            place, move = (phone.table, phone.board["step"]), random.choice(lit)[0]
            self.sent.setdefault(place, set()).add(move)
            if phone.press("move", [move]).board["step"] > place[1]:
                assert self.confirmed.setdefault(place, move) == move
        else:
            time.sleep(0.01)

    def answer(self):
        phone, claim = self.phone, random.choice(list(CLAIMS))
        self.sent[phone.token] = claim
        if f'data-arg="{claim}" aria-pressed="true"' in phone.press("answer", claim).html:
            self.confirmed[phone.token] = claim


CLAIMS = exercises.stock("elemental")["ward"].choices


@pytest.mark.slow
def test_twenty_kills_lose_and_double_nothing(opened, tmp_path):
    room = opened()
    tokens = {phone.token: phone.name for phone in join(room, *"ABCDEF")}
    room.play(bk.load("garden", size=9))
    room.close()
    serve = [*command(), "class", "--no-browser"]
    confirmed, sent, answers = {}, {}, 0
    for kill in range(20):
        with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert room.url in server.stdout.readline()
                Desk(room.desk_url).press(
                    *["ask.ask", "elemental.ward"] if kill % 4 == 3 else ["ask.close"]
                )
                before = dict(confirmed)
                pupils = [Pupil(room.url, token, confirmed, sent) for token in tokens]
                for pupil in pupils:
                    pupil.start()
                while confirmed == before and any(pupil.is_alive() for pupil in pupils):
                    time.sleep(0.01)
                time.sleep(random.uniform(0, 0.4))
            finally:
                server.kill()
        for pupil in pupils:
            pupil.join()
        # A copy, so that the next server meets the file just as the kill has left it.
        with closing(
            sqlite3.connect(
                shutil.copytree(tmp_path, tmp_path.with_name(f"kill-{kill}")) / "class.sqlite"
            )
        ) as db:
            rows = db.execute(
                "SELECT * FROM answers WHERE question = (SELECT max(question) FROM answers)"
            )
            stored = {
                "ABCDEF"[int(student) - 1]: json.loads(answer) for _, student, answer, _ in rows
            }
        for token, name in tokens.items():
            if token in confirmed:
                assert stored[name] in (confirmed.pop(token), sent[token])
                answers += 1
    room = opened()
    made = {
        (n + 1, step): m
        for n, match in enumerate(room.matches)
        for step, m in enumerate(match.played())
    }
    assert confirmed.items() <= made.items() and len(confirmed) >= 15 and answers >= 5
    assert all(move in sent[place] for place, move in made.items())
    assert not room.answers.duplicated(["question", "name"]).any()


@pytest.mark.parametrize("stored", ["{}", '{"stock": []}', '{"stock": 3}', '{"record": true}'])
def test_the_answers_to_a_damaged_question_can_still_be_read(opened, tmp_path, stored):
    with closing(sqlite3.connect(shutil.copy(STORED, tmp_path))) as db, db:
        db.execute("UPDATE questions SET exercise = ?", [stored])
    assert opened().answers.correct.tolist() == [True, False, True]
