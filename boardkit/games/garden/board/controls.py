"""The bar under the stage: whose decision it is, the drawn tile, and the buttons."""

from collections.abc import Iterator

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.engine import Move, Scene

from ..cards import RIVAL
from ..moves import Challenge, Drop, Exit, Go, Lead, Passage, Place, Split, Try
from . import chances, colours, emblems
from .faces import in_rows, loose_tile, turning_tile, unrolled
from .fights import ATTACK, DEFENCE
from .from_scene import decision
from .gestures import shears

ON_THE_BOARD = (Place, Go, Lead, Passage, Try, Drop)
"""Moves that are made by clicking the maze or the stage."""
FEW_DICE = 4
"""A button has room to picture this many dice. More are given as numbers."""
DECISIONS = ("place", "walk", "meet", "split", "drop", "temple", "reroll", "challenge", "return",
             "lead")  # fmt: skip


def controls(scene: Scene, box: Box, margin: float = 6) -> Iterator[Element]:
    step, seat, *more = decision(scene)
    edge = palette.EDGE if seat is None else palette.SEATS[seat]
    yield draw.rect(*box, rx=8, fill=palette.PANEL, stroke=edge, stroke_width=2)
    room = box.inset(margin)
    if not step:
        over = scene.say("board.over", n=scene.view["turn"])
        yield draw.lines_in([over], room, size=17, fill=palette.CHALK, anchor="middle")
    elif step == "place":
        yield from _placing(scene, seat, room)
    else:
        heading, row = room.cut_top(10 + margin) if scene.moves else (room, room)
        steps = {"walk": scene.view["steps"], "lead": more[-1] if more else 0}.get(step, 0)
        yield from _heading(scene, steps, heading)
        yield from _splits(scene, row, heading) if step == "split" else _buttons(scene, row)
        for means in dict.fromkeys(m.means for m in scene.moves if isinstance(m, Passage)):
            yield draw.shown_when(shears(means), _hint(scene.say("board.cut_how"), heading))


def _doing(scene: Scene) -> str:
    step, seat, *more = decision(scene)
    if step not in DECISIONS:
        return scene.status
    fight = scene.view["fight"]
    if step == "split" and fight["seat"] != seat and fight["foe"] != RIVAL:
        return scene.say("board.doing_foe", seat=seat, card=fight["foe"])
    return scene.say(f"board.doing_{step}", seat=seat, card=more[0] if more else "")


def _heading(scene: Scene, steps: int, box: Box) -> Iterator[Element]:
    """Who is to do what, and a boot for each step that is left."""
    y, pitch = box.centre[1], min(20, 120 / max(steps, 1))
    yield text(_doing(scene), box.x + 2, y + 5, size=15 if scene.moves else 18, bold=True,
               fit=box.width - max(steps * pitch + 8, 22))  # fmt: skip
    boots = (
        emblems.sign(emblems.BOOT, box.right - (n + 0.5) * pitch, y, pitch, palette.GOLD)
        for n in range(steps)
    )
    yield group(draw.tooltip(scene.say("board.steps_left", n=steps)), boots) if steps else group()


def _placing(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    drawn, label = scene.view["drawn"], scene.say("board.turn_tile")
    if not scene.moves:
        tile, words = box.cut_left(box.height + 4)
        yield group(loose_tile(drawn), at=tile.centre)
        yield from _heading(scene, 0, words)
        return
    dial, words = box.cut_left(box.height + 78)
    tile, knob = dial.cut_left(box.height)
    x, y = knob.centre
    yield draw.pickable(
        group(turning_tile(drawn), at=tile.centre),
        draw.rect(*knob, rx=6, fill=palette.PAPER),
        draw.path(f"M{x + 11:g} {y - 2:g}a12 12 0 1 1 0-12m2-8v9h-9", fill="none",
                  stroke=palette.INK, stroke_width=3.5, stroke_linejoin="round"),
        text(label, x, y + 23, fill=palette.INK, anchor="middle", bold=True, fit=knob.width - 6),
        name="dial",
        label=scene.say("board.turn_how"),
        box=dial,
    )  # fmt: skip
    heading, hint = words._replace(x=words.x + 4, width=words.width - 4).cut_top(18)
    yield from _heading(scene, 0, heading)
    yield draw.paragraph(scene.say("board.place_how"), hint.x + 2, *hint[1:], size=14,
                         fill=palette.DUST)  # fmt: skip


def _buttons(scene: Scene, box: Box) -> Iterator[Element]:
    """One for each way of cutting a passage that is on offer, and one for each other move."""
    cuts = list(dict.fromkeys(move.means for move in scene.offers if isinstance(move, Passage)))
    others: list[Move] = [
        move
        for move in scene.offers
        if not isinstance(move, ON_THE_BOARD) and (move != Exit() or move in scene.moves)
    ]
    places = box.columns(len(cuts) + len(others))
    for means, place in zip(cuts, places, strict=False):
        legal = any(isinstance(move, Passage) and move.means == means for move in scene.moves)
        heart = emblems.sign(emblems.HEART, 0, 0, 44, colours.BLOOD)
        sign = emblems.seal(decision(scene)[1]) if means == "seal" else heart
        label = scene.say(f"board.cut_{means}")
        yield draw.button(label, place, name=shears(means), legal=legal, art=group(sign, scale=2.3))
    for move, place in zip(others, places, strict=True):
        label = scene.describe(move)
        if move == Challenge() and (chance := chances.of_hades(scene)) is not None:
            label += f" ({chances.percent(chance)})"
        yield draw.button(label, place, name=str(move), legal=move in scene.moves)
    if decision(scene)[0] == "drop" and scene.moves:
        yield draw.lines_in([scene.say("board.drop_how")], box, fill=palette.DUST, anchor="middle")


def _hint(words: str, heading: Box) -> Iterator[Element]:
    """Words that cover the heading."""
    box = heading.inset(-2.5)
    yield draw.rect(*box, rx=5, fill=palette.PANEL)
    yield text(words, box.x + 5, box.centre[1] + 5, size=15, fill=palette.GOLD, bold=True,
               fit=box.width - 10)  # fmt: skip


def _splits(scene: Scene, box: Box, heading: Box) -> Iterator[Element]:
    """A button for each split, showing the dice as swords and shields, and what to expect."""
    splits = [move for move in scene.offers if isinstance(move, Split)]
    dice = max((move.attack for move in splits), default=0)
    means = chances.of_splits(scene) if splits else None
    if means:
        yield _key_to_the_odds(scene, heading)
    for move, place in zip(splits, box.columns(len(splits), gap=5), strict=True):
        label = scene.say("board.split", attack=move.attack, defence=dice - move.attack)
        room, outlook = place.inset(3), None
        if means:
            dealt, taken = (f"{mean:.1f}" for mean in means[move.attack])
            label += f". {scene.say('board.split_odds', dealt=dealt, taken=taken)}"
            if dice <= FEW_DICE:
                room = room._replace(height=room.height - 12)
                outlook = _outlook(dealt, taken, place.centre[0], place.bottom - 8)
        yield draw.pickable(
            draw.rect(*place, rx=6, fill=palette.PAPER if move in scene.moves else palette.EDGE),
            _split(move.attack, dice - move.attack, room),
            outlook,
            name=str(move),
            label=label,
            box=place,
        )


def _key_to_the_odds(scene: Scene, heading: Box) -> Element:
    """A tap on a split makes it, so the words for its numbers are on the heading."""
    x, y = heading.right - 9, heading.centre[1] + 1
    return group(
        draw.tooltip(scene.say("board.split_key")),
        draw.rect(*heading.inset(-3), opacity=0),
        draw.circle(x, y, 8, fill=palette.EDGE),
        emblems.put(emblems.question(), (x, y), 0.6),
    )


def _outlook(dealt: str, taken: str, x: float, y: float) -> Element:
    return group(
        emblems.sign(emblems.SWORD, -27, 0, 10, palette.INK),
        text(dealt, -21, 4, size=11, fill=palette.INK),
        emblems.sign(emblems.HEART, 3, 0, 11, palette.RED),
        text(f"−{taken}", 9, 4, size=11, fill=palette.INK),
        at=(x, y),
    )


def _split(attack: int, defence: int, box: Box) -> Iterator[Element]:
    parts = (attack, emblems.SWORD, ATTACK), (defence, emblems.SHIELD, DEFENCE)
    if attack + defence <= FEW_DICE:
        dice = [unrolled(outline, colour) for n, outline, colour in parts for _ in range(n)]
        yield from in_rows(dice, box, most=30)
        return
    for (n, outline, colour), line in zip(parts, box.rows(2, gap=0), strict=True):
        x, y = line.centre
        size = min(16, line.width / 2)
        yield emblems.sign(outline, x - size / 2, y, size, colour)
        yield text(str(n), x + 1, y + 5, size=size, fill=palette.INK, bold=True, fit=size)
