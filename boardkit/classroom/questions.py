"""A question to the class, and its answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from boardkit.exercises.polls import Poll

from .file import AnswerRow, QuestionRow


class Question:
    def __init__(self, row: QuestionRow, save: Callable[..., None]) -> None:
        self.row, self.id, self._save = row, row.id, save
        self.answers: dict[int, AnswerRow] = {}

    @cached_property
    def poll(self) -> Poll | None:
        """None for one that needs a house rule's code, until it is asked again."""
        return Poll.restored(self.row.exercise)

    def reveal(self) -> None:
        self._save(row := replace(self.row, revealed=True))
        self.row = row

    def take(self, student: int, answer: Any, *, correct: bool) -> None:
        """It replaces their last, unless that solved a puzzle, or the ruling has been shown."""
        last = self.answers.get(student)
        if not (self.row.revealed or (last and last.correct and isinstance(answer, list))):
            self._save(row := AnswerRow(self.id, student, answer, correct))
            self.answers[student] = row

    def chosen(self, row: AnswerRow) -> str:
        """The answer as the desk's bars name it. Empty while the question lacks its code."""
        if not self.poll:
            return ""
        return self.poll.options("en").get(self.poll.option_of(row.answer, correct=row.correct), "")

    def counts(self) -> Counter[str]:
        assert self.poll
        option_of = self.poll.option_of
        return Counter(option_of(a.answer, correct=a.correct) for a in self.answers.values())


@dataclass(frozen=True)
class AnswerSheet:
    """One student's share of a question."""

    question: Question
    student: int

    @property
    def answer(self) -> Any:
        row = self.question.answers.get(self.student)
        return row and row.answer

    @property
    def is_revealed(self) -> bool:
        return self.question.row.revealed

    def submit(self, answer: Any, *, correct: bool) -> None:
        self.question.take(self.student, answer, correct=correct)
