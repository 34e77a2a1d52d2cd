"""An exercise that a link names, on a Screen."""

from copy import copy
from typing import Any

from boardkit.draw.markup import Html, hint, join
from boardkit.engine import BoardkitError, games
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.text.texts import say
from boardkit.exercises import HouseRule, Ruling, stock
from boardkit.exercises.cards import PuzzleCard, RulingCard
from boardkit.links.course import Course, exercise_titles
from boardkit.links.reading import Visit
from boardkit.table.live_match import LiveMatch
from boardkit.table.part import Part
from boardkit.table.players import HUMAN
from boardkit.table.scheduler import Scheduler
from boardkit.table.screen import Screen


class WrittenTask(Part):
    """A house rule to write. A page runs no visitor's code, so it shows the task and says where."""

    def __init__(self, task: HouseRule, lang: str, scheduler: Scheduler) -> None:
        super().__init__(Screen(LiveMatch(task.match, HUMAN, scheduler), None, lang))
        self._html = join(hint(say("page.needs_notebook", lang)), Html(task._repr_html_()))
        self.screen.parts["task"] = self

    def draw(self) -> dict[str, Any]:
        return {"html": self._html}


def _named(name: str, course: Course, lang: str) -> Any:
    if name in course.exercises:
        return course.exercises[name]
    known = [each for game in games() for each in exercise_titles(course.game(game), course, lang)]
    if name not in known:
        raise BoardkitError(
            say("fault.exercise", lang, name=brief(name))
            + suggest(name, [*course.exercises, *known])
        )
    game, _, own = name.partition(".")
    return stock(game, lang=lang)[own]


def exercise_screen(visit: Visit, course: Course, scheduler: Scheduler) -> Screen | None:
    """None if there is no such exercise. The visit's faults then say so."""
    try:
        exercise = _named(visit.exercise, course, visit.lang)
    except BoardkitError as fault:
        visit.faults.append(("exercise", str(fault)))
        return None
    if isinstance(exercise, HouseRule):
        return WrittenTask(exercise, visit.lang, scheduler).screen
    own = copy(exercise)  # Each visitor's answer is their own.
    card = RulingCard(own, scheduler) if isinstance(own, Ruling) else PuzzleCard(own, scheduler)
    card.offers_a_file = True
    return card.screen
