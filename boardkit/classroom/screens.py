"""The Screens on a class's table: a student's, and the teacher's as an onlooker."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardkit.engine import BoardkitError, Move, Refusal, RuleError
from boardkit.engine.internal import history_of
from boardkit.engine.rules.declaration import Window
from boardkit.lab.playout import explain
from boardkit.table.board import BoardPart
from boardkit.table.drawer import Drawer
from boardkit.table.messages import Download
from boardkit.table.roles import Role, player_of
from boardkit.table.screen import Screen
from boardkit.table.timeline import TimelinePart

from .file import NotSaved
from .tables import ClassTable

AFTERWARDS = ("review.start", "review.show", "review.goto", "home")


def _widened(role: Role, actions: Sequence[str], panels: Sequence[str] = ()) -> Role:
    return replace(
        role,
        actions=frozenset({*(role.actions or ()), *actions}),
        panels=(*(role.panels or ()), *panels),
    )


class ClassScreen(Screen):
    """An error in a rule may quote a secret, so its words go only to the desk."""

    def __init__(self, table: ClassTable, seat: int | None, lang: str, role: Role) -> None:
        assert table.live
        super().__init__(table.live, seat, lang, role)
        self.table, self.message, self.if_gone = table, None, "class.gone"
        # A click on another table's picture, or from before a restart, is never taken for fresh.
        self.stamp = (table.id * 100_000 + table.live.match.step) * 1000
        self.parts = {"board": BoardPart(self), "timeline": TimelinePart(self)}
        self._is_acting = False

    def act(self, message: Mapping[str, Any], file: bytes = b"") -> Download | None:
        self._is_acting = True
        try:
            return super().act(message)
        finally:
            self._is_acting = False

    def report(self, fault: Exception) -> None:
        if isinstance(fault, NotSaved):
            self.message = self.say("class.not_saved")
        elif isinstance(fault, RuleError) or self.table.fault or not self._is_acting:
            self.table.fault, self.message = explain(fault), self.say("class.fault")
        elif isinstance(fault, BoardkitError):
            self.message = str(fault)
        else:
            self.message = self.say("class.senseless")


class OnlookerScreen(ClassScreen):
    def __init__(self, table: ClassTable, lang: str) -> None:
        super().__init__(table, None, lang, _widened(player_of(), ["present", "leave"]))


class StudentScreen(ClassScreen):
    """wants_stops: they want to be asked at the key moments too, not only after Interrupt."""

    def __init__(self, table: ClassTable, seat: int, lang: str) -> None:
        role = _widened(player_of(seat), ["interrupt", *AFTERWARDS], ["review"])
        super().__init__(table, seat, lang, role)
        self.parts["drawer"] = Drawer(self)
        self.seat, self.wants_stops = seat, False

    def may(self, act: str) -> bool:
        if act in AFTERWARDS:
            return self.table.is_over
        return self.can_interrupt if act == "interrupt" else super().may(act)

    def play(self, moves: Sequence[Move | str]) -> None:
        if not self.live.may_play:
            self.message = self.say("class.not_now")
        elif self.match.step < self.live.match.step:
            self.message = self.say("caption.past")
        elif self.live.match.to_move not in self.humans:
            self.message = self.say("class.not_yours")
        else:
            super().play(moves)

    def redraw(self) -> None:
        """Each clause counts once for a decision, however often the student runs into it."""
        table, clause = self.table, isinstance(self.message, Refusal) and self.message.clause
        if clause and clause not in table.refused and not table.is_over:
            table.refused.add(clause)
            with suppress(NotSaved):  # The desk says so.
                table.round.count_refusal(table.row.rules, clause)
        super().redraw()

    # Interrupts.

    @property
    def can_interrupt(self) -> bool:
        """Against bots alone there is nobody to keep waiting, or to read a pause."""
        live, side = self.live, self.side(self.seat)
        is_asked = any(w.seats is None or self.seat in w.seats for w in live.windows.values())
        return is_asked and bool(self.humans) and any(seat not in side for seat in live.humans)

    def declines(self, window: Window, moment: str) -> bool:
        """Only public facts and the student's own wish decide, never the hand."""
        if not self.can_interrupt:
            return super().declines(window, moment)
        if self._has_the_turn or (self.wants_stops and moment in window.stops):
            return False
        wanted, self.interrupting = self.interrupting, False
        return not wanted

    @property
    def _has_the_turn(self) -> bool:
        """Has a move of their own, in their own turn, opened this window?"""
        *_, before, now = [None, *history_of(self.live.match).line[-2:]]
        if before is None or now is None or before.state.asked[0] in self.live.windows:
            return False
        return now.cause.seat == self.seat and before.state.turn == now.state.turn
