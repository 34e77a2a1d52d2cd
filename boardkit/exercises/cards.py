"""Exercises as widgets: the task, a board, and feedback as soon as there is an answer."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardkit.draw.markup import Html, button, join, tag
from boardkit.engine import Scene
from boardkit.engine.internal import svg_of
from boardkit.widgets.board import Board
from boardkit.widgets.part import Action, Part
from boardkit.widgets.sitting import HUMAN, Place, Player, Sitting

from .feedback import Feedback

if TYPE_CHECKING:
    from .puzzle import Puzzle
    from .ruling import Ruling

PACE = 0.7
STYLE = Path(__file__).with_name("cards.css").read_text(encoding="utf-8")


class Card(Part):
    _css = Part._css + STYLE
    _exercise: "Puzzle | Ruling"

    def _around(self, body: Html | None, feedback: Feedback | None, again: bool) -> Html:
        verdict = tag("div", feedback is not None and feedback._html(), role="status")
        return join(
            tag("div", self._exercise._task(), class_="bk-task"),
            body,
            tag("div", verdict, again and self._again(), class_="bk-verdict"),
        )

    def _again(self) -> Html:
        return button(self._exercise._say("again"), "again")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Only the widget. The exercise itself gives the text and the still picture."""
        bundle = Part._repr_mimebundle_(self, **options)
        shown = bundle[0] if isinstance(bundle, tuple) else bundle
        return {kind: data for kind, data in shown.items() if kind != "text/plain"}


class RulingCard(Card):
    """Its board lights no moves, which would give the answer away."""

    _exercise: "Ruling"

    def __init__(self, ruling: "Ruling") -> None:
        self._exercise, self._chosen = ruling, ""
        super().__init__(ruling.match, viewer=ruling._viewer, lang=ruling._lang)

    def _draw(self) -> dict[str, Any]:
        ruling, chosen = self._exercise, self._chosen
        feedback = ruling.check(chosen) if chosen else None
        match = ruling.match if feedback is None else feedback.match
        marks = {chosen: "✗", ruling._true_choice(): "✓"} if chosen else {}
        choices = [
            button(
                [marks.get(claim), " ", label],
                "answer",
                claim,
                data_mark=marks.get(claim),
                hidden=bool(chosen) and claim not in marks,
            )
            for claim, label in ruling._lettered().items()
        ]
        return {
            "svg": svg_of(ruling._scene(match)),
            "step": match.step,
            "html": self._around(tag("div", choices, class_="bk-choices"), feedback, bool(chosen)),
        }

    def _on_answer(self, action: Action) -> None:
        if not self._chosen and action.arg in self._exercise.choices:
            self._chosen = action.arg

    def _on_again(self, action: Action) -> None:
        self._chosen = ""


class _Attempt(Sitting):
    """A sitting at which the board goes still once the puzzle is won or lost."""

    def __init__(self, puzzle: "Puzzle") -> None:
        self.puzzle = puzzle
        super().__init__(self._fresh(), puzzle._lang, PACE)
        windows = self.dealer.windows.values()
        self.dealer.stops = {moment for window in windows for moment in window.moments}
        self.dealer.begin()

    def _fresh(self) -> Place:
        puzzle, match = self.puzzle, self.puzzle.match

        def defence(*_: Any) -> Any:
            return puzzle._defence(match)

        seats = range(match.game.seats)
        players: list[Player] = [HUMAN if seat in puzzle._side else defence for seat in seats]
        return Place(match, players, puzzle._viewer)

    def start_again(self) -> None:
        self.move_to(self._fresh())
        self.earlier.clear()

    def scene(self, match: Any = None) -> Scene:
        settled = self.puzzle._is_settled(self.match)
        return self.puzzle._scene(self.match) if settled else super().scene(match)


class PuzzleCard(Card, Board):
    _exercise: "Puzzle"
    sitting: _Attempt

    def __init__(self, puzzle: "Puzzle") -> None:
        self._exercise = puzzle
        self._judged: tuple[int, Feedback] | None = None
        super().__init__(_Attempt(puzzle))

    def _caption(self, status: Html, recent: Html | None) -> Html:
        puzzle, sitting = self._exercise, self.sitting
        if not puzzle._is_settled(sitting.match):
            return self._around(super()._caption(status, recent), None, again=False)
        if not (self._judged and self._judged[0] == sitting.stamp):
            self._judged = sitting.stamp, puzzle._judge(sitting.match)
        return self._around(None, self._judged[1], again=True)

    def _status(self, scene: Scene) -> Html:
        puzzle, match = self._exercise, self.sitting.match
        left = puzzle._say("puzzle.left", left=max(puzzle._left(match), 0))
        again = bool(match.step) and self._again()
        return join(super()._status(scene), tag("i", left, class_="bk-badge"), again)

    def _on_move(self, action: Action) -> None:
        puzzle, match = self._exercise, self.sitting.match
        if action.fresh and match.to_move in puzzle._side and not puzzle._is_settled(match):
            moves = action.arg if isinstance(action.arg, list) else [action.arg]
            self.sitting.play(moves[: puzzle._left(match)])

    def _on_clause(self, action: Action) -> None:
        """There is no rulebook here to turn to, so the clause is read out."""
        self.sitting.remark = self._exercise.game.rulebook[action.arg].text(self.sitting.lang)

    def _on_again(self, action: Action) -> None:
        self.sitting.start_again()
