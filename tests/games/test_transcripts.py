"""A seed gives the same match, word for word, in any process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from boardkit.engine.rules.registry import OURS
from tests.transcripts import digests, index, stored, transcript

pytestmark = pytest.mark.slow

ADVICE = "If the change is meant, run: python -m tests.transcripts --write"


@pytest.mark.parametrize("name", OURS)
def test_the_stored_transcript_is_what_is_played(name):
    assert transcript(name) == stored(name).read_text(encoding="utf-8"), ADVICE


@pytest.mark.parametrize("name", OURS)
def test_many_more_matches_go_as_they_did(name):
    lines = stored(name, "digests").read_text(encoding="utf-8").splitlines()
    for played, kept in zip(digests(name), lines, strict=True):
        assert played == kept, "A rule plays differently."


@pytest.mark.parametrize("name", OURS)
def test_each_clause_shows_all_of_its_functions(name):
    kept = stored(name, "index").read_text(encoding="utf-8").splitlines()
    assert list(index(name)) == kept, ADVICE


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_process_with_any_hash_seed_reproduces_them(hash_seed):
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.transcripts"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        encoding="utf-8",
    )
    assert printed == "".join(stored(name).read_text(encoding="utf-8") for name in OURS), ADVICE
