"""A fight: the two sides, their secret splits, and the dice of the last round."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..card_words import face_lines
from ..cards import RIVAL
from ..chapters.combat import attack_and_defence_dice
from ..state import Values
from . import colours, emblems
from .chances import fighters
from .faces import covered, in_rows, medallion, rolled, undecided, unrolled, words_of
from .sheets import hearts

ATTACK, DEFENCE = palette.RED, palette.TEAL
MIDDLE = 64
"""The room between the two sides."""


class Side(NamedTuple):
    name: str
    portrait: Element
    life: int
    full_life: int


def fight(scene: Scene, box: Box) -> Iterator[Element]:
    """The fight under way, or else the last round of the one that has just ended."""
    going, clash = scene.view["fight"], scene.view["clash"]
    seat, foe = (going or clash)["seat"], (going or clash)["foe"]
    heads, rest = box.inset(8).cut_top(44)
    for side, place, flip in zip(_sides(scene, seat, foe), _halves(heads), (1, -1), strict=True):
        yield from _head(side, place, flip)
    x = box.centre[0]
    yield text(scene.say("board.round"), x, heads.y + 14, size=13, fill=palette.DUST,
               anchor="middle", fit=MIDDLE - 4)  # fmt: skip
    count = f"{(going or clash)['round']}/{scene.knobs.combat_rounds}"
    yield text(count, x, heads.y + 36, size=20, anchor="middle", bold=True, fit=MIDDLE - 4)
    if going and clash:
        hands, table = rest.cut_top(30)
        yield from _hands(scene, going, hands)
        yield from _throws(scene, clash, table, captioned=True)
    elif going:
        hands, table = rest.cut_top(84)
        yield from _hands(scene, going, hands)
        yield from _stakes(scene, foe, table)
    else:
        table, below = rest.cut_top(rest.height - 28)
        yield from _throws(scene, clash, table, captioned=False)
        yield text(verdict(scene), x, below.y + 17, size=16, fill=palette.GOLD,
                   anchor="middle", bold=True, fit=below.width)  # fmt: skip


def _halves(box: Box) -> Iterator[Box]:
    return box.columns(2, gap=MIDDLE)


def _sides(scene: Scene, seat: int, foe: str) -> list[Side]:
    def hero(number: int) -> Side:
        life = scene.view["heroes"][number]["life"]
        return Side(scene.name(number, "seat"), emblems.hero(number), life, scene.knobs.hero_life)

    if foe == RIVAL:
        return [hero(seat), hero(1 - seat)]
    portrait = group(draw.tooltip(words_of(scene, foe)), medallion(scene, foe), scale=0.47)
    life = scene.view["characters"].get(foe, {"life": 0})["life"]
    full_life = scene.knobs.content.character[foe].life
    return [hero(seat), Side(scene.name(foe, "card"), portrait, life, full_life)]


def _head(side: Side, box: Box, flip: int) -> Iterator[Element]:
    """A portrait at the outer end, then the name and the hearts."""
    edge, room = box.x if flip > 0 else box.right, box.width - 50
    yield group(side.portrait, at=(edge + flip * 22, box.y + 22), scale=0.9)
    yield text(side.name, edge + flip * 50, box.y + 16, size=16, bold=True, fit=room,
               anchor="start" if flip > 0 else "end")  # fmt: skip
    row = hearts(side.life, side.full_life, 0, 0, room)
    mirrored = draw.shape("g", row, transform=f"scale({flip} 1)")
    yield group(mirrored, at=(edge + flip * 50, box.y + 33))


def _hands(scene: Scene, going: dict[str, Any], box: Box) -> Iterator[Element]:
    """Each side's dice for the coming round, and whether it has made up its mind."""
    splits = going["hero_split"], going["foe_split"]
    for own, split, place in zip(fighters(scene), splits, _halves(box), strict=True):
        key = "choosing" if split is None else "hidden" if split == HIDDEN else "chosen"
        words = scene.say(f"board.split_{key if own.combat else 'fixed'}")
        if box.height > 50:
            place, label = place.cut_top(box.height - 28)
        else:
            place, label = place.cut_left(place.width * 0.52)
        yield from in_rows(_hand(own, split), place)
        ink = palette.DUST if split is None else palette.GOLD
        yield draw.lines_in([words], label, size=14, fill=ink, anchor="middle")


def _hand(values: Values, split: int | str | None) -> list[Element]:
    sword, shield = unrolled(emblems.SWORD, ATTACK), unrolled(emblems.SHIELD, DEFENCE)
    if isinstance(split, int):
        attack, defence = attack_and_defence_dice(values, split)
        return [sword] * attack + [shield] * defence
    free = [covered() if split else undecided()] * values.combat
    return [sword] * values.attack + free + [shield] * values.defence


def _stakes(scene: Scene, foe: str, box: Box) -> Iterator[Element]:
    lines = [] if foe == RIVAL else face_lines(scene.knobs.content.character[foe], scene.say)
    yield draw.rect(*box, rx=6, fill=palette.TABLE)
    yield draw.lines_in(lines or [scene.say("board.duel")], box.inset(4), fill=palette.CHALK,
                        anchor="middle")  # fmt: skip


def _throws(scene: Scene, clash: dict[str, Any], box: Box, *, captioned: bool) -> Iterator[Element]:
    """Two lines, each with one side's attack against the other's defence, and the wounds."""
    if captioned:
        yield text(scene.say("board.last_round", n=clash["round"]), box.x, box.y + 9, size=12,
                   fill=palette.DUST, fit=box.width)  # fmt: skip
        box = box.cut_top(8)[1]
    throws = clash["hero_throw"], clash["foe_throw"]
    for attacker, line in enumerate(box.rows(2, gap=4)):
        yield draw.rect(*line, rx=6, fill=palette.PANEL)
        for side, place in enumerate(_halves(line)):
            part, outline, colour = (
                ("attack", emblems.SWORD, ATTACK)
                if side == attacker
                else ("defence", emblems.SHIELD, DEFENCE)
            )
            x = place.right - 16 if side else place.x + 16
            room = place._replace(x=place.x + (0 if side else 30), width=place.width - 30)
            yield emblems.sign(outline, x, line.centre[1], 24, palette.DUST)
            yield from in_rows(rolled(scene, throws[side][part], colour), room.inset(2))
        yield _blow(scene, throws[1 - attacker]["wounds"], line, rightwards=not attacker)


def _blow(scene: Scene, wounds: int, line: Box, *, rightwards: bool) -> Element:
    """An arrow at the side that was attacked, with the life that it lost."""
    arrow = draw.path("M-27-13H10V-19L30 0 10 19V13H-27Z",
                      fill=palette.RED if wounds else palette.EDGE)  # fmt: skip
    shift = -3 if rightwards else 3
    return group(
        draw.tooltip(scene.say("board.wounds", n=wounds)),
        group(arrow, turn=0 if rightwards else 180),
        text(f"−{wounds}" if wounds else "0", shift + 2, 6, size=17, anchor="end", bold=True),
        emblems.sign(emblems.HEART, shift + 12, 0, 18, colours.MARBLE),
        at=line.centre,
    )


def verdict(scene: Scene) -> str:
    """How the last fight ended."""
    last = max(event.step for event in scene.recent if event.key == "rolled")
    then = [event for event in scene.recent if event.step == last]
    fallen = [scene.name(event.args["seat"], "seat") for event in then if event.key == "fell"]
    fallen += [scene.name(e.args["character"], "card") for e in then if e.key == "beaten"]
    return scene.say("board.fallen", names=fallen) if fallen else scene.say("board.both_stand")
