"""Looking ahead through a game that has no secrets: every move, and every face of the dice.

Each seat is taken to make its best move. A small game is seen to its end, and so played perfectly.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from boardkit.engine import Move, State
from boardkit.engine.inputs.shapes import adapter

from .dice import sequels
from .judging import Judge

POSITIONS, POSITIONS_WITH_DICE = 25_000, 400
"""How many it may look at by default. Where dice decide, looking far ahead repays little."""
DEEPEST = 40
HASTE = 1e-9
"""Each move takes this share off a gain or a loss, so that of two wins the sooner is chosen."""


class Forecast(NamedTuple):
    """Each seat's prospects. They are exact if every line was followed to the end of the match."""

    seats: list[float]
    is_exact: bool


@dataclass(eq=False, slots=True)
class _Position:
    state: State[Any]
    sequels: dict[Move, list[tuple["_Position", float, bool]]] | None = None
    judged: Forecast | None = None


def _key(state: State[Any]) -> Hashable:
    """The same for two states that differ only in their luck."""
    own = adapter(type(state)).dump_json(state, warnings=False)
    return own, repr((state.agenda, state.house)), state.turn, state.result


class Lookahead:
    """One decision, thought through to an even `depth`. It always looks one move ahead."""

    def __init__(
        self,
        state: State[Any],
        moves: Sequence[Move],
        judge: Judge,
        rng: Random,
        positions: int | None = None,
    ) -> None:
        self._judge, self._rng, self._mover = judge, rng, state.asked[1]
        self._root = _Position(state)
        self._known: dict[Hashable, _Position] = {}
        self._outlooks: dict[tuple[_Position, int], Forecast] = {}
        self._seen, self._has_dice = 0, False
        edge, self.depth, each = [self._root], 0, 0.0
        while edge and self.depth < DEEPEST:
            most = positions or (POSITIONS_WITH_DICE if self._has_dice else POSITIONS)
            if self._seen + each * len(edge) > most:
                break
            seen = self._seen
            new = [p for one in edge for p in self._open(one, None if self.depth else moves)]
            edge, self.depth, each = new, self.depth + 1, (self._seen - seen) / len(edge)

    def _open(self, position: _Position, moves: Sequence[Move] | None) -> list[_Position]:
        """Make each move. Returns the positions that are new, and that play goes on from."""
        new, position.sequels = [], {}
        seed = self._rng.randrange(1 << 30)
        for move in moves or position.state.moves():
            position.sequels[move] = []
            for state, probability, is_listed in sequels(position.state, move, seed):
                key = _key(state)
                if key not in self._known:
                    self._known[key] = _Position(state)
                    new += [] if state.result else [self._known[key]]
                position.sequels[move].append((self._known[key], probability, is_listed))
                self._seen, self._has_dice = self._seen + 1, self._has_dice or probability < 1
        return new

    def _outlook(self, position: _Position, depth: int) -> Forecast:
        if not (depth and position.sequels):
            state = position.state
            position.judged = position.judged or Forecast(
                self._judge.seats(state), bool(state.result)
            )
            return position.judged
        if (position, depth) not in self._outlooks:
            mover = position.state.asked[1]
            options = [self._after(position, move, depth) for move in position.sequels]
            best = max(options, key=lambda option: option.seats[mover])
            is_won = best.is_exact and not self._judge.stakes.scores and best.seats[mover] > 0.999
            is_exact = is_won or all(option.is_exact for option in options)
            self._outlooks[position, depth] = Forecast(best.seats, is_exact)
        return self._outlooks[position, depth]

    def _after(self, position: _Position, move: Move, depth: int) -> Forecast:
        assert position.sequels
        totals = [HASTE * self._judge.stakes.middle] * position.state.game.seats
        is_exact = True
        for sequel, probability, is_listed in position.sequels[move]:
            outlook, share = self._outlook(sequel, depth - 1), probability * (1 - HASTE)
            totals = [t + share * part for t, part in zip(totals, outlook.seats, strict=True)]
            is_exact = is_exact and is_listed and outlook.is_exact
        return Forecast(totals, is_exact)

    def after(self, move: Move, less: int = 0) -> Forecast:
        """The outlook once a move is chosen, before its dice are rolled. With `less`, as it seems
        to one who looks that many moves less far."""
        return self._after(self._root, move, max(1, self.depth - less))

    def is_certain(self, move: Move) -> bool:
        """Does the move leave nothing to luck?"""
        assert self._root.sequels
        return len({sequel for sequel, _, _ in self._root.sequels[move]}) == 1

    @property
    def worths(self) -> dict[Move, float]:
        """Each move's worth to the mover, the best first."""
        worths = {move: self.after(move).seats[self._mover] for move in self._root.sequels or ()}
        return dict(sorted(worths.items(), key=lambda pair: -pair[1]))

    @property
    def choice(self) -> Move:
        worths = self.worths
        best = max(worths.values()) - HASTE * self._judge.stakes.spread / 1000
        chosen: Move = self._rng.choice([move for move in worths if worths[move] >= best])
        return chosen
