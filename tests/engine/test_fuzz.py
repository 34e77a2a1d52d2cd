"""Only our own errors come out of our parsers, and what they accept works."""

import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from tests.duel import GAME, POSITION, duel
from tests.engine.fuzzing import TARGETS, fuzz

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
def test_spoilt_input_is_refused_or_works(target):
    tally = fuzz(target, 50)
    assert tally["accepted"] and tally["refused"]


FIGHT = {"characters": {"talos": {"at": "d1"}}, "fight": {"seat": 0, "foe": "talos"}}
ROUND = [["split", 0], ["roll"], ["end_round"]]
SET_UP = bk.load("mansion").start(1).position()


@pytest.mark.parametrize(
    ("name", "position", "words"),
    [
        ("elemental", POSITION | {"agenda": [["act", 0]]}, "must end with"),
        ("elemental", POSITION | {"agenda": [["act", 0], ["keep", 0], ["end_turn", 0]]}, "first"),
        ("garden", FIGHT | {"agenda": [*ROUND, ["end_round"], ["end_turn", 0]]}, "a round of"),
        ("garden", FIGHT | {"agenda": [*ROUND, ["split", 0], ["end_turn", 0]]}, "a round of"),
        ("mansion", {"agenda": [["turn", 1], ["order", 1], ["round"]]}, "last step may be"),
        ("garden", {"steps": 10**9}, "at most 1000"),
        ("mansion", SET_UP | {"monsters": [{"kind": "swarm", "space": "a1"}]}, "has not been done"),
        ("mansion", SET_UP | {"piles": {"hall": []}}, "dealt in the last step"),
    ],
)
def test_a_position_that_would_trip_a_rule_later_is_refused_at_once(name, position, words):
    with pytest.raises(bk.PositionError, match=words):
        bk.load(name).start(1, position)


def test_a_rule_that_trips_is_blamed_on_the_position_only_if_that_was_typed(monkeypatch):
    typed, untouched, dealt, edited = duel(), duel(), GAME.start(1), GAME.start(1)
    edited.edit(POSITION)
    monkeypatch.setattr(in_force(GAME).referee, "perform", lambda state, move: {}["fire"])
    for match in (typed, edited):
        with pytest.raises(bk.PositionError, match=r"cannot go on.*KeyError\('fire'\)"):
            match.play("learn air")
    assert typed == untouched
    with pytest.raises(KeyError):
        dealt.play(dealt.moves()[0])
