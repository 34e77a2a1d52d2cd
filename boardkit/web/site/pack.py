"""All of a site's Python as one download, which static/python.js unpacks."""

import json
import lzma
import shutil
import subprocess
from pathlib import Path

from boardkit.engine import BoardkitError
from boardkit.web import runtime

SECONDS_TO_COMPILE = 600


def compile_ahead(folder: Path, course: str) -> str | None:
    """Add bytecode, and try the course, in Pyodide itself. A site works without either, so where
    Pyodide cannot be run this only returns the reason."""
    if not (node := shutil.which("node")):
        return "Node.js was not found."
    try:
        script, home = Path(__file__).with_name("compile.mjs"), runtime.pyodide()
        ended = subprocess.run(
            [node, script, home, folder, course],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS_TO_COMPILE,
        )
    except BoardkitError:
        return "npm could not get Pyodide."
    except subprocess.TimeoutExpired:
        raise BoardkitError("The site's Python did not finish loading in Pyodide.") from None
    _, has_run, fault = ended.stdout.rpartition("Outcome:")
    if fault.strip() and has_run:
        raise BoardkitError(f"This would not run in a browser: {fault.strip()}")
    return None if has_run else "This version of Node.js could not run Pyodide."


def packed(folder: Path) -> bytes:
    """A line of JSON with each file's name and size, and then their contents. Compressed as one,
    they take a third less room than in a zip file."""
    files = sorted(filter(Path.is_file, folder.rglob("*")), key=lambda file: (file.suffix, file))
    contents = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    index = json.dumps([[name, len(content)] for name, content in contents.items()])
    return lzma.compress(b"".join([index.encode(), b"\n", *contents.values()]), preset=4)
