"""The stage shows what matters now: a fight, a trial, a choice of items, or the cards in play."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.draw.box import GAP
from boardkit.engine import Scene

from ..card_words import face_lines
from ..cards import HADES, RIVAL
from ..moves import Drop
from . import colours, emblems, faces
from .art import picture
from .fights import fight, verdict
from .from_scene import decision, doomed_rows
from .sheets import amber
from .temples import hades, score, temple

CARD = 142
NEWS = {
    "rolled": "clash",
    "trial_rolled": "attempt",
    "hades_rolled": "attempt",
    "rerolled": "attempt",
    "card_drawn": "card",
    "threatened": "zeus",
    "collapsed": "zeus",
}
"""Events that put a part of the state on the stage."""


class Subject(NamedTuple):
    """What the stage is about: its kind, the card or seat concerned, and the dice for it."""

    kind: str
    about: Any = None
    attempt: dict[str, Any] | None = None


def subject(scene: Scene) -> Subject:
    view, (step, seat, *more) = scene.view, decision(scene)
    news = next((NEWS[e.key] for e in reversed(scene.recent) if e.key in NEWS), None)
    attempt = view["attempt"] if news == "attempt" or step == "reroll" else None
    if view["result"]:
        return Subject("ending")
    if view["fight"]:
        return Subject("fight", view["fight"]["foe"])
    if step == "drop":
        return Subject("items", seat)
    if step == "temple":
        deity = view["temples"][more[0]]
        own = attempt and attempt["trial"] in scene.knobs.content.deity[deity].trial
        return Subject("temple", deity, attempt if own else None)
    if step in ("challenge", "return"):
        own = attempt and (attempt["seat"], attempt["trial"]) == (seat, HADES)
        return Subject("hades", seat, attempt if own else None)
    if step == "meet" or (step == "lead" and not any(event.key in NEWS for event in scene.events)):
        return Subject("card", more[0])
    if news == "clash" and view["clash"]:
        return Subject("fight", view["clash"]["foe"])
    if attempt and attempt["trial"] == HADES:
        return Subject("hades", attempt["seat"], attempt)
    if attempt:
        deities = scene.knobs.content.deity.items()
        deity = next(name for name, card in deities if attempt["trial"] in card.trial)
        return Subject("temple", deity, attempt)
    return Subject("card", view["card"] if news == "card" or not doomed_rows(scene) else None)


def stage(scene: Scene, box: Box) -> Iterator[Element]:
    kind, about, attempt = subject(scene)
    yield draw.rect(*box, rx=8, fill=palette.RECESS)
    if kind == "ending":
        yield from _ending(scene, box.inset(10))
    elif kind == "fight":
        yield from fight(scene, box)
    elif kind == "items":
        yield from _items(scene, about, box.inset(8))
    elif kind == "temple":
        yield from temple(scene, about, attempt, box)
    elif kind == "hades":
        yield from hades(scene, about, attempt, box)
    else:
        yield from (_table if scene.layout == "wide" else _card_alone)(scene, about, box.inset(8))


def headline(scene: Scene) -> tuple[str, Element, list[str]]:
    """A title, a round picture and a few words for what is on the stage between two walks."""
    kind, about, attempt = subject(scene)
    if kind == "fight":
        art = group(emblems.hero(0), scale=2) if about == RIVAL else faces.medallion(scene, about)
        return scene.say("board.last_fight"), art, [verdict(scene)]
    if attempt:
        art = faces.medallion(scene, about) if kind == "temple" else picture("hades", "well")
        return scene.say("board.last_roll"), art, score(scene, attempt)
    if kind == "card" and about:
        lines = faces.short_lines(scene, about)
        return scene.name(about, "card"), faces.medallion(scene, about), lines
    if doomed_rows(scene):
        return _threat(scene), picture("zeus", "zeus"), []
    return scene.say("board.how_to_win"), group(emblems.amber(), scale=2.6), []


def _threat(scene: Scene) -> str:
    key = "board.row_falls_later" if scene.view["respite"] > 1 else "board.row_falls"
    return scene.say(key, rows=doomed_rows(scene), n=scene.view["respite"])


def _face_up(scene: Scene, card: str | None, box: Box) -> Element:
    """That card, or else Zeus or the deck."""
    if card:
        return draw.keyed(f"card {card}", faces.card(scene, card, box))
    if doomed_rows(scene):
        title = scene.say("board.is_zeus")
        return faces.plain_card(title, "zeus", picture("zeus", "zeus"), [_threat(scene)], box)
    return draw.card_back(box, colour=colours.SHADE, emblem=group(emblems.mystery(), scale=3))


def _table(scene: Scene, card: str | None, box: Box) -> Iterator[Element]:
    """One card, and beside it the cards in play and the supplies."""
    left, right = box.cut_left(CARD)
    in_play, below = right.cut_top(right.height - 36)
    yield _face_up(scene, card, left)
    yield from _in_play(scene, in_play)
    yield from supplies(scene, below)


def _card_alone(scene: Scene, card: str | None, box: Box) -> Iterator[Element]:
    if card or doomed_rows(scene):
        yield _face_up(scene, card, box._replace(x=box.centre[0] - 90, width=180))
    else:
        yield from _how_to_win(scene, box)


def _how_to_win(scene: Scene, box: Box) -> Iterator[Element]:
    goal = [scene.say(f"board.{key}") for key in ("goal_build", "goal_gather", "goal_leave")]
    for words, sign, line in zip(goal, _goal_signs(), box.rows(3), strict=True):
        art, rest = line.cut_left(46)
        yield group(sign, at=art.centre)
        yield draw.lines_in([words], rest, fill=palette.CHALK)


def _in_play(scene: Scene, box: Box) -> Iterator[Element]:
    """A small sheet for each temple and character in the maze."""
    view = scene.view
    where = {deity: square for square, deity in view["temples"].items()}
    where |= {name: character["at"] for name, character in view["characters"].items()}
    if not where:
        yield from _how_to_win(scene, box)
        return
    said = [face_lines(scene.knobs.content.cards[name], scene.say) for name in where]
    heights = [max(46, 26 + 17 * len(lines)) for lines in said]
    if sum(heights) + GAP * (len(heights) - 1) <= box.height:
        for (name, square), lines, height in zip(where.items(), said, heights, strict=True):
            place, box = box.cut_top(height)
            yield _whole_sheet(scene, name, square, lines, place)
        return
    across = ceil(len(where) / 4) if len(where) <= 8 else ceil(len(where) / 6)
    rows = box.rows(max(3, ceil(len(where) / across)), gap=3)
    places = (place for row in rows for place in row.columns(across, gap=3))
    for (name, square), place in zip(where.items(), places, strict=False):
        yield _small_sheet(scene, name, square, place)


def _goal_signs() -> list[Element]:
    return [
        group(faces.loose_tile("tee"), scale=0.6),
        group(emblems.amber(), scale=0.85),
        group(picture("zeus", "zeus"), scale=0.36),
    ]


def _whole_sheet(scene: Scene, name: str, square: str, lines: list[str], box: Box) -> Element:
    art, words = box.cut_left(46)
    heading, body = words._replace(width=words.width - 4).cut_top(15)
    title = f"{scene.name(name, 'card')} · {square}"
    return group(
        draw.rect(*box, rx=6, fill=palette.PANEL),
        group(faces.medallion(scene, name), at=(art.x + 25, art.y + 23), scale=0.37),
        text(title, heading.x, heading.y + 18, bold=True, fit=heading.width),
        draw.lines_in(lines, body._replace(height=body.height - 3), size=13.5, fill=palette.DUST),
    )


def _small_sheet(scene: Scene, name: str, square: str, box: Box) -> Element:
    side = min(box.height, box.width * 0.3)
    art, words = box.cut_left(side - 2)
    title, roomy = scene.name(name, "card"), box.height > 32
    lines = faces.short_lines(scene, name)[:1] if roomy and box.width > 200 else [square] * roomy
    y, room = box.centre[1], words.width - 4
    title = title if lines == [square] or not roomy else f"{title} · {square}"
    return group(
        draw.tooltip(f"{square} · {faces.words_of(scene, name)}"),
        draw.rect(*box, rx=6, fill=palette.PANEL),
        group(faces.medallion(scene, name), at=(art.x + side / 2 + 1, y), scale=side / 120),
        text(title, words.x, y + (-3 if lines else 5), bold=True, fit=room),
        (text(line, words.x, y + 13, size=13, fill=palette.DUST, fit=room) for line in lines),
    )


def supplies(scene: Scene, box: Box) -> Iterator[Element]:
    for pile, place in zip(("pile", "deck", "reserve"), box.columns(3), strict=True):
        x = place.centre[0]
        yield text(str(len(scene.view[pile])), x, place.y + 14, size=16, anchor="middle", bold=True)
        yield text(scene.say(f"board.{pile}"), x, place.y + 29, size=12, fill=palette.DUST,
                   anchor="middle", fit=place.width)  # fmt: skip


def _items(scene: Scene, seat: int, box: Box) -> Iterator[Element]:
    """The items held and, last, the one just found. Clicking one gives it up."""
    items = list(dict.fromkeys([*scene.view["heroes"][seat]["items"], scene.view["found"]]))
    width = min(box.width, len(items) * 130)
    row = Box(box.centre[0] - width / 2, box.y + 22, width, box.height - 34)
    for item, place in zip(items, row.columns(len(items)), strict=True):
        face, move = faces.card(scene, item, place), Drop(item)
        if scene.moves:
            face = draw.pickable(face, name=str(move), label=scene.describe(move), box=place)
        yield face
        if item == scene.view["found"]:
            yield text(scene.say("board.found"), place.centre[0], box.y + 14, fill=palette.GOLD,
                       anchor="middle", bold=True, fit=place.width + 2 * GAP)  # fmt: skip


def _ending(scene: Scene, box: Box) -> Iterator[Element]:
    result = scene.view["result"]
    outcome, tallies = box.cut_top(96)
    art, words = outcome.cut_left(100)
    yield group(picture("zeus", "zeus"), at=art.centre, scale=0.88)
    yield text(scene.status, words.x, words.y + 30, size=24, fill=palette.GOLD, bold=True,
               fit=words.width)  # fmt: skip
    why = [event.text(scene.lang) for event in scene.events if event.clause == result["clause"]]
    yield draw.lines_in(why[-1:], words.cut_top(34)[1], fill=palette.CHALK)
    for seat, line in enumerate(tallies.rows(2)):
        won = seat in result["winners"]
        yield draw.rect(*line, rx=6, fill=palette.PANEL, stroke=palette.GOLD if won else None,
                        stroke_width=2)  # fmt: skip
        yield group(emblems.hero(seat), at=(line.x + 24, line.centre[1]), scale=0.72)
        yield from amber(scene, seat, line.inset(5).cut_left(40)[1])
