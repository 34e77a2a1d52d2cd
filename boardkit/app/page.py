"""The page that a link opens on Binder. Voilà runs it in a kernel of its own for each visitor."""

import os
from pathlib import Path
from typing import Any

import ipywidgets

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError
from boardkit.links.course import NO_COURSE, Course
from boardkit.links.reading import Visit, read_query
from boardkit.table.scheduler import ThreadScheduler
from boardkit.web.course_file import read_course
from boardkit.web.document import page_style
from boardkit.web.exercise_page import exercise_screen
from boardkit.web.header import Header
from boardkit.web.picker import picker
from boardkit.widgets import Table
from boardkit.widgets.shell import Shell, screen_of

COURSE = "course.py"
"""Beside the notebook, in whose folder Voilà starts the kernel."""
STYLE = page_style() + Path(__file__).with_name("voila.css").read_text("utf-8")


class _HeaderWidget(Shell):
    _css = STYLE


def page(query: str | None = None) -> Any:
    """The Table or the exercise that the query asks for, or else the games to pick from."""
    course, faults = NO_COURSE, []
    try:
        course = read_course(COURSE) if Path(COURSE).exists() else NO_COURSE
    except BoardkitError as fault:
        faults = [("", str(fault))]
    visit = read_query(os.environ.get("QUERY_STRING", "") if query is None else query, course)
    visit.faults[:0] = faults
    if widget := _widget_for(visit, course):
        screen = screen_of(widget)
        screen.course, screen.if_gone = course, "gone.page"
        screen.parts["header"] = Header(screen, visit)
        parts = [_HeaderWidget(screen, ["header"]), widget]
    else:
        parts = [ipywidgets.HTML(join(tag("style", Html(STYLE)), picker(visit, course)))]
    return ipywidgets.Box(parts, _dom_classes=["bk-page"])


def _widget_for(visit: Visit, course: Course) -> Shell | None:
    if visit.match:
        return Table(visit.match, visit.seats, visit.lang, tour=visit.tour)
    screen = exercise_screen(visit, course, ThreadScheduler()) if visit.exercise else None
    return Shell(screen) if screen else None
