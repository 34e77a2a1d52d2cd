"""The moves. Each one's notation is its name and then its parts: `place d4 90`."""

from typing import Literal

from boardkit.engine import Move, Private

from .geometry import Direction, Square

# The decision "place".


class Place(Move):
    square: Square
    turn: int


# The decision "walk".


class Go(Move):
    direction: Direction


class Passage(Move):
    direction: Direction
    means: Literal["seal", "life"]


class Exit(Move):
    pass


class Stop(Move):
    pass


# The decision "meet": a character that only defends.


class Attack(Move):
    pass


class Ignore(Move):
    pass


# The decision "split".


class Split(Move):
    attack: Private[int]
    """How many of the COM dice attack. The others defend."""


# The decision "drop".


class Drop(Move):
    item: str


# The decision "temple".


class Try(Move):
    trial: str


class Offer(Move):
    pass


class Leave(Move):
    pass


# The decision "reroll".


class Reroll(Move):
    pass


class Accept(Move):
    pass


# The decisions "challenge" and "return", in Hades.


class Challenge(Move):
    pass


class Return(Move):
    to: Literal["entrance", "well"]


# The decision "lead": one moving character.


class Lead(Move):
    direction: Direction


class Halt(Move):
    pass
