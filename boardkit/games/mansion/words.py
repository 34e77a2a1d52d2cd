"""The names and prose of the box and of the story, handed to the engine by key.

A thing's name is under "<kind>.<id>" and its text under "<kind>.text.<id>".
"""

from collections.abc import Mapping

from .cards import BOX, MansionCard, Named
from .story import Story


def _names(kind: str, things: Mapping[str, Named]) -> dict[str, str]:
    return {f"{kind}.{key}": thing.name for key, thing in things.items()}


def _cards(kind: str, cards: Mapping[str, MansionCard]) -> dict[str, str]:
    return _names(kind, cards) | {f"{kind}.text.{key}": card.text for key, card in cards.items()}


def words_of(story: Story) -> dict[str, str]:
    rooms = story.rooms.items()
    events = {str(number): event for number, event in enumerate(story.events, start=1)}
    return {
        **_names("character", BOX.characters),
        **_names("trait", BOX.traits),
        **_names("monster", story.all_monsters),
        **_cards("item", story.all_items),
        **_cards("card", BOX.mythos),
        **_cards("card", BOX.trauma),
        **_cards("clue", story.clue_by_id),
        **_cards("story_event", events),
        **_cards("objective", story.objectives),
        "story.prologue": story.name,
        "story.text.prologue": story.prologue,
        **{f"room.{key}": room.name for key, room in rooms},
        **{f"lock.text.{key}": room.lock.text for key, room in rooms if room.lock},
        **{f"obstacle.text.{key}": room.obstacle.text for key, room in rooms if room.obstacle},
        **{f"lead.text.{room}": hint for clue in story.clues for room, hint in clue.rooms.items()},
    }
