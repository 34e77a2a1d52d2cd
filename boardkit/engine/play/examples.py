"""Setting up the example of a clause, under the reader's own rules as far as they allow it."""

from typing import TYPE_CHECKING

from ..errors import IllegalMove, KnobError, PositionError, RuleError
from ..rules.declaration import Example

if TYPE_CHECKING:
    from .game import Game
    from .match import Match

_UNREACHABLE = (IllegalMove, KnobError, PositionError)


def example_of(game: "Game", clause: str) -> "Match":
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
