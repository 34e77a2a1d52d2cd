"""What each shape that can be clicked is called in a gesture."""

from typing import Any, NamedTuple

DISCARDS, GRIMOIRE = "discards", "grimoire"


def hand_name(seat: int, index: int) -> str:
    return f"hand:{seat}:{index}"


def mana_name(seat: int, element: str) -> str:
    return f"mana:{seat}:{element}"


def mage_name(seat: int) -> str:
    return f"mage:{seat}"


def perform_name(index: int) -> str:
    return f"perform:{index}"


class Spot(NamedTuple):
    """A name taken apart. `part` is a mana's element, or a card's place in the hand."""

    kind: str
    seat: int | None = None
    part: Any = None


def spot(name: str) -> Spot:
    match name.split(":"):
        case ["hand", seat, index]:
            return Spot("hand", int(seat), int(index))
        case ["mana", seat, element]:
            return Spot("mana", int(seat), element)
        case ["mage", seat]:
            return Spot("mage", int(seat))
    return Spot(name.partition(":")[0])
