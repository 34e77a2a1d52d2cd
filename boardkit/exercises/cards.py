"""Exercises as parts of a Screen: the task, a board, and feedback as soon as there is an answer."""

from typing import TYPE_CHECKING, Any

from boardkit.draw.markup import Html, button, join, row, tag
from boardkit.engine import Match, Scene
from boardkit.engine.internal import svg_of
from boardkit.table.board import BoardPart
from boardkit.table.live_match import LiveMatch
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.pacing import PACE
from boardkit.table.part import Part
from boardkit.table.players import HUMAN, Player
from boardkit.table.projector import projector_buttons
from boardkit.table.scheduler import Scheduler
from boardkit.table.screen import OpenMatch, Screen

from .feedback import Feedback
from .grading import answer_file

if TYPE_CHECKING:
    from .puzzle import Puzzle
    from .ruling import Ruling


class ExerciseCard(Part):
    _exercise: "Puzzle | Ruling"
    offers_a_file = False
    """On a page, where nothing else would keep the answer."""
    _hand_in_fault = ""

    def _around(self, body: Html | None, feedback: Feedback | None, again: bool) -> Html:
        verdict = tag("div", feedback is not None and feedback._html(), role="status")
        return join(
            tag("div", self._exercise._task(), projector_buttons(self.screen), class_="bk-task"),
            body,
            tag("div", verdict, again and self._again(), class_="bk-verdict"),
            self.offers_a_file and feedback is not None and self._hand_in(),
        )

    def _hand_in(self) -> Html:
        say = self._exercise._say
        name = tag("input", name="name", maxlength=60, size=14, autocomplete="name")
        fields = row(
            tag("label", say("hand_in.name"), name), button(say("hand_in.save"), "hand_in")
        )
        return tag("form", fields, tag("p", self._hand_in_fault, role="alert"))

    def actions(self) -> Actions:
        return super().actions() | ({"hand_in": self.on_hand_in} if self.offers_a_file else {})

    def on_hand_in(self, action: Action) -> Download | None:
        name = " ".join(str(action.form.get("name", "")).split())[:60]
        self._hand_in_fault = "" if name else self._exercise._say("hand_in.no_name")
        is_whole = name and self._exercise.answer is not None
        return Download(*answer_file(self._exercise, name)) if is_whole else None

    def _again(self) -> Html:
        return button(self._exercise._say("again"), "again")


class RulingCard(ExerciseCard):
    """Its board lights no moves, which would give the answer away."""

    _exercise: "Ruling"

    def __init__(self, ruling: "Ruling", scheduler: Scheduler) -> None:
        self._exercise, self._chosen = ruling, ""
        live = LiveMatch(ruling.match, HUMAN, scheduler)
        super().__init__(Screen(live, ruling._viewer, ruling._lang))
        self.screen.parts["card"] = self

    def draw(self) -> dict[str, Any]:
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
        remark = tag("p", self.screen.remark, class_="bk-hint", hidden=not self.screen.remark)
        return {
            "stamp": self.screen.stamp,
            "svg": svg_of(ruling._scene(match, self.screen.layout)),
            "projector": self.screen.projection("board"),
            "step": match.step,
            "html": self._around(
                join(remark, tag("div", choices, class_="bk-choices")), feedback, bool(chosen)
            ),
        }

    def actions(self) -> Actions:
        return super().actions() | {
            "ask": self.on_tell,
            "tell": self.on_tell,
            "answer": self.on_answer,
            "again": self.on_again,
        }

    def on_answer(self, action: Action) -> None:
        if not self._chosen and action.arg in self._exercise.choices:
            self._chosen = self._exercise.answer = action.arg

    def on_tell(self, action: Action) -> None:
        """A tap on the picture says what is there."""
        self.screen.remark = str(action.form.get("label") or action.arg)

    def on_again(self, action: Action) -> None:
        self._chosen = ""


class _Attempt(Screen):
    """A Screen whose board goes still once the puzzle is won or lost."""

    def __init__(self, puzzle: "Puzzle", scheduler: Scheduler) -> None:
        self.puzzle, match = puzzle, puzzle.match
        live = LiveMatch(match, self._players(match), scheduler, PACE)
        super().__init__(live, puzzle._viewer, puzzle._lang)
        self.stops = {moment for window in live.windows.values() for moment in window.moments}
        live.begin()

    def _players(self, match: Match) -> list[Player]:
        def defence(*_: Any) -> Any:
            return self.puzzle._defence(match)

        return [HUMAN if seat in self.puzzle._side else defence for seat in range(match.game.seats)]

    def start_again(self) -> None:
        match = self.puzzle.match
        self.show(OpenMatch(self.live_for(match, self._players(match)), self.puzzle._viewer))
        self.earlier.clear()

    def scene(self) -> Scene:
        settled = self.puzzle._is_settled(self.match)
        return self.puzzle._scene(self.match, self.layout) if settled else super().scene()


class PuzzleCard(ExerciseCard, BoardPart):
    _exercise: "Puzzle"
    screen: _Attempt

    def __init__(self, puzzle: "Puzzle", scheduler: Scheduler) -> None:
        self._exercise = puzzle
        self._judged: tuple[int, Feedback] | None = None
        super().__init__(_Attempt(puzzle, scheduler))
        self.screen.parts["card"] = self
        self.screen.on_redraw.append(self._note_answer)

    def _note_answer(self) -> None:
        puzzle, match = self._exercise, self.screen.match
        if puzzle._is_settled(match):
            puzzle.answer = [move for _, move in puzzle._own_moves(match)]

    def caption(self, status: Html, told: Html | None) -> Html:
        puzzle, screen = self._exercise, self.screen
        if not puzzle._is_settled(screen.match):
            return self._around(super().caption(status, told), None, again=False)
        if not (self._judged and self._judged[0] == screen.stamp):
            self._judged = screen.stamp, puzzle._judge(screen.match)
        return self._around(None, self._judged[1], again=True)

    def status(self, scene: Scene) -> Html:
        puzzle, match = self._exercise, self.screen.match
        left = puzzle._say("puzzle.left", left=max(puzzle._left(match), 0))
        again = bool(match.step) and self._again()
        return join(super().status(scene), tag("i", left, class_="bk-badge"), again)

    def actions(self) -> Actions:
        return super().actions() | {"again": self.on_again}

    def heading(self, scene: Scene) -> None:
        """The task is the goal."""

    def play(self, moves: list[str]) -> None:
        puzzle, match = self._exercise, self.screen.match
        if match.to_move in puzzle._side and not puzzle._is_settled(match):
            self.screen.play(moves[: puzzle._left(match)])

    def on_again(self, action: Action) -> None:
        self.screen.start_again()
