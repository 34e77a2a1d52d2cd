"""Homework: the file in which an answer is handed in, and marking a class's answers."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardkit.engine import BoardkitError, RecordError
from boardkit.engine.inputs.files import MAX_TYPED, FilePath, as_path, parse_json, read_text
from boardkit.engine.inputs.shapes import check_format, checked
from boardkit.engine.inputs.values import brief

from .exercise import Exercise

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1


@dataclass(frozen=True)
class HandedIn:
    """An answer's file, key for key. `task` is only there for a person who opens it."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    format: int
    exercise: str
    answer: str | list[str] | None = None
    name: str = ""
    task: str = ""


def answer_file(exercise: Exercise, name: str) -> tuple[str, str]:
    """The name and the text of the file with a student's answer."""
    sheet = HandedIn(FORMAT, exercise._identity, exercise.answer, name, exercise.text)
    stem = re.sub(r"[^\w-]+", "-", f"{name} {sheet.exercise}").strip("-")
    return f"{stem}.json", json.dumps(asdict(sheet), ensure_ascii=False, indent=1) + "\n"


def grade(exercise: Any, answers: Mapping[str, Any] | FilePath) -> "DataFrame":
    """Mark a class's answers: a table by name, with `correct` and `feedback`.

    answers: {name: answer}, or a folder of the files that an exercise's page gives. An answer that
        is blank or makes no sense is wrong, and so is a file that cannot be used.
    """
    from pandas import DataFrame, Index

    from boardkit.lab.plan import inert

    if not isinstance(exercise, Exercise):
        raise BoardkitError(f"Give a Ruling, Puzzle or HouseRule to mark, not {brief(exercise)}.")
    if isinstance(answers, str | os.PathLike):
        given = _in_folder(exercise, as_path(answers, BoardkitError))
    elif hasattr(answers, "items"):
        given = list(answers.items())
    else:
        raise BoardkitError(f'Give {{"name": answer}} or a folder, not {brief(answers)}.')
    marks = [_marked(exercise, answer) for _, answer in given]
    return DataFrame(
        [(correct, inert(feedback)) for correct, feedback in marks],
        Index([inert(str(name)) for name, _ in given], name="name"),
        ["correct", "feedback"],
    ).astype({"correct": bool})


def _marked(exercise: Any, answer: Any) -> tuple[bool, str]:
    if isinstance(answer, RecordError):
        return False, str(answer)
    # An empty cell of a spreadsheet arrives as NaN.
    if answer is None or str(answer).strip() in ("", "[]", "nan", "<NA>"):
        return False, exercise._say("verdict.blank")
    try:
        feedback = exercise.check(answer)
    except BoardkitError as fault:
        return False, str(fault)
    return feedback.correct, feedback.text


def _in_folder(exercise: Exercise, folder: Path) -> list[tuple[str, Any]]:
    """A name that is on several files is followed by each file's own."""
    if not folder.is_dir():
        raise BoardkitError(f'There is no folder "{folder}". Give the one that holds the answers.')
    files = {str(file.relative_to(folder)): file for file in _files_in(folder)}
    found = {place: _read(exercise, file, place) for place, file in files.items()}
    if not found:
        raise BoardkitError(f'The folder "{folder}" has no files. Put the answers in it.')
    names = [name.casefold() for name, _ in found.values()]
    return [
        (f"{name} ({place})" if names.count(name.casefold()) > 1 else name, answer)
        for place, (name, answer) in found.items()
    ]


def _files_in(folder: Path) -> Iterator[Path]:
    """Learning platforms make a folder for each student. Hidden files are the computer's own."""
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not any(p.startswith(".") for p in file.relative_to(folder).parts):
            yield file


def _read(exercise: Exercise, file: Path, place: str) -> tuple[str, Any]:
    """Who has handed it in, and their answer or else what is wrong with the file."""
    try:
        table = parse_json(read_text(file, RecordError, MAX_TYPED), place, RecordError)
        if not (isinstance(table, dict) and "exercise" in table):
            raise RecordError(f"{place} is not a file that an exercise's page gave.")
        check_format(table, FORMAT, place, RecordError)
        sheet = checked(HandedIn, table, error=RecordError, where=place)
    except RecordError as fault:
        return place, fault
    name = " ".join(sheet.name.split()) or file.stem
    if sheet.exercise.strip().lower() != exercise._identity.lower():
        return name, RecordError(f"{place} answers another exercise: {brief(sheet.task)}.")
    return name, sheet.answer
