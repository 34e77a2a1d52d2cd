"""Where a house rule can be added, and what it can call."""

from boardkit.engine import Move, RuleError
from boardkit.engine.inputs.values import brief, suggest

from .chapters import movement
from .chapters.turn import count_and_ask_again, step_is_left, take_action_step
from .declaration import rules
from .floorplan import Space
from .state import KEEPER, Investigator, Mansion

_SEAT = {"seat": "the number of the investigator's seat"}
_ATTRIBUTE = {"attribute": 'the name of what was tested, such as "strength"'}
_ROOM = {"room": 'the name of the room, such as "library"'}
_CLUE = {"clue": 'the name of the clue, such as "letter"'}
_KIND = {"kind": 'the name of the monster\'s kind, such as "hound"'}

rules.trigger("setup", "Once, when the eight steps of set-up are over.")
rules.trigger("round_start", "When a round begins, before anyone's turn.")
rules.trigger("turn_start", "When any turn begins, the keeper's (seat 0) too.", gets=["seat"])
rules.trigger("turn_end", "When any turn ends, the keeper's (seat 0) too.", gets=["seat"])
rules.trigger(
    "investigator_turn",
    "When an investigator's turn begins. state.steps says how far they can move.",
    gets=["seat"],
)
rules.trigger("test_passed", "When a roll has passed a test.", gets=_SEAT | _ATTRIBUTE)
rules.trigger("test_failed", "When a roll has failed a test.", gets=_SEAT | _ATTRIBUTE)
rules.trigger("room_entered", "When an investigator has entered a room.", gets=_SEAT | _ROOM)
rules.trigger("clue_found", "When an investigator has found a clue.", gets=_SEAT | _CLUE)
rules.trigger("monster_slain", "When an attack has killed a monster.", gets=_SEAT | _KIND)
rules.trigger("eliminated", "When an investigator has died.", gets=["seat"])


@rules.acts("turn", requires=[step_is_left])
def after_an_added_move(state: Mansion, move: Move, uses_action: bool) -> None:
    """It is an action step like the others, or else costs nothing."""
    if uses_action:
        take_action_step(state, move)
    else:
        count_and_ask_again(state, ("go_on", state.mover.seat))


@rules.acts("spend")
def after_the_keepers_added_move(state: Mansion, move: Move, uses_action: bool) -> None:
    """The keeper takes any number of actions."""
    count_and_ask_again(state, ("spend", KEEPER))


def arrive(state: Mansion, investigator: Investigator, space: Space) -> None:
    """Put an investigator in a space, past any lock, to face what is in its room."""
    spaces = state.story.plan.room_of
    if not isinstance(space, str) or space not in spaces:
        raise RuleError(f"There is no space {brief(space)}.{suggest(space, spaces)}")
    if not investigator.eliminated:
        movement.arrive(state, investigator, space)
