"""What can be changed without writing code."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ValidationInfo, field_validator, model_validator

from boardkit.engine import ContentError, Counts, KnobError, Knobs, knob
from boardkit.engine.core.knobs import Misfit
from boardkit.engine.inputs.content import document, may_read_files
from boardkit.engine.inputs.files import read_toml
from boardkit.engine.inputs.values import brief, suggest

from .cards import STANDARD, Content, read_content
from .geometry import TILES, Grounds, grid, room_for_fountains

TILE_MIX = read_toml(Path(__file__).parent / "tiles.toml", ContentError)
AMBER_VALUES = [str(value) for value in range(10)]


class GardenKnobs(Knobs):
    # Setting up.
    size: int = knob(7, "Squares along each side", low=5, high=11, setup=True)
    fountains: int = knob(6, "Fountains, in pairs", low=0, high=40, setup=True)
    first: int = knob(0, "The seat that starts, counted from 0", low=0, high=1, setup=True)
    hero_combat: int = knob(3, "A hero's combat dice (COM)", low=0, high=9)
    hero_move: int = knob(3, "A hero's steps in a turn (MOV)", low=1, high=9)
    hero_life: int = knob(4, "A hero's life (VIT)", low=1, high=9, setup=True)
    slots: int = knob(3, "Items that a hero can carry", low=0, high=5, setup=True)
    ambers: Counts = knob({"1": 6, "2": 6, "3": 6}, "How many ambers of each value", setup=True)
    tiles: Counts = knob(TILE_MIX, "The mix of tiles", setup=True)
    cards: Literal["standard"] | Content = knob(
        "standard", "A content file with a deck of your own", setup=True, form=False
    )
    inventions: Content = knob(Content(), "Cards of your own", setup=True, form=False)

    # Building and walking.
    turn_tiles: bool = knob(True, "A tile may be turned any way")
    corners_count: bool = knob(False, "Squares that share a corner are next to each other")
    contact_in_passing: bool = knob(True, "Passing through a tile makes contact")
    cards_stop: bool = knob(True, "Drawing a card ends the movement")
    fights_stop: bool = knob(True, "A fight ends the movement")
    amber_stops: bool = knob(False, "Taking amber ends the movement")
    temples_stop: bool = knob(False, "A temple ends the movement")
    heroes_fight: bool = knob(False, "Heroes who meet must fight")
    amber_anywhere: bool = knob(True, "Amber can be taken from any tile, not only fountains")
    mysteries_stay: bool = knob(False, "A ? stays on its tile, and gives a card at each contact")
    event_and_fight: bool = knob(True, "A character with an event also fights when it is drawn")
    leader_is_safe: bool = knob(True, "A led character spares its leader's hero")
    swap_items: bool = knob(True, "With no free slot, choose which item to give up")

    # Dice.
    die_faces: int = knob(6, "Faces of a die", low=2, high=12)
    star_faces: int = knob(2, "Faces that show a star", low=1, high=12)
    combat_rounds: int = knob(3, "Rounds in a fight, at most", low=1, high=20)
    one_wound: bool = knob(False, "At most one wound a round")
    trial_attempts: int = knob(1, "Attempts at trials for each entry to a temple", low=1, high=5)

    # Hades.
    hades_stars: int = knob(2, "Stars needed to leave Hades", low=1, high=6)
    hades_dice: int = knob(3, "Dice for the first challenge in Hades", low=1, high=9)
    hades_mercy: int = knob(1, "More dice in Hades for each failure", low=0, high=3)
    hades_toll: int = knob(1, "Ambers that Hades keeps", low=0, high=5)
    choose_return: bool = knob(True, "A hero chooses between the entrance and the Well")
    move_after_hades: bool = knob(False, "A hero may move straight after returning")

    # Passages and the seal.
    through_both_hedges: bool = knob(True, "A passage goes through the hedges of both tiles")
    passage_steps: int = knob(0, "Steps that cutting a passage costs", low=0, high=3)
    passages_last: bool = knob(True, "A passage stays open for good")
    passage_life: int = knob(1, "Life that a passage costs", low=1, high=4)
    last_life: bool = knob(True, "The last life may be paid for a passage")
    rerolls: int = knob(1, "Rerolls in each trial after an offering", low=0, high=3)
    offering_everywhere: bool = knob(True, "An offering helps at every temple and in Hades")
    seal_value: int = knob(1, "The worth of a seal that is carried out", low=0, high=9)
    seal_single_use: bool = knob(True, "A seal that was used does not become amber")

    # The end.
    exit_steps: int = knob(1, "Steps that leaving costs", low=0, high=3)
    exit_amber: int = knob(1, "Extra ambers for the first one out", low=0, high=5)
    head_start: int = knob(1, "Turns that the last hero has before a row falls", low=0, high=5)
    collapse_rows: int = knob(1, "Rows that Zeus removes each turn", low=1, high=4)
    build_in_collapse: bool = knob(True, "The last hero still places tiles")
    zeus_builds: bool = knob(False, "Zeus places tiles too")
    zeus_leads: bool = knob(True, "Zeus moves the characters")
    well_saves: bool = knob(True, "In the collapse, the Well is still a way back from Hades")
    caught_loses: bool = knob(True, "A hero who is caught loses, whatever the amber")
    shared_tie: bool = knob(False, "On a tie both win")
    max_turns: int = knob(1500, "Turns until nobody wins", low=1, high=100_000)

    @cached_property
    def grid(self) -> Grounds:
        return grid(self.size, self.fountains)

    @cached_property
    def content(self) -> Content:
        """Every card in play: the deck, with the inventions."""
        return (STANDARD if self.cards == "standard" else self.cards).plus(self.inventions)

    def is_star(self, face: int) -> bool:
        """The stars are on a die's highest faces: 5 and 6, unless the knobs say otherwise."""
        return face > self.die_faces - self.star_faces

    def _stock(self) -> dict[str, dict[str, Any]]:
        if self.cards != "standard":
            return {}
        return {"cards": {"standard": STANDARD.model_dump(mode="json")}}

    @field_validator("cards", mode="before")
    @classmethod
    def _reads_a_file(cls, cards: Any, info: ValidationInfo) -> Any:
        if isinstance(cards, Mapping) and cards:
            return document(Content, cards, "Garden's knobs: cards", KnobError)
        if isinstance(cards, Content):
            return cards
        if not isinstance(cards, str):
            raise ValueError(f'must be "standard" or the name of a file, not {brief(cards)}.')
        if cards.strip().casefold() == "standard":
            return "standard"
        if not may_read_files(info):
            raise ValueError(
                f"a data file cannot name another file, here {brief(cards)}. Load it with "
                'bk.load("garden", cards=...) and save again: that puts the cards in.'
            )
        return read_content(cards)

    @field_validator("tiles")
    @classmethod
    def _has_known_tiles(cls, tiles: dict[str, int]) -> dict[str, int]:
        for name in tiles:
            if name not in TILES:
                raise ValueError(f"there is no tile {brief(name)}.{suggest(name, TILES)}")
        if not any(tiles.values()):
            raise Misfit("a garden cannot be built of no tiles. Give one a count above 0.", "tiles")
        return tiles

    @field_validator("ambers")
    @classmethod
    def _has_numbers_for_values(cls, ambers: dict[str, int]) -> dict[str, int]:
        for value in ambers:
            if value not in AMBER_VALUES:
                raise ValueError(f"an amber's value goes from 0 to 9, not {brief(value)}.")
        return ambers

    @model_validator(mode="after")
    def _makes_a_garden(self) -> Self:
        room = room_for_fountains(self.size)
        if self.fountains > room:
            raise Misfit(
                f"a garden of size {self.size} has {room} squares for fountains, not "
                f"{self.fountains}. Lower fountains, or raise size.",
                "room",
                room=room,
            )
        if self.fountains % 2:
            raise Misfit(
                f"fountains come in pairs, so that neither hero is favoured. Use "
                f"{self.fountains - 1} or {self.fountains + 1}.",
                "pairs",
            )
        if self.star_faces > self.die_faces:
            raise Misfit(
                f"a die with {self.die_faces} faces cannot have {self.star_faces} stars. "
                "Lower star_faces, or raise die_faces.",
                "stars",
            )
        if self.hades_stars > self.hades_dice and not self.hades_mercy:
            raise Misfit(
                f"nobody could leave Hades with {self.hades_stars} stars on {self.hades_dice} "
                "dice. Lower hades_stars, or raise hades_dice or hades_mercy.",
                "hades",
            )
        if self.exit_steps > self.hero_move:
            raise Misfit(
                f"nobody could pay {self.exit_steps} steps to leave out of {self.hero_move}. "
                "Lower exit_steps, or raise hero_move.",
                "exit",
            )
        self.content  # noqa: B018 (refuses inventions that clash with the deck)
        return self
