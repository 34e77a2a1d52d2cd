"""Bots playing on a bare state, with the checks that a match makes and blame where it is due."""

import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from boardkit.engine import BoardkitError, Move, RuleError, State
from boardkit.engine.internal import check_playable, check_position, in_force

from .bots import Bot, chance_for, choose
from .watching import RULES, Watch

MAX_DECISIONS = 200_000
"""A match that is longer is taken for an endless one."""
PACKAGE = Path(__file__).parents[1]


@dataclass
class Umpire:
    """What is noted beside the matches of one batch.

    unseeded: the bots that have drawn on a global generator, while it `watches_luck`.
    at_fault: the seat whose own bot raised the latest error.
    """

    watch: Watch = field(default_factory=Watch)
    unseeded: list[Bot] = field(default_factory=list)
    watches_luck: bool = False
    at_fault: int | None = None


UMPIRE: ContextVar[Umpire] = ContextVar("umpire")


def play_on(
    state: State[Any],
    players: Sequence[Bot],
    seed: int,
    step: int = 0,
    limit: int | None = None,
    before_move: Callable[[Move], None] | None = None,
) -> int:
    """Play from `step` to the end, or to step `limit`. Returns the step reached.

    `before_move` gets each move that a bot has chosen.
    """
    rules, umpire = in_force(state.game), UMPIRE.get(None) or Umpire()
    mark, strangers = umpire.watch.mark, [not is_ours(player) for player in players]
    has_conditions, umpire.at_fault = rules.has_house_conditions, None
    if rules.has_house_effects:
        check_position(state)
    while (seat := state.to_move) is not None and step != limit:
        if step == MAX_DECISIONS:
            raise RuleError(rules.blame(f"The match had not ended after {step:,} moves."))
        mark(step, seat)
        player, earlier = players[seat], state.copy() if has_conditions else None
        try:
            if umpire.watches_luck and player not in umpire.unseeded:
                move = _choose_watched(player, state, seed, step, umpire)
            else:
                # A Table seeds its bots in the same way, so it plays this match from this seed.
                move = choose(player, state, chance_for(seed, step))
        except (Exception, SystemExit) as fault:
            check_playable(earlier or state.copy())  # If a match would have stopped here, say that.
            if strangers[seat] and not isinstance(fault, RuleError):
                umpire.at_fault = seat
                raise
            with rules.guarded():
                raise
        mark(step, RULES)
        if earlier is not None and earlier != state:
            check_playable(earlier)
            raise RuleError(rules.blame("The state changed while a move was being chosen."))
        try:
            if before_move:
                before_move(move)
            effects_run = rules.effects_run
            state.apply(move)
        except Exception:
            with rules.guarded():
                raise
        if rules.effects_run != effects_run:
            check_position(state)
        step += 1
    return step


def is_ours(player: Bot) -> bool:
    return getattr(player, "__module__", None) == choose.__module__


def _choose_watched(player: Bot, state: State[Any], seed: int, step: int, umpire: Umpire) -> Move:
    before = global_luck()
    move = choose(player, state, chance_for(seed, step))
    if (after := global_luck()) != before:
        # Another thread may have drawn meanwhile. It will hardly do so twice.
        choose(player, state, chance_for(seed, step))
        if global_luck() != after:
            umpire.unseeded.append(player)
    return move


def global_luck() -> tuple[Any, ...]:
    """It changes with each draw from the `random` module, or from numpy's."""
    numpy = sys.modules.get("numpy.random")
    _, key, *rest = numpy.get_state() if numpy else (None, [0])
    return random.getstate(), key[0], rest


def explain(fault: BaseException) -> str:
    """An error in one sentence, with the line of the user's function at which it came."""
    if isinstance(fault, BoardkitError):
        return str(fault)
    frame = users_frame(fault) or traceback.extract_tb(fault.__traceback__)[-1]
    return f"{frame.name} failed at line {frame.lineno}: {type(fault).__name__}: {fault}"


def users_frame(fault: BaseException) -> traceback.FrameSummary | None:
    """The user's function that the kit called last on the way to the error."""
    found, from_ours = None, True
    for frame in traceback.extract_tb(fault.__traceback__):
        file = Path(frame.filename)
        if PACKAGE in file.parents:
            from_ours = True
        elif file.parent != Path(traceback.__file__).parent and "<frozen" not in frame.filename:
            found, from_ours = frame if from_ours else found, False
    return found
