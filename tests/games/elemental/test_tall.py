"""The board on a phone."""

import pytest

from boardkit.engine.internal import board_of, gestures_of
from boardkit.lab.bots import chance_for
from tests.boards import clickable, live, too_small
from tests.games.elemental.duels import duel
from tests.games.elemental.house_rules import GAME

pytestmark = pytest.mark.slow

LANGUAGES = ["en", "es", "it"]


def cut_short(scene):
    return [words for words in board_of(scene).itertext() if words.endswith("…")]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("players", range(2, 7))
def test_a_whole_match_can_be_read_and_played_with_a_finger(players, lang):
    seed = LANGUAGES.index(lang)
    match, rng = GAME.tweak(players=players).start(seed), chance_for(seed)
    while True:
        viewer = ["mover", "all", "mover", 0, None][match.step % 5]
        scene = live(match, viewer, lang, "tall")
        assert [*too_small(scene), *cut_short(scene)] == []
        if match.result:
            break
        if viewer in ("mover", "all"):
            gestures = gestures_of(scene)
            assert {move for gesture in gestures for move in gesture.moves} == set(match.moves())
            for first, *rest in (gesture.clicks for gesture in gestures):
                assert not rest or set(rest) <= set(clickable(scene, [first]))
        match.play(rng.choice(match.moves()))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("card", GAME.knobs.cards)
def test_each_card_in_a_standard_hand_shows_its_name_and_what_it_does(card, lang):
    scene = live(duel(hand=[card] * 3), lang=lang, layout="tall")
    shape = board_of(scene).find(".//*[@data-pick='hand:0:0']")
    name, *lines = [each.text for each in shape.iter("text")]
    assert f"{name}. {' '.join(lines)}" == shape.find("title").text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("after", [[], ["binding"], ["clairvoyance"], ["reflection"]])
def test_each_kind_of_decision_fits_with_six_mages_and_full_discards(after, lang):
    match = duel(
        hand=["binding", "clairvoyance", "reflection"],
        mine={"water": "sealed", "fire": "impure", "air": "impure", "earth": "impure"},
        others=[{"water": "sealed", "fire": "warded", "air": "impure", "earth": "pure"}] * 4,
        discard=list(GAME.knobs.cards) * 2,
    )
    for move in after:
        match.play(move)
    scene = live(match, lang=lang, layout="tall")
    assert [*too_small(scene), *cut_short(scene)] == []


def test_discards_with_no_room_for_their_tally_open_as_a_list():
    match = duel(others=[{}] * 4, discard=["ward", "theft", "ward"])
    board = board_of(live(match, layout="tall"))
    (opener,), (fold,) = board.findall(".//*[@data-opens]"), board.findall(".//*[@data-fold]")
    assert opener.get("data-opens") == fold.get("data-fold")
    assert list(fold.itertext()) == ["Discards", "2 × Ward", "1 × Theft"]


@pytest.mark.parametrize(("viewer", "hand"), [(0, "3 cards"), ("all", "ward, theft and earth")])
def test_a_rivals_mat_tells_of_their_hand_what_the_viewer_may_know(viewer, hand):
    mat = board_of(live(duel(), viewer, layout="tall")).find(".//*[@data-pick='mage:1']")
    assert mat.find("title").text == f"Mage 2 has one pure element. In hand: {hand}."
