"""Every kind of move. Each docstring is an example of its notation."""

from functools import cache
from typing import Literal

from boardkit.engine import Move, Private

from .cards import BOX
from .floorplan import Space
from .state import Deck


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
