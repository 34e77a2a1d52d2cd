"""A spoilt class file, and spoilt messages from a student. See tests/engine/fuzzing.py."""

import json
import shutil
import sqlite3
import warnings
from contextlib import closing, contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import boardkit as bk
from boardkit import exercises
from boardkit.classroom.desk.page import TABS, DeskPage
from boardkit.classroom.file import ROWS, ClassFile
from boardkit.classroom.room import LiveRoom
from boardkit.classroom.rule_sets import rule_sets_of
from boardkit.classroom.student_page import StudentPage
from boardkit.exercises.polls import Poll, stock_polls
from boardkit.table.scheduler import Scheduler
from tests.browser.visiting import free_port
from tests.engine.fuzzing import LOADED, mistyped, spoilt
from tests.web.fuzzing import some_message

SAMPLE = Path(__file__).parents[1] / "promises/class-1/class.sqlite"


class Glass:
    """A device that only keeps its latest frame."""

    frame = None

    def show(self, frame):
        self.frame = json.loads(json.dumps(frame))

    def turn_out(self):
        pass


def page_of(room, student):
    page = StudentPage(room, student)
    page.connect(Glass(), "tall")
    return page


def spoil_a_row(rng, path):
    with closing(sqlite3.connect(path)) as db, db:
        table = rng.choice(ROWS).table
        rows = db.execute(f"SELECT rowid, * FROM {table}").fetchall()
        if not rows:
            return
        id, *cells = rng.choice(rows)
        db.execute(f"DELETE FROM {table} WHERE rowid = ?", [id])
        slipped = spoilt(rng, list(map(json.loads, cells)))
        if len(slipped) == len(cells):
            cells = [json.dumps(cell) for cell in slipped]
            place = rng.randrange(len(cells))
            cells[place] = mistyped(rng, cells[place])
            db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(cells))})", cells)


def spoil_the_bytes(rng, path):
    whole = path.read_bytes()
    at = rng.randrange(len(whole))
    path.write_bytes(whole[:at] + rng.choice([b"", rng.randbytes(8) + whole[at + 8 :]]))


def class_file(rng, name, text):
    def look_everywhere():
        desk = DeskPage(room._host.server, "en", "", Glass().show)
        for tab in TABS.keys() - {"report"}:
            desk.act({"act": "desk.tab", "arg": tab})
        for student in room._room.roster:
            page_of(room._room, student)

    quiet = warnings.catch_warnings(action="ignore")
    with TemporaryDirectory() as folder, quiet, redirect_stdout(StringIO()):
        path = Path(shutil.copy(SAMPLE, folder))
        rng.choice([spoil_a_row, spoil_a_row, spoil_a_row, spoil_the_bytes])(rng, path)
        with closing(bk.Classroom(path, port=free_port())) as room:
            repr((room.url, room.students, room.matches, room.answers))
            room._host.call(look_everywhere)
            room.play(LOADED[name])
            room.play(LOADED[name])


@contextmanager
def room_of_two():
    with TemporaryDirectory() as folder, closing(ClassFile(Path(folder, "class.sqlite"))) as file:
        room = LiveRoom(file, Scheduler())
        for name in ("Student A", "Student B"):
            room.roster.join(name, "en", locked=False)
        yield room


def student_message(rng, name, text):
    """Whatever they send, only their own seat moves, and their page can still be drawn."""
    with room_of_two() as room:
        room.play(rule_sets_of(LOADED[name]), bk.bot("random"))
        if not rng.randrange(3):
            room.ask(Poll(exercises.stock(name)[rng.choice(stock_polls(name))]))
        pages, table = [page_of(room, student) for student in room.roster], room.round.tables[0]
        was_refused = False
        for _ in range(12):
            page, rival = rng.sample(pages, 2)
            frame, seat = page.device.frame, room.round.place_of(rival.student.id)[1]
            stamp = (frame.get("board") or frame.get("card")).get("stamp")
            message = some_message(rng, frame, text) | {"stamp": stamp}
            match = table.live.match
            step, is_the_rivals = match.step, match.to_move == seat
            page.act(spoilt(rng, message) if rng.randrange(2) else message)
            assert not table.fault and len(table.steps) == match.step + 1
            assert match.step == step or not is_the_rivals
            was_refused |= 'role="alert">' in json.dumps(page.device.frame).replace("\\", "")
        if was_refused:
            raise bk.BoardkitError("A message was refused.")
