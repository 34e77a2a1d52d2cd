"""Every move that there is, and the words in which each kind is refused."""

from collections import Counter

import pytest

from tests.games.garden.mazes import GAME, draw, fight, maze, play, roll


def test_the_moves_of_the_standard_game():
    assert Counter(move.verb for move in GAME.all_moves()) == {
        "place": 41 * 4,
        "go": 4,
        "passage": 8,
        "lead": 4,
        "return": 2,
        "split": 7,
        "drop": 8,
        "try": 8,
        **dict.fromkeys(["stop", "exit", "attack", "ignore", "halt"], 1),
        **dict.fromkeys(["offer", "leave", "reroll", "accept", "challenge"], 1),
    }


@pytest.mark.parametrize(
    ("knobs", "most"),
    [
        ({"slots": 5, "hero_combat": 2, "inventions": {"item": {"club": {"combat": 3}}}}, 17),
        ({"slots": 0, "hero_combat": 1}, 4),
        ({"hero_combat": 5, "cards": {"event": {"calm": {}}}}, 5),
    ],
)
def test_splits_go_up_to_the_most_dice_that_anyone_can_have(knobs, most):
    splits = [move.attack for move in GAME.tweak(**knobs).all_moves() if move.verb == "split"]
    assert splits == list(range(most + 1))


FULL = {"items": ["spear", "shield", "lyre"]}
IN_HADES = {"me": {"at": "hades"}, "drawn": None}
SCENES = {
    "placing": lambda: maze(drawn="bend"),
    "fallen row": lambda: maze(me={"at": "out"}, rival={"at": "d2"}, removed=[7], drawn="bend"),
    "walking": maze,
    "complete": lambda: maze(tiles={"d2": "ew", "rest": "cross"}),
    "weak": lambda: maze(
        me={"life": 1}, tiles={"d2": "ew", "rest": "cross"}, rules={"passage_life": 2}
    ),
    "hedged": lambda: maze(tiles={"d2": "ew"}, steps=1, rules={"passage_steps": 2}),
    "at the exit": lambda: maze(me={"at": "d7"}, steps=1, rules={"exit_steps": 2}),
    "south of it": lambda: maze(me={"at": "d2"}, rules={"exit_steps": 2}),
    "east of it": lambda: maze(me={"at": "e5"}),
    "leading": lambda: play(maze(characters={"minotaur": {"at": "d1"}}), "stop"),
    "fighting": lambda: fight("cyclops"),
    "temple": lambda: draw("athena"),
    "laden": lambda: draw("sword", me=FULL, rules={"swap_items": False}),
    "hades": lambda: maze(**IN_HADES),
    "freed": lambda: roll(maze(**IN_HADES), "hades", "**.", "challenge"),
    "only the well": lambda: roll(
        maze(**IN_HADES, well="d4", rules={"choose_return": False}), "hades", "**.", "challenge"
    ),
}


@pytest.mark.parametrize(
    ("scene", "move", "clause", "words"),
    [
        ("placing", "exit", "tile.place", "Place your tile first"),
        ("placing", "passage north seal", "tile.place", "Place your tile first"),
        ("placing", "place d2 90", "tile.place", "already a tile on d2"),
        ("fallen row", "place a7 0", "zeus.collapse", "Zeus has removed a7"),
        ("walking", "place a7 0", "tile.place", "over for this turn"),
        ("complete", "place a7 0", "tile.place", "The maze is complete"),
        ("walking", "go south", "move.hedge", "the garden's edge"),
        ("walking", "passage south life", "passage.cut", "the garden's edge"),
        ("walking", "offer", "temple.trial", "only as you enter a temple"),
        ("walking", "try loom", "temple.trial", "only as you enter a temple"),
        ("hedged", "passage north seal", "passage.cut", "too few steps"),
        ("weak", "passage north life", "passage.life", "costs 2 VIT"),
        ("at the exit", "exit", "exit.first", "too few steps"),
        ("south of it", "exit", "exit.first", "only from d7"),
        ("east of it", "exit", "exit.first", "only from d7"),
        ("leading", "lead south", "character.move", "the garden's edge"),
        ("leading", "lead east", "character.move", "Minotaur has no open way to the east"),
        ("fighting", "ignore", "combat.ignore", "cannot be avoided"),
        ("fighting", "split 4", "combat.split", "fewer COM dice"),
        ("temple", "try duel", "temple.trial", "no such trial: Duel"),
        ("laden", "drop spear", "item.slots", "leave the new item"),
        ("laden", "drop aegis", "item.slots", "do not have this item: Aegis"),
        ("hades", "return well", "hades.challenge", "You are in Hades"),
        ("hades", "stop", "hades.challenge", "You are in Hades"),
        ("freed", "return well", "hades.return", "There is no Well"),
        ("only the well", "return entrance", "hades.return", "you must return there"),
    ],
)
def test_a_refusal_says_what_is_wrong(scene, move, clause, words):
    refusal = SCENES[scene]().why_not(move)
    assert refusal.clause == clause and words in refusal.text()
