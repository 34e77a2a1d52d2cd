"""The lessons and the manual as JupyterLite, for `boardkit site --lessons`.

The kernel starts from a lock file of ours, which has it load boardkit and all that it needs. So no
lesson has a cell that installs anything, and no visitor's browser asks a package index.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from boardkit.engine import BoardkitError
from boardkit.engine.text.texts import KIT, languages

from .runtime import pyodide, wheels
from .shipped import lessons_and_manual

KERNEL = "jupyterlite-pyodide-kernel==0.8.8"
"""Made for `runtime.VERSION`. It is fetched, not installed, or it would load in JupyterLab too."""
REQUIREMENTS = (
    "anywidget>=0.9",
    "babel>=2.14",
    "ipython==9.12.0",  # Pyodide's own. Later ones make pip look for psutil, which has no wheel.
    "ipywidgets>=8.1",
    "micropip==0.11.1",
    "pydantic>=2.9",
    "pygments>=2.17",
    "segno>=1.6",
    "tomli-w>=1.0",
)
FOR_THE_LAB = ("cloudpickle", "joblib", "matplotlib", "numpy", "pandas", "scipy", "tqdm")
"""These come from Pyodide's full distribution, which its npm package lists but does not hold."""
EXTENSIONS = ("anywidget", "jupyterlab-widgets", "jupyterlite-pyodide-kernel")
NOT_FOR_THE_KERNEL = ("jupyterlab-widgets", "pexpect", "ptyprocess", "widgetsnbextension")
NOT_IN_THE_WHEEL = ("adapters", "app", "binder", "docs", "notebooks", "web")
FIRST_LESSON = "notebooks/00-start-here.ipynb"

STARTUP = f"""
def _suit_the_browser(shell):
    from contextlib import suppress

    # Pyodide cannot start a thread.
    with suppress(ImportError):
        from tqdm import tqdm

        tqdm.monitor_interval = 0

    def explain(shell, kind, fault, trace, tb_offset=None):
        if fault.name in {FOR_THE_LAB}:
            fault = kind(
                f"This needs {{fault.name}}, which this site could not load. A site that was built "
                "with --offline does not have it. Run this cell in Jupyter on a computer."
            )
            fault.__traceback__ = trace = None
        shell.showtraceback((kind, fault, trace), exception_only=trace is None)

    shell.set_custom_exc((ModuleNotFoundError,), explain)


_suit_the_browser(get_ipython())
del _suit_the_browser
"""
"""IPython runs this as the kernel starts."""

OWN_SERVICE_WORKER = """\
// JupyterLite would take the site's service worker for its own, or unregister it as an old one.
if (navigator.serviceWorker) {
  Object.defineProperty(navigator.serviceWorker, "controller", { value: null });
}
"""

FRONT_DOOR = f"""\
<!DOCTYPE html>
<html lang="en">
<title>boardkit</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<meta http-equiv="refresh" content="0; url=lab/index.html?path={FIRST_LESSON}">
</html>
"""
"""Opens the first lesson. JupyterLite also reads this page, and fails without that script."""


def add_lessons(site: Path, runtime: Path | str) -> None:
    """Write `site`/lessons. `runtime` is Pyodide's folder inside `site`, or its public address."""
    _check_tools()
    lessons = site.resolve() / "lessons"
    [kernel] = wheels([KERNEL], "--no-deps")
    libraries = wheels(REQUIREMENTS)
    loaded = dict(_kernel_wheels(kernel, libraries))
    # A new build has a new address, so no cache can mix it with an old one.
    shelf = f"wheels-{sha256(b''.join(loaded.values())).hexdigest()[:12]}"

    names = [_name(wheel) for wheel in loaded]
    if isinstance(runtime, Path):
        public = None
        home = f"./../{quote(runtime.resolve().relative_to(site.resolve()).as_posix())}/"
    else:
        public = home = f"{runtime.rstrip('/')}/"
        names += FOR_THE_LAB
    settings = {
        "pyodideUrl": f"{home}pyodide.mjs",
        "disablePyPIFallback": public is None,
        "loadPyodideOptions": {"lockFileURL": f"{shelf}/pyodide-lock.json", "packages": names},
    }
    extensions = [wheel for wheel in (kernel, *libraries) if _name(wheel.name) in EXTENSIONS]
    _build_jupyterlite(lessons, extensions, settings)

    _write(lessons / shelf, loaded | {"pyodide-lock.json": _json(_lock(loaded, public))})
    (lessons / "index.html").write_text(FRONT_DOOR, "utf-8")
    first_script = lessons / "config-utils.js"
    first_script.write_bytes(OWN_SERVICE_WORKER.encode() + first_script.read_bytes())


def _check_tools() -> None:
    if not all(map(find_spec, ("jupyterlite_core", "jupyter_server"))):
        raise BoardkitError(
            "--lessons needs JupyterLite, which is not installed. In boardkit's folder, run "
            'pip install ".[lessons]", or leave out --lessons.'
        )
    if not shutil.which("npm"):
        raise BoardkitError(
            "--lessons reads Pyodide's list of libraries from its npm package, and npm was not "
            "found. Install Node.js, or leave out --lessons."
        )


def _build_jupyterlite(target: Path, extensions: list[Path], kernel: Mapping[str, Any]) -> None:
    page = {
        "appName": "boardkit",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {
                "defaultViewers": {"markdown": "Markdown Preview"}
            }
        },
    }
    build = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(target),
    }
    with TemporaryDirectory() as scratch:
        _write(Path(scratch, "files"), dict(_contents()))
        configuration = {
            "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
            "jupyter_lite_config.json": {"LiteBuildConfig": build},
        }
        _write(Path(scratch), {name: _json(each) for name, each in configuration.items()})
        ended = subprocess.run(
            [sys.executable, "-m", "jupyterlite_core", "build"],
            cwd=scratch,
            env=os.environ | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    if ended.returncode:
        said = "\n".join(ended.stdout.strip().splitlines()[-12:])
        raise BoardkitError(f"JupyterLite could not build the lessons. It said:\n{said}")


def _contents() -> Iterator[tuple[str, bytes]]:
    """The lessons and the manual, laid out as in the repository so that their links hold."""
    for path, content in lessons_and_manual():
        yield path, _for_the_browser(content) if path.endswith(".ipynb") else content


def _for_the_browser(lesson: bytes) -> bytes:
    notebook = json.loads(lesson)
    notebook["metadata"]["kernelspec"] |= {"name": "python", "display_name": "Python (Pyodide)"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # Or its stored picture would not be shown.
    return _json(notebook)


def _kernel_wheels(kernel: Path, libraries: list[Path]) -> Iterator[tuple[str, bytes]]:
    """The file name and content of each wheel that the site itself gives to the kernel."""
    for path, content in _unzipped(kernel).items():
        # Of its stand-ins for widgetsnbextension, version 3 is for an older ipywidgets.
        if path.endswith(".whl") and "/widgetsnbextension-3" not in path:
            yield Path(path).name, content
    for wheel in libraries:
        if _name(wheel.name) == "babel":
            yield wheel.name, _in_our_languages(wheel)
        elif _name(wheel.name) not in NOT_FOR_THE_KERNEL:
            yield wheel.name, wheel.read_bytes()
    yield _kit_wheel()


def _in_our_languages(babel: Path) -> bytes:
    """Nearly all of Babel's eleven megabytes are about other languages."""
    spoken = {"root", "en_US", "en_US_POSIX", *languages()}
    files = _unzipped(babel)
    for path in list(files):
        if "/locale-data/" in path and path.endswith(".dat") and Path(path).stem not in spoken:
            del files[path]
    return _zipped(files)


def _kit_wheel() -> tuple[str, bytes]:
    """This very copy of boardkit, so that a fork's changed rules are in its lessons."""
    files = {}
    for file in sorted(filter(Path.is_file, KIT.rglob("*"))):
        parts = file.relative_to(KIT).parts
        is_litter = any(part == "__pycache__" or part.startswith(".") for part in parts)
        if not (is_litter or parts[0] in NOT_IN_THE_WHEEL):
            files["/".join(["boardkit", *parts])] = file.read_bytes()
    number = version("boardkit")
    stem = f"boardkit-{number}"
    texts = {
        # Its folder is on the path while it runs, so it must not be called boardkit.py.
        "data/data/etc/ipython/startup/00-browser.py": STARTUP,
        "dist-info/METADATA": f"Metadata-Version: 2.1\nName: boardkit\nVersion: {number}\n",
        "dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files |= {f"{stem}.{path}": text.encode() for path, text in texts.items()}
    return f"{stem}-py3-none-any.whl", _zipped(files)


def _lock(ours: Mapping[str, bytes], public: str | None) -> dict[str, Any]:
    """Pyodide's lock file with our wheels in it. Its own stay only if `public` has them."""
    lock = json.loads((pyodide() / "pyodide-lock.json").read_bytes())
    packages = {
        name: package | {"file_name": public + package["file_name"]}
        for name, package in lock["packages"].items()
        if public
    }
    for wheel, content in ours.items():
        packages[_name(wheel)] = {
            "name": _name(wheel),
            "version": wheel.split("-")[1],
            "file_name": wheel,
            "sha256": sha256(content).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "depends": [],  # The kernel loads every one of them.
            "imports": [],
        }
    return {"info": lock["info"], "packages": packages}


def _name(wheel: str) -> str:
    return wheel.partition("-")[0].lower().replace("_", "-")


def _json(value: object) -> bytes:
    return json.dumps(value, indent=1).encode()


def _unzipped(wheel: Path) -> dict[str, bytes]:
    with ZipFile(wheel) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    return packed.getvalue()


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
