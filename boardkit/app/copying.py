"""`boardkit notebooks`: a copy of the lessons and the manual that overwrites nothing."""

from collections.abc import Iterator
from pathlib import Path

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.files import as_path
from boardkit.web.shipped import lessons_and_manual


def _course() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, for a folder with the lessons at its top and docs/ inside."""
    for path, content in lessons_and_manual():
        if path.startswith("notebooks/"):
            yield path.removeprefix("notebooks/"), content.replace(b"](../docs/", b"](docs/")
        else:
            yield path, content.replace(b"](../notebooks/", b"](../")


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
