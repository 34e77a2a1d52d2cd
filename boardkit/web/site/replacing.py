"""Putting a new site in the place of an old one, and of nothing else."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from boardkit.engine import BoardkitError

LISTING = "boardkit-site.json"
"""It names every file that the command wrote."""
DRAFT = "boardkit-draft-"
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


@contextmanager
def replacing(site: Path) -> Iterator[Path]:
    """Yields an empty folder. If the block ends well, what is in it becomes the site. What others
    have put beside the site's files, such as CNAME or .git, stays."""
    try:
        made, is_new = _made_before(site), not site.exists()
        site.mkdir(parents=True, exist_ok=True)
        try:
            with TemporaryDirectory(prefix=DRAFT, dir=site.resolve()) as scratch:
                draft, old = Path(scratch, "new"), Path(scratch, "old")
                draft.mkdir()
                old.mkdir()
                yield draft
                listing = {"files": sorted({LISTING, *_files(draft, draft)})}
                (draft / LISTING).write_text(json.dumps(listing, indent=0), "utf-8")
                _swap(site, made, draft, old)
        except BaseException:
            if is_new:
                with suppress(OSError):
                    site.rmdir()
            raise
    except OSError as fault:
        raise BoardkitError(f'Cannot write to "{site}": {fault.strerror or fault}.') from None


def _files(path: Path, root: Path) -> set[str]:
    found = [path, *path.rglob("*")]
    return {f.relative_to(root).as_posix() for f in found if f.is_file() and f.name not in LITTER}


def _made_before(site: Path) -> set[str]:
    if site.exists() and not site.is_dir():
        raise BoardkitError(f'"{site}" is a file. Give the name of a folder.')
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(map(str, json.loads((site / LISTING).read_bytes())["files"]))
    if site.exists() and any(not path.name.startswith((DRAFT, *LITTER)) for path in site.iterdir()):
        raise BoardkitError(
            f'"{site}" has files in it, and is not a site that this command made. '
            "Give the name of a new or empty folder."
        )
    return set()


def _swap(site: Path, made: set[str], draft: Path, old: Path) -> None:
    coming = sorted(draft.iterdir())
    names = {name.partition("/")[0] for name in made} | {path.name for path in coming}
    going = [path for path in sorted(site.iterdir()) if path.name in names]
    for stranger in sorted(name for path in going for name in _files(path, site) - made):
        raise BoardkitError(
            f'The new site would replace "{site / stranger}", which this command did not make. '
            "Move it away first."
        )
    with ExitStack() as undo:
        for paths, folder in ((going, old), (coming, site)):
            for path in paths:
                undo.callback(path.rename(folder / path.name).rename, path)
        undo.pop_all()
