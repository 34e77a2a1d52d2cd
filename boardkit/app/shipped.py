"""Notebooks that come with boardkit: inside the package in a wheel, and beside it in a checkout."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from boardkit.engine import BoardkitError
from boardkit.engine.files import as_path

PACKAGE = Path(__file__).parents[1]


def shipped(name: str) -> Path:
    return PACKAGE / name if (PACKAGE / name).exists() else PACKAGE.parent / name


def copy_lessons(folder: str) -> Iterator[tuple[Path, bool]]:
    """Copy each lesson that `folder` lacks. Yields every lesson's path there, and if it is new."""
    if not folder.strip():
        raise BoardkitError('Give the name of a folder, such as "lessons".')
    target = as_path(folder, BoardkitError)
    try:
        target.mkdir(parents=True, exist_ok=True)
        for lesson in sorted(shipped("notebooks").glob("[0-9]*.ipynb")):
            yield target / lesson.name, _copy(lesson, target / lesson.name)
    except FileExistsError:
        raise BoardkitError(f'"{folder}" is a file. Give the name of a folder.') from None
    except OSError as fault:
        raise BoardkitError(f'Cannot write to "{folder}": {fault.strerror}.') from None


def _copy(lesson: Path, copy: Path) -> bool:
    try:
        stream = copy.open("xb")
    except FileExistsError:
        return False
    try:
        with stream, lesson.open("rb") as original:
            shutil.copyfileobj(original, stream)
    except BaseException:
        copy.unlink()  # Or the next run would keep half a lesson.
        raise
    return True
