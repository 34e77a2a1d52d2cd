"""The moves. Each one's notation is its name and then its parts: `cast water 1 fire`."""

from boardkit.engine import Move, Private

from .cards import Card, Element


class Discard(Move):
    card: Card


class Learn(Move):
    element: Element


class Cast(Move):
    source: Element
    seat: int
    target: Element


class Ward(Move):
    element: Element


class Meditate(Move):
    element: Element


class Pass(Move):
    pass


class Ritual(Move):
    """The move that plays the ritual card of the same name."""


class Binding(Ritual):
    pass


class Shed(Move):
    card: Card


class Done(Move):
    pass


class Antimagic(Ritual):
    seat: int
    sacrifice: Element


class Unsealing(Ritual):
    seat: int


class Theft(Ritual):
    seat: int
    element: Element


class Clairvoyance(Ritual):
    pass


class Keep(Move):
    card: Private[Card]


class Sealing(Ritual):
    element: Element


class Transmutation(Ritual):
    old: Element
    new: Element | None = None


class Reflection(Ritual):
    pass


class Reflect(Move):
    target: Element
    seat: int
