"""Each of the thirty proposals is short, uses only what the manual names, and does what it says."""

import ast
import builtins
import inspect
import re
from pathlib import Path

import pytest

import boardkit as bk
from tests.house_rules.proposed import ALL, SENTENCES, code_of, house

DOCS = Path(__file__).parents[2] / "docs"
PYTHONS_OWN = {*dir(builtins), *dir(list), *dir(dict)}
each_proposal = pytest.mark.parametrize(("name", "rule"), ALL)


def body_of(name, rule):
    return inspect.getsource(code_of(name, rule)).splitlines()[1:]


def manual_for(name):
    """The general page, the game's own, and the cookbook's lists. Its recipes do not count."""
    lists = re.sub("```.*?```", "", (DOCS / "cookbook.md").read_text("utf-8"), flags=re.S)
    chapters = [c for c in lists.split("\n## ") if c.startswith(("In every", name.capitalize()))]
    pages = [(DOCS / f"{page}.md").read_text("utf-8") for page in ("changing-rules", name)]
    return "\n".join([*chapters, *pages])


def test_there_are_ten_for_each_game_and_each_has_a_test_below():
    assert [len(rules) for rules in SENTENCES.values()] == [10, 10, 10]
    assert [pair for pair in ALL if f"test_{'_'.join(pair)}" not in globals()] == []


@each_proposal
def test_it_takes_twelve_lines_at_most(name, rule):
    lines = [line for line in body_of(name, rule) if line.strip()]
    imports = bool(
        re.search(r"\b(draw_cards|play_card|affect|arrive|lose|regain)\(", "\n".join(lines))
    )
    assert len(lines) + imports <= 12 and max(map(len, lines)) <= 100


@each_proposal
def test_every_name_that_it_uses_is_in_the_manual(name, rule):
    code = inspect.getsource(code_of(name, rule))
    nodes = list(ast.walk(ast.parse(code)))
    own = {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    used = {n.id for n in nodes if isinstance(n, ast.Name)} - own
    used |= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    used |= {n.arg for n in nodes if isinstance(n, ast.keyword)}
    used |= set(re.findall(r'\b(?:on|step)="(\w+)"', code))
    manual = manual_for(name)
    in_code = " ".join(re.findall("```.*?```|`[^`]+`", manual, re.S))
    parts = re.findall(r"move\.(\w+)", repr(house(name, rule).triggers))
    assert used - PYTHONS_OWN - {*re.findall(r"\w+", in_code), *parts} == set()
    assert "agenda" not in used and not any(word.startswith("_") for word in used)


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def refuser(match, move):
    refusal = match.why_not(move)
    return refusal and refusal.clause


# Elemental.


def duel(rule, *mages, **more):
    seated = [{"hand": hand.split(), "mana": mana} for hand, mana in mages]
    position = {"mages": seated, "grimoire": ["ward"] * 20, **more}
    return house("elemental", rule, players=len(mages)).start(1, position)


WATER, FIRE = {"water": "pure"}, {"fire": "pure"}


def test_elemental_theft_once():
    rival = {"fire": "pure", "air": "pure", "earth": "pure"}
    match = play(duel("theft_once", ("theft theft", WATER), ("theft", rival)), "theft 1 fire")
    assert refuser(match, "theft 0 water") is None
    assert refuser(play(match, "theft 0 water"), "theft 1 air") == "theft.once"


def test_elemental_new_hand():
    match = play(duel("new_hand", ("air fire spell", WATER), ("ward", FIRE)), "new_hand")
    assert match.state.mages[0].hand == ["ward"] * 3 and match.to_move == 1
    assert match.state.discard == ["air", "fire", "spell"]


def test_elemental_swap_hands():
    match = duel("swap_hands", ("air air", WATER), ("spell", FIRE))
    assert [str(move) for move in match.moves() if move.verb == "swap"] == ["swap 1"]
    match.play("swap 1")
    assert [mage.hand for mage in match.state.mages] == [["spell"], ["air", "air"]]
    assert match.to_move == 0 and refuser(match, "swap 1") == "house.swap"
    assert refuser(play(match, "discard spell"), "swap 0") is None
    assert refuser(play(match, "discard air"), "swap 1") == "house.swap"


@pytest.mark.parametrize(("face", "fire"), [(1, "pure"), (2, "impure"), (6, "impure")])
def test_elemental_spells_can_miss(face, fire):
    match = duel("spells_can_miss", ("spell air air", WATER), ("ward", FIRE))
    match.rig("aim", face)
    match.play("cast water 1 fire")
    assert match.state.mages[1].mana["fire"] == fire and match.to_move == 1
    assert match.state.mages[0].hand == ["air", "air", "ward"]


@pytest.mark.parametrize(("move", "cards"), [("learn air", 4), ("discard air", 3)])
def test_elemental_catch_up(move, cards):
    match = play(duel("catch_up", ("air", WATER), ("ward ward ward", FIRE)), move)
    assert len(match.state.mages[1].hand) == cards


def test_elemental_truce():
    match = duel("truce", ("spell ward", WATER), ("spell ward", {"fire": "pure", "earth": "pure"}))
    for cast in ["cast water 1 fire", "cast earth 0 water"] * 2:
        assert refuser(match, cast) == "spell.truce"
        match.play("discard ward")
    assert refuser(match, "cast water 1 fire") is None


def test_elemental_no_ganging_up():
    match = duel("no_ganging_up", ("spell spell spell", WATER), ("ward", FIRE), ("ward", FIRE))
    play(match, "cast water 1 fire", "discard ward", "discard ward")
    assert refuser(match, "cast water 1 fire") == "spell.spread"
    play(match, "cast water 2 fire", "discard ward", "discard ward")
    assert refuser(match, "cast water 1 fire") is None


def test_elemental_learn_again():
    match = play(duel("learn_again", ("air", WATER), ("ward", FIRE)), "learn air")
    assert (match.to_move, match.state.turn) == (0, 2)
    assert play(match, "discard ward").to_move == 1


def test_elemental_rummage():
    match = duel("rummage", ("air", WATER), ("ward ward ward", FIRE))
    assert refuser(match, "rummage") == "house.rummage"
    play(match, "discard air", "rummage")
    assert match.state.mages[1].hand[-1] == "air" and (match.state.discard, match.to_move) == (
        [],
        0,
    )


def test_elemental_three_kills():
    mine, theirs = ["water", "fire", "air"], ["fire", "air", "earth"]
    mages = [
        ("spell spell spell", dict.fromkeys(mine, "pure")),
        ("ward", dict.fromkeys(theirs, "impure")),
    ]
    match = duel("three_kills", *mages)
    play(match, "cast water 1 fire", "discard ward", "cast fire 1 air", "discard ward")
    assert not match.result
    match.play("cast air 1 earth")
    assert (match.result.winners, match.result.clause) == ((0,), "win.kills")


# Garden.


def maze(rule, hero=(), rival=(), **more):
    heroes = [{"at": "d2", "life": 2, **dict(hero)}, dict(rival)]
    tiles = {"d2": "ns", "d3": "ns", "d4": "ns", "g7": "sw"}
    start = {} if "drawn" in more else {"steps": 3}
    return house("garden", rule).start(1, {"heroes": heroes, "tiles": tiles, **start, **more})


def test_garden_build_over():
    match = maze("build_over", drawn="bend", mysteries=["d4"])
    assert all(refuser(match, f"place {square} 0") for square in ("d2", "d4", "d1", "c3"))
    match.play("place d3 90")
    assert match.state.tiles["d3"] == "es"
    assert len(match.state.pile) == len(match.state.empty_squares())


@pytest.mark.parametrize("face", [1, 5])
def test_garden_roll_to_move(face):
    match = maze("roll_to_move", drawn="cross")
    match.rig("pace", face)
    match.play("place a1 0")
    for step in range(face):
        assert match.to_move == 0
        match.play(["go north", "go south"][step % 2])
    assert match.to_move == 1 and match.state.luck.used["pace"] == 1


def test_garden_rest():
    assert refuser(play(maze("rest"), "go north"), "rest") == "house.rest"
    match = play(maze("rest"), "rest")
    assert (match.state.heroes[0].life, match.state.heroes[0].at, match.to_move) == (3, "d2", 1)


def test_garden_pickpocket():
    match = play(maze("pickpocket", rival={"at": "d4", "amber": [2, 2]}), "go north")
    assert [hero.amber for hero in match.state.heroes] == [[], [2, 2]]
    assert [hero.amber for hero in play(match, "go north").state.heroes] == [[2], [2]]


def test_garden_trophy():
    match = play(maze("trophy", characters={"medusa": {"at": "d3"}}), "go north")
    match.rig("combat", 6, 1, 1, 1, 1, 1, 1, 1)
    match.play("split 1")
    assert (match.state.discard, match.state.heroes[0].life) == (["medusa"], 4)


def test_garden_teleport():
    match = maze("teleport")
    assert refuser(match, "teleport a1") == "house.teleport"
    play(match, "teleport g7", "place a1 0", "teleport d2", "place b1 0")
    assert [hero.at for hero in match.state.heroes] == ["g7", "d2"]
    assert refuser(match, "teleport d3") == "house.teleport"


def test_garden_build_nearby():
    match = maze("build_nearby", drawn="cross")
    assert (refuser(match, "place e2 0"), refuser(match, "place f1 0")) == (None, "tile.nearby")


def test_garden_starting_item():
    heroes = house("garden", "starting_item").start(1).state.heroes
    assert [len(hero.items) for hero in heroes] == [1, 1]


@pytest.mark.parametrize(("amber", "clause"), [([3, 3], "exit.toll"), ([1, 1, 1], None)])
def test_garden_toll(amber, clause):
    assert refuser(maze("toll", {"at": "d7", "amber": amber}, {"at": "d3"}), "exit") == clause


def test_garden_spin():
    match = play(maze("spin"), "spin 1")
    assert (match.state.tiles["d2"], match.state.steps, match.to_move) == ("ew", 3, 0)
    assert refuser(match, "spin 1") == "house.spin"
    assert refuser(play(match, "stop", "place a1 0", "stop", "place b1 0"), "spin 1") is None


# Mansion.


def scene(rule, first=(), second=(), **more):
    team = [{"space": "e4", **dict(first)}, {"space": "e4", **dict(second)}]
    return house("mansion", rule).start(1, {"investigators": team, **more})


def until(match, reached):
    """Everyone does as little as they can."""
    while not reached(match.state):
        moves = {move.verb: move for move in reversed(match.moves())}
        match.play(moves.get("done") or moves.get("pass") or match.moves()[0])
    return match


def turn_of(seat, round):
    return lambda state: state.round == round and state.asked in [("turn", seat), ("spend", seat)]


def test_mansion_rest():
    match = play(scene("rest", {"sanity": 3}), "rest")
    assert match.state.investigator(1).sanity == 4
    assert refuser(match, "rest") == refuser(match, "run") == "turn.steps"


@pytest.mark.parametrize(("face", "steps"), [(4, 2), (5, 3), (6, 3)])
def test_mansion_roll_to_move(face, steps):
    match = scene("roll_to_move")
    match.rig("pace", face)
    assert until(match, turn_of(2, 1)).state.steps == steps


def test_mansion_kill_reward():
    hounds = [{"kind": "hound", "space": "e4", "wounds": wounds} for wounds in (0, 2)]
    for number, skill in [(1, 0), (2, 1)]:
        match = scene("kill_reward", {"skill": 0}, monsters=hounds)
        match.rig("test", 1)
        assert play(match, f"attack {number} hands", "roll").state.investigator(1).skill == skill


def test_mansion_no_early_monsters():
    match = scene("no_early_monsters", threat=9)
    refusers = [refuser(until(match, turn_of(0, n)), "summon hound a1") for n in (1, 2, 3)]
    assert refusers == ["keeper.wait", "keeper.wait", None]


def test_mansion_first_aid():
    assert refuser(scene("first_aid", {}, {"space": "a1"}), "first_aid 2") == "house.first_aid"
    match = play(scene("first_aid", {"health": 5}, {"health": 2}), "first_aid 2")
    assert [one.health for one in match.state.living] == [4, 3] and match.state.actions == 0


def test_mansion_second_life():
    hound = {"kind": "hound", "space": "e4"}
    match = scene("second_life", {"health": 1}, {"space": "a1"}, monsters=[hound], to_move=0)
    assert until(match, turn_of(1, 2)).state.investigator(1).health == 1
    assert until(match, lambda state: state.round == 3).state.investigator(1).eliminated


def test_mansion_clue_calms():
    story = bk.load("mansion").knobs.chosen_story
    clue, room = story.clues[0].id, next(iter(story.clues[0].rooms))
    space = next(space for space, name in story.plan.room_of.items() if name == room)
    match = scene(
        "clue_calms", {"space": space, "sanity": 3}, {"sanity": 2},
        hideouts={clue: room}, piles={room: [clue]},
    )  # fmt: skip
    match.play("explore")
    assert match.state.clues == [clue] and [one.sanity for one in match.state.living] == [4, 3]


def test_mansion_one_mythos():
    def cards_by_round(game):
        free = [name for name, card in game.knobs.all_mythos.items() if not card.needs]
        match, rounds = game.start(1, {"threat": 20, "mythos_hand": free[:4]}), []
        while match.state.round < 4:
            cards = [move for move in match.moves() if move.verb == "mythos"]
            rounds += [match.state.round] * bool(cards)
            match.play([*cards, *(m for m in match.moves() if m.verb == "done"), *match.moves()][0])
        return rounds

    assert cards_by_round(house("mansion", "one_mythos")) == [1, 2, 3]
    assert cards_by_round(house("mansion")).count(2) > 1


def test_mansion_no_double_run():
    match = play(scene("no_double_run"), "run")
    turns = [(2, 1), (1, 2), (2, 2), (1, 3)]
    refusers = [refuser(until(match, turn_of(*turn)), "run") for turn in turns]
    assert refusers == [None, "run.rest", None, None]


@pytest.mark.parametrize(("face", "threat"), [(3, 1), (4, 4)])
def test_mansion_keeper_gamble(face, threat):
    assert refuser(scene("keeper_gamble", threat=2), "gamble") == "house.gamble"
    match = scene("keeper_gamble", to_move=0, threat=2)
    match.rig("bet", face)
    assert play(match, "gamble").state.threat == threat
    assert refuser(match, "gamble") == "house.gamble"
    assert refuser(until(match, turn_of(0, 2)), "gamble") is None


# The cookbook's lists.


@pytest.mark.parametrize("name", SENTENCES)
def test_the_cookbook_has_five_recipes_every_trigger_and_only_parts_that_exist(name):
    page = (DOCS / "cookbook.md").read_text("utf-8")
    chapter = next(c for c in page.split("\n## ") if c.startswith(name.capitalize()))
    *recipes, parts = chapter.split("\n### ")[1:]
    assert len(recipes) == 5 and all("\nassert " in r or "    assert " in r for r in recipes)
    game = bk.load(name)
    named = set(game.triggers) - {move.verb for move in game.all_moves()}
    listed = re.search(r"Its triggers are (.*?)\.", parts, re.S)[1]
    assert set(re.findall(r"`(\w+)`", listed)) == named
    assert set(re.findall(r"`state\.(\w+)", parts)) <= set(dir(game.start(1).state))
