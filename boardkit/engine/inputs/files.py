"""Reading and writing files, whatever editor saved them and whatever the machine's locale."""

import json
import os
import re
import shutil
import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from ..errors import BoardkitError
from .syntax import diagnosis
from .values import MAX_DEPTH, THOUSANDS, brief, number_advice, suggest

FilePath = str | os.PathLike[str]
MAX_BYTES = 50_000_000
MAX_TYPED = 1_000_000
"""For the files that people write: rule sets, positions, decks and stories."""
_ENDINGS = {".html", ".ipynb", ".json", ".md", ".py", ".svg", ".toml"}
"""A slip must not put one kind of file in the place of another."""
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}"""
)
"""a.b.c. and so on, which takes tomllib a time that grows with the square of its length."""


def as_path(path: FilePath, error: type[BoardkitError]) -> Path:
    name = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    try:
        if not name.strip() or "\0" in name:
            raise ValueError
        try:
            os.fsencode(name)
        except UnicodeEncodeError:  # An ASCII locale, in which names are UTF-8 all the same.
            name = os.fsdecode(name.encode())
    except ValueError:
        raise error(f'Give the name of a file, such as "duel.json", not {brief(path)}.') from None
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's fails on an unknown user)


def check_size(size: int, limit: int, where: str, error: type[BoardkitError]) -> None:
    if size > limit:
        raise error(f"{where} is larger than {limit // 1_000_000} MB, the most that we read.")


def decode(raw: bytes, where: str, error: type[BoardkitError], limit: int = MAX_BYTES) -> str:
    """The text of a file saved as UTF-8 or UTF-16, with any kind of line end."""
    check_size(len(raw), limit, where, error)
    if raw.startswith(b"PK\3\4"):
        raise error(f"{where} is a zip archive or an office document. Save it as plain text.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as fault:
        line = raw.count(b"\n", 0, fault.start) + 1
        raise error(f"{where}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: FilePath, error: type[BoardkitError], limit: int = MAX_BYTES) -> str:
    file = as_path(path, error)
    try:
        with file.open("rb") as stream:
            return decode(stream.read(limit + 1), str(path), error, limit)
    except FileNotFoundError:
        raise error(f'There is no file "{path}".{suggest(file.name, _beside(file))}') from None
    except OSError as fault:
        raise error(f'Cannot read "{path}": {_reason(file, fault)}.') from None


def _beside(file: Path) -> list[str]:
    """The files that may have been meant. Notepad adds ".txt" to a name, and Windows hides it."""
    with suppress(OSError):
        return sorted(
            other.name
            for other in file.parent.iterdir()
            if file.suffix.lower() in map(str.lower, other.suffixes) or other.stem == file.name
        )
    return []


def _reason(file: Path, fault: OSError) -> str:
    if os.path.isdir(file):  # noqa: PTH112 (pathlib's can raise)
        return "it is a folder. Give the name of a file"
    if isinstance(fault, FileNotFoundError | NotADirectoryError):
        return f'there is no folder "{file.parent}". Make it first'
    return fault.strerror or str(fault)


def _decimal(typed: str) -> float | str:
    """2.000 stays text until it is known what it is a number of. No program writes it so."""
    return typed if THOUSANDS.fullmatch(typed) and typed.endswith("000") else float(typed)


def parse_toml(text: str, where: str, error: type[BoardkitError]) -> dict[str, Any]:
    check_size(len(text), MAX_TYPED, where, error)
    if _LONG_KEY.search(text):
        raise error(f"{where} is nested more than {MAX_DEPTH} levels deep.")
    try:
        return tomllib.loads(text, parse_float=_decimal)
    except (ValueError, RecursionError) as fault:
        raise error(f"{where} is not valid TOML: {diagnosis(text, 'TOML', fault)}") from None


def read_toml(path: FilePath, error: type[BoardkitError]) -> dict[str, Any]:
    return parse_toml(read_text(path, error, MAX_TYPED), str(path), error)


def parse_json(text: str, where: str, error: type[BoardkitError]) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise error(f"{where} has the key {brief(twice)} twice in one table. Keep one.")
        return table

    def unambiguous(typed: str) -> float:
        is_unclear = isinstance(_decimal(typed), str)
        if is_unclear and (place := re.search(rf"[:,\[]\s*({re.escape(typed)})(?![.\d])", text)):
            line = text.count("\n", 0, place.start(1)) + 1
            raise error(f"{where}, line {line}:{number_advice(typed)}")
        return float(typed)

    if not text.strip():
        raise error(f"{where} is empty.")
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_float=unambiguous)
    except (ValueError, RecursionError) as fault:
        raise error(f"{where} is not valid JSON: {diagnosis(text, 'JSON', fault)}") from None


def write_text(path: FilePath, text: str, error: type[BoardkitError], ending: str) -> None:
    """Write the whole file or nothing: a failed save leaves the old file as it was."""
    file = Path(os.path.realpath(as_path(path, error)))
    if file.suffix.lower() in _ENDINGS - {ending}:
        raise error(f'Not saved: "{path}" names another kind of file. End the name in {ending}.')
    draft = file.parent / f".{uuid4().hex}.tmp"
    try:
        # Renaming the draft would replace even what could not be written to.
        if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
            raise PermissionError("it is read-only, or not an ordinary file. Use another name")
        try:
            with draft.open("wb") as stream:
                stream.write(text.encode("utf-8", "backslashreplace"))
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):  # It is new, or its disk keeps no permissions.
                shutil.copymode(file, draft)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as fault:
        raise error(f'Cannot write "{path}": {_reason(file, fault)}.') from None
