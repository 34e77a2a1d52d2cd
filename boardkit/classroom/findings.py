"""What the teacher takes away from a class: its answers as a table, and a report on a round."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from boardkit.engine import BoardkitError

from .room import LiveRoom

if TYPE_CHECKING:
    from pandas import DataFrame

    from boardkit.lab.summaries import Summary


def answers_of(room: LiveRoom) -> "DataFrame":
    """A row for each answer. No cell becomes a formula in a spreadsheet."""
    from pandas import DataFrame

    from boardkit.lab.plan import inert

    rows = [
        (
            question.id,
            inert(question.row.task),
            inert(room.roster.by_id[student].name),
            inert(row.answer if isinstance(row.answer, str) else ", ".join(row.answer)),
            row.correct,
            inert(question.chosen(row)),
        )
        for question in room.questions.values()
        for student, row in sorted(question.answers.items())
    ]
    columns = ["question", "task", "name", "answer", "correct", "choice"]
    return DataFrame(rows, columns=columns).astype({"question": int, "correct": bool})


def report_on(room: LiveRoom, *, pooled: bool) -> Callable[[], "Summary"]:
    """The work of making a report. It is slow, so it is for another thread."""
    if not room.round:
        raise BoardkitError("Nobody has played yet. Start a round with room.play(game).")
    tables = [t for round in (room.pooled_rounds if pooled else [room.round]) for t in round.tables]
    matches = {
        name: [m for t in tables if t.row.rules == name and (m := t.copy())]
        for name in room.round.rule_sets
    }

    def work() -> "Summary":
        from boardkit.lab.summaries import class_summary

        return class_summary(matches)

    return work
