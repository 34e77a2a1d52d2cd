"""Each game's pages keep in step with its rulebook and its knobs."""

import re
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS

DOCS = Path(__file__).parents[2] / "docs"
pytestmark = pytest.mark.parametrize("name", OURS)


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def test_the_choices_are_the_clauses_with_a_note_in_the_rulebook_s_order(name):
    _, *sections = page(f"{name}-choices").split("\n## ")
    unclear, silent = (re.findall(r"^\| `(\S+)` \|", part, re.M) for part in sections)
    noted = [clause for clause in bk.load(name).rulebook if clause.note]
    assert unclear == [clause.id for clause in noted if clause.origin != "added"]
    assert silent == [clause.id for clause in noted if clause.origin == "added"]


def test_the_two_pages_name_every_knob_of_the_form_and_no_choice_names_another(name):
    knobs = type(bk.load(name).knobs).model_fields
    choices = page(f"{name}-choices")
    last_cells = " ".join(re.findall(r"([^|]*)\|$", choices, re.M))
    assert set(re.findall(r"`(\w+)`", last_cells)) <= set(knobs)
    in_form = [knob for knob, field in knobs.items() if field.json_schema_extra["form"]]
    assert [knob for knob in in_form if f"`{knob}`" not in page(name) + choices] == []
