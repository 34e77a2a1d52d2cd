"""Run the lessons and store their outputs: `make notebooks`. Give paths to run only those.

Widgets are stored as their still pictures. Their state is left out: it is large, it can hold
secrets, and without a kernel it would show as an error in place of the picture.
"""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    formats: Any = nbformat
    notebook = formats.read(path, as_version=4)
    notebook.metadata = formats.from_dict(METADATA)
    here = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=here, record_timing=False, store_widget_state=False
    ).execute()
    notebook.metadata = formats.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
            output.get("metadata", {}).pop(WIDGET, None)
    formats.write(notebook, path)


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    lessons = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
    for lesson in [Path(name) for name in sys.argv[1:]] or lessons:
        refresh(lesson)
        print(f"{lesson.name}: {lesson.stat().st_size // 1000} kB")
