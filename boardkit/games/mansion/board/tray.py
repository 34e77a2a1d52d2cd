"""The tray: buttons for the decision at hand, or else the result, or a key to the floor plan."""

from collections.abc import Iterator
from typing import NamedTuple

from boardkit.draw import (
    Box,
    Element,
    group,
    palette,
    paragraph,
    path,
    pickable,
    rect,
    text,
    text_width,
)
from boardkit.engine import Move

from .. import moves
from ..chapters.actions import way_of_attack
from ..chapters.attributes import roll_needed
from ..chapters.keeper import cost
from ..state import KEEPER
from ..story import HANDS
from . import art, figures, floor
from .gestures import keeper_aims, opens
from .reuse import reused
from .sight import Sight

PER_ROW = 4
ELSEWHERE = (
    *(moves.Walk, moves.Prowl, moves.Attack, moves.Summon, moves.Rouse, moves.Press),
    *(moves.Use, moves.Drop, moves.Give, moves.MythosMove),
    *(moves.Role, moves.TakeTrait, moves.Pack),
)
"""These moves start on the house, a sheet or a card. Any other gets a button."""


class Button(NamedTuple):
    name: str
    tip: str
    legal: bool
    title: str
    note: str = ""
    picture: Element | None = None


@reused(lambda _, face, box: (face, box))
def button(sight: Sight, face: Button, box: Box) -> Element:
    """The picture is left out where it would crowd the words."""
    fill, ink = (art.BUTTON, palette.CHALK) if face.legal else (art.PANEL, art.FADED)
    least = max(sight.layout.least_text, 9)
    radius = min(box.height / 2 - 5, box.width / 8, 18)
    words = max(text_width(face.title, least, bold=True), text_width(face.note, least))
    if box.width <= 70 or words > box.width - 2 * radius - 10:
        radius = 0
    left = box.x + (2 * radius + 5 if face.picture is not None and radius else 0)
    x, y, fit = (left + box.right) / 2, box.centre[1], box.right - left - 5
    note, zoom = face.note if box.height > 26 else "", min(max(box.height / 36, 1), 1.35)
    return pickable(
        rect(*box, rx=6, fill=fill, stroke=art.EDGE),
        art.placed(face.picture, box.x + radius + 4, y, radius, None if face.legal else 0.45)
        if face.picture is not None and radius
        else None,
        text(face.title, x, y - 1.5 * zoom if note else y + 5, size=(13 if note else 14) * zoom,
             fill=ink,
             anchor="middle", bold=True, fit=fit),
        text(note, x, y + 11.5 * zoom, size=11 * zoom, fill=ink, anchor="middle", fit=fit)
        if note
        else None,
        name=face.name,
        label=face.tip,
        box=box,
    )  # fmt: skip


def button_for(sight: Sight, move: Move) -> Button:
    described = sight.scene.describe(move)
    return Button(str(move), described, move in sight.legal, *_face(sight, move, described))


def _face(sight: Sight, move: Move, described: str) -> tuple[str, str, Element | None]:
    """A button's title, its note and its picture."""
    state = sight.state
    match move:
        case moves.Next(seat) | moves.Strike(seat):
            one = state.investigator(seat)
            note = sight.label(f"note.{move.verb}")
            return sight.who(one), note, figures.investigator_figure(one)
        case moves.Give(seat=seat):
            one = state.investigator(seat)
            return sight.who(one), sight.label("note.give"), figures.investigator_figure(one)
        case moves.Roll(spend):
            picture = art.picture("mark", spend or "die")
            return sight.label("roll", spend=spend), _to_pass(sight, bool(spend)), picture
        case moves.Attack(_, weapon):
            attack = way_of_attack(state, weapon)
            odds = sight.odds(attack.test, skill=False)
            note = sight.label("note.attack", damage=attack.damage, odds=odds)
            name = sight.label("hands") if weapon == HANDS else sight.name(weapon, "item")
            return name, note, figures.item_picture(sight, weapon)
        case moves.Summon(kind):
            note = sight.label("note.summon", cost=cost(state, move))
            return sight.name(kind, "monster"), note, figures.beast(kind)
        case moves.Draw(deck):
            note = sight.label("note.draw", cost=cost(state, move))
            return sight.name(deck, "deck"), note, art.picture("mark", deck)
        case moves.Rouse() | moves.Chant():
            picture = art.picture("mark", "omen" if move.verb == "chant" else "step")
            note = sight.label("note.cost", cost=cost(state, move))
            return sight.label(f"verb.{move.verb}"), note, picture
        case moves.Hide(_, room):
            return sight.name(room, "room"), "", art.picture("mark", "clue")
        case moves.Use() | moves.Drop():
            return sight.label(f"verb.{move.verb}"), "", None
        case moves.Explore():
            return described, "", figures.pile("?")
        case moves.Run() | moves.Walk():
            return described, "", art.picture("mark", "step")
    return described, "", None


def _to_pass(sight: Sight, skill: bool) -> str:
    """Under a house rule for tests the target may mean nothing, though the odds still hold."""
    state, attribute = sight.state, sight.asked[2]
    odds = sight.odds(attribute, skill=skill)
    if not odds or state.game.rulebook["test.attribute"].overridden:
        return odds
    needed = roll_needed(state, state.mover, attribute, skill)
    return sight.label("target", needed=needed, odds=odds)


def buttons(sight: Sight) -> list[Button]:
    found = []
    for name, targets in keeper_aims(sight).items():
        face = button_for(sight, next(iter(targets.values())))
        found.append(
            face._replace(name=name, tip=f"{face.title}: {face.note}", legal=opens(sight, targets))
        )
    plain = [move for move in sight.scene.offers if not isinstance(move, ELSEWHERE)]
    return found + [button_for(sight, move) for move in plain]


def tray(sight: Sight, faces: list[Button], box: Box) -> Iterator[Element]:
    if sight.state.result:
        yield _result(sight, box)
    elif sight.decision:
        yield from _laid_out(sight, faces, box)
    else:
        yield from legend(sight, box)


def _laid_out(sight: Sight, faces: list[Button], box: Box) -> Iterator[Element]:
    """A line or two of words above a row of buttons, or just buttons if they are many."""
    if len(faces) > PER_ROW:
        places = box.grid(len(faces), rows=2 if len(faces) <= 12 else 3, gap=5)
    else:
        top = 37 if faces else box.height
        yield paragraph(_hint(sight), box.x + 3, box.y + 1, box.width - 6, top - 4, size=13.5)
        places = Box(box.x, box.y + top, box.width, box.height - top).grid(len(faces), gap=6)
    for face, place in zip(faces, places, strict=True):
        yield button(sight, face, place)


def _hint(sight: Sight) -> str:
    match sight.asked:
        case ("test", _, attribute, purpose):
            who = sight.state.mover.character
            return sight.label("hint.test", who=who, attribute=attribute, purpose=purpose)
        case ("hide", _, clue):
            return sight.label("hint.hide", clue=clue)
        case ("prowl", _, monster, left):
            name = sight.called(sight.state.monster(monster))
            return sight.label("hint.prowl", name=name, left=left)
        case ("role" | "trait", seat, *_):
            team = sight.state.investigators
            name = sight.who(team[seat - 1]) if seat <= len(team) else sight.name(seat, "seat")
            return sight.label(f"hint.{sight.decision}", name=name)
        case ("continue" | "pack" | "order" | "turn" | "puzzle" | "trade" | "spend" | "strike", *_):
            return sight.label(f"hint.{sight.decision}")
    return ""


def _result(sight: Sight, box: Box) -> Element:
    assert sight.state.result
    winners, (x, y) = sight.state.result.winners, box.centre
    side = "keeper" if KEEPER in winners else "team" if winners else "nobody"
    fill = {"keeper": art.TRAUMA, "team": palette.GREEN, "nobody": art.PANEL}[side]
    return group(
        rect(*box, rx=7, fill=fill),
        rect(*box.inset(4), rx=5, fill="none", stroke=palette.GOLD, stroke_width=1.5),
        text(sight.label(f"result.{side}"), x, y + 9, size=26, anchor="middle", bold=True,
             fit=box.width - 28, font_family=art.SERIF),
    )  # fmt: skip


def legend(sight: Sight, box: Box) -> Iterator[Element]:
    samples = {
        "line": path("M-11 0H11", stroke="#fff", stroke_width=1.5),
        "door": group(floor.doors([(0, 0, "h")], sealed=False), scale=0.85),
        "sealed": group(floor.doors([(0, 0, "h")], sealed=True), scale=0.85),
        "corner": floor.open_corner(),
        "pile": art.placed(figures.pile("?"), 0, 0, 9),
        "lock": art.mark("lock", 0, 0, 9),
        "lair": art.mark("lair", 0, 0, 10),
        "steps": group(art.mark("step", -5, 0, 8), art.mark("action", 6, 0, 8)),
        "vitals": group(art.mark("health", -7, 0, 7), art.mark("sanity", 7, 0, 7)),
    }
    yield rect(*box, rx=7, fill=art.PANEL, opacity=0.6)
    cells = box.inset(4).grid(len(samples), rows=3, gap=0)
    for (name, sample), cell in zip(samples.items(), cells, strict=True):
        y = cell.centre[1]
        yield group(sample, at=(cell.x + 15, y))
        words = sight.label(f"legend.{name}")
        yield text(words, cell.x + 32, y + 4, size=11.5, fill=palette.DUST, fit=cell.width - 32)
