"""What each shape that can be clicked is called in a gesture."""

DISCARDS = "discards"


def hand_name(seat: int, index: int) -> str:
    return f"hand:{seat}:{index}"


def mana_name(seat: int, element: str) -> str:
    return f"mana:{seat}:{element}"


def mage_name(seat: int) -> str:
    return f"mage:{seat}"


def perform_name(index: int) -> str:
    return f"perform:{index}"
