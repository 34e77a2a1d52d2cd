"""What a site is made of.

index.html            the page
service-worker.js     answers from the browser's store when the network is off
build-<digest>/       scripts, still boards and Python. A new build has a new address, so no
                      cache can mix it with an old one.
pyodide/              the runtime, with --offline
lessons/              JupyterLite, with --lessons
"""

import shutil
from collections.abc import Callable, Collection
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from boardkit.engine import BoardkitError, games, load
from boardkit.engine.inputs.files import as_path
from boardkit.links.course import NO_COURSE, Course
from boardkit.web import runtime
from boardkit.web.document import FOLDERS, STATIC

from . import libraries
from .course_files import add_course, read_watching
from .loading_page import loading_page
from .pack import compile_ahead, packed
from .replacing import replacing

SERVICE_WORKER = "service-worker.js"
PACK = "python.pack"
RUNTIME_BYTES = 13_500_000
"""About what `runtime.FILES` come to, for the progress bar."""


def build_site(
    folder: str,
    course_file: str | None = None,
    *,
    lessons: bool = False,
    offline: bool = False,
    tell: Callable[[str], None] = print,
) -> None:
    """`tell` takes what the teacher should know."""
    if not folder.strip():
        raise BoardkitError('Give the name of a folder, such as "site".')
    with replacing(as_path(folder, BoardkitError)) as draft:
        course, opened = (NO_COURSE, set()) if course_file is None else read_watching(course_file)
        if offline:
            (draft / "pyodide").mkdir()
            for name in runtime.FILES:
                shutil.copyfile(runtime.pyodide() / name, draft / "pyodide" / name)
        pack, inside, left_out = _python(course_file, opened, tell)
        stills = _stills(course, left_out)
        files = _scripts() | stills | {PACK: pack}
        build = f"build-{sha256(b''.join(files.values())).hexdigest()[:12]}"
        for name, content in files.items():
            (draft / build / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / build / name).write_bytes(content)
        plan = {
            "build": build,
            "files": [name for name in files if name != PACK],
            "runtime": "pyodide/" if offline else runtime.PUBLIC_ADDRESS,
            "version": runtime.VERSION,
            "bytes": RUNTIME_BYTES + len(pack),
            "course": inside,
            "games": _names(course, left_out),
            "exercises": {name: each.game.name for name, each in course.exercises.items()},
        }
        (draft / "index.html").write_text(loading_page(plan, has_lessons=lessons), "utf-8")
        shutil.copyfile(STATIC / SERVICE_WORKER, draft / SERVICE_WORKER)
        (draft / ".nojekyll").touch()  # Or GitHub Pages would drop some of the files.
        if lessons:
            from boardkit.web.lessons import add_lessons

            add_lessons(draft, draft / "pyodide" if offline else runtime.PUBLIC_ADDRESS)


def _python(
    course_file: str | None, opened: set[Path], tell: Callable[[str], None]
) -> tuple[bytes, str, Collection[str]]:
    """The pack, the course file's path in the browser, and the games that are left out."""
    with TemporaryDirectory() as scratch:
        root, inside = Path(scratch), ""
        libraries.add_libraries(root / "libraries")
        libraries.add_kit(root / "kit")
        at_hand = libraries.modules_in(root / "libraries", root / "kit")
        left_out = libraries.add_installed_games(root / "kit", at_hand)
        for name, reason in left_out.items():
            tell(f'The installed game "{name}" is left out: {reason}.')
        if course_file is not None:
            names = add_course(course_file, opened, root / "course", at_hand)
            inside = f"/site/course/{names[0]}"
            tell(f"Every visitor can read these files of yours: {', '.join(map(str, names))}")
        if hindrance := compile_ahead(root, inside):
            tell(f"{hindrance} The site is not compiled ahead, so it will open more slowly.")
        return packed(root), inside, left_out


def _scripts() -> dict[str, bytes]:
    return {
        f"{address}/{file.name}": file.read_bytes()
        for address, folder in FOLDERS.items()
        for file in sorted(folder.glob("*.js"))
        if file.name not in (SERVICE_WORKER, "socket.js", "line.js")
    }


def _names(course: Course, left_out: Collection[str]) -> list[str]:
    return list(dict.fromkeys([*course.games, *(n for n in games() if n not in left_out)]))


def _stills(course: Course, left_out: Collection[str]) -> dict[str, bytes]:
    """Each game's board as an onlooker sees it, by the game's place in the plan."""
    stills = {}
    for place, name in enumerate(_names(course, left_out)):
        match = (course.games[name] if name in course.games else load(name)).start(seed=1)
        for layout in ("wide", "tall"):
            stills[f"stills/{place}-{layout}.svg"] = match.svg(None, layout=layout).encode()
    return stills
