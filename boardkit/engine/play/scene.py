"""A board's window on a match: one viewer's knowledge at one step, in one language."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree.ElementTree import Element

from boardkit.draw.svg import SIZES
from boardkit.draw.svgtext import svg_text
from boardkit.draw.text import drawing_for

from ..core.move import Move
from ..core.secrets import EVERYONE, Viewer
from ..errors import BoardkitError, RuleError
from ..history.steps import playable
from ..inputs.values import brief, suggest
from ..rules.additions import AddedMove
from ..rules.house import in_words
from ..text.texts import check_language
from .kit_scene import Drawn, whole_board, with_added_moves

if TYPE_CHECKING:
    from ..rules.in_force import RulesInForce
    from .match import Match


def check_layout(layout: str) -> str:
    if not isinstance(layout, str) or layout not in SIZES:
        raise BoardkitError(f"There is no layout {brief(layout)}.{suggest(layout, SIZES)}")
    return layout


class Gesture(NamedTuple):
    """Clicks on the shapes with these `data-pick` names, in order, make these moves."""

    clicks: Sequence[str]
    moves: Sequence[Move]


class Scene:
    """All that a board is drawn from.

    view: what the viewer knows.
    seat: the viewer: a seat, None for an onlooker, or "all".
    layout: "wide", or "tall" for a phone held upright.
    events: what has just happened, as the viewer saw it.
    recent: the events of this turn and the one before, oldest first.
    offers, moves: the candidate and the legal moves, while the viewer is to move at a Table.
    """

    def __init__(
        self, match: "Match", seat: Viewer, lang: str, *, live: bool = False, layout: str = "wide"
    ) -> None:
        self._match, self._state = match, match._history.now.state
        self.seat, self.lang = self._state._viewer(seat), check_language(lang)
        self.layout = check_layout(layout)
        self.knobs: Any = match.game.knobs
        self._live = live and not match.result and not match.game._in_force.lacks_code
        self._live &= self.seat in (match.to_move, EVERYONE)

    @cached_property
    def view(self) -> dict[str, Any]:
        return self._state.view(self.seat)

    @cached_property
    def events(self) -> Sequence[Any]:
        return self._match._history.events(self._match.step, self.seat)

    @cached_property
    def recent(self) -> Sequence[Any]:
        line, first = self._match._history.line, self._match.step
        while first and line[first - 1].state.turn >= self._state.turn - 1:
            first -= 1
        steps = range(first, self._match.step + 1)
        return [event for step in steps for event in self._match._history.events(step, self.seat)]

    @cached_property
    def offers(self) -> list[Move]:
        return self._match.game._referee.candidates(playable(self._state)) if self._live else []

    @cached_property
    def moves(self) -> list[Move]:
        return self._match.moves() if self._live else []

    @property
    def odds(self) -> Any:
        return self._match.game.odds

    def sample(self) -> Any:
        """A state that fits the view, on which to try the rules."""
        return self._state.sample(self._state.to_move if self._live else None, 0)

    def say(self, key: str, /, **values: Any) -> str:
        """The game's text for `key`, starting with a capital."""
        return self._match.game._in_force.texts.say(key, self.lang, **values)

    def name(self, value: Any, kind: str) -> str:
        """What `{value:kind}` gives in a text, starting with a capital: `name(1, "seat")`."""
        text = self._match.game._in_force.texts.name(value, kind, self.lang)
        return text[:1].upper() + text[1:]

    def describe(self, move: Move) -> str:
        """A move in words, from the text "move.<verb>" if there is one."""
        return self._match.game._referee.describe(move, self.lang)

    def _called(self, seat: int | None) -> int | str | None:
        names = self._match.game._in_force.hooks.names
        return (names(self, seat) if names else None) or seat

    @property
    def status(self) -> str:
        """Who is to move, or who has won."""
        result = self._state.result
        if not result:
            return self.say("engine.to_move", seat=self._called(self._state.to_move))
        return self.say(
            "engine.wins" if result.winners else "engine.nobody_wins",
            winners=list(map(self._called, result.winners)),
        )

    @cached_property
    def _standard(self) -> "Scene":
        """What a game's own board is given: this scene without the moves that a house has added."""
        if not (self._in_force.hooks.draws and self._in_force.added_moves):
            return self
        twin = copy(self)
        twin.offers, twin.moves = (
            [move for move in moves if not isinstance(move, AddedMove)]
            for moves in (self.offers, self.moves)
        )
        return twin

    @property
    def _in_force(self) -> "RulesInForce":
        return self._match.game._in_force

    @cached_property
    def _drawn(self) -> Drawn:
        try:
            return self._draw()
        except Exception as fault:
            if isinstance(fault, RuleError) or not self._in_force.has_house_effects:
                raise
            why = str(fault) if isinstance(fault, BoardkitError) else f"{in_words(fault)}."
            problem = f"The board cannot show what a house rule has put into the state. {why}"
            raise RuleError(self._in_force.blame(problem)) from fault

    def _draw(self) -> Drawn:
        with drawing_for(self.layout):
            if not (draws := self._in_force.hooks.draws):
                return whole_board(self)
            board = draws(self._standard)
            if not self._in_force.added_moves:
                return board, {}
            return with_added_moves(
                self, board, [m for m in self.offers if isinstance(m, AddedMove)]
            )

    @property
    def _board(self) -> Element:
        return self._drawn[0]

    @cached_property
    def _svg(self) -> str:
        return svg_text(self._board)

    @cached_property
    def _gestures(self) -> list[Gesture]:
        """The game's gestures and the kit's. A shape named like a move makes it in one click."""
        if not self._live:
            return []
        board, by_kit = self._drawn
        shapes = {shape.get("data-pick") for shape in board.iter()}
        named = {(str(move),): move for move in self.offers if str(move) in shapes}
        simple = [Gesture(list(clicks), [move]) for clicks, move in (named | by_kit).items()]
        own = self._in_force.hooks.gestures
        return [*simple, *(own(self._standard) if own else ())]
