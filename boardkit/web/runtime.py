"""Python for the browser: Pyodide from its npm package, and wheels for it from pip's index.
Each is fetched once, and then kept in a cache."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from boardkit.engine import BoardkitError

VERSION = "314.0.8"
PUBLIC_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
"""All that a browser loads to start it."""


def cache() -> Path:
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.environ.get("BOARDKIT_CACHE") or Path(usual, "boardkit")).expanduser().resolve()


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of that name. If it is missing, `fill` fills it, wholly or not at all."""
    home = cache() / f"pyodide-{VERSION}"
    if (home / name).is_dir():
        return home / name
    try:
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home) as scratch:
            (draft := Path(scratch, name)).mkdir()
            fill(draft)
            draft.rename(home / name)
    except OSError as fault:
        if not (home / name).is_dir():  # Another build may have been quicker.
            raise BoardkitError(
                f"Cannot keep downloads in {home}: {fault.strerror}. "
                "Name another folder in the environment variable BOARDKIT_CACHE."
            ) from None
    return home / name


def pyodide() -> Path:
    """A folder with the files of Pyodide's npm package."""

    def fill(folder: Path) -> None:
        if not (npm := shutil.which("npm")):
            raise BoardkitError(
                "Pyodide is copied from its npm package, and npm was not found. "
                "Install Node.js, or leave out --offline."
            )
        _fetch([npm, "pack", f"pyodide@{VERSION}"], folder, f"npm could not get Pyodide {VERSION}")
        [packed] = folder.glob("*.tgz")
        with tarfile.open(packed) as archive:
            for member in archive:
                if member.isfile() and (content := archive.extractfile(member)):
                    (folder / Path(member.name).name).write_bytes(content.read())
        packed.unlink()

    return cached("runtime", fill)


def wheels(requirements: Sequence[str], *options: str) -> list[Path]:
    """Wheels that run in Pyodide, with all that they need. `options` are pip's, as "--no-deps"."""

    def fill(folder: Path) -> None:
        target = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
        pip = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", *target]
        failure = f"pip could not get {', '.join(requirements)} for the browser"
        _fetch([*pip, *options, *requirements], folder, failure)

    key = sha256(repr((sorted(requirements), options)).encode()).hexdigest()[:12]
    return sorted(cached(f"wheels-{key}", fill).glob("*.whl"))


def _fetch(command: Sequence[str], folder: Path, failure: str) -> None:
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if ended.returncode:
        said = "\n".join(ended.stderr.strip().splitlines()[-4:])
        raise BoardkitError(f"{failure}. The first build needs its package index. It said:\n{said}")
