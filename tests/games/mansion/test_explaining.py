"""Every move that there is, and the words in which each kind is refused."""

from collections import Counter

import pytest

from tests.games.mansion.houses import FAIL, GAME, house, keepers_turn, play, window


def test_the_moves_of_the_standard_game():
    spaces, items, figures, seats = 48, 19, 7, 2
    assert Counter(move.verb for move in GAME.all_moves()) == {
        "role": 6,
        "trait": 8,
        "hide": 7,
        "pack": 3,
        "next": seats,
        "strike": seats,
        "move": spaces,
        "use": items,
        "drop": items,
        "attack": figures * 8,
        "give": items * 2,
        "summon": 4 * 3,
        "rouse": figures,
        "prowl": figures * spaces,
        "draw": 2,
        "mythos": 12,
        "trauma": 8,
        "discard": 20,
        "roll": 2,
        "press": 9,
        **dict.fromkeys(["continue", "explore", "run", "done", "chant", "pass"], 1),
    }


@pytest.mark.parametrize("team", [1, 3, 4])
def test_seats_and_cells_count_from_one(team):
    moves = GAME.tweak(investigators=team).all_moves()
    assert [move.seat for move in moves if move.verb == "next"] == [1, 2, 3, 4][:team]
    assert [move.cell for move in moves if move.verb == "press"] == list(range(1, 10))


ARMED = {"space": "c3", "items": ["knife", "pistol"]}
HOUNDS = ["hound c3", "hound f4", "hound a1"]


def trading(*moves):
    game = GAME.tweak(investigators=3)
    return play(house(ARMED, "c3", "a1", game=game, waiting=[]), "done", *moves)


def spending(*moves, threat=9, **position):
    return play(keepers_turn(monsters=HOUNDS, threat=threat, **position), *moves)


def harmed(cause):
    match = window(hand=[cause], trauma_hand=["sprain", "tremor", "despair"], rolls=[FAIL])
    return play(match, f"mythos {cause}", "roll")


SCENES = {
    "turn": lambda: house(ARMED, monsters=HOUNDS),
    "walked": lambda: house(steps=0),
    "acted": lambda: house(actions=0),
    "trade": trading,
    "traded": lambda: trading("give knife 1 2"),
    "spend": spending,
    "poor": lambda: spending(threat=0),
    "crowded": lambda: spending(game=GAME.tweak(monster_limit=2)),
    "no cards": lambda: spending(mythos_deck=[]),
    "prowl": lambda: spending("rouse 2"),
    "roused": lambda: spending("rouse 2", "done"),
    "window": lambda: window(hand=["lost_hour", "lights_out", "lunge", "open_window"], threat=2),
    "hurt": lambda: harmed("loose_board"),
    "shaken": lambda: harmed("whispers"),
}


@pytest.mark.parametrize(
    ("scene", "move", "clause", "words"),
    [
        ("turn", "move h1", "move.adjacent", "h1 is not one"),
        ("turn", "use brandy", "action.other", "do not hold that item: Brandy"),
        ("turn", "drop axe", "action.other", "do not hold that item: Axe"),
        ("turn", "use knife", "action.other", "has no use"),
        ("turn", "attack 1 axe", "action.attack", "do not hold that item: Axe"),
        ("turn", "attack 4 hands", "action.attack", "no monster 4"),
        ("turn", "attack 2 knife", "action.attack", "only your own space"),
        ("turn", "attack 2 hands", "action.attack", "only your own space"),
        ("turn", "attack 3 pistol", "action.attack", "only your own room"),
        ("turn", "mythos doubt", "mythos.window", "at the start of an investigator's turn"),
        ("walked", "move e5", "turn.steps", "no movement step"),
        ("acted", "run", "turn.steps", "no action step"),
        ("trade", "give axe 1 2", "keeper.trade", "do not hold that item: Axe"),
        ("trade", "give knife 1 3", "keeper.trade", "only within one space"),
        ("traded", "give knife 2 1", "keeper.trade", "traded already"),
        ("spend", "rouse 4", "keeper.actions", "no monster 4"),
        ("spend", "chant", "keeper.actions", "no investigator in this room: Tower"),
        ("spend", "mythos doubt", "mythos.not_own_turn", "in your own turn"),
        ("poor", "chant", "keeper.actions", "costs 2 threat"),
        ("poor", "summon waxwork a1", "keeper.actions", "costs 4 threat"),
        ("crowded", "summon swarm a1", "keeper.actions", "only up to 2 monsters"),
        ("no cards", "draw mythos", "keeper.actions", "are empty"),
        ("prowl", "prowl 2 a1", "move.adjacent", "a1 is not one"),
        ("prowl", "prowl 1 c4", "keeper.actions", "prowl 1 c4"),
        ("prowl", "prowl 3 a2", "keeper.actions", "prowl 3 a2"),
        ("roused", "rouse 2", "keeper.actions", "has moved already"),
        ("window", "mythos doubt", "mythos.window", "not in your hand"),
        ("window", "mythos lost_hour", "mythos.window", "needs 4 threat"),
        ("window", "mythos lights_out", "mythos.window", "alone in a room"),
        ("window", "mythos lunge", "mythos.window", "a monster in the investigator's room"),
        ("window", "mythos open_window", "mythos.window", "an insane investigator"),
        ("hurt", "trauma panic", "trauma.play", "not in your hand"),
        ("hurt", "trauma tremor", "trauma.play", "a loss of sanity"),
        ("shaken", "trauma sprain", "trauma.play", "a loss of health"),
        ("shaken", "trauma despair", "trauma.play", "an insane investigator"),
    ],
)
def test_a_refusal_says_what_is_wrong(scene, move, clause, words):
    refusal = SCENES[scene]().why_not(move)
    assert refusal.clause == clause and words in refusal.text()
