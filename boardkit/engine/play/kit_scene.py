"""The board kit at work on a scene: a whole board, or a tray for the moves that a house adds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import chain
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from boardkit.draw.fields import Grid
from boardkit.draw.kit import kit_board
from boardkit.draw.sight import KitSight
from boardkit.draw.spots import Laid, WrongShape, lay_out, newly_placed
from boardkit.draw.tray import Picks, with_tray

from ..core.move import Move
from ..errors import RuleError
from ..rules.in_force import RulesInForce
from ..text.texts import kit_texts, say
from .menus import Choosing
from .pointing import Pointer, from_buttons

if TYPE_CHECKING:
    from .scene import Scene

Drawn = tuple[Element, dict[Picks, Move]]
"""A picture, and the move that each run of clicks on the kit's shapes makes."""
ASKED_AS = {
    **{part: part for part in ("seat", "card", "square", "row", "column", "space", "target")},
    "player": "seat",
    "cell": "square",
    "col": "column",
    "to": "destination",
}
"""For the usual names of parts, the text by which a prompt asks for them."""
LOOK_BACK = 6
"""The most steps of one seat's turn that are searched for the piece that it placed."""


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Labels:
    """The words on the kit's buttons."""

    scene: "Scene"
    rules: RulesInForce

    def term(self, value: object, kind: str) -> str:
        return self.rules.texts.name(value, kind, self.scene.lang)

    def move(self, move: Move) -> str:
        words = self.scene.describe(move)
        has_text = f"move.{move.verb}" in self.rules.texts
        return words if has_text else words.replace(move.verb, self.verb(move), 1)

    def verb(self, move: Move) -> str:
        return _capital(self.term(move.verb, "verb").replace("_", " "))

    def value(self, move: Move, part: str) -> str:
        value = getattr(move, part)
        if value is None or value == ():
            return self.scene.say("list.none")
        if isinstance(value, bool):
            return self.scene.say("engine.truth", value=value)
        if part in self.rules.referee.seat_parts and isinstance(value, int):
            return self.scene.name(self.scene._called(value), "seat")
        known = (kind for kind in (part, "card", "item") if f"{kind}.{value}" in self.rules.texts)
        words = self.term(value, next(known, part))
        is_a_word = len(words) > 1 and not words[1].isdigit()  # Unlike the square "c3".
        return _capital(words.replace("_", " ")) if is_a_word else words

    def choose(self, parts: Iterable[str]) -> str:
        names = [*dict.fromkeys(self._part(part) for part in parts if part)]
        if not names:
            return say("kit.choose_move", self.scene.lang)
        key = "kit.choose_either" if names[1:] else "kit.choose"
        return say(key, self.scene.lang, most=", ".join(names[:-1]), part=names[-1])

    def _part(self, part: str) -> str:
        words = self.term(part, "part").replace("_", " ").strip()
        if f"part.{part}" in self.rules.texts:
            return words
        return kit_texts().word(f"kit.{ASKED_AS.get(part, 'part')}", self.scene.lang, part=words)

    def listing(self) -> str:
        return say("kit.list", self.scene.lang)


def _by_verb(moves: Sequence[Move]) -> Iterable[list[Move]]:
    verbs: dict[str, list[Move]] = {}
    for move in moves:
        verbs.setdefault(move.verb, []).append(move)
    return verbs.values()


def _laid_out(scene: "Scene", view: dict[str, Any]) -> list[Laid]:
    game, rules = scene._match.game, scene._in_force
    return lay_out(view, rules.hooks.board or {}, game.seats, game.knobs, rules.rules.piles)


def _placed(scene: "Scene", laid: Sequence[Laid]) -> set[str]:
    """Where the seat that moved last put a piece, by what the viewer saw before and sees now."""
    if not any(isinstance(one.kind, Grid) for one in laid):
        return set()
    line, now = scene._match._history.line, scene._match.step
    for step in range(now, max(now - LOOK_BACK, 0), -1):
        cause = line[step].cause
        if not cause.move or cause.seat != line[now].cause.seat:
            break
        with suppress(WrongShape):
            before = _laid_out(scene, line[step - 1].state.view(scene.seat))
            if placed := newly_placed(before, laid):
                return placed
    return set()


def whole_board(scene: "Scene") -> Drawn:
    game = scene._match.game
    rules, words, legal = game._in_force, Labels(scene, game._in_force), set(scene.moves)
    try:
        laid = _laid_out(scene, scene.view)
    except WrongShape as fault:
        raise RuleError(f"In rules.board, {fault}") from None
    pointer = Pointer(laid, scene.view, game.seats, rules.referee.seat_parts)
    ways = [way for moves in _by_verb(scene.offers) for way in pointer.ways(moves, legal)]
    choosing = Choosing(ways, legal, words)
    parts = {part.name for kind in rules.referee.kinds for part in fields(kind)}
    has_seats = not parts.isdisjoint(rules.referee.seat_parts)
    sight = KitSight(
        view=scene.view,
        layout=scene.layout,
        title=scene.say("title"),
        status=scene.status,
        laid=laid,
        names=[scene.name(scene._called(seat), "seat") for seat in range(game.seats)],
        parts=parts,
        numbers=[say("kit.number", scene.lang, seat=s) for s in range(game.seats) if has_seats],
        clicked=set(chain(*choosing.ends)),
        placed=_placed(scene, laid),
        has_buttons=pointer.needs_buttons(rules.referee.kinds),
        term=words.term,
    )
    return kit_board(sight, choosing.menus), choosing.ends


def with_added_moves(scene: "Scene", board: Element, added: Sequence[Move]) -> Drawn:
    """The game's own picture knows nothing of these moves, so they get a tray under it."""
    game, legal = scene._match.game, set(scene.moves)
    seat_parts = game._referee.seat_parts

    def is_possible(move: Move) -> bool:
        seats = (v for name, v in move.parts().items() if name in seat_parts and type(v) is int)
        return move in legal or all(0 <= seat < game.seats for seat in seats)

    ways = [from_buttons(move) for move in added if is_possible(move)]
    choosing = Choosing(ways, legal, Labels(scene, game._in_force), set(_in_sight(board)))
    return with_tray(board, choosing.menus, scene.layout), choosing.ends


def _in_sight(shape: Element) -> Iterator[str]:
    """The names of the shapes that take clicks with nothing of the game's own in hand."""
    if shape.get("data-when") is None:
        if name := shape.get("data-pick"):
            yield name
        for child in shape:
            yield from _in_sight(child)
