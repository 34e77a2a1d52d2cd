"""Every kind of move. Each docstring is an example of its notation."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from typing import Literal

from boardkit.engine import Move, Private

from .cards import BOX
from .floorplan import Space
from .knobs import MansionKnobs
from .puzzles import SOLVED
from .state import Deck
from .story import HANDS


class Continue(Move):
    """continue"""


class Role(Move):
    """role nurse"""

    character: str


class TakeTrait(Move, verb="trait"):
    """trait nimble"""

    trait: str


class Hide(Move):
    """hide letter parlour"""

    clue: str
    room: Private[str]


class Pack(Move):
    """pack bandage"""

    item: str


class Next(Move):
    """next 2"""

    seat: int


class Walk(Move, verb="move"):
    """move c3"""

    space: Space


class Explore(Move):
    """explore"""


class Run(Move):
    """run"""


class Use(Move):
    """use bandage"""

    item: str


class Drop(Move):
    """drop knife"""

    item: str


class Attack(Move):
    """attack 1 knife, or attack 1 hands"""

    monster: int
    weapon: str


class Done(Move):
    """done"""


class Roll(Move):
    """roll, or roll skill"""

    spend: Literal["skill"] | None = None


class Press(Move):
    """press 5"""

    cell: int


class Give(Move):
    """give knife 1 2, from seat 1 to seat 2"""

    item: str
    giver: int
    seat: int


class Summon(Move):
    """summon hound a1"""

    kind: str
    space: Space


class Rouse(Move):
    """rouse 1"""

    monster: int


class Prowl(Move):
    """prowl 1 c3"""

    monster: int
    space: Space


class Draw(Move):
    """draw mythos"""

    deck: Deck


class Chant(Move):
    """chant"""


class Strike(Move):
    """strike 2"""

    seat: int


class MythosMove(Move):
    """What the box's Mythos cards and invented ones have in common."""

    card: str


class PlayMythos(MythosMove, verb="mythos"):
    """mythos whispers"""


@cache
def playing(card: str) -> MythosMove:
    """The move that plays a Mythos card. An invented card has a kind of move to itself."""
    if card in BOX.mythos:
        return PlayMythos(card)
    kind: type[MythosMove] = type(card.title(), (MythosMove,), {}, verb="mythos")
    return kind(card)


class PlayTrauma(Move, verb="trauma"):
    """trauma sprain"""

    card: str


class Discard(Move):
    """discard whispers"""

    card: str


class Pass(Move):
    """pass"""


def every_move(knobs: MansionKnobs) -> Iterator[Move]:
    story, seats = knobs.chosen_story, range(1, knobs.investigators + 1)
    spaces, items, numbers = story.plan.room_of, story.all_items, knobs.monster_numbers
    weapons = [HANDS, *(name for name, item in items.items() if item.attack)]
    yield from (Continue(), Explore(), Run(), Done(), Roll(), Roll("skill"), Chant(), Pass())
    yield from map(Role, BOX.characters)
    yield from map(TakeTrait, BOX.traits)
    yield from (Hide(clue.id, room) for clue in story.clues for room in clue.rooms)
    yield from map(Pack, dict.fromkeys(story.supplies))
    yield from map(Next, seats)
    yield from map(Walk, spaces)
    yield from map(Use, items)
    yield from map(Drop, items)
    yield from (Attack(*parts) for parts in product(numbers, weapons))
    yield from map(Press, range(1, len(SOLVED["lamps"]) + 1))
    yield from (Give(item, *pair) for item in items for pair in permutations(seats, 2))
    lairs = dict.fromkeys(story.keeper.lairs)
    yield from (Summon(*parts) for parts in product(story.keeper.summon, lairs))
    yield from map(Rouse, numbers)
    yield from (Prowl(*parts) for parts in product(numbers, spaces))
    yield from (Draw("mythos"), Draw("trauma"))
    yield from map(Strike, seats)
    yield from map(playing, knobs.all_mythos)
    yield from map(PlayTrauma, BOX.trauma)
    yield from map(Discard, [*knobs.all_mythos, *BOX.trauma])
