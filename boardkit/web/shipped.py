"""The lessons and the manual: inside the package in a wheel, and beside it in a checkout."""

import re
from collections.abc import Iterator
from pathlib import Path

from boardkit.engine.text.texts import KIT

LINK_OUT = re.compile(rb"\[([^\]\n]+)\]\(\.\./(?!notebooks/|docs/)([^)]+)\)")


def shipped(name: str) -> Path:
    return KIT / name if (KIT / name).exists() else KIT.parent / name


def lessons_and_manual() -> Iterator[tuple[str, bytes]]:
    """Each file's path in the repository, and its content. Links to other files become text."""
    home = shipped("notebooks").parent
    for page in [*sorted(home.glob("notebooks/[0-9]*.ipynb")), *sorted(home.glob("docs/*.md"))]:
        text = LINK_OUT.sub(rb"\1 (`\2` in the repository)", page.read_bytes())
        yield page.relative_to(home).as_posix(), text
    for picture in sorted(home.glob("docs/pictures/*.*")):
        yield picture.relative_to(home).as_posix(), picture.read_bytes()
