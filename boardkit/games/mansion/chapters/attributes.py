"""Attribute tests. The step after a test finds its outcome in `state.passed`."""

from typing import Literal

from boardkit.engine import Move

from ..cards import Attribute
from ..declaration import rules
from ..moves import Roll
from ..sheet import attribute_of
from ..state import Investigator, Mansion, Rolled
from .stun import stun_penalty, tokens_in_force, tokens_that_count

Purpose = Literal["attack", "evade", "horror", "obstacle", "spell", "card"]


@rules.follows("test.attribute")
def target(state: Mansion, investigator: Investigator, attribute: Attribute, skill: bool) -> int:
    """The highest roll that passes, but for the first and the last face."""
    luck = attribute_of(state, investigator, "luck") if skill else 0
    return attribute_of(state, investigator, attribute) + luck - stun_penalty(state, investigator)


@rules.follows("test.attribute")
def passes(state: Mansion, face: int, needed: int) -> bool:
    return face == 1 or (face <= needed and face != state.knobs.die_sides)


def chance(state: Mansion, investigator: Investigator, attribute: Attribute, skill: bool) -> float:
    """The chance of passing a test, quickly. `game.odds` also follows a house rule for the roll."""
    needed, sides = target(state, investigator, attribute, skill), state.knobs.die_sides
    return sum(passes(state, face, needed) for face in range(1, sides + 1)) / sides


@rules.offers("test", clause="test.attribute")
def offer_rolls(state: Mansion, seat: int, attribute: Attribute, purpose: Purpose) -> list[Move]:
    return [Roll(), Roll("skill")]


@rules.requires("test.attribute", of=Roll)
def has_the_skill_point(state: Mansion, move: Roll) -> bool:
    return not move.spend or state.mover.skill > 0


@rules.effect("test.attribute", of=Roll)
def roll(state: Mansion, move: Roll) -> None:
    investigator, attribute = state.mover, state.asked[2]
    who = investigator.character
    if move.spend:
        investigator.skill = max(investigator.skill - 1, 0)
        state.tell("spends_skill", who=who, luck=attribute_of(state, investigator, "luck"))
    if tokens := tokens_in_force(state, investigator):
        state.tell("penalty", who=who, penalty=stun_penalty(state, investigator))
        if tokens > 1:
            state.tell(
                "stun_counted", tokens=tokens, counted=tokens_that_count(state, investigator)
            )
    needed = target(state, investigator, attribute, skill=bool(move.spend))
    face = state.luck.roll("test", state.knobs.die_sides)
    state.passed = passes(state, face, needed)
    state.last_roll = Rolled(investigator.seat, attribute, face, needed, state.passed)
    state.tell("rolls", who=who, attribute=attribute, face=face, needed=needed, passed=state.passed)
