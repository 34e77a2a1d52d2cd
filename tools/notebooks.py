"""Run the lessons and store their outputs: `make notebooks`. Give paths to run only those.

A lesson's cells hold no checks, since a reader's edit would trip them. What its prose claims is in
tests/lessons/claims/, by cell id, and runs in the lesson's kernel after that cell. A lesson with a
false claim is not stored. `make test` runs the lessons in the same way.

Widgets are stored as their still pictures. Their state is left out: it is large, it can hold
secrets, and without a kernel it would show as an error in place of the picture.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
CLAIMS = ROOT / "tests/lessons/claims"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
CELL_SECONDS = 1800
"""Nothing is timed here; this only ends a wait that would never end."""
COLOURS = re.compile(r"\x1b\[[\d;]*m")
REMEMBER_NAMES = "_before = dict(globals())"
FORGET_NEW_NAMES = """
globals().update(_before)
for _name in globals().keys() - _before.keys() - {"_name"}:
    del globals()[_name]
"""
formats: Any = nbformat


class BrokenLesson(Exception):
    """A cell has raised, or a claim is false."""


class Kernel:
    """Runs code as a reader does, one cell after another."""

    def __init__(self, client: NotebookClient) -> None:
        self.client = client

    def run(self, source: str, name: str, *, numbered: bool = False) -> Any:
        """A cell with that source and its outputs. `name` says in an error which cell it was."""
        cell, cells = formats.v4.new_code_cell(source), self.client.nb.cells
        cells.append(cell)
        self.client.execute_cell(cell, len(cells) - 1, store_history=numbered)
        for output in cell.outputs:
            if output.output_type == "error":
                raise BrokenLesson(COLOURS.sub("", "\n".join([f"{name}:", *output.traceback])))
            output.get("data", {}).pop(WIDGET, None)
            output.get("metadata", {}).pop(WIDGET, None)
        return cell

    def check(self, claim: str, name: str) -> None:
        """Each of the claim's names is forgotten afterwards, so that no cell can lean on it."""
        for source in (REMEMBER_NAMES, claim, FORGET_NEW_NAMES):
            self.run(source, name)


@contextmanager
def kernel_in(folder: Path) -> Iterator[Kernel]:
    """A fresh kernel of this very Python, whatever other kernels are installed."""
    client = NotebookClient(
        formats.v4.new_notebook(metadata=METADATA),
        resources={"metadata": {"path": str(folder)}},
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        timeout=CELL_SECONDS,
    )
    client.create_kernel_manager().kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    with client.setup_kernel():
        yield Kernel(client)


def read(lesson: Path) -> Any:
    return formats.read(lesson, as_version=4)


def code_cells(notebook: Any) -> dict[str, Any]:
    return {cell.id: cell for cell in notebook.cells if cell.cell_type == "code"}


def run_lesson(lesson: Path, *, twice: bool = False) -> Any:
    """The lesson with fresh outputs, if every cell runs and every claim holds.

    twice: run each cell that is not listed as slow a second time, and check its claim again.
    """
    notebook, file = read(lesson), CLAIMS / f"{lesson.stem}.toml"
    listed = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    cells, claims, slow = code_cells(notebook), listed.get("claims", {}), listed.get("slow", [])
    if unknown := sorted({*claims, *slow} - set(cells)):
        raise BrokenLesson(f"{file.name} names cells that the lesson lacks: {', '.join(unknown)}.")

    def run(kernel: Kernel, id: str, *, again: bool) -> Any:
        name = f'{lesson.name}, cell "{id}"' + ", run again" * again
        ran = kernel.run(cells[id].source, name, numbered=not again)
        if id in claims:
            kernel.check(claims[id], f"The claim of {name}")
        return ran

    with TemporaryDirectory() as folder, kernel_in(Path(folder)) as kernel:
        for id, cell in cells.items():
            ran = run(kernel, id, again=False)
            cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
            if twice and id not in slow:
                run(kernel, id, again=True)
    notebook.metadata = formats.from_dict(METADATA)
    return notebook


def refresh(lesson: Path) -> None:
    formats.write(run_lesson(lesson), lesson)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or LESSONS:
        try:
            refresh(path)
        except BrokenLesson as fault:
            sys.exit(f"{fault}\n\n{path.name} is left as it was.")
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
