"""Gathering the matches that people played, and telling apart those that cannot be counted."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from boardkit.engine import BoardkitError, Game, Match, RecordError
from boardkit.engine.history.position import to_position
from boardkit.engine.inputs.files import as_path, read_text
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of, in_force, seen_at
from boardkit.engine.play.opening import parse_record

from .rows import rules_mark


class Submission(NamedTuple):
    """A match at the end of its branch, or none. `why` says in a word why it is not counted."""

    source: str
    match: Match | None
    why: str = ""
    detail: str = ""


def gathered(given: Any, game: Game | None = None) -> list[Submission]:
    """An entry for each match and file in what `bk.summarize` was given."""
    if isinstance(given, str | os.PathLike) and not as_path(given, RecordError).exists():
        raise RecordError(f'There is no file or folder "{os.fspath(given)}" in {Path.cwd()}.')
    items = [given] if isinstance(given, Match | str | os.PathLike) else given
    if not isinstance(items, Iterable) or isinstance(items, Mapping | bytes):
        raise BoardkitError(f"Give a folder, or a list of matches or files, not {brief(given)}.")
    entries = []
    for place, item in enumerate(sorted(items, key=str) if isinstance(items, set) else items):
        if isinstance(item, Match):
            entries.append(entry_of(f"matches[{place}]", item))
        elif isinstance(item, str | os.PathLike):
            path = as_path(item, RecordError)
            inside = path if path.is_dir() and item is given else None
            entries += [_opened(file, inside, game) for file in _files(path)]
        else:
            raise BoardkitError(f"matches[{place}] is {brief(item)}: give a match or a file.")
    return entries


def _files(path: Path) -> Iterator[Path]:
    """A school's platform often makes a folder for each student, and systems add hidden files."""
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        parts = file.relative_to(path).parts
        is_hidden = any(part.startswith((".", "__MACOSX")) for part in parts)
        if not (is_hidden or file.is_dir()):
            yield file


def _opened(file: Path, folder: Path | None, game: Game | None) -> Submission:
    source = (file.relative_to(folder) if folder else file).as_posix()
    source = source.encode(errors="replace").decode()
    try:
        if file.exists() and not file.is_file():
            raise RecordError("It is not an ordinary file.")
        if not (text := read_text(file, RecordError)).lstrip().startswith("{"):
            raise RecordError("It is not a saved match." if text else "It is empty.")
        match = _parsed(text, game)
    except BoardkitError as fault:
        why = str(fault).replace(f'"{file}"', "it").replace(str(file), "It")
        why = why.removeprefix("It: ").encode(errors="replace").decode()
        if "zip archive" in why:
            why = "It is a zip archive or an office document. Unpack an archive into the folder."
        return Submission(source, None, "unreadable", why)
    if match.notices and not in_force(match.game).lacks_code:
        return Submission(source, match, "altered", match.notices[0].split(". ")[0] + ".")
    return entry_of(source, match)


def _parsed(text: str, game: Game | None) -> Match:
    """With the given game if it fits: a folder may hold matches of other rules too."""
    try:
        return parse_record(text, "It", game)
    except RecordError:
        if game is None:
            raise
        try:
            return parse_record(text, "It")
        except RecordError:
            pass
        raise


def entry_of(source: str, match: Match) -> Submission:
    """The branch that the match is on counts, whichever of its steps is being shown."""
    history, match = history_of(match), seen_at(match, match.last_step)
    if not match.result:
        return Submission(source, match, "unfinished", f"It stops at step {match.step}.")
    if step := history.rules_changed_at:
        return Submission(source, match, "altered", f"Its rules were changed at step {step}.")
    for step, moment in enumerate(history.line[1:], 1):
        if moment.cause.move is None:
            deed = "Its luck was rigged" if moment.cause.rig else "Its position was edited"
            return Submission(source, match, "altered", f"{deed} at step {step}.")
    return Submission(source, match)


def without_repeats(entries: Iterable[Submission]) -> list[Submission]:
    """Rules, start and moves make a match. A new name, note or bookmark does not make another."""
    first: dict[Any, str] = {}
    marked = []
    for entry in entries:
        if entry.match and entry.why in ("", "unfinished"):
            match = entry.match
            start = json.dumps(to_position(history_of(match).line[0].state), sort_keys=True)
            key = (rules_mark(match.game), match.seed, start, *match.played())
            if key in first:
                entry = entry._replace(why="repeated", detail=f"It is the same as {first[key]}.")
            first.setdefault(key, entry.source)
        marked.append(entry)
    return marked
