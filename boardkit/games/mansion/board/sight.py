"""What one viewer's board is drawn from."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, TypeVar

from boardkit.engine import BoardkitError, Move, Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import Attribute
from ..floorplan import Space
from ..state import KEEPER, Investigator, Mansion, Monster
from ..story import Story
from .layout import LAYOUTS
from .reuse import Same, kept_for, reused

SETUP_DECISIONS = ("role", "trait", "pack")
"""These lay cards over the house."""
TEAM_DECISIONS = ("pack", "order", "trade")
"""These are the whole team's, though one seat enters them."""
M = TypeVar("M", bound=Move)


class Sight:
    """A scene, with its public facts as a typed state.

    The state is a sample, so its secrets are made up. Read secrets from `view` alone.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, self.view = scene, scene.view
        self.kept = kept_for(Same(scene.knobs), scene.lang, scene.layout)
        self.story: Story = scene.knobs.chosen_story
        self.layout, self.tall = LAYOUTS[scene.layout], scene.layout == "tall"
        self.asked: tuple[Any, ...] = tuple(next(iter(self.view["agenda"]), ()))
        self.decision: str = self.asked[0] if scene.offers else ""
        """The decision that this viewer can make now, if any."""
        self.house_is_covered = self.decision in SETUP_DECISIONS or self.asked[:1] == ("puzzle",)
        self.sees_the_hand = scene.seat in (KEEPER, "all")
        self._odds: dict[tuple[Attribute, bool], str] = {}

    @cached_property
    def state(self) -> Mansion:
        state: Mansion = self.scene.sample()
        return state

    @cached_property
    def crowds(self) -> dict[Space, list[Investigator | Monster]]:
        """The figures in each space that has any."""
        found: dict[Space, list[Investigator | Monster]] = {}
        everyone: list[Investigator | Monster] = [*self.state.investigators, *self.state.monsters]
        for figure in everyone:
            if figure.space:
                found.setdefault(figure.space, []).append(figure)
        return found

    @cached_property
    def lead(self) -> str:
        """The words of the lead that is still to follow, if there is one."""
        rooms = [room for clue, room in self.state.leads.items() if clue not in self.state.clues]
        return self.name(rooms[0], "lead.text") if rooms else ""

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
        if (attribute, skill) not in self._odds:
            self._odds[attribute, skill] = self._work_out_odds(attribute, skill)
        return self._odds[attribute, skill]

    def _work_out_odds(self, attribute: Attribute, skill: bool) -> str:
        try:
            chance = self.scene.odds.test(self.state, self.state.to_move, attribute, skill=skill)
        except BoardkitError:
            return ""
        return self.label("percent", percent=round(100 * chance))

    def offered(self, *kinds: type[M]) -> list[M]:
        return [move for move in self.scene.offers if isinstance(move, kinds)]

    @reused(lambda _, value, kind: (value, kind))
    def name(self, value: str | int | None, kind: str) -> str:
        return self.scene.name(value, kind)

    @reused(lambda _, key, /, **values: (key, *values.items()))
    def label(self, key: str, /, **values: Hashable) -> str:
        return self.scene.say(f"board.{key}", **values)

    def card(self, kind: str, card: str) -> str:
        """A card's name and its text, in one line."""
        name, words = self.name(card, kind), self.name(card, f"{kind}.text")
        return f"{name}: {words}" if words else name

    def who(self, investigator: Investigator) -> str:
        return self.name(investigator.character, "character")

    def called(self, monster: Monster) -> str:
        return f"{self.name(monster.kind, 'monster')} {monster.number}"

    def facts(self, figure: Investigator | Monster) -> str:
        """A figure's name and its numbers."""
        if isinstance(figure, Investigator):
            vitals = {"health": figure.health, "sanity": figure.sanity}
            return self.label("investigator", who=figure.character, **vitals)
        species = self.state.species(figure)
        return self.label(
            "monster",
            name=self.called(figure),
            health=self.state.health_left(figure),
            speed=species.speed,
            damage=species.damage,
            horror=species.horror,
        )

    def has_the_turn(self, investigator: Investigator) -> bool:
        under_way = bool(self.asked) and self.asked[0] != "order"
        return under_way and self.state.has_the_turn(investigator)

    def is_asked(self, investigator: Investigator) -> bool:
        return self.state.to_move == investigator.seat and self.asked[0] not in TEAM_DECISIONS
