"""One mana on a mat, with what lies on it. It is drawn about the middle of its top edge."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from boardkit import draw
from boardkit.draw import Box, Element, group, keyed, path, pickable, rect
from boardkit.draw.palette import EDGE, TABLE
from boardkit.engine import Scene

from ..cards import ELEMENTS, SPELL, WARD, WARDS_ON, Card
from ..cards import Element as ElementCard
from ..moves import Meditate
from .art import medal, silhouette
from .faces import TITLED, blank, face, picture
from .layout import FINGER, MageArea
from .shape_names import mana_name

MANA = Box(-33, 0, 66, 90)
"""A mana card at full size, for which the shapes below are drawn."""
STACK_WIDTH, STACK_HEIGHT = 81, 124
ON_MANA = Box(-19, -26, 38, 52)
WARD_CARD = Box(-21, -35, 42, 70)
BURST = "M0-8 14-2 30-9 33 1 44-2 39 22 45 45 39 66 44 92 30 91 16 98 0 93-16 98-30 91-44 92"
BURST += "-39 66-45 45-39 22-44-2-33 1-30-9-14-2z"
STRUCK = "#ff7a59"


class Stack(NamedTuple):
    """A mana's card, the room for it with all that lies on it, and the height of its button.

    With no room for a button, what lies on the card is shown as badges.
    """

    card: Box
    room: Box
    button: float = 0


@cache
def stacks(where: MageArea, layout: str) -> tuple[Stack, dict[Card, tuple[float, float]]]:
    """The size of a mana on this mat, and the place of each element."""
    mat = where.mat
    step, height = (mat.width - 10) / len(ELEMENTS), mat.height - where.header - 3
    if layout == "wide":
        scale = min(step / STACK_WIDTH, (height - 3) / STACK_HEIGHT)
        step = min(step, 92 * scale)
        room = _centred(76 * scale, STACK_HEIGHT * scale)
        stack = Stack(_centred(MANA.width * scale, MANA.height * scale), room, 25 * scale)
    elif step - 4 >= TITLED:
        stack = Stack(_centred(62, height - 12), _centred(step - 8, height - 2), FINGER)
    else:
        card = _centred(step - 3.5, min(height, 56))
        stack = Stack(card, card)
    top = mat.y + where.header + (height - stack.room.height) / 2
    return stack, {e: (mat.centre[0] + (n - 1.5) * step, top) for n, e in enumerate(ELEMENTS)}


def _centred(width: float, height: float) -> Box:
    return Box(-width / 2, 0, width, height)


@cache
def vacancy(element: Card, card: Box) -> tuple[Element, ...]:
    outline = rect(*card.inset(1), rx=6, fill=TABLE, stroke=EDGE, stroke_dasharray="5 4")
    size = min(card.width, card.height) / 155
    return outline, group(silhouette(element), at=card.centre, scale=size)


def mana(scene: Scene, seat: int, element: ElementCard, stack: Stack) -> Iterator[Element]:
    mage, name, card = scene.view["mages"][seat], mana_name(seat, element), stack.card
    condition = mage["mana"].get(element)
    label = scene.say("board.mana", seat=seat, element=element, condition=condition or "absent")
    if not condition:
        yield pickable(vacancy(element, card), name=name, label=label, box=card)
        return
    button = None
    if seat == scene.view["to_move"] and Meditate(element) in scene.moves:
        box = stack.room._replace(y=stack.room.bottom - stack.button, height=stack.button)
        button = draw.button(scene.say("board.meditate"), box, name=str(Meditate(element)), size=14)
        if box.y < card.bottom:  # A button for a finger is so high that the card must make way.
            card = card._replace(height=box.y - 3)
            stack = Stack(card, card)
    if (seat, element) == _last_target(scene):
        stretch = f"scale({card.width / MANA.width:.3g} {card.height / MANA.height:.3g})"
        yield path(BURST, fill=STRUCK, transform=stretch)
    played = _played_from(scene)
    cards = [keyed(name, face(scene, element, card), source=played)]
    if condition == "impure":
        cards.append(rect(*card, rx=card.width / 10, fill="#000", opacity=0.33))
        spell = _spell(mage["spells"].get(element, SPELL), stack)
        cards.append(keyed(f"{name}:spell", spell, source=played))
    wards = WARDS_ON[condition]
    cards += (keyed(f"{name}:ward{n}", _ward(n, wards, stack), source=played) for n in range(wards))
    covered = stack.room if wards else card.inset(-2 if stack.button else 0)
    yield pickable(cards, name=name, label=label, box=covered)
    if button is not None:
        yield button


def _badge(card: Card, stack: Stack, layer: int = 0) -> Element:
    """A card as a disc on the right edge. A second goes above, clear of the next mana."""
    at = stack.card.right - 8, stack.card.bottom - 9 - 18 * layer
    return group(medal(card), at=at, scale=0.15)


@lru_cache(maxsize=256)
def _spell(spell: Card, stack: Stack) -> Element:
    if not stack.button:
        return _badge(SPELL, stack)
    scale = stack.card.height / MANA.height
    lying = blank(spell, ON_MANA), picture(spell, 0, 0, 35)
    return group(lying, at=(stack.card.width / 5, 67 * scale), turn=14, scale=scale)


@lru_cache(maxsize=256)
def _ward(layer: int, wards: int, stack: Stack) -> Element:
    if not stack.button:
        return _badge(WARD, stack, layer)
    scale = stack.card.height / MANA.height
    x, y = (-3, 3)[layer] * (wards - 1), stack.room.height - (35 - 14 * layer) * scale
    sideways = group(blank(WARD, WARD_CARD), turn=90), picture(WARD, 0, 0, 33)
    return group(sideways, at=(x, y), scale=scale)


def _last_target(scene: Scene) -> tuple[int, Card] | None:
    spells = (event.args for event in scene.events if event.key in ("cast", "reflected"))
    return next(((spell.get("seat", -1), spell.get("target", "")) for spell in spells), None)


def _played_from(scene: Scene) -> str | None:
    """The key of the hand from which this step's card came, for it to glide from."""
    args = scene.events[0].args if scene.events else {}
    seat = args.get("caster", args.get("seat"))
    return None if seat is None else f"hand:{seat}"
