"""Reading and writing files, whatever editor saved them and whatever the machine's locale."""

import codecs
import json
import os
import tomllib
from pathlib import Path
from typing import Any
from uuid import uuid4

from .checking import brief, suggest
from .errors import BoardkitError

FilePath = str | os.PathLike[str]
MAX_BYTES = 50_000_000


def as_path(path: FilePath, error: type[BoardkitError]) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise error(f'Give the name of a file, such as "duel.json", not {brief(path)}.')
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's fails on an unknown user)


def decode(raw: bytes, where: str, error: type[BoardkitError]) -> str:
    """The text of a file saved as UTF-8 or UTF-16, with any kind of line end."""
    if len(raw) > MAX_BYTES:
        raise error(f"{where} is larger than {MAX_BYTES // 1_000_000} MB, the most that we read.")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as fault:
        line = raw.count(b"\n", 0, fault.start) + 1
        raise error(f"{where}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: FilePath, error: type[BoardkitError]) -> str:
    file = as_path(path, error)
    try:
        with file.open("rb") as stream:
            return decode(stream.read(MAX_BYTES + 1), str(path), error)
    except FileNotFoundError:
        beside = sorted(other.name for other in file.parent.glob(f"*{file.suffix}"))
        raise error(f'There is no file "{path}".{suggest(file.name, beside)}') from None
    except OSError as fault:
        raise error(f'Cannot read "{path}": {fault.strerror}.') from None


def parse_toml(text: str, where: str, error: type[BoardkitError]) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as fault:
        raise error(f"{where} is not valid TOML: {fault}.") from None


def read_toml(path: FilePath, error: type[BoardkitError]) -> dict[str, Any]:
    return parse_toml(read_text(path, error), str(path), error)


def parse_json(text: str, where: str, error: type[BoardkitError]) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            keys = [key for key, _ in pairs]
            twice = next(
                key for key, first in zip(keys, [*table, None], strict=False) if key != first
            )
            raise error(f'{where} has the key "{twice}" twice in one table. Keep one.')
        return table

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as fault:
        raise error(f"{where} is not valid JSON: {fault}.") from None


def write_text(path: FilePath, text: str, error: type[BoardkitError]) -> None:
    """Write the whole file or nothing: a failed save leaves the old file as it was."""
    file = as_path(path, error)
    draft = file.parent / f".{uuid4().hex}.tmp"
    try:
        try:
            with draft.open("wb") as stream:
                stream.write(text.encode("utf-8", "backslashreplace"))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as fault:
        raise error(f'Cannot write "{path}": {fault.strerror}.') from None
