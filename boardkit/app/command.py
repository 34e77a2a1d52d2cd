"""The `boardkit` command."""

import argparse
import asyncio
import subprocess
import sys
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec

from boardkit.classroom.classroom import check_reachable
from boardkit.classroom.hosting import RoomThread
from boardkit.engine import BoardkitError
from boardkit.engine.inputs.files import as_path
from boardkit.links.course import NO_COURSE
from boardkit.web.course_file import read_course
from boardkit.web.server import Hosting, serve
from boardkit.web.site.building import build_site

from .copying import copy_course

COURSE_HELP = "a course file, with your own games and exercises"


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
    about = "serve the games and exercises that links open"
    app = commands.add_parser("app", help=about, description=about, allow_abbrev=False)
    app.add_argument("--with", dest="course", metavar="FILE", help=COURSE_HELP)
    app.add_argument("--lan", action="store_true", help="let other devices on this network in")
    app.add_argument("--port", type=_port, default=8866, help="8866 unless given")
    app.add_argument("--no-browser", action="store_true", help="do not open a browser")
    about = "open a room in which students play each other, and the teacher's desk"
    room = commands.add_parser("class", help=about, description=about, allow_abbrev=False)
    room.add_argument("--with", dest="course", metavar="FILE", help=COURSE_HELP)
    room.add_argument("--file", default="class.sqlite", help="class.sqlite unless given")
    room.add_argument("--lan", action="store_true", help="let other devices on this network in")
    room.add_argument("--port", type=_port, help="the file's last one, or a free one, unless given")
    room.add_argument("--no-browser", action="store_true", help="do not open a browser")
    about = "write a folder of static files, in which the games run in each visitor's browser"
    site = commands.add_parser("site", help=about, description=about, allow_abbrev=False)
    site.add_argument("folder", metavar="DIR")
    site.add_argument("--with", dest="course", metavar="FILE", help=COURSE_HELP)
    site.add_argument("--lessons", action="store_true", help="add the notebooks, as JupyterLite")
    site.add_argument("--offline", action="store_true", help="copy Pyodide into the site")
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


def _app(given: argparse.Namespace) -> None:
    course = NO_COURSE if given.course is None else read_course(given.course)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(Hosting(course, given.lan), given.port, browser=not given.no_browser))


def _class(given: argparse.Namespace) -> None:
    check_reachable()
    course = NO_COURSE if given.course is None else read_course(given.course)
    path = as_path(given.file, BoardkitError).resolve()
    host = RoomThread.on(path, given.port, lan=given.lan, option="--port ")
    try:
        host.call(lambda: host.server.teach(course))
        print(f"Students join at {host.server.addresses[0]}")
        print(f"Your desk is at {host.server.desk_address} (keep this address to yourself)")
        print(f"The class is kept in {path}. Press Ctrl+C to stop.", flush=True)
        if not given.no_browser:
            webbrowser.open(host.server.desk_address)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)  # On Windows, Ctrl+C ends no other kind of wait.
    finally:
        host.close()


def _site(given: argparse.Namespace) -> None:
    build_site(given.folder, given.course, lessons=given.lessons, offline=given.offline)
    print(f"The site is in {given.folder}. Put it on any static host, or try it here:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{given.folder}"')


def main(arguments: Sequence[str] | None = None) -> int:
    given = _parser().parse_args(arguments)
    try:
        if given.command == "notebooks":
            _notebooks(given.folder)
        elif given.command == "site":
            _site(given)
        elif given.command == "class":
            _class(given)
        else:
            _app(given)
    except BoardkitError as fault:
        print(f"boardkit: {fault}", file=sys.stderr)
        return 1
    return 0
