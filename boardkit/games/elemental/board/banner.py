"""The banner: whose turn it is and what has just been done, or what to pick next."""

from collections.abc import Iterator
from functools import cache, lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, paragraph, path, rect, shown_when, text
from boardkit.draw.palette import CHALK, GOLD, PAPER, RECESS
from boardkit.engine import Scene

from ..cards import ELEMENTS
from ..moves import Done, Pass
from .advice import advice
from .art import art, medal
from .layout import FINGER
from .shape_names import hand_name, perform_name

BUTTON = 104
HIGH = 60
"""A higher banner has room for large writing."""
LOW = 45
"""A lower one has room for only one line under its title."""
SPELL_EVENTS = ("cast", "reflected")
ROUTINE = ("drew", "performed", "reshuffled", "archmage", "released", "bound")
"""Events that make no headline, unless nothing else happened."""


def banner(scene: Scene, box: Box) -> Iterator[Element]:
    view, result = scene.view, scene.view["result"]
    yield rect(*box, rx=8, fill=RECESS, stroke=GOLD if result else None, stroke_width=2)
    high, room = box.height > HIGH, box
    for move in (Done(), Pass()):
        if move in scene.moves:
            yield _button(scene.describe(move), str(move), box)
            room = _beside_button(box)
    badge = 0.0 if room != box else min(box.height, 72)
    if result and result["winners"]:
        title = scene.say("event.archmage", seat=result["winners"][0])
        yield group(art("crown"), at=_badge(box, badge), scale=badge / 140)
    else:
        own_turn = not result and scene.seat == view["to_move"]
        title = scene.say("board.your_turn") if own_turn else scene.status
        spell = _spell(scene, box, badge) if badge else []
        yield from spell
        badge *= 1.2 if spell else 0
    left, width = room.x + badge + 8, room.width - badge - 16
    size = 23 if high else 15
    yield text(title, left + width / 2, box.y + (34 if high else 17), size=size, anchor="middle",
               fill=GOLD if result else CHALK, bold=True, fit=width)  # fmt: skip
    yield _news(_headline(scene), Box(left, box.y, width, box.height))
    if scene.moves and view["agenda"][0][0] == "act":
        yield from _hints(scene, box)


def _news(words: str, room: Box) -> Element:
    """The banner's second line. It shrinks a little before it wraps."""
    high, middle = room.height > HIGH, room.x + room.width / 2
    if high and draw.text_width(words, 14) > room.width:
        lines = room.x, room.y + 42, room.width, room.height - 46
        return paragraph(words, *lines, size=16, fill=PAPER, anchor="middle")
    if room.height > LOW and not high:
        lines = Box(room.x, room.y + 21, room.width, room.height - 23)
        return draw.lines_in([words], lines, size=14, fill=PAPER, anchor="middle")
    y, size = (room.y + 64, 18) if high else (room.y + 34, 14)
    return text(words, middle, y, size=size, fill=PAPER, anchor="middle", fit=room.width)


def _badge(box: Box, size: float) -> tuple[float, float]:
    return box.x + size * 0.6, box.y + box.height / 2


def _spell(scene: Scene, box: Box, size: float) -> list[Element]:
    """The spell that has just been cast, as a picture: its source, pointing at its target."""
    for event in scene.events:
        source, target = event.args.get("source", "reflection"), event.args.get("target")
        if event.key in SPELL_EVENTS and target in ELEMENTS and source in (*ELEMENTS, "reflection"):
            return [
                group(
                    group(medal(source), at=(-70, 0)),
                    group(medal(target), at=(120, 0)),
                    path("M8-30 48 0 8 30z", fill=GOLD),
                    at=_badge(box, size),
                    scale=size / 280,
                )
            ]
    return []


def _headline(scene: Scene) -> str:
    """What a follow-up step asks for, or else the chief event of the last move."""
    view = scene.view
    step = view["agenda"][0][0] if view["agenda"] else None
    if step in ("shed", "keep", "reflect") and scene.seat in (view["to_move"], "all"):
        return scene.say(f"ask.{step}")
    events = [event for event in scene.events if event.key not in ROUTINE] or scene.events
    if not events and scene.moves:
        return scene.say("ask.act")
    if not events:
        return ""
    chief = next((event for event in events if event.key == "starts"), events[0])
    if chief.key == "kept":  # The list of the cards left over is for the log: it can be long.
        return scene.say("event.kept?", seat=chief.args.get("seat"), others=[])
    return str(chief.text(scene.lang))


def _button(label: str, name: str, box: Box) -> Element:
    height = min(FINGER, box.height - 8)
    place = Box(box.right - BUTTON - 8, box.centre[1] - height / 2, BUTTON, height)
    return draw.button(label, place, name=name)


def _beside_button(box: Box) -> Box:
    return box._replace(width=box.width - BUTTON - 8)


def _hints(scene: Scene, box: Box) -> Iterator[Element]:
    """For each card in the hand, the banner that shows while it is picked."""
    seat, sample = scene.view["to_move"], cache(scene.sample)
    hand = scene.view["mages"][seat]["hand"]
    words = {card: advice(scene, card, sample) for card in dict.fromkeys(hand)}
    frame = rect(*box, rx=8, fill=RECESS, stroke=GOLD)
    for index, card in enumerate(hand):
        room, button = box, None
        if any(move.verb == card and not move.parts() for move in scene.moves):
            button = _button(scene.say("board.perform"), perform_name(index), box)
            room = _beside_button(box)
        hint = _hint(words[card], room, scene.layout)
        yield shown_when(hand_name(seat, index), frame, button, hint)


@lru_cache(maxsize=256)
def _hint(words: str, box: Box, layout: str) -> Element:
    """How far words may shrink depends on the layout, so each has its own."""
    room = Box(box.x + 10, box.y + 2, box.width - 20, box.height - 4)
    return draw.lines_in([words], room, size=18 if box.height > HIGH else 14, anchor="middle")
