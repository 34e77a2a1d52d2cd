from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest

import boardkit as bk
from boardkit.draw import Box
from boardkit.draw.svg import SIZES
from boardkit.engine.internal import board_of, gestures_of, svg_of
from boardkit.games.elemental.board.layout import seating, spread
from boardkit.lab.bots import chance_for
from tests.boards import live
from tests.games.elemental.duels import duel, play
from tests.games.elemental.house_rules import GAME, INVENTED, NO_SAFE_SEALS, anything_goes

pytestmark = pytest.mark.slow

WILD = GAME.override("spell.strength", allows=anything_goes)


def clicked(match, *clicks):
    """The move that these clicks make."""
    (move,) = {str(g.moves[0]) for g in gestures_of(live(match)) if tuple(g.clicks) == clicks}
    return move


def words(svg):
    return " ".join(" ".join(fromstring(svg).itertext()).split())


def overlap(a, b):
    return min(a.x + a.width, b.x + b.width) - max(a.x, b.x) > 0.01 and (
        min(a.y + a.height, b.y + b.height) - max(a.y, b.y) > 0.01
    )


def within(a, room):
    room = room.inset(-0.01)
    right, bottom = room.x + room.width, room.y + room.height
    return room.x <= a.x <= right - a.width and room.y <= a.y <= bottom - a.height


@pytest.mark.parametrize(
    ("game", "viewer"),
    [
        (GAME, None),
        (GAME.tweak(players=6), "all"),
        (GAME.tweak(players=3, hand_size=12, typed_spells=True), None),
        (GAME.tweak(players=5, hand_size=12, forced_meditation=True), None),
        (INVENTED.tweak(players=4, deck={"spell": 6, "ward": 6, "transmutation": 5}), None),
        (NO_SAFE_SEALS.tweak(deck={"reflection": 8, "binding": 4, "antimagic": 4}), None),
        (WILD.tweak(hand_size=5), None),
    ],
    ids=repr,
)
@pytest.mark.parametrize("layout", SIZES)
def test_every_legal_move_can_be_clicked_and_no_gesture_hides_another(game, viewer, layout):
    for seed in range(3):
        match, rng = game.tweak(max_turns=60).start(seed), chance_for(seed)
        while not match.result:
            scene = live(match, viewer or "mover", layout=layout)
            gestures = {(tuple(g.clicks), *g.moves) for g in gestures_of(scene)}
            routes = {clicks for clicks, _ in gestures}
            shapes = {shape.get("data-pick") for shape in board_of(scene).iter()}
            assert set(match.moves()) == {move for _, move in gestures}
            assert {click for clicks in routes for click in clicks} <= shapes
            assert len(routes) == len(gestures)
            assert not any(clicks[:n] in routes for clicks in routes for n in range(len(clicks)))
            match.play(rng.choice(match.moves()))


def test_a_third_click_picks_the_source_when_a_house_rule_leaves_a_choice():
    match = duel(hand=["spell"], mine={"water": "pure", "air": "pure"}, game=WILD)
    assert clicked(match, "hand:0:0", "mana:1:fire", "mana:0:air") == "cast air 1 fire"


@pytest.mark.parametrize("hand_size", [3, 12])
@pytest.mark.parametrize("mages", range(2, 7))
@pytest.mark.parametrize("layout", SIZES)
def test_places_lie_on_the_table_and_apart(mages, hand_size, layout):
    places, piles, banner, cycle = seating(mages, hand_size, layout)
    boxes = [piles, banner, *(box for place in places for box in (place.mat, place.hand) if box)]
    if layout == "tall":
        assert within(cycle, places[0].mat)
    else:
        boxes.append(cycle)
    assert len(places) == mages
    assert all(within(box, Box(0, 0, *SIZES[layout])) for box in boxes)
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("room", [Box(300, 270, 484, 160), Box(134, 9, 94, 28)])
def test_a_hand_of_any_size_fits_its_room(room):
    for count in range(69):
        cards = spread(count, room, shape=0.74, gap=1.5)
        assert len(cards) == count
        assert all(within(card, room) and card.width > 0 < card.height for card in cards)
        assert not any(overlap(a, b) for a, b in combinations(cards, 2))


def test_a_hand_is_face_up_only_for_those_who_may_see_it():
    match = duel(hand=["binding"])
    shown = {seat: words(match.svg(seat)) for seat in (0, 1, None, "all")}
    assert [seat for seat in shown if "Rivals lose their hands" in shown[seat]] == [0, "all"]
    assert [seat for seat in shown if "Steal a mana" in shown[seat]] == [1, "all"]


def test_the_board_calls_the_spell_and_names_the_archmage():
    match = play(duel(hand=["spell"]), "cast water 1 fire")
    assert "Water, on Mage 2's fire" in words(match.svg())
    match = play(duel(hand=["air"], elements_to_win=2), "learn air")
    assert "Mage 1 is the Archmage!" in words(match.svg())


def test_the_board_follows_the_cycle_knob():
    match = duel(hand=["water"], cycle=["earth", "air", "fire", "water"])
    assert "Beats earth." in words(match.svg(0))
    assert "Of earth, air, fire and water" in words(match.svg(0))


def test_the_discards_are_open_to_all():
    match = duel(hand=["air"], discard=["ward", "theft", "ward"])
    assert "2 × ward and 1 × theft" in words(match.svg(None))


def test_an_invented_ritual_shows_its_text_as_text():
    text = "<b>{hand_size}</b> & more"
    assert text in words(duel(hand=["gust"], game=GAME.invent("gust", text=text)).svg(0))


def cut_short(svg):
    return [line for line in fromstring(svg).itertext() if line.endswith("…")]


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("layout", SIZES)
def test_no_card_is_cut_short_in_a_hand_of_any_size(lang, layout):
    cards = list(GAME.tweak(typed_spells=True).knobs.cards)
    for size in range(1, 13):
        for first in range(0, len(cards), size):
            match = duel(hand=(cards * 2)[first : first + size], hand_size=size, typed_spells=True)
            assert cut_short(svg_of(live(match, 0, lang, layout))) == []


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("layout", SIZES)
@pytest.mark.parametrize("size", range(1, 6))
def test_every_card_in_a_hand_of_up_to_five_has_its_name(size, layout, lang):
    for card in GAME.knobs.cards:
        scene = live(duel(hand=[card, *["water"] * (size - 1)], hand_size=size), 0, lang, layout)
        shapes = fromstring(svg_of(scene)).iter()
        drawn = next(shape for shape in shapes if shape.get("data-pick") == "hand:0:0")
        assert scene.name(card, "card") in [line.text for line in drawn.iterfind(".//{*}text")]


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("layout", SIZES)
def test_no_card_that_clairvoyance_shows_is_cut_short(layout, lang):
    rituals = list(GAME.knobs.cards)[-8:]
    for count in range(1, 9):
        match = duel(hand=["clairvoyance"], grimoire=rituals, clairvoyance_cards=count)
        assert cut_short(svg_of(live(play(match, "clairvoyance"), 0, lang, layout))) == []


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("players", [2, 6])
def test_no_news_is_cut_short(players, lang):
    rituals = dict.fromkeys(["binding", "antimagic", "sealing", "transmutation", "reflection"], 4)
    game = GAME.tweak(players=players, hand_size=7, clairvoyance_cards=8, deck=rituals)
    match, rng = game.tweak(max_turns=150, deck={"clairvoyance": 4}).start(1), chance_for(1)
    while not match.result:
        match.play(rng.choice(match.moves()))
        for layout in SIZES:
            assert cut_short(svg_of(live(match, "all", lang, layout))) == []


def hint(scene, index):
    shown = board_of(scene).iterfind(f".//*[@data-when='hand:0:{index}']")
    return " ".join(words for shape in shown for words in shape.itertext())


def test_an_element_that_is_already_held_is_said_to_have_no_use():
    mages = [{"hand": ["water", "air"], "mana": {"water": "pure"}}, {}]
    scene = bk.Scene(bk.load("elemental").start(1, {"mages": mages}), 0, "en", live=True)

    assert hint(scene, 0).strip() == "No use now. You already hold water. You can discard it."
    assert "to learn it" in hint(scene, 1)


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "why"),
    [
        ("spell", {"water": "pure"}, {"air": "pure"}, "Water cannot affect air"),
        ("spell", {"water": "pure"}, {"air": "pure", "fire": "sealed"}, "fire is sealed"),
        ("spell", {"water": "impure"}, {"fire": "pure"}, "no pure water"),
        ("spell", {"water": "pure"}, {}, "on another mage's mana"),
        ("ward", {"water": "sealed"}, {}, "already sealed"),
        ("ward", {}, {}, "no mana to use it with"),
        ("theft", {"fire": "pure"}, {"fire": "pure"}, "cannot steal fire"),
        ("antimagic", {"water": "pure"}, {"fire": "pure"}, "must be warded or sealed"),
        ("unsealing", {"water": "sealed"}, {"fire": "pure"}, "another mage with sealed mana"),
        ("reflection", {"water": "pure"}, {"fire": "pure"}, "no impure mana"),
    ],
)
def test_a_card_with_no_use_says_why(card, mine, theirs, why):
    assert why in hint(live(duel(hand=[card], mine=mine, theirs=theirs)), 0)


@pytest.mark.parametrize("lang", ["en", "es", "it"])
@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("discard", [[], ["ward", "water"], ["ward", "ward"], ["air"]])
def test_a_ritual_that_would_come_to_nothing_says_so_first(discard, players, lang):
    mage = {"hand": ["transmutation", "sealing"], "mana": {"water": "pure"}}
    position = {"mages": [mage] + [{}] * (players - 1), "discard": discard}
    for index, move in enumerate(["transmutation water", "sealing water"]):
        match = bk.load("elemental", players=players).start(1, position)
        scene = bk.Scene(match, 0, lang, live=True)
        warned = scene.say("hint.in_vain") in hint(scene, index)
        match.play(next(legal for legal in match.moves() if str(legal).startswith(move)))
        assert warned == any("nothing happens" in str(event) for event in match.log)


def seals_for_free(original, state, ritual):
    state.mage.mana[ritual.element] = "sealed"


def also_wards_it(original, state, ritual):
    original(state, ritual)
    state.mage.mana[ritual.old] = "warded"


def also_finds_a_card(original, state, ritual):
    original(state, ritual)
    state.mage.hand.append(state.grimoire.pop())


def needs_three_wards(original, state, ritual):
    if state.discard.count("ward") >= 3:
        original(state, ritual)


def never_takes_air(original, state, ritual):
    if ritual.new != "air":
        original(state, ritual)


@pytest.mark.parametrize(
    ("card", "effect", "discard", "says"),
    [
        ("sealing", seals_for_free, [], "hint.own"),
        ("sealing", also_finds_a_card, [], "hint.own"),
        ("sealing", needs_three_wards, ["ward"] * 2, "hint.in_vain"),
        ("sealing", needs_three_wards, ["ward"] * 3, "hint.own"),
        ("transmutation", also_wards_it, [], "hint.own"),
        ("transmutation", never_takes_air, ["air"], "hint.in_vain"),
        ("transmutation", never_takes_air, ["air", "earth"], "hint.transmutation"),
    ],
)
def test_the_warning_of_a_wasted_ritual_follows_a_house_rule(card, effect, discard, says):
    match = duel(hand=[card], discard=discard, game=GAME.override(f"ritual.{card}", effect=effect))
    before, scene = match.position(), live(match)
    assert hint(scene, 0).strip() == scene.say(says)
    assert match.position() == before


def test_a_faulty_house_rule_fails_when_it_is_played_and_not_when_the_board_is_drawn():
    game = GAME.override("ritual.sealing", effect=lambda original, state, ritual: 1 / 0)
    match = duel(hand=["sealing"], game=game)
    assert "lit mana" in hint(live(match), 0)
    with pytest.raises(bk.RuleError, match=r"ritual\.sealing"):
        match.play("sealing water")


def test_a_card_that_cannot_even_be_discarded_says_why():
    match = duel(hand=["air"], mine={"water": "impure"}, forced_meditation=True)
    assert "you must meditate" in hint(live(match), 0)
