"""Reading a teacher's course file. It is the one place where a file's code runs, and only because
the teacher has named it to the command."""

import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from boardkit.engine import BoardkitError, ContentError, Game
from boardkit.engine.inputs.files import MAX_TYPED, FilePath, as_path, read_text
from boardkit.engine.inputs.values import brief, suggest
from boardkit.exercises import HouseRule, Puzzle, Ruling
from boardkit.links.course import Course

MODULE = "boardkit_course"
TABLES = ("GAMES", "EXERCISES")
NAME = re.compile(r"[\w-]{1,40}")


def read_course(path: FilePath) -> Course:
    """The `GAMES` and `EXERCISES` that the file defines."""
    made = _run(as_path(path, ContentError).resolve(), str(path))
    if not made.keys() & TABLES:
        near = [name for name in made if name.upper() in (*TABLES, "EXERCISE")]
        raise ContentError(
            f'{path} defines neither GAMES nor EXERCISES. Write GAMES = {{"name": game}}.'
            + "".join(f' It has "{name}".{suggest(name, TABLES)}' for name in near[:1])
        )
    games = _table(made, "GAMES", (Game,), "a game, such as bk.load(...) gives", str(path))
    kinds = (Ruling, Puzzle, HouseRule)
    return Course(
        games, _table(made, "EXERCISES", kinds, "a Ruling, Puzzle or HouseRule", str(path))
    )


def _run(file: Path, where: str) -> dict[str, Any]:
    """As a module, beside its own stories and decks. The lab's workers are sent its functions."""
    source = read_text(where, ContentError, MAX_TYPED)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(file)
    try:
        with chdir(file.parent), _importing_from(file.parent):
            exec(compile(source, file, "exec"), vars(module))
    except SyntaxError as fault:
        raise ContentError(f"{where}, line {fault.lineno}: {fault.msg}.") from None
    except (Exception, SystemExit) as fault:
        frames = traceback.extract_tb(fault.__traceback__)
        line = [frame.lineno for frame in frames if frame.filename == str(file)][-1]
        cause = (
            str(fault) if isinstance(fault, BoardkitError) else f"{type(fault).__name__}: {fault}"
        )
        raise ContentError(f"{where}, line {line}: {cause}") from None
    finally:
        del sys.modules[MODULE]  # So that its functions are pickled whole, not by a name.
    return vars(module)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The modules in it are forgotten afterwards, like the course itself. None of them hides an
    installed one."""
    before = set(sys.modules)
    sys.path.append(str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        new = {name: getattr(sys.modules[name], "__file__", "") for name in {*sys.modules} - before}
        for name, file in new.items():
            top = folder / name.partition(".")[0]
            if file and (Path(file) == top.with_suffix(".py") or Path(file).is_relative_to(top)):
                del sys.modules[name]


def _table(
    made: Mapping[str, Any], key: str, kinds: tuple[type, ...], wanted: str, where: str
) -> dict[str, Any]:
    given, table = made.get(key, {}), dict[str, Any]()
    if not isinstance(given, Mapping):
        raise ContentError(f'{where}: {key} must be a table, {{"name": ...}}, not {brief(given)}.')
    for name, thing in given.items():
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise ContentError(
                f"{where}: {brief(name)} in {key} cannot be a name in a link. "
                "Use up to 40 letters, digits, _ and -."
            )
        if not isinstance(thing, kinds):
            raise ContentError(f'{where}: {key}["{name}"] must be {wanted}, not {brief(thing)}.')
        if table.setdefault(name.casefold(), thing) is not thing:
            raise ContentError(f'{where}: {key} has "{name}" twice, since links ignore capitals.')
    return table
