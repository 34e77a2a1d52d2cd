"""A mage's place: name, progress, mana with what lies on it, and hand."""

from collections.abc import Iterator
from typing import Any

from boardkit import draw
from boardkit.draw import Box, Element, group, keyed, path, pickable, rect, text, tooltip
from boardkit.draw.palette import CHALK, DUST, EDGE, GOLD, SEATS, TABLE
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import ELEMENTS, SPELL, WARD, WARDS_ON, Card
from ..moves import Meditate
from ..state import Mage
from .art import art
from .faces import back, blank, face, face_words, picture
from .layout import MageArea, spread
from .shape_names import hand_name, mage_name, mana_name

HEADER = 32
STACK = Box(-39, 0, 78, 124)
"""The room for one mana and all that lies on it, before it is scaled to the mat."""
MANA = Box(-33, 0, 66, 90)
ON_MANA = Box(-19, -26, 38, 52)
WARD_CARD = Box(-21, -35, 42, 70)
BURST = "M0-8 14-2 30-9 33 1 44-2 39 22 45 45 39 66 44 92 30 91 16 98 0 93-16 98-30 91-44 92"
BURST += "-39 66-45 45-39 22-44-2-33 1-30-9-14-2z"
STRUCK = "#ff7a59"


def place(scene: Scene, seat: int, where: MageArea) -> Iterator[Element]:
    mage, mat = scene.view["mages"][seat], where.mat
    scale = min((mat.width - 10) / 4 / (STACK.width + 3), (mat.height - HEADER - 6) / STACK.height)
    step = min((mat.width - 10) / 4, 92 * scale)
    top = mat.y + HEADER + (mat.height - HEADER - STACK.height * scale) / 2
    spots = {e: (mat.x + mat.width / 2 + (n - 1.5) * step, top) for n, e in enumerate(ELEMENTS)}
    # Only the mage to move can click on an empty place. A rival's is just part of their mat.
    moving = bool(scene.moves) and seat == scene.view["to_move"]
    taken = ELEMENTS if moving else [element for element in ELEMENTS if element in mage["mana"]]
    empty = [group(_vacancy(e), at=spots[e], scale=scale) for e in ELEMENTS if e not in taken]
    yield pickable(
        draw.panel(mat, lit=seat == scene.view["to_move"]),
        _header(scene, seat, mage, mat),
        empty,
        name=mage_name(seat),
        label=scene.name(seat, "seat"),
        box=mat,
        radius=8,
    )
    for element in taken:
        yield group(_mana(scene, seat, element), at=spots[element], scale=scale)
    if where.hand:
        yield from hand(scene, seat, where.hand.inset(2), gap=6, align=0.5)
    else:
        room = Box(mat.x + 128, mat.y + 3, mat.width - 134, HEADER - 4)
        yield from hand(scene, seat, room, gap=1.5, align=1)


def _header(scene: Scene, seat: int, mage: dict[str, Any], mat: Box) -> Iterator[Element]:
    """The name, on a ribbon that points at the table on the mage's turn, and the pure elements."""
    x, y, result = mat.x + 5, mat.y + 5, scene.view["result"]
    turn = seat == scene.view["to_move"]
    won = bool(result) and seat in result["winners"]
    ribbon = f"M{x:g} {y:g}h72{'l10 12-10 12' if turn else 'v24'}h-72z"
    yield path(ribbon, fill=SEATS[seat], stroke=CHALK if turn else None, stroke_width=2)
    name = scene.name(seat, "seat")
    yield text(name, x + 37, y + 18, size=17, anchor="middle", bold=True, fit=66)
    if won:
        yield rect(*mat, rx=8, fill="none", stroke=GOLD, stroke_width=4)
        yield group(art("crown"), at=(x + 98, y + 12), scale=0.33)
        return
    pure = len(Mage(mana=mage["mana"]).pure())
    needed = scene.knobs.elements_to_win
    ink = GOLD if pure >= needed - 1 else CHALK
    yield text(f"{pure}/{needed}", x + 102, y + 19, size=20, fill=ink, anchor="middle", bold=True)


def _vacancy(element: Card) -> list[Element]:
    outline = rect(*MANA.inset(1), rx=6, fill=TABLE, stroke=EDGE, stroke_dasharray="5 4")
    return [outline, group(art(element), at=(0, 45), scale=0.42, opacity=0.16)]


def _mana(scene: Scene, seat: int, element: Card) -> Iterator[Element]:
    mage, name = scene.view["mages"][seat], mana_name(seat, element)
    condition = mage["mana"].get(element)
    label = scene.say("board.mana", seat=seat, element=element, condition=condition or "absent")
    if not condition:
        yield pickable(_vacancy(element), name=name, label=label, box=MANA)
        return
    if (seat, element) == _last_target(scene):
        yield path(BURST, fill=STRUCK)
    played = _played_from(scene)
    cards = [keyed(name, face(scene, element, MANA), source=played)]
    height = MANA.height
    if condition == "impure":
        spell = mage["spells"].get(element, SPELL)
        cards.append(rect(*MANA, rx=7, fill="#000", opacity=0.33))
        lying = group(blank(spell, ON_MANA), picture(spell, 0, 0, 35), at=(13, 67), turn=14)
        cards.append(keyed(f"{name}:spell", lying, source=played))
    for layer in range(WARDS_ON[condition]):
        sideways = group(blank(WARD, WARD_CARD), turn=90), picture(WARD, 0, 0, 33)
        lying = group(sideways, at=((-3, 3)[layer] * (condition == "sealed"), 89 + 14 * layer))
        cards.append(keyed(f"{name}:ward{layer}", lying, source=played))
        height = 110 + 14 * layer
    yield pickable(cards, name=name, label=label, box=Box(-38, -2, 76, height + 4))
    meditation = Meditate(element)  # type: ignore[arg-type]
    if seat == scene.view["to_move"] and meditation in scene.moves:
        words = scene.say("board.meditate")
        yield draw.button(words, Box(-38, 99, 76, 25), name=str(meditation), size=14)


def _last_target(scene: Scene) -> tuple[int, Card] | None:
    spells = (event.args for event in scene.events if event.key in ("cast", "reflected"))
    return next(((spell.get("seat", -1), spell.get("target", "")) for spell in spells), None)


def _played_from(scene: Scene) -> str | None:
    """The key of the hand from which this step's card came, for it to glide from."""
    args = scene.events[0].args if scene.events else {}
    seat = args.get("caster", args.get("seat"))
    return None if seat is None else f"hand:{seat}"


def hand(scene: Scene, seat: int, room: Box, *, gap: float, align: float) -> Iterator[Element]:
    cards = scene.view["mages"][seat]["hand"]
    if HIDDEN in cards:
        yield keyed(f"hand:{seat}", _fan(scene, len(cards), room, align))
        return
    yield keyed(f"hand:{seat}", rect(*room, fill="none"))
    boxes = spread(len(cards), room, shape=0.74, gap=gap, align=align)
    for index, (card, box) in enumerate(zip(cards, boxes, strict=True)):
        label = f"{scene.name(card, 'card')}. {face_words(scene, card)}"
        drawn = face(scene, card, box, explained=True)
        key = f"hand:{seat}:{card}:{cards[:index].count(card)}"
        if scene.moves and seat == scene.view["to_move"]:
            name = hand_name(seat, index)
            glow = draw.shown_when(name, rect(*box.inset(-gap * 0.8), rx=9, fill=GOLD))
            drawn = [glow, pickable(drawn, name=name, label=label, box=box)]
        else:
            drawn.insert(0, tooltip(label))
        yield keyed(key, drawn, source="grimoire")


def _fan(scene: Scene, count: int, room: Box, align: float) -> Iterator[Element]:
    """A hand face down."""
    yield tooltip(scene.say("board.cards", count=count))
    height = min(room.height, 116)
    width = height * 0.72
    if height > HEADER:
        angle = min(9, 36 / count)
        step = min(width * 0.7, (room.width - 2 * width) / count)
        for n in range(count):
            off = n - (count - 1) / 2
            at = room.x + room.width / 2 + off * step, room.y + 72 + (off * angle) ** 2 / 22
            yield group(back(Box(-width / 2, -height / 2, width, height)), at=at, turn=off * angle)
    elif count <= 4:
        yield from map(back, spread(count, room, shape=0.72, gap=1.5, align=align))
    else:
        right = room.x + room.width
        yield back(Box(right - width, room.y, width, height))
        yield text(f"{count} ×", right - width - 4, room.y + 20, size=15, fill=DUST, anchor="end")
