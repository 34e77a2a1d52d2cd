"""One table of a class: a match whose every move is in the file before anyone sees it."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from boardkit.engine import BoardkitError, Game, Match, Move
from boardkit.engine.history.tree import History, Moment
from boardkit.engine.internal import history_of
from boardkit.engine.play.opening import parse_record
from boardkit.engine.storage.journal import Journal
from boardkit.engine.storage.record_format import checksum
from boardkit.lab.playout import explain
from boardkit.table.live_match import LiveMatch
from boardkit.table.pacing import PACE
from boardkit.table.players import HUMAN, Player, name_for_record

from .file import NotSaved, StepRow, TableRow
from .seating import Party

if TYPE_CHECKING:
    from .rounds import Round


class SavedLiveMatch(LiveMatch):
    """A move that the file refuses is taken back before any Screen is redrawn."""

    def __init__(self, table: "ClassTable", match: Match) -> None:
        super().__init__(match, table.players, table.round.scheduler, PACE)
        self._table, self._journal = table, self._journal_so_far()

    def _journal_so_far(self) -> Journal:
        journal = Journal(history_of(self.match))
        journal.news()
        return journal

    @property
    def may_play(self) -> bool:
        return super().may_play and self._table.round.is_running

    def make(self, move: Move | str) -> None:
        try:
            super().make(move)
        except Exception as fault:
            self._table.fault = explain(fault)
            raise
        news = self._journal.news()
        assert news
        try:
            self._table.add_steps(
                [StepRow(self._table.id, *step) for step in news["steps"].items()]
            )
        except NotSaved:
            history = history_of(self.match)
            history.line.pop()
            history.line[-1].sequels.clear()
            history.step -= 1
            self._journal = self._journal_so_far()
            raise


class ClassTable:
    """number: its place in the round, from 1. fault: why its match cannot go on, for the desk."""

    def __init__(self, round: "Round", row: TableRow, steps: list[StepRow], number: int) -> None:
        self.round, self.row, self.steps = round, row, steps
        self.id, self.number = row.id, number
        self.moved_at = time.monotonic()
        self.refused: set[str] = set()
        """The clauses that have refused something since the last move."""
        self.fault = ""

    @classmethod
    def dealt(cls, round: "Round", id: int, number: int, party: Party) -> "ClassTable":
        """Not saved yet."""
        match = round.rule_sets[party.rules].new_match()
        news = Journal(history_of(match)).news()
        assert news
        row = TableRow(id, round.id, party.rules, party.students, (), news["keys"])
        table = cls(round, row, [StepRow(id, 0, news["steps"][0])], number)
        table.live = SavedLiveMatch(table, match)
        return table

    @cached_property
    def live(self) -> SavedLiveMatch | None:
        """Opened when it is first needed. None if its game is not at hand."""
        rule_set = self.round.rule_sets[self.row.rules]
        try:
            return SavedLiveMatch(self, self._opened(rule_set.game if rule_set.can_play else None))
        except BoardkitError as fault:
            self.fault = str(fault) if rule_set.game else ""
            return None

    def _opened(self, game: Game | None) -> Match:
        record = self.row.record | {"steps": [row.step for row in self.steps]}
        record |= {"step": len(self.steps) - 1, "players": []}
        text = json.dumps(record | {"checksum": checksum(record)})
        return parse_record(text, f"Table {self.number} of round {self.round.id}", game)

    def fits(self, game: Game) -> bool:
        """Would that game have played every move so far in the same way?"""
        try:
            return not self._opened(game).notices
        except BoardkitError:
            return False

    def reopen(self) -> None:
        """Its game has been given again."""
        vars(self).pop("live", None)

    def add_steps(self, steps: Sequence[StepRow]) -> None:
        self.round.save(*steps)
        self.steps += steps
        self.moved_at, self.refused, self.fault = time.monotonic(), set(), ""

    def go_on(self) -> None:
        """Let the bots play, and show everyone how things stand."""
        if live := self.live:
            with live.acting():
                live.players = self.players
                live.take_over()
                live.run()

    # Seats.

    @property
    def players(self) -> list[Player]:
        seats = enumerate(self.row.students)
        is_human = (
            student is not None and seat not in self.row.stand_ins for seat, student in seats
        )
        return [HUMAN if human else self.round.bot for human in is_human]

    def seat(self, seat: int, student: int | None, *, stand_in: bool = False) -> None:
        students, stand_ins = list(self.row.students), set(self.row.stand_ins) - {seat}
        students[seat] = student
        stand_ins |= {seat} if stand_in else set()
        row = replace(self.row, students=tuple(students), stand_ins=tuple(sorted(stand_ins)))
        self.round.save(row)
        self.row, self.moved_at = row, time.monotonic()
        self.go_on()

    @property
    def is_over(self) -> bool:
        return bool(self.live and self.live.match.result)

    @property
    def movers(self) -> set[int]:
        """The seats that have made a move."""
        return {row.step["seat"] for row in self.steps if "seat" in row.step}

    def copy(self) -> Match | None:
        """The match so far, to do anything with."""
        if not self.live:
            return None
        original = history_of(self.live.match)
        first, *others = (Moment(m.state, m.events, m.cause) for m in original.line)
        history = History(first, dealt=original.dealt)
        for moment in others:
            history.add(moment)
        history.players = tuple(map(name_for_record, self.players))
        return Match(history)
