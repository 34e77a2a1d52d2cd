"""All that is true of a class, as its file holds it. Only one thread ever works on it."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from boardkit.engine import BoardkitError, RecordError
from boardkit.engine.inputs.values import brief
from boardkit.exercises.polls import Poll
from boardkit.table.players import Player, name_for_record
from boardkit.table.scheduler import Scheduler

from .file import (
    AnswerRow,
    ClassFile,
    NotSaved,
    QuestionRow,
    RefusalRow,
    RoomRow,
    RoundRow,
    Row,
    StepRow,
    TableRow,
)
from .questions import Question
from .roster import Roster, Student
from .rounds import Round
from .rule_sets import NamedGame
from .seating import seat_everyone
from .tables import ClassTable

CODE_LETTERS, CODE_LENGTH = "CDFHJKMNPRTVWXY3479", 6
"""No vowel, so that a code spells no word, and no two signs that look alike."""


class LiveRoom:
    """fault: why the latest change was not saved. on_change: how the pages hear of changes that
    are not moves."""

    def __init__(self, file: ClassFile, scheduler: Scheduler) -> None:
        self.file, self.scheduler = file, scheduler
        self.is_open, self.fault = True, ""
        self.on_change: list[Callable[[], None]] = []
        if not file.rows(RoomRow):
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            file.save(RoomRow(1, code, secrets.token_urlsafe(24)))
        self.row, self.roster = file.rows(RoomRow)[0], Roster(file)
        self.rounds: list[Round] = []
        self.questions = {row.id: Question(row, self.save) for row in file.rows(QuestionRow)}
        try:
            self._read_play()
        except KeyError:
            raise RecordError(f'"{file.path}" is damaged: a row is missing from it.') from None
        self._may_resume = True
        """Nothing has been started since the file was opened."""

    def _read_play(self) -> None:
        file, rounds, steps = self.file, {}, defaultdict(list)
        for row in file.rows(RoundRow):
            rule_sets = [NamedGame.restored(name, start) for name, start in row.starts.items()]
            rounds[row.id] = Round(self, row, rule_sets)
        for step in file.rows(StepRow):
            steps[step.at].append(step)
        for table in file.rows(TableRow):
            round = rounds[table.round]
            if table.rules not in round.rule_sets or {*table.students} - {None, *self.roster.by_id}:
                raise KeyError
            round.tables.append(ClassTable(round, table, steps[table.id], len(round.tables) + 1))
        for refusal in file.rows(RefusalRow):
            round = rounds[refusal.round]
            round.refusals[round.rule_sets[refusal.rules].name, refusal.clause] = refusal
        for answer in file.rows(AnswerRow):
            self.questions[answer.question].answers[self.roster.by_id[answer.student].id] = answer
        self.rounds = list(rounds.values())

    def save(self, *rows: Row, dropping: tuple[Row, ...] = ()) -> None:
        try:
            self.file.save(*rows, dropping=dropping)
        except NotSaved as fault:
            self.fault = str(fault)
            raise
        if self.fault:  # There is room again, and the bots had stopped.
            self.fault = ""
            self.scheduler.later(0, self.go_on)

    def set(self, **changes: Any) -> None:
        self.save(row := replace(self.row, **changes))
        self.row = row
        self.changed()

    def changed(self) -> None:
        for tell in self.on_change:
            tell()

    def go_on(self) -> None:
        """The pages come first, since it is their Screens that say which windows are wanted."""
        self.changed()
        for table in self.round.tables if self.round else ():
            table.moved_at = time.monotonic()
            table.go_on()

    # Students.

    def arrive(self, student: Student) -> None:
        """They take their seat back from a bot, or are given one."""
        student.left_at, student.has_come = None, True
        if not self.round:
            return
        if not (place := self.round.place_of(student.id)):
            self.round.seat_latecomer(student.id, self._next_table_id)
            self.changed()
            if place := self.round.place_of(student.id):
                place[0].go_on()
        elif place[1] in place[0].row.stand_ins:
            self.stand_in(student, wanted=False)

    def stand_in(self, student: Student, *, wanted: bool) -> None:
        if (place := self.round and self.round.place_of(student.id)) and not place[0].is_over:
            place[0].seat(place[1], student.id, stand_in=wanted)
            self.changed()

    def remove(self, student: Student) -> None:
        """Their moves and answers stay."""
        self.stand_in(student, wanted=True)
        self.roster.change(student, removed=True, token="")
        self.changed()

    # Rounds.

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def pooled_rounds(self) -> list[Round]:
        """The latest round, and the earlier ones that had the very same games."""
        return [round for round in self.rounds if round.row.starts == self.rounds[-1].row.starts]

    @property
    def _next_table_id(self) -> int:
        return max((table.id for round in self.rounds for table in round.tables), default=0) + 1

    def play(self, rule_sets: list[NamedGame], bot: Player, tables: Any = None) -> None:
        """Seat a new round."""
        groups, self._may_resume = self._groups(tables, rule_sets), False
        # A round in which nobody has moved gives way, so a cell can be run twice.
        unplayed = self.round if self.round and not self.round.has_begun else None
        earlier = [round for round in self.rounds if round is not unplayed]
        seats = {each.name: each.game.seats for each in rule_sets if each.game}
        swaps = len(seats) > 1 and earlier and earlier[-1].rule_sets.keys() == seats.keys()
        present = [s.id for s in self.roster if s.has_come] or [s.id for s in self.roster]
        parties = seat_everyone(present, seats, groups, earlier[-1].parties if swaps else ())
        starts = {each.name: each.start for each in rule_sets}
        row = RoundRow(earlier[-1].id + 1 if earlier else 1, name_for_record(bot), starts)
        round, first = Round(self, row, rule_sets), self._next_table_id
        round.bot = bot
        round.tables = [ClassTable.dealt(round, first + n, n + 1, p) for n, p in enumerate(parties)]
        settings = replace(self.row, paused=False, question=None)
        self.save(settings, *round.rows(), dropping=tuple(unplayed.rows()) if unplayed else ())
        self.row, self.rounds = settings, [*earlier, round]
        self.go_on()

    def resumes(self, rule_sets: list[NamedGame], bot: Player) -> bool:
        """Is this the cell that began the unfinished round, run again after a restart? Then the
        round goes on."""
        round, may, self._may_resume = self.round, self._may_resume, False
        given = {each.name: each.game for each in rule_sets if each.game}
        for earlier in self.rounds:
            for name, game in given.items():
                earlier.give(name, game)
        if not (may and round and round.has_begun and round.rule_sets.keys() == given.keys()):
            return False
        is_same = all(round.rule_sets[name].game == game for name, game in given.items())
        if not is_same or all(table.is_over for table in round.tables):
            return False
        round.bot = bot
        self.go_on()
        return True

    def _groups(self, tables: Any, rule_sets: list[NamedGame]) -> list[list[int]]:
        tables = () if tables is None else tables
        if not (_is_list(tables) and all(map(_is_list, tables))):
            raise BoardkitError(
                f'tables takes lists of names, such as [["Ana", "Leo"]], not {brief(tables)}.'
            )
        groups = [[self.roster.named(name) for name in table] for table in tables if table]
        everyone = [student for group in groups for student in group]
        seats = min(each.game.seats for each in rule_sets if each.game)
        for group in groups:
            if len(group) > seats:
                raise BoardkitError(
                    f"The table of {group[0].name} has {len(group)} names, but the game has "
                    f"{seats} seats. Split it, or give the game more players."
                )
            if twice := [student.name for student in group if everyone.count(student) > 1]:
                raise BoardkitError(f"{twice[0]} is in tables twice. Keep one.")
        return [[student.id for student in group] for group in groups]

    # Questions.

    @property
    def question(self) -> Question | None:
        """The one that is on every device now."""
        question = self.questions.get(self.row.question or 0)
        return question if question and question.poll else None

    def ask(self, poll: Poll) -> None:
        """The question that is still open, or that a restart cut short, goes on as it is."""
        question = self.questions.get(self.row.question or 0)
        if not (question and question.row.identity == poll.identity and not question.row.revealed):
            id = max(self.questions, default=0) + 1
            row = QuestionRow(id, poll.identity, poll.task("en"), poll.stored())
            self.save(row, settings := replace(self.row, question=id))
            self.row, question = settings, Question(row, self.save)
            self.questions[id] = question
        question.poll = poll
        self.changed()


def _is_list(given: object) -> bool:
    return isinstance(given, Sequence) and not isinstance(given, str)
