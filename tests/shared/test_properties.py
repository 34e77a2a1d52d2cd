"""What must hold in any match of any game: `bk.check`, on each set-up of each of ours."""

import pytest

import boardkit as bk
from boardkit.audit import suite
from boardkit.lab.playout import MAX_DECISIONS
from tests.shared.playing import INVARIANTS, SETUPS, label

pytestmark = pytest.mark.parametrize(("name", "knobs"), SETUPS, ids=label)


def test_the_game_passes_every_check(name, knobs, monkeypatch):
    monkeypatch.setattr(suite, "PATIENCE", MAX_DECISIONS)  # Our games end under any play.
    conserved = INVARIANTS[name].conserved if name in INVARIANTS else lambda s: len(s.players)
    place = SETUPS.index((name, knobs))
    is_first = place == 0 or SETUPS[place - 1][0] != name
    # Matches 7 and 8 have the stubborn players, who take thousands of moves.
    matches = 8 if is_first else 6
    verdict = bk.check(bk.load(name, **knobs), games=matches, seed=100 * place, conserved=conserved)
    assert verdict, repr(verdict)
    assert "pieces" in verdict.passed and not verdict.skipped and not verdict.notes
