"""What one viewer's board is drawn from."""

from functools import cached_property
from typing import Any, TypeVar

from boardkit.engine import BoardkitError, Move, Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import Attribute
from ..state import Investigator, Mansion, Monster

TEAM_DECISIONS = ("pack", "order", "trade")
"""These are the whole team's, though one seat enters them."""
M = TypeVar("M", bound=Move)


class Sight:
    """A scene, with its public facts as a typed state.

    The state is a sample, so its secrets are made up. Read secrets from `view` alone.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, self.view = scene, scene.view
        self.say, self.name = scene.say, scene.name
        self.state: Mansion = scene.sample()
        self.story = self.state.story
        self.asked: tuple[Any, ...] = self.state.asked
        self.decision: str = self.asked[0] if scene.offers else ""
        """The decision that this viewer can make now, if any."""

    @cached_property
    def legal(self) -> set[Move]:
        return set(self.scene.moves)

    @property
    def objective(self) -> str | None:
        """The objective, if the viewer knows it."""
        objective: str | None = self.view["objective"]
        return None if objective == HIDDEN else objective

    def odds(self, attribute: Attribute, *, skill: bool) -> str:
        """The mover's chance of passing a test, or nothing if a house rule puts it past knowing."""
        try:
            chance = self.scene.odds.test(self.state, self.state.to_move, attribute, skill=skill)
        except BoardkitError:
            return ""
        return self.label("percent", percent=round(100 * chance))

    def offered(self, *kinds: type[M]) -> list[M]:
        return [move for move in self.scene.offers if isinstance(move, kinds)]

    def label(self, key: str, /, **values: Any) -> str:
        return self.say(f"board.{key}", **values)

    def card(self, kind: str, card: str) -> str:
        """A card's name and its text, in one line."""
        name, words = self.name(card, kind), self.name(card, f"{kind}.text")
        return f"{name}: {words}" if words else name

    def who(self, investigator: Investigator) -> str:
        return self.name(investigator.character, "character")

    def called(self, monster: Monster) -> str:
        return f"{self.name(monster.kind, 'monster')} {monster.number}"

    def has_the_turn(self, investigator: Investigator) -> bool:
        under_way = bool(self.asked) and self.asked[0] != "order"
        return under_way and self.state.has_the_turn(investigator)

    def is_asked(self, investigator: Investigator) -> bool:
        return self.state.to_move == investigator.seat and self.asked[0] not in TEAM_DECISIONS
