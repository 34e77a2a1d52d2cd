"""What users really pass works, and what makes no sense gets one of our errors."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import boardkit as bk
from boardkit.engine.history.position import open_position
from tests.duel import GAME, POSITION, duel
from tests.engine.samples import DECK, STORY

GARDEN, MANSION = bk.load("garden"), bk.load("mansion")
RUN = {"games": 2, "seed": 1, "jobs": 1, "progress": False, "bots": "random"}
REPORT = bk.simulate(GAME, **RUN)
SWEEP = bk.sweep(GAME, {"hand_size": [2, 3]}, **RUN)


def played():
    return duel("learn air", "learn earth")


def rigged(*args):
    match = GARDEN.start(1)
    match.rig(*args)
    return match


def after(method, value):
    match = played()
    getattr(match, method)(value)
    return match


NUMBERS = {
    "knob": lambda n: bk.load("elemental", hand_size=n),
    "count": lambda n: GAME.tweak(deck={"theft": n}),
    "objective": lambda n: MANSION.tweak(objective=n),
    "copies": lambda n: GAME.invent("flood", text="Wet.", copies=n),
    "seed": lambda n: GAME.start(n),
    "position": lambda n: GAME.start(1, {**POSITION, "to_move": n}),
    "goto": lambda n: after("goto", n),
    "view": lambda n: played().view(n),
    "svg": lambda n: played().svg(n),
    "log_for": lambda n: played().log_for(n),
    "played": lambda n: played().played(n),
    "rig": lambda n: rigged("combat", n),
    "rematch": lambda n: played().rematch(n),
    "what_if": lambda n: played().what_if(GAME.tweak(hand_size=4), n).match,
    "sample's seat": lambda n: played().state.sample(n, 1),
    "sample's seed": lambda n: played().state.sample(0, n),
    "iterations": lambda n: bk.bot("search", iterations=n),
    "games": lambda n: bk.simulate(GAME, **RUN | {"games": n}).frame.to_csv(),
    "lab's seed": lambda n: repr(bk.simulate(GAME, **RUN | {"seed": n})),
    "jobs": lambda n: repr(bk.simulate(GAME, **RUN | {"jobs": n})),
    "sweep": lambda n: bk.sweep(GAME, {"hand_size": [n, 2]}, **RUN).frame.to_csv(),
    "row": lambda n: REPORT.match(n),
}
OTHERS = {
    "load": bk.load,
    "register": bk.register,
    "bot": bk.bot,
    "open_match": bk.open_match,
    "open_match's game": lambda x: bk.open_match(STORED, x),
    "open_rules": bk.open_rules,
    "open_position": open_position,
    "story": lambda x: MANSION.tweak(story=x),
    "cards": lambda x: GARDEN.tweak(cards=x),
    "cycle": lambda x: GAME.tweak(cycle=x),
    "switch knob": lambda x: GAME.tweak(typed_spells=x),
    "save rules": GAME.save,
    "clause": lambda x: GAME.rulebook[x],
    "source": GAME.source,
    "example": GAME.example,
    "override": lambda x: GAME.override(x, text="No."),
    "allows": lambda x: GAME.override("spell.strength", allows=x),
    "effect": lambda x: GAME.override("spell.on_pure", effect=x),
    "invent": lambda x: GAME.invent(x, text="Wet."),
    "invent's text": lambda x: GAME.invent("flood", text=x),
    "invent's effect": lambda x: GAME.invent("flood", text="Wet.", effect=x),
    "Garden's invent": lambda x: GARDEN.invent("feast", kind=x),
    "Mansion's invent": lambda x: MANSION.invent("fog", text="Damp.", cost=x),
    "override's text": lambda x: GAME.override("turn.pass", text=x),
    "start from": lambda x: GAME.start(position=x),
    "save": lambda x: played().save(x),
    "play": lambda x: after("play", x),
    "apply": lambda x: played().state.apply(x),
    "edit": lambda x: after("edit", x),
    "switch": lambda x: after("switch", x),
    "die": lambda x: rigged(x, 1),
    "pile": lambda x: rigged("deck", x),
    "what_if's game": lambda x: played().what_if(x),
    "svg's language": lambda x: played().svg(0, x),
    "event's language": lambda x: GAME.start(1).log[0].text(x),
    "clause's language": lambda x: GAME.rulebook["turn.pass"].text(x),
    "simulate": lambda x: bk.simulate(x, **RUN),
    "compare": lambda x: bk.compare(GAME, x, **RUN),
    "bots": lambda x: bk.simulate(GAME, **RUN | {"bots": x}),
    "rotate": lambda x: bk.simulate(GAME, **RUN, rotate=x),
    "measure": lambda x: bk.simulate(GAME, **RUN, measures=[x]),
    "sweep's knobs": lambda x: bk.sweep(GAME, x, **RUN),
    "sweep's values": lambda x: bk.sweep(GAME, {"hand_size": x}, **RUN),
    "plot": SWEEP.plot,
}
STORED = Path("duel.json")
SENSELESS = ["", "  ", b"1", [], {}, [[]], 1.5, float("nan"), float("inf"), 10**60, 1j, object()]
SENSELESS += [int, io.StringIO(), np.array([[0.5, 1], [1, 2]]), pd.NA, pd.DataFrame({"a": [1, 2]})]


@pytest.fixture(autouse=True)
def in_a_folder_with_a_record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    duel().save(STORED)


@pytest.mark.parametrize("call", NUMBERS.values(), ids=NUMBERS)
def test_a_whole_number_may_come_from_numpy_or_a_column_of_floats(call):
    usual = call(1)
    for one in (np.int64(1), np.uint8(1), 1.0, np.float64(1)):
        assert call(one) == usual, repr(one)


@pytest.mark.parametrize("call", (NUMBERS | OTHERS).values(), ids=NUMBERS | OTHERS)
def test_a_senseless_argument_is_refused_with_our_own_error(call):
    escaped = []
    for place, value in enumerate(SENSELESS):
        try:
            call(value)
            escaped.append((place, type(value).__name__, "accepted"))
        except bk.BoardkitError:
            pass
        except Exception as fault:
            escaped.append((place, type(value).__name__, repr(fault)[:70]))
    assert not escaped, str(escaped)


@pytest.mark.parametrize("call", NUMBERS.values(), ids=NUMBERS)
def test_true_is_not_a_number(call):
    with pytest.raises(bk.BoardkitError):
        call(True)


def test_a_number_too_long_for_python_to_print_is_refused():
    for call in (GAME.start, bk.load, NUMBERS["knob"]):
        with pytest.raises(bk.BoardkitError, match=r"50 digits|huge number"):
            call(10**5000)


def test_numbers_may_be_the_keys_of_a_table_but_only_once():
    assert GARDEN.tweak(ambers={np.int64(1): 9}).knobs.ambers == {"1": 9, "2": 6, "3": 6}
    with pytest.raises(bk.KnobError, match='"1" twice'):
        GARDEN.tweak(ambers={1: 9, "1": 2})


def test_arrays_serve_as_lists():
    cycle = ["fire", "water", "air", "earth"]
    assert GAME.tweak(cycle=np.array(cycle), typed_spells=np.True_) == GAME.tweak(
        cycle=cycle, typed_spells=True
    )
    assert rigged("combat", np.array([6, 1])) == rigged("combat", [6, 1]) == rigged("combat", 6, 1)
    run = RUN | {"bots": np.array(["random", "greedy"]), "rotate": np.False_}
    for values in (np.linspace(2, 3, 2), pd.Series([2, 3]), {3, 2}):
        found = bk.sweep(GAME, {"hand_size": values}, **run)
        assert repr(list(found.reports)) == "[2, 3]"
        assert set(found.frame["bots"]) == {("random", "greedy")}


def test_a_file_is_named_by_text_or_a_path_or_from_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    played().save("~/mi partida (2).JSON")
    assert bk.open_match(tmp_path / "mi partida (2).JSON") == played()
    assert MANSION.tweak(story=STORY) == MANSION.tweak(story=str(STORY))
    assert GARDEN.tweak(cards=DECK) == GARDEN.tweak(cards=str(DECK))


def test_the_names_of_games_bots_and_stock_content_may_have_any_case():
    assert bk.load(" Mansion ", story="Bell ") == bk.load("mansion", story="bell")
    assert bk.load("GARDEN", cards="Standard") == GARDEN
    assert bk.bot("Greedy") is bk.bot("greedy")


def test_a_position_is_not_the_name_of_a_file():
    with pytest.raises(bk.PositionError, match=r"bk\.open_position"):
        GAME.start(position="duel.json")
