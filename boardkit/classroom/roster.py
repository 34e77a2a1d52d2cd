"""Who is in the class, and how each of them proves it."""

import secrets
import time
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Any

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.values import bare, brief, suggest, tidy
from boardkit.engine.text.texts import say

from .file import ClassFile, StudentRow

LONGEST_NAME = 30
MOST_STUDENTS = 500


class Student:
    """left_at: when their device was last lost, or None while it is connected."""

    def __init__(self, row: StudentRow) -> None:
        self.row, self.id = row, row.id
        self.left_at: float | None = time.monotonic()
        self.has_come = False
        """Have they been here since the file was opened?"""

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def is_here(self) -> bool:
        return self.left_at is None


def _hashed(token: object) -> str:
    return sha256(ascii(token).encode()).hexdigest()


def _clean(typed: object) -> str:
    """Without the characters that cannot be seen, or that would turn the text around it."""
    text = tidy(typed) if isinstance(typed, str) else ""
    seen = (c for c in text if c.isspace() or c == "\u200d" or unicodedata.category(c)[0] != "C")
    return " ".join("".join(seen).split())


class Roster:
    def __init__(self, file: ClassFile) -> None:
        self._file = file
        self.by_id = {row.id: Student(row) for row in file.rows(StudentRow)}

    def __iter__(self) -> Iterator[Student]:
        """In order of arrival, without those who were removed."""
        return (student for student in self.by_id.values() if not student.row.removed)

    def find(self, name: str) -> Student | None:
        """Capitals and accents do not tell two students apart."""
        return next((each for each in self if bare(each.name) == bare(_clean(name))), None)

    def named(self, name: object) -> Student:
        if student := isinstance(name, str) and self.find(name):
            return student
        hint = suggest(name, [student.name for student in self]) or " Nobody has joined yet."
        raise BoardkitError(f"There is no student {brief(name)}.{hint}")

    def holding(self, token: object) -> Student | None:
        hashed = _hashed(token)
        return next((each for each in self if each.row.token == hashed), None)

    def join(self, typed: object, lang: str, *, locked: bool) -> tuple[Student, str]:
        """The student, and the key for their browser to keep."""
        name, token = self._checked(typed, lang), secrets.token_urlsafe(24)
        student = self.find(name)
        if student and not student.row.token:
            self.change(student, token=_hashed(token), lang=lang)
            return student, token
        if student:
            raise BoardkitError(say("class.join.taken", lang, name=student.name))
        if locked or len([*self]) >= MOST_STUDENTS:
            raise BoardkitError(say("class.join.locked" if locked else "class.join.full", lang))
        row = StudentRow(max(self.by_id, default=0) + 1, name, lang, _hashed(token))
        self._file.save(row)
        self.by_id[row.id] = Student(row)
        return self.by_id[row.id], token

    def rename(self, student: Student, typed: object, lang: str) -> None:
        name = self._checked(typed, lang)
        if self.find(name) not in (None, student):
            raise BoardkitError(say("desk.students.taken", lang, name=name))
        self.change(student, name=name)

    def change(self, student: Student, **changes: Any) -> None:
        self._file.save(row := replace(student.row, **changes))
        student.row = row

    def _checked(self, typed: object, lang: str) -> str:
        name = _clean(typed)
        if not (bare(name) and len(name) <= LONGEST_NAME):
            raise BoardkitError(say("class.join.no_name", lang, most=LONGEST_NAME))
        return name
