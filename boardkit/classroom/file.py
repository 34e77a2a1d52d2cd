"""The class's one file: an SQLite database, row for row. Each change is on disk when it returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from boardkit.engine import RecordError
from boardkit.engine.inputs.shapes import checked

FORMAT = 1
APPLICATION = int.from_bytes(b"bkcl")
"""SQLite keeps both numbers in the file's header, as `user_version` and `application_id`."""


class NotSaved(RecordError):
    """The file has refused a change, which therefore has not been made."""


@dataclass(frozen=True)
class Row:
    """Its first `key` fields tell it from the others in its `table`. Each cell holds JSON."""

    table: ClassVar[str]
    key: ClassVar[int] = 1


@dataclass(frozen=True)
class RoomRow(Row):
    table = "room"

    id: int
    code: str
    secret: str
    port: int | None = None
    locked: bool = False
    paused: bool = False
    lan_until: int = 0
    """The time until which a press of the desk's button keeps the room open to the network."""
    question: int | None = None


@dataclass(frozen=True)
class StudentRow(Row):
    table = "students"

    id: int
    name: str
    lang: str
    token: str
    """A hash of the key that their browser holds. Empty while the seat waits for a new device."""
    removed: bool = False


@dataclass(frozen=True)
class RoundRow(Row):
    table = "rounds"

    id: int
    bots: str
    starts: dict[str, str]
    """By the name of each rule set, the record of a match that has its rules and any position."""


@dataclass(frozen=True)
class TableRow(Row):
    table = "tables"

    id: int
    round: int
    rules: str
    students: tuple[int | None, ...]
    stand_ins: tuple[int, ...]
    """The seats at which a bot plays for a student."""
    record: dict[str, Any]
    """The match's record, without its steps."""


@dataclass(frozen=True)
class StepRow(Row):
    table, key = "steps", 2

    at: int
    place: int
    step: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class RefusalRow(Row):
    table, key = "refusals", 3

    round: int
    rules: str
    clause: str
    count: int


@dataclass(frozen=True)
class QuestionRow(Row):
    table = "questions"

    id: int
    identity: str
    task: str
    exercise: dict[str, Any]
    revealed: bool = False


@dataclass(frozen=True)
class AnswerRow(Row):
    table, key = "answers", 2

    question: int
    student: int
    answer: str | list[str]
    correct: bool


ROWS = (RoomRow, StudentRow, RoundRow, TableRow, StepRow, RefusalRow, QuestionRow, AnswerRow)
R = TypeVar("R", bound=Row)
CAUSES = {
    "SQLITE_BUSY": "it is in use, perhaps by another notebook or by boardkit class. Close the room "
    "there, or shut that kernel down",
    "SQLITE_FULL": "the disk is full. Free some space, and go on: nothing is lost",
    "SQLITE_IOERR": "the disk is full or has been taken out. Mend that, and go on",
    "SQLITE_READONLY": "it is read-only, or has been moved. Allow writing to it, or use a copy",
    "SQLITE_CANTOPEN": "it is a folder, or its folder is missing or read-only. Give another name",
    "SQLITE_NOTADB": "it is not a class file. Give another name",
    "SQLITE_CORRUPT": "it is damaged. Use a copy, or give another name",
}


def _columns(kind: type[Row]) -> list[str]:
    return [f'"{part.name}"' for part in fields(kind)]


class ClassFile:
    """It is locked while it is open, so two rooms can never write to one file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explaining(RecordError, "Cannot open"):
            self._db = sqlite3.connect(path, timeout=1, isolation_level=None)
            try:
                self._prepare()
            except Exception:
                self._db.close()
                raise

    def _prepare(self) -> None:
        db = self._db
        db.executescript("PRAGMA trusted_schema=OFF; PRAGMA locking_mode=EXCLUSIVE")
        made_by, format, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count")
        )
        if size and made_by != APPLICATION:
            raise RecordError(f'Cannot open "{self.path}": {CAUSES["SQLITE_NOTADB"]}.')
        if format > FORMAT:
            raise RecordError(
                f'"{self.path}" has format {format}, and this boardkit reads up to {FORMAT}. '
                "Upgrade boardkit."
            )
        # No write-ahead log, which would leave moves and names in a second file after a crash.
        db.executescript("PRAGMA journal_mode=TRUNCATE; PRAGMA secure_delete=ON")
        tables = "".join(
            f"CREATE TABLE IF NOT EXISTS {kind.table} ({', '.join(_columns(kind))}, "
            f"PRIMARY KEY ({', '.join(_columns(kind)[: kind.key])}));"
            for kind in ROWS
        )
        marks = f"PRAGMA application_id={APPLICATION}; PRAGMA user_version={FORMAT};"
        db.executescript(f"BEGIN EXCLUSIVE; {tables} {marks} COMMIT")

    @contextmanager
    def _explaining(self, error: type[RecordError], doing: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as fault:
            name = "_".join(getattr(fault, "sqlite_errorname", "").split("_")[:2])
            raise error(f'{doing} "{self.path}": {CAUSES.get(name, fault)}.') from None

    def rows(self, kind: type[R]) -> list[R]:
        names = [part.name for part in fields(kind)]
        where = f'"{self.path}" is damaged. In its {kind.table}'
        with self._explaining(RecordError, "Cannot read"):
            found = self._db.execute(f"SELECT {', '.join(_columns(kind))} FROM {kind.table}")
            try:
                tables = [dict(zip(names, map(json.loads, cells), strict=True)) for cells in found]
            except (ValueError, TypeError, RecursionError):
                raise RecordError(f"{where}, a cell cannot be read.") from None
        rows = [checked(kind, table, error=RecordError, where=where) for table in tables]
        return sorted(rows, key=lambda row: [getattr(row, name) for name in names[: kind.key]])

    def save(self, *rows: Row, dropping: tuple[Row, ...] = ()) -> None:
        """All of it, or none. A row takes the place of one with the same key."""
        with self._explaining(NotSaved, "Not saved to"), self._db:
            self._db.execute("BEGIN")
            for row in dropping:
                same = " AND ".join(f"{name} = ?" for name in _columns(type(row))[: row.key])
                self._db.execute(f"DELETE FROM {row.table} WHERE {same}", _cells(row)[: row.key])
            for row in rows:
                marks = ", ".join("?" * len(fields(row)))
                self._db.execute(f"REPLACE INTO {row.table} VALUES ({marks})", _cells(row))

    def close(self) -> None:
        with self._explaining(NotSaved, "Cannot close"):
            self._db.execute("PRAGMA journal_mode=DELETE")  # Takes the empty journal away.
            self._db.close()


def _cells(row: Row) -> list[str]:
    return [json.dumps(getattr(row, part.name), separators=(",", ":")) for part in fields(row)]
