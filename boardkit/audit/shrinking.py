"""Shrinking: from the match in which a property failed to a short one in which it still does."""

from itertools import islice

from boardkit.engine.history.position import to_position
from boardkit.engine.history.steps import deal
from boardkit.lab.playout import MAX_DECISIONS

from .trials import MIXED, Property, Trial, replay, walk

OTHER_SEEDS = 20
TRIES = 300
"""How often each stage may try the property."""
WORK = 30_000
"""How many moves may be replayed in leaving some out."""
ENDLESS_SHOWN = 12


def shrunk(property: Property, trial: Trial, message: str) -> tuple[Trial, str]:
    if trial.step == MAX_DECISIONS:
        return _first_loop(trial, message)
    return _thinned(property, *_sooner(property, trial, message))


def _sooner(property: Property, trial: Trial, message: str) -> tuple[Trial, str]:
    """Look for the fault early in other matches."""
    tries = 0
    for seed in range(OTHER_SEEDS):
        for other in islice(walk(trial.game, seed, MIXED), min(trial.step, TRIES - tries)):
            tries += 1
            if fault := _same_fault(property, other):
                trial, message = other, fault
                break
    return trial, message


def _thinned(property: Property, trial: Trial, message: str) -> tuple[Trial, str]:
    """Leave out runs of moves, the longest first, for as long as the fault stays."""
    size, tries, work = trial.step, 0, 0
    while size:
        start = 0
        while start + size <= trial.step and tries < TRIES and work < WORK:
            moves = trial.moves
            other = replay(trial, [*moves[:start], *moves[start + size :]])
            tries, work = tries + 1, work + other.step
            if fault := _same_fault(property, other):
                trial, message = other, fault
            else:
                start += size if size > 4 else 1
        size = size // 2 if size > 4 else size - 1
    return trial, message


def _same_fault(property: Property, trial: Trial) -> str | None:
    """A match in which a rule raises shows that fault, and no other."""
    try:
        trial.legal  # noqa: B018
    except Exception:
        if property.name != "runs":
            return None
    return property.fault(trial)


def _first_loop(endless: Trial, message: str) -> tuple[Trial, str]:
    """Of an endless match, the moves up to the first position that comes twice, or the opening."""
    seen: dict[str, int] = {}
    state = deal(endless.game, endless.seed)
    for step, move in enumerate(endless.moves[:TRIES]):
        position = repr(to_position(state) | {"turn": None, "luck": None})
        if (first := seen.setdefault(position, step)) < step:
            return (
                replay(endless, endless.moves[:step]),
                f"{message} These moves come back to the position of step {first}.",
            )
        state.apply(move)
    return replay(endless, endless.moves[:ENDLESS_SHOWN]), f"{message} It began with these moves."
