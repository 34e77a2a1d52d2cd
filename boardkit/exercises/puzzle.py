"""Win from this position, against opponents who find the best defence."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from boardkit.engine import BoardkitError, Match, Move, State
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import history_of, in_force
from boardkit.lab.bots import bot, chance_for, choose
from boardkit.table.scheduler import ThreadScheduler

from .cards import PuzzleCard
from .exercise import Exercise
from .feedback import Feedback, Line, events_at
from .solver import Solver, TooDeep

MOST_MOVES = 200


class Puzzle(Exercise):
    """Can the side that is to move in `match` win, making at most `within` moves?

    viewer: whose secrets show. Left out, the mover's; "all" lays every hand open.
    """

    _kind = "puzzle"

    def __init__(
        self,
        match: Match,
        *,
        within: int,
        text: str = "",
        viewer: Viewer | Literal["auto"] = "auto",
        lang: str = "en",
    ) -> None:
        super().__init__(match, text, viewer, lang)
        self.within = whole(within, "within")
        if not 1 <= self.within <= MOST_MOVES:
            raise BoardkitError(f"within must be from 1 to {MOST_MOVES} moves, not {within}.")
        self._side = tuple(self._start.side(self._seat))
        if self._viewer not in (*self._side, "all"):
            raise BoardkitError(f'The viewer must be "all", or on the side of seat {self._seat}.')
        self._word()
        try:
            can_be_won = Solver(self._seat).wins(self._start.copy(), self.within)
        except TooDeep:
            can_be_won = True
            warnings.warn(
                "This puzzle is too deep for the engine to prove that it can be won. "
                "Try it yourself with check, or allow fewer moves.",
                stacklevel=2,
            )
        if not can_be_won:
            raise BoardkitError(
                f"Seat {self._seat} cannot force a win from here within {within} of its "
                "side's moves. Allow more moves, or change the position."
            )

    def _word(self) -> None:
        task = self._say("puzzle.task", names=self._name(*self._side), within=self.within)
        self.text = f"{self._given_text} {task}".strip()

    def _terms(self) -> dict[str, Any]:
        return {"within": self.within}

    def solution(self) -> list[str] | None:
        """The moves of a shortest win against the best defence. None if it is too deep to find."""
        return [move for _, move in self._own_moves(self._model)] if self._model else None

    @cached_property
    def _model(self) -> Match | None:
        match = self.match
        with suppress(TooDeep):
            while not match.result:
                move = Solver(self._seat).attack(match.state, self._left(match))
                if move is None:
                    return None
                self._play(match, move)
            return match
        return None

    def check(self, moves: str | Iterable[Move | str]) -> Feedback:
        """Play your moves, as a list or with commas between. The other side answers each."""
        if not isinstance(moves, Iterable):
            raise BoardkitError(f"Give a list of moves, not {brief(moves)}.")
        if isinstance(moves, str):
            moves = [move for move in moves.split(",") if move.strip()]
        match = self.match
        for move in moves:
            if self._is_settled(match):
                break
            if refusal := match.why_not(move):
                said = [*self._replies(match, match.step), Line(refusal.text(self._lang))]
                return Feedback(False, refusal.clause, match, self._lang, said)
            self._play(match, move)
        return self._judge(match)

    # Playing it out.

    def _own_moves(self, match: Match) -> Iterator[tuple[int, str]]:
        for step, moment in enumerate(history_of(match).line[: match.step + 1]):
            if moment.cause.seat in self._side:
                yield step, str(moment.cause.move)

    def _left(self, match: Match) -> int:
        return self.within - len(list(self._own_moves(match)))

    def _is_settled(self, match: Match) -> bool:
        return bool(match.result) or (match.to_move in self._side and self._left(match) <= 0)

    def _is_won(self, match: Match) -> bool:
        return bool(match.result and self._seat in match.result.winners and self._left(match) >= 0)

    def _play(self, match: Match, move: Move | str) -> None:
        match.play(move)
        while not match.result and match.to_move not in self._side:
            match.play(self._defence(match))

    def _defence(self, match: Match) -> Move:
        """Of the best defences, greedy's if it is one: it looks the most natural."""
        state: State[Any] = match.state
        moves, rng = state.moves(), chance_for(match.seed, match.step)
        if len(moves) == 1:
            return moves[0]
        usual = choose(bot("greedy"), state.copy(), rng)
        moves.sort(key=lambda move: move != usual)
        return Solver(self._seat).defence(state, max(self._left(match), 0), moves)

    # Judging it.

    def _judge(self, match: Match) -> Feedback:
        result, left = match.result, self._left(match)
        if result and self._is_won(match):
            said = [Line(self._say("puzzle.won", moves=self.within - left))]
            return Feedback(True, result.clause, match, self._lang, said)
        if result and left >= 0:
            said = [Line(self._scene(match).status)]
        else:
            said = [Line(self._say("puzzle.unfinished" if left > 0 else "puzzle.spent", left=left))]
        if slip := self._slip(match):
            step, move = slip
            before = history_of(match).line[step - 1].state.copy()
            made = self._scene(match).describe(in_force(self.game).referee.accept(before, move))
            said += [Line(self._say("puzzle.slip", move=made)), *self._replies(match, step)]
        # Unless the match is lost, the clause to read is the one by which it could be won.
        ending = result or (self._model and self._model.result)
        clause = (
            ending.clause if ending else in_force(self.game).referee.asking[match.state.asked[0]]
        )
        return Feedback(False, clause, match, self._lang, said)

    def _slip(self, match: Match) -> tuple[int, str] | None:
        """The move after which the win could no longer be forced."""
        solver, moves = Solver(self._seat), list(self._own_moves(match))[: self.within]
        with suppress(TooDeep):
            for made, (step, move) in enumerate(moves, 1):
                if not solver.wins(history_of(match).line[step].state.copy(), self.within - made):
                    return step, move
        return None

    def _replies(self, match: Match, since: int) -> list[Line]:
        """What the first of the other side's moves that did anything did, from that step on."""
        for step in range(max(since, 1), match.step + 1):
            theirs = history_of(match).line[step].cause.seat not in self._side
            if theirs and (said := events_at(match, step, self._viewer, self._lang)):
                return said[:2]
        return []

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from boardkit.widgets.shell import live_output

        return live_output(PuzzleCard(self, ThreadScheduler()).screen, **options)
