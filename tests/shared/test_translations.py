"""Every text exists in every language, with the same placeholders."""

import pytest

from boardkit.engine.rules.registry import OURS
from boardkit.engine.text.templates import placeholders
from tools import translations

FOLDERS = translations.english(list(OURS))


def faults(wanted, entries):
    for (key, english), is_template in wanted.items():
        translation, fuzzy = entries.get((key, english), ("", False))
        if fuzzy or not translation:
            yield f"{key}: missing"
        elif is_template and set(placeholders(translation)) != set(placeholders(english)):
            yield f"{key}: other placeholders"
    yield from (f"{key}: no longer used" for key, _ in entries.keys() - wanted.keys())


@pytest.mark.parametrize("lang", translations.LANGUAGES)
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda f: str(f.relative_to(translations.PACKAGE)))
def test_the_catalogue_is_whole(folder, lang):
    entries = translations.read(folder / "locale" / f"{lang}.po")
    assert list(faults(FOLDERS[folder], entries)) == [], "Run make translations, then translate."


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        (("", False), "missing"),
        (("Roba {n}.", True), "missing"),
        (("Roba {m}.", False), "other placeholders"),
        (("Roba {n:plural:una|{cuantas}}.", False), "other placeholders"),
    ],
)
def test_a_faulty_entry_is_noticed(entry, fault):
    text = ("draw", "Draw {n}.")
    assert list(faults({text: True}, {text: entry})) == [f"draw: {fault}"]


def test_a_changed_text_keeps_its_translation_for_review(tmp_path):
    path = tmp_path / "locale/es.po"
    translations.write(path, {("a", "One"): ("Uno", False), ("b", "Two"): ("Dos", False)})
    translations.update(path, [("a", "One"), ("b", "Twice"), ("c", "Three")])
    assert list(translations.read(path).values()) == [("Uno", False), ("Dos", True), ("", False)]
