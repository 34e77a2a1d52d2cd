"""The cookbook's own code, beyond the one case that each recipe shows, and what it imports."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS
from boardkit.games import elemental, garden, mansion
from tests.engine.samples import play_on
from tests.house_rules.proposed import house, with_all
from tests.promises.surface import HELPERS

COOKBOOK = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text("utf-8")
FEW = {"bots": "random", "seed": 1, "jobs": 1, "progress": False}
PATH = {"heroes": [{"at": "d2", "life": 2}], "tiles": {"d2": "ns", "d3": "ns", "g7": "sw"}}


def recipe(title, game):
    """The game that a recipe of the cookbook makes of this one."""
    code = COOKBOOK.partition(f"\n### {title}\n")[2].partition("```python\n")[2]
    names = {
        helper.__name__: helper for helper in HELPERS if f".{game.name}." in helper.__module__
    } | {game.name: game}
    exec(re.split(r"\n\n(?=match|state|hound|assert)", code)[0], names)
    return names["house"]


@cache
def titles(name):
    chapter = next(c for c in COOKBOOK.split("\n## ") if c.startswith(name.capitalize()))
    return re.findall("^### (.*)", chapter, re.M)[:-1]


def from_both(title, name, rule, **knobs):
    return [recipe(title, bk.load(name, **knobs)), house(name, rule, **knobs)]


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("name", OURS)
def test_the_recipes_and_the_proposals_work_together_with_every_switch_thrown(name):
    switches = {knob: not on for knob, on in bk.load(name).knobs if isinstance(on, bool)}
    game = bk.load(name, **switches)
    for title in titles(name):
        game = recipe(title, game)
    for changed in (game, with_all(name, **switches)):
        assert play_on(changed.start(1), 100).step > 5


@pytest.mark.parametrize(("typed", "spell"), [(False, "spell"), (True, "water_spell")])
@pytest.mark.parametrize(("others", "after"), [(0, 3), (2, 3), (4, 4)])
def test_a_miss_costs_the_spell_and_the_mage_draws_as_after_a_hit(typed, spell, others, after):
    mages = [
        {"hand": [spell, *["ward"] * others], "mana": {"water": "pure"}},
        {"hand": ["ward"], "mana": {"fire": "pure"}},
    ]
    for game in from_both("Spells can miss", "elemental", "spells_can_miss", typed_spells=typed):
        match = game.start(1, {"mages": mages, "grimoire": ["ward"] * 9})
        match.rig("aim", 1)
        state = play(match, "cast water 1 fire").state
        assert (state.mages[0].hand, state.discard) == (["ward"] * after, [spell])
        assert "The die shows 1." in map(str, match.log)


def test_a_card_that_is_not_held_cannot_be_played():
    state = bk.load("elemental").start(1).state
    with pytest.raises(bk.RuleError, match="holds no 'wand'"):
        elemental.play_card(state, state.mage, "wand")


@pytest.mark.parametrize(
    ("title", "name", "rule", "clause"),
    [
        ("Spells can miss", "elemental", "spells_can_miss", "spell.cast"),
        ("Build over old tiles", "garden", "build_over", "tile.place"),
        ("A second life", "mansion", "second_life", "harm.limit"),
    ],
)
def test_an_override_keeps_the_rest_of_its_clauses_text(title, name, rule, clause):
    for game in from_both(title, name, rule):
        assert game.rulebook[clause].text().startswith(bk.load(name).rulebook[clause].text() + " ")


@pytest.mark.parametrize(("tile", "turns"), [("cross", 1), ("straight", 2), ("bend", 4)])
def test_turns_that_look_alike_are_one_move_over_an_old_tile_too(tile, turns):
    for game in from_both("Build over old tiles", "garden", "build_over"):
        offered = Counter(move.square for move in game.start(1, PATH | {"drawn": tile}).moves())
        assert offered["d3"] == offered["a1"] == turns


@pytest.mark.parametrize("face", range(2, 7))
def test_a_hero_may_rest_until_the_first_step_whatever_the_die_gave(face):
    cooked = recipe("Roll a die to move", recipe("Rest instead of walking", bk.load("garden")))
    for game in (cooked, house("garden", "roll_to_move", "rest")):
        match = game.start(1, PATH | {"drawn": "cross"})
        match.rig("pace", face)
        assert play(match, "place a1 0").why_not("rest") is None
        assert play(match, "go north").why_not("rest").clause == "house.rest"
        assert play(match, "stop", "place b1 0").why_not("rest") is None


def test_every_recipe_that_rolls_tells_its_roll():
    rolling = [r for r in COOKBOOK.split("```python")[1:] if "luck.roll" in r.partition("```")[0]]
    assert len(rolling) == 3
    for code in rolling:
        face = re.search(r"(\S+) = state.luck.roll", code)[1]
        assert re.search(rf'state.tell\(f".*\{{{face}\}}', code)


def test_the_cookbook_lists_each_function_that_can_be_imported():
    listed = re.findall(r"^\| `(\w+)\(state.*Import it from `([\w.]+)`", COOKBOOK, re.M)
    homes = [(h.__name__, ".".join(h.__module__.split(".")[:3])) for h in HELPERS]
    assert sorted(listed) == sorted(homes)


@pytest.mark.parametrize("name", OURS)
def test_the_turn_is_0_in_the_set_up_and_1_in_the_first_turn(name):
    turns = []
    game = bk.load(name)
    for on in ("setup", "turn_start"):
        game = game.add_rule(on, text="Look.", on=on, effect=lambda s, *_: turns.append(s.turn))
    play_on(game.start(1), 30)
    assert turns[:3] == [0, 1, 2]


# Moving a figure.


def test_a_teleport_takes_the_amber_and_starts_the_fight():
    game, start = house("garden", "teleport"), PATH | {"steps": 3}
    match = play(game.start(1, start | {"amber": {"g7": 2}}), "teleport g7")
    assert (match.state.heroes[0].amber, match.state.amber.get("g7")) == ([2], None)
    assert any(str(event).endswith("arrives on g7.") for event in match.log)
    match = play(game.start(1, start | {"characters": {"medusa": {"at": "g7"}}}), "teleport g7")
    assert match.state.fight.foe == "medusa"


def test_contact_that_a_step_has_made_due_is_made_once():
    game = house("garden", "teleport", contact_in_passing=False, mysteries_stay=True)
    start = PATH | {"steps": 3, "mysteries": ["g7"], "deck": ["nectar", "nectar"]}
    match = play(game.start(1, start), "go north", "teleport g7")
    assert [event.key for event in match.log].count("card_drawn") == 1


def test_what_the_rival_meets_does_not_end_the_movers_walk():
    def banish(state, move):
        garden.arrive(state, state.rival(state.hero), "g7")

    game = bk.load("garden", amber_stops=True)
    game = game.add_move("banish", text="Banish.", effect=banish, uses_action=False)
    state = play(game.start(1, PATH | {"steps": 3, "amber": {"g7": 2}}), "banish").state
    assert (state.heroes[1].amber, state.steps, state.to_move) == ([2], 3, 0)


def test_a_hero_arrives_only_on_a_tile_and_only_from_the_garden():
    state = bk.load("garden").start(1, {"heroes": [{}, {"at": "hades", "life": 0}]}).state
    for square in ("b1", "z9", ["d1"], None):
        with pytest.raises(bk.RuleError, match="There is no tile on"):
            garden.arrive(state, state.heroes[0], square)
    garden.arrive(state, state.heroes[1], "d1")
    assert state.heroes[1].at == "hades"


def test_an_investigator_who_arrives_beside_a_monster_faces_its_horror():
    def jump(state, move):
        mansion.arrive(state, state.mover, move.space)

    game = bk.load("mansion")
    game = game.add_move("jump", text="Jump.", effect=jump, parts={"space": ["a1", "z9"]})
    hound = {"kind": "hound", "space": "a1"}
    match = game.start(1, {"investigators": [{"space": "e4"}], "monsters": [hound]})
    with pytest.raises(bk.RuleError, match='There is no space "z9"'):
        match.play("jump z9")
    match.play("jump a1")
    assert match.state.investigator(1).space == "a1"
    assert "moves" in [event.key for event in match.log]
    assert "horror.test" in [event.clause for event in match.log]


# Counting.


def test_the_lab_counts_a_house_rule_once_for_each_time_that_it_fires():
    def chatter(state, *given):
        state.tell("One.")
        state.tell("Two.")

    game = recipe("Spells can miss", house("elemental", "rummage"))
    game = game.add_move("chat", text="Chat.", effect=chatter)
    game = game.add_rule("greet", text="Greet.", on=["turn_start"], effect=chatter)
    report = bk.simulate(game.tweak(max_turns=60), games=3, **FEW)
    matches = [report.match(number) for number in range(3)]
    log = [event for match in matches for event in match.log]
    played = Counter(event.args["move"] for event in log if event.key == "engine.house_move")
    wanted = {
        "house.rummage": played["rummage"],
        "house.chat": played["chat"],
        "greet": sum(match.state.turn for match in matches),
        "spell.cast": sum(match.state.luck.used.get("aim", 0) for match in matches),
    }
    assert all(wanted.values())
    for counted in (report, bk.summarize(matches)):
        assert counted.clauses.fired[list(wanted)].to_dict() == wanted
