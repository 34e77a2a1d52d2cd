"""The `boardkit` command."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

from boardkit.engine import BoardkitError
from boardkit.links.addresses import PAGE

from .shipped import copy_course, shipped


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f'a port is a number from 1 to 65535, not "{text}"')
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardkit", description="Tabletop games for Jupyter.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=version("boardkit"))
    commands = parser.add_subparsers(dest="command", required=True)
    about = "copy the lessons and the manual into a folder, overwriting nothing"
    commands.add_parser("notebooks", help=about, description=about).add_argument(
        "folder", metavar="DIR"
    )
    about = "serve the page that links open, on this computer"
    app = commands.add_parser("app", help=about, description=about, allow_abbrev=False)
    app.add_argument("--port", type=_port, default=8866, help="8866 unless given")
    app.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _notebooks(folder: str) -> None:
    copies = []
    for path, is_new in copy_course(folder):
        print(f"Copied {path}" if is_new else f"Kept {path}, which was there already")
        if is_new and path.suffix == ".ipynb":
            copies.append(str(path.resolve()))
    if copies and find_spec("nbformat"):
        # JupyterLab shows stored pictures only in notebooks that it trusts.
        trust = "from nbformat.sign import TrustNotebookApp as app; app.launch_instance()"
        subprocess.run([sys.executable, "-c", trust, *copies], capture_output=True)


def _app(port: int, *, browser: bool) -> None:
    if not find_spec("voila"):
        raise BoardkitError("The page needs Voilà. Install it with: pip install voila")
    from voila.app import Voila

    options = [f"--port={port}", f"--Voila.open_browser={browser}"]
    Voila.launch_instance([str(shipped(PAGE)), *options])


def main(arguments: Sequence[str] | None = None) -> int:
    given = _parser().parse_args(arguments)
    try:
        if given.command == "notebooks":
            _notebooks(given.folder)
        else:
            _app(given.port, browser=not given.no_browser)
    except BoardkitError as fault:
        print(f"boardkit: {fault}", file=sys.stderr)
        return 1
    return 0
