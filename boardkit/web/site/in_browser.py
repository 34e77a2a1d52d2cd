"""What the site's worker runs in Pyodide."""

import gc
import os
from collections.abc import Callable
from pathlib import Path

from boardkit.links.course import NO_COURSE, Course
from boardkit.table.scheduler import LoopScheduler
from boardkit.web.session import Session


def course_at(file: str) -> Course:
    if not file:
        return NO_COURSE
    from boardkit.web.course_file import read_course

    os.chdir(Path(file).parent)
    return read_course(Path(file).name)


def start(course_file: str, send: Callable[[str], None]) -> Callable[[str], None]:
    """Returns the function that takes the page's messages."""
    session = Session(course_at(course_file), LoopScheduler(), send)

    def receive(text: str) -> None:
        session.receive(text)
        if not gc.isenabled():  # The worker turns it off, since loading makes little garbage.
            gc.freeze()
            gc.enable()

    return receive
