"""Who enters: bots from a dictionary, a list or a folder. No file's code runs in this process."""

import inspect
import os
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.files import MAX_TYPED, FilePath, as_path, read_text
from boardkit.engine.inputs.values import brief
from boardkit.engine.rules.house import check_takes, name_of

from ..bots import Bot, bot

Entries = Mapping[str, str | Bot | FilePath] | Sequence[str | Bot | FilePath] | FilePath


@dataclass(frozen=True)
class Pickled:
    """A bot from this process, such as a function in a notebook."""

    packed: bytes

    def load(self) -> Bot:
        loaded: Bot = cloudpickle.loads(self.packed)
        return loaded


@dataclass(frozen=True)
class Script:
    """A bot's file, as it was when the tournament began."""

    path: Path
    text: str

    def load(self) -> Bot:
        # Last on the path, so that a student's random.py does not replace Python's.
        if (folder := str(self.path.parent)) not in sys.path:
            sys.path.append(folder)
        module = sys.modules["entrant"] = ModuleType("entrant")
        module.__file__ = str(self.path)
        exec(compile(self.text, self.path, "exec"), vars(module))
        if "bot" in vars(module) and module.bot is not bot:
            return bot(module.bot)
        own = [value for value in vars(module).values() if _could_be_the_bot(value)]
        if len(set(own)) != 1:
            raise BoardkitError("It has no function called bot. Write def bot(seat, rng).")
        return bot(own[0])


Entrant = Pickled | Script


def _could_be_the_bot(value: object) -> bool:
    if not inspect.isfunction(value) or value.__module__ != "entrant":
        return False
    return list(inspect.signature(value).parameters)[:2] == ["seat", "rng"]


def entrants_of(bots: Any) -> tuple[dict[str, Entrant], dict[str, str]]:
    """Each entrant by name, and why each file that cannot be read is left out."""
    entrants: dict[str, Entrant] = {}
    broken: dict[str, str] = {}
    for given, entry in _named(bots):
        name = unicodedata.normalize("NFC", given).strip() if isinstance(given, str) else ""
        if not name:
            raise BoardkitError(f'A bot\'s name is text, such as "ada", not {brief(given)}.')
        if name in entrants or name in broken:
            raise BoardkitError(
                f"Two bots are called {brief(name)}. Give each a name of its own: "
                '{"ada": first, "bo": second}.'
            )
        if not _is_file(entry):
            entrants[name] = _pickled(name, entry)
            continue
        try:
            entrants[name] = _script(as_path(entry, BoardkitError))
        except BoardkitError as fault:
            broken[name] = str(fault)
    return entrants, broken


def _named(bots: Any) -> list[tuple[Any, Any]]:
    if isinstance(bots, Mapping):
        return list(bots.items())
    if isinstance(bots, list | tuple):
        return [(_own_name(entry), entry) for entry in bots]
    if not isinstance(bots, str | os.PathLike):
        raise BoardkitError(
            f'Give the bots as {{"name": bot, ...}}, or the name of a folder, not {brief(bots)}.'
        )
    try:
        files = sorted(as_path(bots, BoardkitError).iterdir())
    except OSError as fault:
        raise BoardkitError(
            f'Cannot read the folder "{bots}": {fault.strerror}. Give a folder with a .py file '
            'for each bot, or {"name": bot, ...}.'
        ) from None
    return [
        (_own_name(file), file)
        for file in files
        if not file.name.startswith(("_", ".")) and {".py", ".ipynb"} & {*_endings(file)}
    ]


def _endings(file: Path) -> list[str]:
    return [ending.lower() for ending in file.suffixes]


def _is_file(entry: object) -> bool:
    return isinstance(entry, os.PathLike) or (isinstance(entry, str) and "." in entry)


def _own_name(entry: Any) -> str:
    if not _is_file(entry):
        return entry if isinstance(entry, str) else name_of(entry)
    file = Path(entry)
    return file.stem if _endings(file)[-1:] == [".py"] else file.name


def _script(file: Path) -> Script:
    if _endings(file)[-1:] != [".py"]:
        raise BoardkitError(f"{file.name} is not a Python file. Save the bot's code as a .py file.")
    return Script(file.resolve(), read_text(file, BoardkitError, MAX_TYPED))


def _pickled(name: str, entry: Any) -> Pickled:
    if not isinstance(entry, str):
        check_takes(entry, f"The bot {brief(name)}", "seat", "rng")
    player = bot(entry)
    try:
        return Pickled(cloudpickle.dumps(player))
    except Exception as fault:
        raise BoardkitError(
            f"The bot {brief(name)} cannot be sent to a process of its own ({fault}). "
            "Keep widgets, open files and the like out of it."
        ) from fault
