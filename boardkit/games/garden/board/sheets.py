"""A hero's sheet: life, values, slots, seal and amber."""

from collections.abc import Iterator
from dataclasses import replace

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import HADES
from ..state import OUT, Maze
from . import colours, emblems
from .art import picture
from .faces import medallion, words_of
from .layout import SHEETS


def sheets(scene: Scene) -> Iterator[Element]:
    state = scene.sample()
    for seat, box in enumerate(SHEETS.columns(2)):
        yield draw.panel(box, lit=scene.view["to_move"] == seat)
        yield from _heading(scene, seat, box)
        yield _values(scene, state, seat, box)
        yield from _slots(scene, seat, Box(box.x + 8, box.y + 61, box.width - 52, 32))
        yield _seal(scene, seat, box.right - 23, box.y + 77)
        yield from amber(scene, state, seat, Box(box.x + 8, box.y + 96, box.width - 16, 26))


def hearts(life: int, most: int, x: float, y: float, room: float) -> Iterator[Element]:
    """A row that starts at `x`."""
    count = max(life, most, 1)
    step = min(20, room / count)
    for n in range(count):
        colour = colours.BLOOD if n < life else palette.EDGE
        yield emblems.sign(emblems.HEART, x + (n + 0.5) * step, y, step * 1.08, colour)


def _heading(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    hero = scene.view["heroes"][seat]
    left, room = box.x + 46, box.width - 54
    portrait = group(emblems.hero(seat), at=(box.x + 24, box.y + 23), scale=0.76)
    yield portrait if hero["at"] in scene.view["tiles"] else draw.keyed(f"hero {seat}", portrait)
    yield text(scene.name(seat, "seat"), left, box.y + 19, size=15, bold=True, fit=room - 34)
    if hero["at"] not in (HADES, OUT):
        life = hearts(hero["life"], scene.knobs.hero_life, left, box.y + 32, room)
        yield group(draw.tooltip(f"{scene.say('value.life')} {hero['life']}"), life)
        return
    role = "hades" if hero["at"] == HADES else "zeus" if scene.view["zeus"] == seat else "out"
    ink = colours.WISP if role == "hades" else palette.GOLD
    yield text(scene.say(f"board.is_{role}"), left, box.y + 37, fill=ink, bold=True, fit=room - 34)
    if role != "out":
        art = picture(role, "well" if role == "hades" else role)
        yield group(art, at=(box.right - 23, box.y + 23), scale=0.32)


def _values(scene: Scene, state: Maze, seat: int, box: Box) -> Element:
    values = state.values(state.heroes[seat])._asdict()
    names = ["move", "combat", *(name for name in ("attack", "defence") if values[name])]
    words = "  ·  ".join(f"{scene.say(f'value.{name}')} {values[name]}" for name in names)
    return text(words, box.x + 9, box.y + 56, size=13, fill=palette.DUST, fit=box.width - 14)


def _slots(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    items = scene.view["heroes"][seat]["items"]
    count = max(scene.knobs.slots, len(items), 1)
    step = min(35, box.width / count)
    for n in range(max(scene.knobs.slots, len(items))):
        x, y = box.x + (n + 0.5) * step - 1, box.centre[1]
        if n < len(items):
            art = group(medallion(scene, items[n]), at=(x, y), scale=step / 118)
            yield group(draw.tooltip(words_of(scene, items[n])), art)
        else:
            yield draw.circle(x, y, step * 0.41, fill=palette.TABLE, stroke=palette.EDGE)


def _seal(scene: Scene, seat: int, x: float, y: float) -> Element:
    hero = scene.view["heroes"][seat]
    use = hero["seal"]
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
    label = scene.say(f"board.seal_{use}", deity=hero["altar"] or "")
    return group(draw.tooltip(label), looks[use], at=(x, y), scale=0.76)


def amber(scene: Scene, state: Maze, seat: int, box: Box) -> Iterator[Element]:
    """The stones, with the seal once it is one, and their total for those who know it."""
    hero, y = scene.view["heroes"][seat], box.centre[1]
    stones = hero["amber"] + [scene.knobs.seal_value] * (hero["seal"] == "amber")
    step = min(box.height * 0.95, (box.width - 44) / max(len(stones), 1))
    for n, value in enumerate(stones):
        stone = emblems.amber("" if value == HIDDEN else str(value))
        yield group(stone, at=(box.x + (n + 0.5) * step, y), scale=step / 37)
    if not stones:
        yield text(scene.say("board.no_amber"), box.x + 1, y + 5, size=13, fill=palette.DUST)
    known = HIDDEN not in stones
    total = state.worth(replace(state.heroes[seat], amber=hero["amber"])) if known else HIDDEN
    if total:
        yield text(f"= {total}", box.right, y + box.height * 0.24, size=box.height * 0.66,
                   fill=palette.GOLD, anchor="end", bold=True, fit=42)  # fmt: skip
