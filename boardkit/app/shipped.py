"""The lessons and the manual: inside the package in a wheel, and beside it in a checkout."""

import re
from collections.abc import Iterator
from pathlib import Path

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.files import as_path

PACKAGE = Path(__file__).parents[1]
SOURCE_LINK = re.compile(rb"\[([^\]\n]+)\]\(\.\./((?:boardkit|tests)/[^)]+)\)")


def shipped(name: str) -> Path:
    return PACKAGE / name if (PACKAGE / name).exists() else PACKAGE.parent / name


def _course() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, for a folder with the lessons at its top and docs/ inside."""
    for lesson in sorted(shipped("notebooks").glob("[0-9]*.ipynb")):
        yield lesson.name, lesson.read_bytes().replace(b"](../docs/", b"](docs/")
    for page in sorted(shipped("docs").glob("*.md")):
        text = page.read_bytes().replace(b"](../notebooks/", b"](../")
        yield f"docs/{page.name}", SOURCE_LINK.sub(rb"\1 (`\2` in the repository)", text)
    for picture in sorted(shipped("docs").glob("pictures/*.png")):
        yield f"docs/pictures/{picture.name}", picture.read_bytes()


def copy_course(folder: str) -> Iterator[tuple[Path, bool]]:
    """Copy each file that `folder` lacks. Yields every file's path there, and if it is new."""
    if not folder.strip():
        raise BoardkitError('Give the name of a folder, such as "lessons".')
    target = as_path(folder, BoardkitError)
    try:
        for name, content in _course():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            yield target / name, _write_new(target / name, content)
    except FileExistsError as fault:
        raise BoardkitError(
            f'"{fault.filename}" is a file. Move it, or give the name of another folder.'
        ) from None
    except OSError as fault:
        raise BoardkitError(f'Cannot write to "{folder}": {fault.strerror}.') from None


def _write_new(path: Path, content: bytes) -> bool:
    try:
        stream = path.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(content)
    except BaseException:
        path.unlink()  # Or the next run would keep half a lesson.
        raise
    return True
