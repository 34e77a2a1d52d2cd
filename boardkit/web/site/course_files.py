"""A course file travels with the files that it reads. Nothing else in its folder is published."""

import os
import shutil
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

from boardkit.engine import ContentError
from boardkit.engine.inputs.files import as_path
from boardkit.links.course import Course
from boardkit.web.course_file import read_course

from .libraries import missing_imports

CONTENT = (".csv", ".json", ".toml", ".txt")


def read_watching(path: str) -> tuple[Course, set[Path]]:
    """The course, and every file that was opened to make it."""
    opened: set[Path] = set()
    is_watching = True

    def note(event: str, details: tuple[Any, ...]) -> None:
        if is_watching and event == "open" and not isinstance(details[0], int):
            opened.add(Path(os.path.abspath(os.fsdecode(details[0]))))  # noqa: PTH100 (keeps links)

    sys.addaudithook(note)
    try:
        course = read_course(path)
    finally:
        is_watching = False  # Python cannot take a hook away.
    return course, set(filter(Path.is_file, map(_source_of, opened)))


def _source_of(file: Path) -> Path:
    """Python does not open a module whose compiled copy is up to date."""
    is_compiled = file.parent.name == "__pycache__"
    return file.parents[1] / f"{file.name.partition('.')[0]}.py" if is_compiled else file


def add_course(path: str, opened: set[Path], folder: Path, at_hand: Collection[str]) -> list[Path]:
    """Copy the course into `folder`. Returns the files' names there, the course file's first."""
    file = as_path(path, ContentError).resolve()
    installed = [place for place in _installed_folders() if not file.is_relative_to(place)]
    own = {each for each in opened if not any(map(each.is_relative_to, installed))}
    beside = {each for each in own if each.is_relative_to(file.parent)}
    modules = [each.relative_to(file.parent) for each in beside - {file} if each.suffix == ".py"]
    at_hand = {*at_hand, *(module.parts[0].removesuffix(".py") for module in modules)}
    for source, name in [(file, path), *((file.parent / each, each) for each in sorted(modules))]:
        for line, module in missing_imports(source, at_hand):
            raise ContentError(
                f"{name}, line {line}: a site does not have {module}. "
                "Do without it, or serve this course with `boardkit app`."
            )
    for other in sorted(own - beside):
        if other.suffix in CONTENT and other.resolve() != file:
            raise ContentError(
                f"{path} reads {other}, which a site would not have. "
                "Move it into the course file's folder, or a folder inside that."
            )
    # A catalogue is not read until someone asks for its language.
    catalogues = {po for each in {file, *beside} for po in each.parent.glob("locale/*.po")}
    names = [
        each.relative_to(file.parent) for each in [file, *sorted(beside - {file} | catalogues)]
    ]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.parent / name, folder / name)
    return names


def _installed_folders() -> set[Path]:
    """Python's own, and those of the packages that it has loaded."""
    packages = (module for name, module in list(sys.modules.items()) if "." not in name)
    places = [place for package in packages for place in getattr(package, "__path__", ())]
    places += [place for place in sys.path if place.endswith("-packages")]
    return {Path(place).absolute() for place in [*places, Path(os.__file__).parent]}
