"""A ruling or a puzzle that a whole class answers, with the verdict held back."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from boardkit.draw.markup import Html, button, join, tag
from boardkit.engine import BoardkitError, load
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force, svg_of, text_of_match
from boardkit.engine.play.opening import parse_record
from boardkit.table.messages import Action
from boardkit.table.roles import Role
from boardkit.table.scheduler import Scheduler
from boardkit.table.screen import Screen

from .cards import PuzzleCard, RulingCard
from .feedback import Feedback
from .puzzle import Puzzle
from .ruling import Ruling
from .shelf import Shelf, stock

ANSWERING = Role(actions=frozenset({"answer", "again", "move", "ask", "tell", "clause", "layout"}))
SOLVED, UNSOLVED = "solved", "unsolved"


class AnswerSlot(Protocol):
    """Where one student's answer is kept."""

    @property
    def answer(self) -> Any: ...
    @property
    def is_revealed(self) -> bool: ...
    def submit(self, answer: Any, *, correct: bool) -> None: ...


def stock_polls(game: str) -> list[str]:
    """The names of the rulings and puzzles that come with a game."""
    try:
        entries = Shelf(load(game), "en")._entries
    except BoardkitError:
        return []
    return [name for name, entry in entries.items() if entry.kind != "house_rule"]


class Poll:
    """The exercise in each student's language, and as data for the class's file."""

    def __init__(self, exercise: object) -> None:
        if not isinstance(exercise, Ruling | Puzzle):
            raise BoardkitError(
                f"A class can be asked a Ruling or a Puzzle, not {brief(exercise)}. A house rule "
                "is written in a notebook, and exercises.grade marks it."
            )
        self._exercise, self.identity = exercise, exercise._identity
        self._versions: dict[str, Ruling | Puzzle] = {}
        self._verdicts: dict[tuple[str, str], Feedback] = {}

    def _in(self, lang: str) -> Ruling | Puzzle:
        if lang not in self._versions:
            self._versions[lang] = self._exercise._in(lang)
        return self._versions[lang]

    def stored(self) -> dict[str, Any]:
        exercise = self._exercise
        if exercise._stock:
            return {"stock": [exercise.game.name, exercise._stock]}
        own = {"choices": exercise._given_choices} if isinstance(exercise, Ruling) else {}
        shared = {"text": exercise._given_text, "viewer": exercise._viewer}
        return {"record": text_of_match(exercise.match), **shared, **own, **exercise._terms()}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> "Poll | None":
        """None if it needs code that is not here: a house rule's, or that of a game. A question
        that is damaged is None too, and its answers can still be read."""
        try:
            if "stock" in stored:
                return cls(stock(stored["stock"][0])[stored["stock"][1]])
            options = dict(stored)
            match = parse_record(str(options.pop("record")), "The question")
            if in_force(match.game).lacks_code:
                return None
            return cls((Ruling if "move" in options else Puzzle)(match, **options))
        except (BoardkitError, LookupError, TypeError):
            return None

    def task(self, lang: str) -> str:
        return self._in(lang).text

    def options(self, lang: str) -> dict[str, str]:
        """What the bars stand for."""
        exercise = self._in(lang)
        if isinstance(exercise, Ruling):
            return exercise._lettered()
        return {option: exercise._say(f"poll.{option}") for option in (SOLVED, UNSOLVED)}

    def option_of(self, answer: Any, *, correct: bool) -> str:
        return answer if isinstance(answer, str) else SOLVED if correct else UNSOLVED

    @property
    def true_option(self) -> str:
        return self._exercise._true_choice() if isinstance(self._exercise, Ruling) else SOLVED

    def picture(self, lang: str, *, revealed: bool) -> str:
        """The position. Once a ruling is shown, the position after its move."""
        is_played = revealed and isinstance(self._exercise, Ruling)
        after = self.verdict(self.true_option, lang).match if is_played else None
        return svg_of(self._in(lang)._scene(after))

    def verdict(self, answer: Any, lang: str) -> Feedback:
        """Kept, since a puzzle's takes a search, and many students answer alike."""
        if (key := (lang, json.dumps(answer))) not in self._verdicts:
            self._verdicts[key] = self._in(lang).check(answer)
        return self._verdicts[key]

    def explanation(self, lang: str) -> Html:
        """What the rules say, or how the puzzle is won, with the clause."""
        exercise = self._in(lang)
        if isinstance(exercise, Ruling):
            return self.verdict(self.true_option, lang)._html(with_verdict=False)
        if (moves := exercise.solution()) is None:
            return Html()
        rules = in_force(exercise.game)
        known = map(rules.moves_by_notation.get, moves)
        words = [
            rules.referee.describe(move, lang) if move else notation
            for move, notation in zip(known, moves, strict=True)
        ]
        way = tag("p", tag("b", exercise._say("poll.way")), " ", " → ".join(words))
        return join(way, self.verdict(moves, lang)._html(with_verdict=False))

    def screen_for(self, sheet: AnswerSlot, lang: str, scheduler: Scheduler) -> Screen:
        exercise = self._in(lang)
        card: RulingCard | PuzzleCard
        if isinstance(exercise, Ruling):
            card = _RulingPoll(exercise, scheduler, sheet)
        else:
            card = _PuzzlePoll(exercise, scheduler, sheet, partial(self.verdict, lang=lang))
        card.screen.role = ANSWERING
        return card.screen


def _fault(screen: Screen) -> Html:
    return tag("p", screen.message, class_="bk-alert", role="alert", hidden=not screen.message)


class _RulingPoll(RulingCard):
    """An answer can be changed until the teacher shows the ruling."""

    def __init__(self, ruling: Ruling, scheduler: Scheduler, sheet: AnswerSlot) -> None:
        super().__init__(ruling, scheduler)
        self._sheet = sheet

    def draw(self) -> dict[str, Any]:
        ruling, sheet, screen = self._exercise, self._sheet, self.screen
        if sheet.is_revealed:
            self._chosen = sheet.answer or ruling._true_choice()
            frame = super().draw()
            if not sheet.answer:
                explained = ruling.check(self._chosen)._html(with_verdict=False)
                frame["html"] = self._around(explained, None, again=False)
            return frame
        choices = [
            button(label, "answer", claim, aria_pressed=str(claim == sheet.answer).lower())
            for claim, label in ruling._lettered().items()
        ]
        said = screen.remark or (sheet.answer and ruling._say("poll.in"))
        body = join(
            tag("div", choices, class_="bk-choices"), _fault(screen), tag("p", said, role="status")
        )
        return super().draw() | {"html": self._around(body, None, again=False)}

    def _again(self) -> Html:
        return Html()

    def on_answer(self, action: Action) -> None:
        if action.arg in self._exercise.choices:
            self._sheet.submit(action.arg, correct=action.arg == self._exercise._true_choice())

    def on_again(self, action: Action) -> None:
        """There is nothing to start again."""


class _PuzzlePoll(PuzzleCard):
    """Each try that is played to its end is handed in, until one wins."""

    def __init__(
        self,
        puzzle: Puzzle,
        scheduler: Scheduler,
        sheet: AnswerSlot,
        judge: Callable[[Any], Feedback],
    ) -> None:
        self._sheet, self._judge = sheet, judge
        self._handed_in: object = None
        super().__init__(puzzle, scheduler)

    def _note_answer(self) -> None:
        puzzle, match = self._exercise, self.screen.match
        if puzzle._is_settled(match) and self._handed_in is not match:
            self._handed_in = match
            moves = [move for _, move in puzzle._own_moves(match)]
            try:
                self._sheet.submit(moves, correct=puzzle._is_won(match))
            except BoardkitError as fault:
                self.screen.report(fault)

    def caption(self, status: Html, told: Html | None) -> Html:
        puzzle, sheet, match = self._exercise, self._sheet, self.screen.match
        if sheet.is_revealed and sheet.answer:
            return self._around(None, self._judge(sheet.answer), again=False)
        if not puzzle._is_settled(match):
            return super().caption(status, told)
        is_won = puzzle._is_won(match)
        said = tag("p", puzzle._say("poll.won" if is_won else "poll.lost"), role="status")
        return self._around(_fault(self.screen) if self.screen.message else said, None, not is_won)
