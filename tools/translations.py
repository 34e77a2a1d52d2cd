"""Bring every gettext catalogue into step with the English texts: `make translations`.

A new text gets an empty entry. A changed one keeps its translation, marked fuzzy, and shows in
English until a translator clears the mark. Give folders as arguments to update only those.
"""

import sys
from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import boardkit as bk
from boardkit.engine.core.knobs import specs
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import Texts, kit_texts

PACKAGE = Path(bk.__file__).parent
LANGUAGES = ("es", "it")
HEADER = "# Model-translated. Keep each {placeholder}: docs/writing-a-game.md explains them."


def texts_of(name: str) -> list[Texts]:
    """A game's texts, with each choice of each knob, since a story brings words of its own."""
    game = bk.load(name)
    found = [in_force(game).texts]
    for spec in specs(type(game.knobs)).values():
        for choice in spec.choices:
            try:
                found.append(in_force(game.tweak(**{spec.name: choice})).texts)
            except bk.KnobError:
                continue
    return found


def english(games: list[str]) -> dict[Path, dict[tuple[str, str], bool]]:
    """For each folder with catalogues: its keys and English texts, and which are templates."""
    folders: dict[Path, dict[tuple[str, str], bool]] = defaultdict(dict)
    for texts in [kit_texts(), *(texts for game in games for texts in texts_of(game))]:
        for key, home in texts.homes.items():
            folders[home][key, texts.english[key]] = key not in texts.literal
    return folders


def read(path: Path) -> dict[tuple[str, str], tuple[str, bool]]:
    """Each entry's translation, and whether it is fuzzy."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {
            (str(m.context), str(m.id)): (str(m.string), m.fuzzy) for m in read_po(file) if m.id
        }


def write(path: Path, entries: dict[tuple[str, str], tuple[str, bool]]) -> None:
    catalogue = Catalog(locale=path.stem)
    for (key, text), (translation, fuzzy) in entries.items():
        catalogue.add(text, translation, context=key).flags = {"fuzzy"} if fuzzy else set()
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.write(
            f'{HEADER}\nmsgid ""\nmsgstr ""\n"Language: {path.stem}\\n"\n'
            '"Content-Type: text/plain; charset=UTF-8\\n"\n\n'.encode()
        )
        write_po(file, catalogue, width=100, omit_header=True)


def update(path: Path, wanted: list[tuple[str, str]]) -> None:
    known = read(path)
    stale = {key: (translation, bool(translation)) for (key, _), (translation, _) in known.items()}
    write(path, {entry: known.get(entry) or stale.get(entry[0], ("", False)) for entry in wanted})


if __name__ == "__main__":
    only = [Path(folder).resolve() for folder in sys.argv[1:]]
    for folder, wanted in english(bk.games()).items():
        for lang in LANGUAGES if not only or folder.resolve() in only else ():
            update(folder / "locale" / f"{lang}.po", list(wanted))
