"""Setting up the example of a clause, under the reader's own rules as far as they allow it."""

from typing import TYPE_CHECKING, Any

from ..core.luck import Chance
from ..core.move import Move
from ..core.state import State
from ..errors import IllegalMove, KnobError, PositionError, RuleError
from ..history.soundness import checked_moves
from ..history.steps import deal
from ..rules.declaration import Example

if TYPE_CHECKING:
    from .game import Game
    from .match import Match

_UNREACHABLE = (IllegalMove, KnobError, PositionError)
SEEDS_TRIED, MOVES_TRIED = 12, 400


def example_of(game: "Game", clause: str) -> "Match":
    if clause in game._in_force.additions:
        return _found_in_play(game, clause)
    if clause not in game._in_force.rules.examples:
        raise RuleError(f"{clause} has no example.")
    example, knobs = game._in_force.rules.examples[clause], game._in_force.knob_specs
    dealt = example.position is None and not example.after
    # The clause's own knobs stay. Others might spoil the position, and go back to the defaults.
    own = [
        name
        for name in game._in_force.rules.clauses[clause].knobs
        if name in game._in_force.differences
        and knobs[name].form
        and (dealt or not knobs[name].setup)
    ]
    if own:
        try:
            match = _set_up(game, clause, own)
            refusal = match.why_not(example.move) if example.move else None
            if not refusal or refusal.clause == clause:
                return match
        except _UNREACHABLE:
            pass
    try:
        match = _set_up(game, clause, [])
    except _UNREACHABLE as fault:
        raise RuleError(f"These rules cannot reach the example of {clause}. {fault}") from None
    if own:
        match.notices.append(f"This example needs the standard value of {', '.join(own)}.")
    return match


def _found_in_play(game: "Game", clause: str) -> "Match":
    """Nobody has written an example of an added clause, so play at random until it acts."""
    for seed in range(SEEDS_TRIED):
        state, rng, played = deal(game, seed, logged=True), Chance(seed), list[str]()
        if _cites(state, clause) and "setup" in game._in_force.additions[clause].on:
            return game.start(seed)
        while len(played) < MOVES_TRIED and (moves := checked_moves(state)):
            move = _refused_by(state, clause) or _first_choice(game, clause, moves, rng)
            state._journal = []
            if move in moves:
                with game._in_force.guarded():
                    state.apply(move)
            if move not in moves or _cites(state, clause):
                return staged(game, Example(str(move), seed=seed, after=tuple(played)))
            played.append(str(move))
    raise RuleError(
        f"{clause} has no example: it did nothing in {SEEDS_TRIED} matches of random moves. "
        "Set up a position of your own with game.start(position=...)."
    )


def _cites(state: State[Any], clause: str) -> bool:
    return any(event.clause == clause for event in state._journal or ())


def _refused_by(state: State[Any], clause: str) -> Move | None:
    """An added move is better shown by making it than by a refusal."""
    referee = state.game._referee
    if not state.game._in_force.additions[clause].move:
        for move in referee.candidates(state):
            if (rule := referee.forbidding(state, move)) and rule.clause == clause:
                return move
    return None


def _first_choice(game: "Game", clause: str, moves: list[Move], rng: Chance) -> Move:
    verbs = game._in_force.additions[clause].on or [clause.removeprefix("house.")]
    move: Move = rng.choice([move for move in moves if move.verb in verbs] or moves)
    return move


def _set_up(game: "Game", clause: str, keep: list[str]) -> "Match":
    example, knobs = game._in_force.rules.examples[clause], game._in_force.knob_specs
    kept = {
        name: v for name, v in game._in_force.values.items() if name in keep or not knobs[name].form
    }
    return staged(
        type(game)(game._in_force.declared, kept, example.knobs, game._in_force.overrides), example
    )


def staged(game: "Game", example: Example) -> "Match":
    """The match that an example describes, in a game that has the example's knobs."""
    match = game.start(example.seed, example.position)
    for move in example.after:
        match.play(move)
    for name, values in example.rig.items():
        match.rig(name, *values)
    match._history.example = (match._history.now, example.move) if example.move else None
    return match
