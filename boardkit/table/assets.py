"""The JavaScript and the styles that show a Screen's frames under any carrier."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
STYLES = ("table.css", "panels.css", "layout.css", "projector.css", "cards.css")


def modules(folder: Path = STATIC) -> dict[str, str]:
    """The text of each module in a folder, by its file's name."""
    return {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.js"))}


def style() -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in STYLES)
