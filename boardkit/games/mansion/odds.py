"""Exact odds: `game.odds`."""

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief, suggest

from .cards import ATTRIBUTES, Attribute
from .chapters.attributes import roll
from .declaration import rules
from .moves import Roll
from .state import Mansion

MOST_DICE = 3


@rules.odds
class MansionOdds:
    """The chance of an attribute test, under one game's knobs and house rules."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __repr__(self) -> str:
        return f"<MansionOdds of {self._game!r}: test(match, seat, attribute, skill=False)>"

    def test(
        self, match: Match | Mansion, seat: int, attribute: Attribute, *, skill: bool = False
    ) -> float:
        """The chance that an investigator would pass now, with or without a skill point."""
        state = match.state if isinstance(match, Match) else match
        if not isinstance(state, Mansion) or state.game != self._game:
            raise BoardkitError(f"Give a match of this same game, not {brief(match)}.")
        seats = [investigator.seat for investigator in state.investigators]
        if seat not in seats:
            raise BoardkitError(f"Give an investigator's seat, one of {seats}, not {brief(seat)}.")
        if attribute not in ATTRIBUTES:
            hint = suggest(attribute, ATTRIBUTES)
            raise BoardkitError(f"There is no attribute {brief(attribute)}.{hint}")
        return chance_to_pass(state, seat, attribute, skill=skill)


def chance_to_pass(
    state: Mansion, seat: int, attribute: Attribute, *, skill: bool = False
) -> float:
    asking = state.copy()
    asking.asked, asking.to_move = ("test", seat, attribute, "card"), seat
    return _share_that_passes(asking, Roll("skill") if skill else Roll(), ())


def _share_that_passes(state: Mansion, move: Roll, faces: tuple[int, ...]) -> float:
    """Roll through the real rule with the dice rigged. A house rule may roll more than once."""
    trial, sides = state.copy(), state.knobs.die_sides
    trial.luck.used, trial.luck.rigged = {}, {"test": faces} if faces else {}
    roll(trial, move)
    if set(trial.luck.used) - {"test"} or len(faces) > MOST_DICE:
        raise BoardkitError(
            f'Exact odds cover up to {MOST_DICE} rolls of the "test" die, and your house rule '
            "uses other luck. bk.simulate can estimate them."
        )
    if trial.luck.used.get("test", 0) <= len(faces):
        return float(trial.passed)
    outcomes = (_share_that_passes(state, move, (*faces, n + 1)) for n in range(sides))
    return sum(outcomes) / sides
