"""A hero's sheet: life, values, slots, seal and amber."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import HADES
from ..state import OUT
from . import colours, emblems
from .art import picture
from .faces import medallion, words_of
from .from_scene import sample

SHEET_HEIGHT = 126


def sheet(scene: Scene, seat: int, box: Box, *, gliding: bool = True) -> Iterator[Element]:
    """If it is `gliding`, a hero who leaves the maze glides onto it."""
    left, room = box.x + 46, box.width - 54
    yield draw.panel(box, lit=scene.view["to_move"] == seat)
    yield _portrait(scene, seat, (box.x + 24, box.y + 23), 0.76, gliding)
    yield text(scene.name(seat, "seat"), left, box.y + 19, size=15, bold=True, fit=room - 34)
    yield _life(scene, seat, left, box.y + 32, room, 14)
    if (role := _role(scene, seat)) in ("hades", "zeus"):
        art = picture(role, "well" if role == "hades" else role)
        yield group(art, at=(box.right - 23, box.y + 23), scale=0.32)
    yield _values(scene, seat, box)
    yield from _slots(scene, seat, Box(box.x + 8, box.y + 61, box.width - 52, 32))
    tip = draw.tooltip(seal_words(scene, seat))
    yield group(tip, seal(scene, seat), at=(box.right - 23, box.y + 77), scale=0.76)
    yield from amber(scene, seat, Box(box.x + 8, box.y + 96, box.width - 16, 26))


def short_sheet(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    """The gist of a sheet, for a phone: the amber is one stone with its total, and a count."""
    left, room, x = box.x + 36, box.width - 76, box.right - 21
    stones, total = _stones(scene, seat), _total(scene, seat)
    yield draw.panel(box, lit=scene.view["to_move"] == seat)
    yield _portrait(scene, seat, (box.x + 19, box.y + 17), 0.54, gliding=True)
    yield text(scene.name(seat, "seat"), left, box.y + 14, size=12, bold=True, fit=room)
    yield _life(scene, seat, left, box.y + 23.5, min(room, 14 * scene.knobs.hero_life), 11)
    yield group(seal(scene, seat), at=(box.x + 19, box.y + 41), scale=0.42)
    yield from _slots(scene, seat, Box(left, box.y + 32, room, 18))
    stone = emblems.amber(str(total))
    yield group(stone, at=(x, box.y + 19), scale=0.76, opacity=None if stones else 0.45)
    yield text(f"×{len(stones)}", x - 2, box.y + 46, size=12, fill=palette.DUST, anchor="middle")
    yield emblems.more(box.right - 8, box.y + 42)


def hearts(life: int, most: int, x: float, y: float, room: float) -> Iterator[Element]:
    """A row that starts at `x`."""
    count = max(life, most, 1)
    step = min(20, room / count)
    for n in range(count):
        colour = colours.BLOOD if n < life else palette.EDGE
        yield emblems.sign(emblems.HEART, x + (n + 0.5) * step, y, step * 1.08, colour)


def _portrait(
    scene: Scene, seat: int, at: tuple[float, float], scale: float, gliding: bool
) -> Element:
    portrait = emblems.put(emblems.hero(seat), at, scale)
    return draw.keyed(f"hero {seat}", portrait) if gliding and _role(scene, seat) else portrait


def _role(scene: Scene, seat: int) -> str:
    """What has become of a hero who is not in the maze."""
    at = scene.view["heroes"][seat]["at"]
    if at == OUT:
        return "zeus" if scene.view["zeus"] == seat else "out"
    return "hades" if at == HADES else "" if at in scene.view["tiles"] else "caught"


def _life(scene: Scene, seat: int, x: float, y: float, room: float, size: float) -> Element:
    """Hearts, or else where the hero is."""
    role, life = _role(scene, seat), scene.view["heroes"][seat]["life"]
    if role:
        ink = colours.WISP if role == "hades" else palette.GOLD
        return text(scene.say(f"board.is_{role}"), x, y + size / 3, size=size, fill=ink, bold=True)
    row = hearts(life, scene.knobs.hero_life, x, y, room)
    return group(draw.tooltip(f"{scene.say('value.life')} {life}"), row)


def _values(scene: Scene, seat: int, box: Box) -> Element:
    state = sample(scene)
    values = state.values(state.heroes[seat])._asdict()
    names = ["move", "combat", *(name for name in ("attack", "defence") if values[name])]
    words = "  ·  ".join(f"{scene.say(f'value.{name}')} {values[name]}" for name in names)
    return text(words, box.x + 9, box.y + 56, size=13, fill=palette.DUST, fit=box.width - 14)


def _slots(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    items = scene.view["heroes"][seat]["items"]
    count = max(scene.knobs.slots, len(items), 1)
    step = min(box.height + 3, box.width / count)
    for n in range(max(scene.knobs.slots, len(items))):
        x, y = box.x + (n + 0.5) * step - 1, box.centre[1]
        if n < len(items):
            art = group(medallion(scene, items[n]), at=(x, y), scale=step / 118)
            yield group(draw.tooltip(words_of(scene, items[n])), art)
        else:
            yield draw.circle(x, y, step * 0.41, fill=palette.TABLE, stroke=palette.EDGE)


def seal_words(scene: Scene, seat: int) -> str:
    hero = scene.view["heroes"][seat]
    return scene.say(f"board.seal_{hero['seal']}", deity=hero["altar"] or "")


def seal(scene: Scene, seat: int) -> Element:
    """The seal, or what has become of it."""
    return _seal(seat, scene.view["heroes"][seat]["seal"])


@cache
def _seal(seat: int, use: str) -> Element:
    seal = emblems.seal(seat)
    looks = {
        "held": [seal],
        "spent": [
            group(seal, opacity=0.25),
            draw.path("M-15 15 15-15", stroke=palette.DUST, stroke_width=4),
        ],
        "offered": [emblems.temple(), group(seal, at=(0, 5), scale=0.55)],
        "amber": [group(seal, opacity=0.25), group(emblems.amber(), scale=0.6)],
    }
    return group(looks[use])


def _stones(scene: Scene, seat: int) -> list[int | str]:
    """A hero's ambers, with the seal once it is one."""
    hero = scene.view["heroes"][seat]
    return [*hero["amber"], *[scene.knobs.seal_value] * (hero["seal"] == "amber")]


def _total(scene: Scene, seat: int) -> int | str:
    if HIDDEN in _stones(scene, seat):
        return HIDDEN
    state = sample(scene)
    return state.worth(replace(state.heroes[seat], amber=scene.view["heroes"][seat]["amber"]))


def amber(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    """The stones, and their total for those who know it."""
    stones, y = _stones(scene, seat), box.centre[1]
    step = min(box.height * 0.95, (box.width - 44) / max(len(stones), 1))
    for n, value in enumerate(stones):
        stone = emblems.amber("" if value == HIDDEN else str(value))
        yield emblems.put(stone, (box.x + (n + 0.5) * step, y), step / 37)
    if not stones:
        yield text(scene.say("board.no_amber"), box.x + 1, y + 5, size=13, fill=palette.DUST)
    if total := _total(scene, seat):
        yield text(f"= {total}", box.right, y + box.height * 0.24, size=box.height * 0.66,
                   fill=palette.GOLD, anchor="end", bold=True, fit=42)  # fmt: skip
