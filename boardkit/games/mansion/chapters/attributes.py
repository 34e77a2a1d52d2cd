"""Attribute tests. The step after a test finds its outcome in `state.passed`."""

from typing import Literal

from boardkit.engine import Move

from ..cards import Attribute
from ..declaration import rules
from ..moves import Roll
from ..sheet import attribute_of
from ..state import Investigator, Mansion, Rolled
from .stun import announce_penalty, stun_penalty

Purpose = Literal["attack", "evade", "horror", "obstacle", "spell", "card"]


@rules.follows("test.attribute")
def roll_needed(state: Mansion, tested: Investigator, attribute: Attribute, skill: bool) -> int:
    """The attribute with its modifiers."""
    luck = attribute_of(state, tested, "luck") if skill else 0
    return attribute_of(state, tested, attribute) + luck - stun_penalty(state, tested)


@rules.follows("test.attribute")
def passes(state: Mansion, face: int, needed: int) -> bool:
    return face == 1 or (face <= needed and face != state.knobs.die_sides)


@rules.offers("test", clause="test.attribute")
def offer_rolls(state: Mansion, seat: int, attribute: Attribute, purpose: Purpose) -> list[Move]:
    return [Roll(), Roll("skill")]


@rules.requires("test.attribute", of=Roll)
def has_the_skill_point(state: Mansion, move: Roll) -> bool:
    return not move.spend or state.mover.skill > 0


@rules.effect("test.attribute", of=Roll)
def roll(state: Mansion, move: Roll) -> None:
    _, _, attribute, *_ = state.asked
    investigator, who = state.mover, state.mover.character
    if move.spend:
        spend_skill_point(state, investigator)
    announce_penalty(state, investigator)
    needed = roll_needed(state, investigator, attribute, skill=bool(move.spend))
    face = state.luck.roll("test", state.knobs.die_sides)
    state.passed = passes(state, face, needed)
    state.last_roll = Rolled(investigator.seat, attribute, face, needed, state.passed)
    state.tell("rolls", who=who, attribute=attribute, face=face, needed=needed, passed=state.passed)
    state.trigger("test_passed" if state.passed else "test_failed", investigator.seat, attribute)


@rules.follows("test.attribute")
def spend_skill_point(state: Mansion, investigator: Investigator) -> None:
    investigator.skill = max(investigator.skill - 1, 0)
    luck = attribute_of(state, investigator, "luck")
    state.tell("spends_skill", who=investigator.character, luck=luck)


@rules.follows("test.attribute")
def change_skill(state: Mansion, investigator: Investigator, points: int) -> None:
    investigator.skill = max(investigator.skill + points, 0)
    state.tell("skill", who=investigator.character, total=investigator.skill)
