"""Texts by key: English from TOML files, other languages from gettext catalogues."""

import io
import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import BoardkitError, ContentError
from ..inputs.files import read_text, read_toml
from ..inputs.values import brief, suggest
from .templates import fill

HIDDEN = "?"
"""What stands for a value that the viewer may not see."""
KIT = Path(__file__).parents[2]
"""The folder of the kit's own texts.toml and catalogues."""
_I_SOUND = re.compile("(?i)h?[ií](?![aeouáéóú])")
"""Spanish has another word for "and" before this sound."""
_IN_EVERY_GAME = ("seat", "list", "engine", "origin", "event")


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested tables of texts as one table with dotted keys."""
    flat = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat.update(flatten(value, f"{prefix}{key}."))
        else:
            flat[prefix + key] = str(value)
    return flat


@cache
def _translations(folder: Path, lang: str) -> dict[tuple[str, str], str]:
    """A folder's catalogue, by key and English text, so that a stale entry is never shown."""
    from babel.messages.pofile import PoFileError, read_po

    path = folder / "locale" / f"{lang}.po"
    if not path.exists():
        return {}
    try:
        catalogue = read_po(io.StringIO(read_text(path, ContentError)), abort_invalid=True)
    except PoFileError as fault:
        raise ContentError(f"{path}: {fault}") from None
    return {
        (str(entry.context), str(entry.id)): str(entry.string)
        for entry in catalogue
        if entry.id and entry.string and not entry.fuzzy
    }


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that the kit has a catalogue for."""
    return ("en", *sorted(file.stem for file in KIT.glob("locale/*.po")))


def check_language(lang: str) -> str:
    if not isinstance(lang, str) or lang not in languages():
        raise BoardkitError(f"There is no language {brief(lang)}.{suggest(lang, languages())}")
    return lang


@dataclass
class Texts:
    """Every text of one game. `values` (its knobs) are in reach of every template."""

    english: dict[str, str] = field(default_factory=dict)
    literal: set[str] = field(default_factory=set)
    homes: dict[str, Path] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)

    def add(self, texts: Mapping[str, str], home: Path | None, *, literal: bool = False) -> None:
        """Take in English texts, with catalogues under `home`. Literal ones are not templates."""
        self.english.update(texts)
        self.literal = self.literal.union(texts) if literal else self.literal.difference(texts)
        if home:
            self.homes.update(dict.fromkeys(texts, home))

    def read(self, folder: Path) -> "Texts":
        self.add(flatten(read_toml(folder / "texts.toml", ContentError)), folder)
        return self

    def copy(self) -> "Texts":
        return Texts(dict(self.english), set(self.literal), dict(self.homes), self.values)

    def __contains__(self, key: str) -> bool:
        return key in self.english

    def template(self, key: str, lang: str) -> str:
        english = self.english[key]
        if check_language(lang) == "en" or key not in self.homes:
            return english
        return _translations(self.homes[key], lang).get((key, english), english)

    def word(self, key: str, lang: str, /, **args: Any) -> str:
        """The text for `key`, as it stands in mid-sentence."""
        if key not in self.english:
            raise ContentError(f'There is no text "{key}".{suggest(key, self.english)}')
        template = self.template(key, lang)
        if key in self.literal:
            return template
        values = ChainMap(args, self.values)  # type: ignore[arg-type]
        try:
            return fill(template, values, lambda value, kind: self.name(value, kind, lang))
        except KeyError as missing:
            raise ContentError(f'The text "{key}" needs a value for {missing}.') from None

    def say(self, key: str, lang: str, /, **args: Any) -> str:
        """The text for `key`, with a capital to start it."""
        text = self.word(key, lang, **args)
        return text[:1].upper() + text[1:]

    def name(self, value: Any, kind: str, lang: str) -> str:
        """What a value is called: a term of that kind, a seat, a list of them, or just itself."""
        if isinstance(value, Mapping):
            counted = [f"{n} × {self.name(item, kind, lang)}" for item, n in value.items() if n]
            return self.name(counted, "", lang)
        if isinstance(value, list | tuple):
            *most, last = [self.name(v, kind, lang) for v in value] or [
                self.word("list.none", lang)
            ]
            key = "list.and_before_i" if _I_SOUND.match(last) else "list.and"
            return self.word(key, lang, most=", ".join(most), last=last) if most else last
        if kind and f"{kind}.{value}" in self.english:
            return self.word(f"{kind}.{value}", lang)
        if kind == "seat" and isinstance(value, int):
            return self.word("seat", lang, seat=value, number=value + 1)
        return str(value)


@cache
def kit_texts() -> Texts:
    """Every text that belongs to no game."""
    return Texts().read(KIT)


def say(key: str, lang: str, /, **values: Any) -> str:
    """One of the kit's texts, with a capital to start it."""
    return kit_texts().say(key, lang, **values)


def language_names() -> dict[str, str]:
    """Each language as its own speakers call it."""
    return {lang: say("language", lang) for lang in languages()}


def starting_texts() -> Texts:
    """Those of the kit's texts that each game has too, and may reword."""
    texts, kit = Texts(), kit_texts().english
    texts.add({key: kit[key] for key in kit if key.partition(".")[0] in _IN_EVERY_GAME}, KIT)
    return texts
