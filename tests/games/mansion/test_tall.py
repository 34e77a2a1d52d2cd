"""Mansion on a phone: all of it large enough, nothing cut short, and everything a tap away."""

from itertools import count

import pytest

import boardkit as bk
from boardkit.engine.internal import board_of, in_force
from boardkit.games.mansion.cards import BOX
from boardkit.lab.bots import chance_for, choose
from tests.boards import clickable, live, too_small
from tests.games.mansion.houses import CLUES, GAME, house, keepers_turn, play, window
from tests.games.mansion.test_board import clicks_for

pytestmark = pytest.mark.slow

LANGUAGES = ("en", "es", "it")
EVERY_NTH_STEP = 7


def tall(match, seat="mover", lang="en"):
    return live(match, seat, lang, "tall")


def words_in(shape):
    return [line.text for line in shape.iter("text")]


def unfolded(scene, name):
    board = board_of(scene)
    assert board.find(f".//*[@data-opens='{name}']") is not None
    return board.find(f".//*[@data-fold='{name}']")


def check(scene):
    board = board_of(scene)
    assert list(too_small(scene)) == []
    assert [line for line in words_in(board) if line.endswith("…")] == []
    assert set(map(str, scene.moves)) <= set(clicks_for(scene))
    openers, folds = ({s.get(key) for s in board.iter()} for key in ("data-opens", "data-fold"))
    assert openers == folds


@pytest.mark.parametrize("investigators", [1, 2, 3, 4])
@pytest.mark.parametrize("story", ["clock", "bell"])
def test_a_whole_match_fits_a_phone(story, investigators):
    match = bk.load("mansion", story=story, investigators=investigators).start(seed=investigators)
    seen, looks = set(), count()
    while not match.result:
        if match.state.asked[0] not in seen or match.step % EVERY_NTH_STEP == 0:
            seen.add(match.state.asked[0])
            look = next(looks)
            check(tall(match, "mover" if look % 4 else look % 8 // 4, LANGUAGES[look % 3]))
        match.play(choose(bk.bot("greedy"), match.state, chance_for(1, match.step)))
    for lang in LANGUAGES:
        check(tall(match, None, lang))


def longest(cards, many):
    return sorted(cards, key=lambda card: -len(cards[card].text))[:many]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_fullest_hands_and_spaces_fit_a_phone(lang):
    game = GAME.tweak(investigators=4)
    mythos, trauma = longest(BOX.mythos, 5), longest(BOX.trauma, 4)
    laden = {"space": "e4", "items": list(BOX.items)[:10]}
    full = {
        "game": game,
        "monsters": [f"{kind} e4" for kind in BOX.monsters],
        "trauma_hand": trauma,
        "clues": CLUES,
        "events_resolved": 4,
        "objective": "last_second",
        "omens": 10,
    }
    team = (laden, "e4", "e4", "e4")
    spending = keepers_turn(*team, threat=20, mythos_hand=mythos[1:], **full)
    spending.rig("mythos_deck", mythos[0])
    for match in (house(*team, **full), window(*team, hand=mythos[:4], **full), spending):
        check(tall(match, lang=lang))
    assert play(spending, "draw mythos").state.asked[0] == "discard"
    check(tall(spending, lang=lang))


def test_a_crowded_space_lists_what_is_there():
    scene = tall(house("e5", "e4", monsters=["hound e4", "swarm a1"]))
    crowd = unfolded(scene, "crowd e4")
    assert [row.get("data-pick") for row in crowd.iterfind(".//*[@data-pick]")] == [
        "monster 1",
        "e4",
    ]
    words = " ".join(words_in(crowd))
    assert "Boxer: health 13" in words and "Hound 1: health 3" in words and "Move to e4" in words
    assert "monster 2" in clickable(scene) and "a1" not in clickable(scene)


def test_a_tap_reaches_what_the_wide_board_keeps_in_tooltips():
    boxer = {"items": ["locket"], "traumas": ["sprain"]}
    position = {"monsters": ["hound a1"], "locks": {"library": "face_up"}, "mythos_hand": ["doubt"]}
    match = house("e6", boxer, **position)
    for seat, name, words in [
        (1, "sheet 2", "Locket: +2 will."),
        (1, "sheet 2", BOX.trauma["sprain"].text),
        (1, "key", "The lock asks for Winding key"),
        (1, "key", "speed 3, damage 2, horror 1"),
        (1, "story", match.state.story.prologue),
        (0, "mat", BOX.mythos["doubt"].text),
    ]:
        assert words in " ".join(words_in(unfolded(tall(match, seat), name)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_hint_speaks_of_a_mouse(lang):
    texts = in_force(GAME).texts
    said = [texts.template(key, lang) for key in texts.english]
    assert [words for words in said if "clic" in words.lower()] == []
