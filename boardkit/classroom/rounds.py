"""A round: the tables that were seated together, and their rule sets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from boardkit.engine import Game
from boardkit.lab.bots import BOTS
from boardkit.table.players import Player

from .file import RefusalRow, RoundRow, Row
from .rule_sets import NamedGame
from .seating import Party, least_played
from .tables import ClassTable

if TYPE_CHECKING:
    from .room import LiveRoom


class Round:
    """A bot of one's own is code, so in a round from a file the greedy one plays for it."""

    def __init__(self, room: "LiveRoom", row: RoundRow, rule_sets: Sequence[NamedGame]) -> None:
        self._room, self.row, self.id = room, row, row.id
        self.save, self.scheduler = room.save, room.scheduler
        self.rule_sets = {rule_set.name: rule_set for rule_set in rule_sets}
        self.bot: Player = row.bots if row.bots in BOTS else "greedy"
        self.tables: list[ClassTable] = []
        self.refusals: dict[tuple[str, str], RefusalRow] = {}

    @property
    def is_running(self) -> bool:
        return self._room.round is self and not self._room.row.paused and self._room.is_open

    @property
    def parties(self) -> list[Party]:
        return [Party(table.row.rules, table.row.students) for table in self.tables]

    @property
    def has_begun(self) -> bool:
        """Has any student made a move?"""
        return any(t.row.students[seat] is not None for t in self.tables for seat in t.movers)

    @property
    def unfinished(self) -> int:
        """How many matches a new round would cut short."""
        return sum(not table.is_over for table in self.tables) if self.has_begun else 0

    def rows(self) -> Iterator[Row]:
        yield from (self.row, *self.refusals.values())
        for table in self.tables:
            yield from (table.row, *table.steps)

    def place_of(self, student: int) -> tuple[ClassTable, int] | None:
        for table in self.tables:
            if student in table.row.students:
                return table, table.row.students.index(student)
        return None

    def seat_latecomer(self, student: int, table_id: int) -> None:
        """In a spare seat whose bot has not moved yet, or else first at a table of their own."""
        for table in self.tables:
            spare = [seat for seat, taken in enumerate(table.row.students) if taken is None]
            if (free := set(spare) - table.movers) and table.live and not table.is_over:
                return table.seat(min(free), student)
        seats = {name: r.game.seats for name, r in self.rule_sets.items() if r.game and r.can_play}
        if seats:
            name = least_played(list(seats), self.parties)
            party = Party(name, (student, *[None] * (seats[name] - 1)))
            table = ClassTable.dealt(self, table_id, len(self.tables) + 1, party)
            self.save(table.row, *table.steps)
            self.tables.append(table)
        return None

    def give(self, name: str, game: Game) -> None:
        """The code of a rule set that came from the file without it."""
        rule_set = self.rule_sets.get(name)
        if not rule_set or rule_set.can_play or not (model := rule_set.under(game)):
            return
        tables = [table for table in self.tables if table.row.rules == name]
        if all(table.fits(model.game) for table in tables):
            rule_set.model = model
            for table in tables:
                table.reopen()

    def count_refusal(self, rules: str, clause: str) -> None:
        before = self.refusals.get((rules, clause))
        self.save(row := RefusalRow(self.id, rules, clause, before.count + 1 if before else 1))
        self.refusals[rules, clause] = row
