"""Homework: keeping a clicked answer, handing it in, and marking a class."""

import json

import pandas as pd
import pytest

import boardkit as bk
from boardkit import exercises
from boardkit.exercises.cards import PuzzleCard, RulingCard
from boardkit.links.course import Course
from boardkit.links.reading import read_query
from boardkit.table.scheduler import Scheduler
from boardkit.web.exercise_page import exercise_screen

GAME = bk.load("elemental")
WARD = exercises.stock("elemental")["ward"]


def puzzle():
    return exercises.Puzzle(GAME.example("win.archmage"), within=1)


def press(screen, act, arg=None, **form):
    return screen.act({"act": act, "arg": arg, "form": form, "stamp": screen.stamp})


def handed_in(folder, query, name, *click, course=None):
    course = course or Course()
    screen = exercise_screen(read_query(query, course), course, Scheduler())
    assert "hand_in" not in screen.frame()["card"]["html"]
    press(screen, *click)
    assert press(screen, "hand_in", name=" ") is None
    file = press(screen, "hand_in", name=name)
    folder.mkdir(exist_ok=True)
    (folder / file.name).write_text(file.text, "utf-8")
    return folder / file.name


def test_an_exercise_keeps_the_answer_that_was_clicked():
    ruling, task = exercises.stock("elemental")["ward"], puzzle()
    assert ruling.answer is None and task.answer is None
    press(RulingCard(ruling, Scheduler()).screen, "answer", "spell.on_warded")
    press(PuzzleCard(task, Scheduler()).screen, "move", ["learn earth"])
    assert ruling.check(ruling.answer) and task.answer == ["learn earth"]


def test_blank_and_senseless_answers_are_wrong():
    answers = {"Ana": " B) ", "Leo": "a", "=Zoe": None, "Max": float("nan"), "Eva": "z", "Kim": 7}
    marks = exercises.grade(WARD, answers)
    assert marks["correct"].to_dict() == {"Ana": True} | dict.fromkeys(
        ["Leo", "'=Zoe", "Max", "Eva", "Kim"], False
    )
    assert marks.feedback["Max"] == "There is no answer." and "no choice" in marks.feedback["Eva"]
    assert exercises.grade(WARD, pd.Series(answers)).equals(marks)
    assert list(exercises.grade(WARD, {})) == ["correct", "feedback"]
    moves = {"a": "learn earth", "b": [], "c": [7, None], "d": 3, "e": "fly", "f": {"x": 1}}
    assert exercises.grade(puzzle(), moves)["correct"].tolist() == [True] + [False] * 5


def test_files_from_a_page_are_marked_in_any_language(tmp_path):
    ana = handed_in(
        tmp_path, "exercise=elemental.ward&lang=es", "Ana Ñ", "answer", "spell.on_warded"
    )
    handed_in(tmp_path / "Leo_123", "exercise=elemental.ward", "../Leo", "answer", "refused")
    theft = next(iter(exercises.stock("elemental")["theft"].choices))
    handed_in(tmp_path, "exercise=elemental.theft", "Zoe", "answer", theft)
    retyped = ana.read_text("utf-8").replace("Ana Ñ", " Ana\xa0Ñ")
    (tmp_path / "copy.json.txt").write_text(retyped, "utf-16")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    GAME.start(1).save(tmp_path / "match.json")
    marks = exercises.grade(WARD, tmp_path)
    assert marks["correct"].to_dict() == {
        f"Ana Ñ ({ana.name})": True,
        "Ana Ñ (copy.json.txt)": True,
        "../Leo": False,
        "Zoe": False,
        "match.json": False,
        "photo.jpg": False,
    }
    assert (
        "another exercise" in marks.feedback["Zoe"] and "not a file" in marks.feedback["match.json"]
    )


def test_each_visitor_has_their_own_answer_to_a_courses_exercise(tmp_path):
    course = Course(exercises={"win": puzzle()})
    file = handed_in(tmp_path, "exercise=win", "Ana", "move", ["learn earth"], course=course)
    assert json.loads(file.read_text("utf-8"))["answer"] == ["learn earth"]
    assert course.exercises["win"].answer is None
    assert exercises.grade(puzzle(), tmp_path)["correct"].to_dict() == {"Ana": True}


@pytest.mark.parametrize(
    ("exercise", "answers", "said"),
    [(GAME, {}, "Give a Ruling"), (WARD, ["a"], "or a folder"), (WARD, "nowhere", "no folder")],
)
def test_the_teachers_slips_are_errors(exercise, answers, said):
    with pytest.raises(bk.BoardkitError, match=said):
        exercises.grade(exercise, answers)
