"""An added rule or move is a clause like any other, everywhere in the kit."""

import copy
import json
import pickle
from random import Random

import cloudpickle
import pytest

import boardkit as bk
from boardkit.adapters import openspiel, pettingzoo
from boardkit.engine.internal import in_force, runnable
from boardkit.lab.bots import choose
from boardkit.web.course_file import read_course
from tests.engine.samples import play_on
from tests.house_rules.proposed import SENTENCES, house, with_all
from tests.table.screens import html, screen_on, send, words
from tests.web.test_session import Page

each_game = pytest.mark.parametrize("name", SENTENCES)
FEW = {"seed": 1, "jobs": 1, "progress": False}
THIEF = {
    "mages": [
        {"hand": ["theft", "theft", "ward"], "mana": {"water": "pure"}},
        {"hand": ["ward", "ward", "ward"], "mana": {"fire": "pure", "air": "pure"}},
    ],
    "grimoire": ["ward"] * 9,
}
ONCE = house("elemental", "theft_once")
SENTENCE = SENTENCES["elemental"]["theft_once"]


def played(game, *moves):
    match = game.start(1, THIEF)
    for move in ("theft 1 fire", "discard ward", *moves):
        match.play(move)
    return match


def test_the_rulebook_ends_with_it_under_its_own_heading():
    printed = " ".join(repr(ONCE.rulebook).split())
    assert printed.endswith(f"House rules - [House rule] {SENTENCE} (theft.once)")
    assert "Reglas de la casa" in ONCE.rulebook.text("es")
    assert ONCE.rulebook["theft.once"].origin == "added"
    assert "theft.once" in ONCE.tweak(players=3).rulebook
    assert "theft.once" not in bk.load("elemental").rulebook
    assert "def first_theft" in ONCE.source("theft.once")
    assert "def nothing" not in ONCE.source("theft.once")


def test_refusals_and_the_log_cite_it():
    match = played(ONCE)
    said = f"A house rule forbids “theft 1 air”. {SENTENCE} (theft.once)"
    assert str(match.why_not("theft 1 air")) == said
    cited = [event.clause for event in match.log if event.step == 1]
    assert cited == ["ritual.target", "ritual.theft", "theft.once", "turn.draw"]


def test_the_log_cites_a_rule_that_acts_through_a_standard_one():
    match = house("elemental", "catch_up").start(1, THIEF | {"to_move": 1})
    match.play("discard ward")
    assert [event.clause for event in match.log][-2:] == ["turn.catch_up", "turn.draw"]


def test_an_added_move_is_logged_and_explained():
    match = house("garden", "rest").start(1)
    assert match.why_not("rest").clause == "house.rest"
    match.play("place d2 0")
    match.play(" REST ")
    line = next(event for event in match.log if event.clause == "house.rest")
    assert "plays “rest”" in line.text() and "juega «rest»" in line.text("es")
    swapped = played(house("elemental", "swap_hands"), "swap 1")
    assert "Mage 1 plays “swap” on Mage 2." in map(str, swapped.log)


def test_it_has_an_example_and_can_be_overridden():
    example = ONCE.example("theft.once")
    example.play(example.suggested)
    assert "theft.once" in [event.clause for event in example.log]
    lax = ONCE.override("theft.once", allows=lambda original, state, move: move.element == "air")
    match = lax.start(1, THIEF | {"house": {"thieves": [0]}})
    assert match.why_not("theft 1 air") is None and match.why_not("theft 1 fire")


def test_a_what_if_parts_where_the_rule_first_shows_and_not_where_it_first_remembers():
    found = played(bk.load("elemental"), "theft 1 air").what_if(ONCE)
    assert (found.step, found.clause, found.choice) == (3, "theft.once", 2)
    late = played(bk.load("elemental"), "theft 1 air").what_if(ONCE, start=2)
    assert late.step is None and late.match.state.house == {"thieves": [0]}
    back = played(ONCE).what_if(bk.load("elemental"))
    assert back.step is None and "house" not in back.match.position()


def test_a_what_if_without_the_added_move_stops_at_it():
    found = played(house("elemental", "new_hand"), "new_hand").what_if(bk.load("elemental"))
    assert (found.step, found.clause) == (3, "house.new_hand")


def test_the_lab_plays_by_it_and_counts_it():
    game = house("elemental", "truce", "rummage")
    report = bk.simulate(game, bots="random", games=20, **FEW)
    assert report.failures.empty and report.match(0).game == game
    fired = report.clauses
    assert fired.loc["spell.truce"].iloc[0] > 0 and fired.loc["house.rummage"].iloc[0] > 0


@pytest.mark.slow
def test_workers_give_the_same_figures():
    game, how = with_all("elemental"), {"bots": "random", "games": 12, "seed": 1, "progress": False}
    assert bk.simulate(game, jobs=2, **how).frame.equals(bk.simulate(game, jobs=1, **how).frame)


@pytest.mark.slow
@each_game
def test_the_greedy_bot_finishes_matches_under_all_ten_and_uses_added_moves(name):
    report = bk.simulate(
        with_all(name, **{"garden": {"max_turns": 60}}.get(name, {})), games=2, **FEW
    )
    assert report.failures.empty
    assert any(e.clause.startswith("house.") for n in (0, 1) for e in report.match(n).log)


@each_game
@pytest.mark.parametrize("uses_action", [True, False])
def test_the_greedy_bot_takes_a_winning_move_and_leaves_an_idle_or_losing_one(name, uses_action):
    def win(state, move):
        state.finish("house.win", state.to_move)

    def resign(state, move):
        state.finish("house.resign")

    how = {"text": "A move.", "uses_action": uses_action}
    game = bk.load(name).add_move("wait", text="Wait.", uses_action=False)
    game = game.add_move("resign", effect=resign, **how)
    bot = in_force(game).hooks.greedy
    match = game.start(1)
    while match.why_not("wait"):
        match.play(match.moves()[0])
    assert choose(bot, match.state, Random(1)).verb not in ("wait", "resign")
    winning = game.add_move("win", effect=win, **how)
    state = winning.start(1, match.position()).state
    assert str(choose(in_force(winning).hooks.greedy, state, Random(1))) == "win"


@each_game
def test_a_record_opens_without_the_code_and_plays_on_with_it(name, tmp_path):
    game, file = with_all(name), tmp_path / "match.json"
    match = play_on(game.start(2), 40)
    match.save(file)
    assert json.loads(file.read_text("utf-8"))["format"] == 3
    with pytest.warns(UserWarning, match="house rule"):
        bare = bk.open_match(file)
    assert repr(bare.game.rulebook) == repr(game.rulebook)
    assert (repr(bare.log), bare.position()) == (repr(match.log), match.position())
    assert bare.state.house == match.state.house and bare.svg() == match.svg()
    assert runnable(bare.game) == bk.load(name)
    with pytest.raises(bk.RecordError, match="game=house"):
        bare.moves()
    again = bk.open_match(file, game=game)
    assert not again.notices and play_on(again, 5) == play_on(match, 5)
    with pytest.raises(bk.RecordError, match="Give the same game"):
        bk.open_match(file, game=bk.load(name))


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ('["seat", [', '["x=__import__(1)", ['),
        ('"house.swap"', '"house.a b"'),
        ('"house.swap"', '"turn.pass"'),
        ('"on": ["theft"]', '"on": ["thieving"]'),
        ('"on": ["theft"]', '"on": 5'),
    ],
)
def test_a_record_whose_addition_was_damaged_is_refused(was, now, tmp_path):
    file = tmp_path / "match.json"
    played(house("elemental", "theft_once", "swap_hands")).save(file)
    assert was in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(was, now), "utf-8")
    with pytest.raises(bk.RecordError):
        bk.open_match(file)


def test_a_match_that_uses_nothing_new_is_saved_as_before(tmp_path):
    game = bk.load("elemental").override("turn.pass", allows=lambda original, s, m: not s.house)
    played(game).save(tmp_path / "match.json")
    record = json.loads((tmp_path / "match.json").read_text("utf-8"))
    assert record["format"] == 2 and "house" not in played(game).position()
    assert record["house_rules"] == [{"clause": "turn.pass", "allows": "<lambda>"}]


@each_game
def test_a_trigger_is_no_step_of_the_agenda(name):
    game = watched = bk.load(name)
    for on in set(game.triggers):
        watched = watched.add_rule(f"watch.{on}", text="Look.", on=on, effect=lambda *_: None)
    plain, match = (play_on(each.start(3), 60) for each in (game, watched))
    assert repr(match.log) == repr(plain.log)
    for step in range(plain.last_step + 1):
        plain.goto(step), match.goto(step)
        assert match.position() == plain.position()


def test_a_rule_set_cannot_hold_it(tmp_path):
    with pytest.raises(bk.KnobError, match=r"house\.skip"):
        bk.load("elemental").add_move("skip", text="Do nothing.").save(tmp_path / "rules.toml")


def test_a_course_serves_it_and_a_reload_keeps_its_memory(tmp_path):
    lines = (
        "from tests.house_rules.proposed import house",
        'GAMES = {"swaps": house("elemental", "swap_hands")}',
    )
    (tmp_path / "course.py").write_text("\n".join(lines), "utf-8")
    course = read_course(tmp_path / "course.py")
    page = Page("game=swaps&knob.players=3&seed=1", course)
    page.say("house_source")
    assert "def may_swap" in page.frame["header"]["html"]
    page.say("move", ["swap 2"])
    again = Page("game=swaps", course, page.record)
    assert (
        again.match.played() == ["swap 2"] and again.match.why_not("swap 1").clause == "house.swap"
    )


def test_the_table_shows_the_clause_its_cell_its_example_and_its_memory():
    screen = screen_on(played(ONCE), "human")
    send(screen, "tab", "state")
    assert "thieves [0]" in words(html(screen, "drawer"))
    send(screen, "tab", "rules")
    assert words(html(screen, "drawer")).count("Change this rule") == len(ONCE.rulebook)
    send(screen, "rules.change", "theft.once")
    assert "data-copy=" in html(screen, "drawer") and "my_allows" in html(screen, "drawer")
    send(screen, "rules.example", "theft.once")
    assert screen.match.suggested.startswith("theft")


def note(state, move):
    state.house["tally"][move.seat] = 1


@pytest.mark.parametrize("again", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_games_matches_states_and_moves_survive_pickling_and_copying(again):
    game = bk.load("elemental").add_move(
        "point", text="Point.", effect=note, parts={"seat": range(6)}, memory={"tally": {}}
    )
    match = played(game, "point 1")
    assert (again(game), again(match), again(match.state)) == (game, match, match.state)
    assert again(match).state.house == {"tally": {1: 1}}
    assert again(game.all_moves()) == game.all_moves()
    assert dict(again(game.triggers)) == dict(game.triggers)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_refusals_what_ifs_and_examples_survive_pickling_and_copying(again):
    game = bk.load("elemental")
    match = game.example("spell.on_sealed")
    for move in (match.suggested, "casst", "pass", "learn water"):
        refusal = match.why_not(move)
        assert again(refusal) == refusal and again(refusal).text("it") == refusal.text("it")
    example = game.example("ritual.reflection")
    assert again(example).suggested == example.suggested is not None
    example.play(example.suggested)
    twin = again(example)
    assert twin.suggested is None
    twin.undo()
    assert twin.suggested
    found = played(game, "theft 1 air").what_if(game.tweak(elements_to_win=2))
    twin = again(found)
    assert (twin.step, twin.clause, str(twin.refusal)) == (
        found.step,
        found.clause,
        str(found.refusal),
    )
    assert found.refusal and (twin.match, twin.original) == (found.match, found.original)


@each_game
def test_a_cells_rules_travel_to_a_worker(name):
    game = with_all(name)
    there = cloudpickle.loads(cloudpickle.dumps(game))
    assert play_on(there.start(1), 30).position() == play_on(game.start(1), 30).position()


@each_game
def test_all_that_is_offered_is_in_all_moves_after_the_standard_ones(name):
    game, standard = with_all(name), bk.load(name).all_moves()
    every, state, rng = game.all_moves(), game.start(1).state, Random(1)
    assert every[: len(standard)] == standard and len(set(every)) == len(every) > len(standard)
    for _ in range(80):
        assert set(in_force(game).referee.candidates(state)) <= set(every)
        if not state.result:
            state.apply(rng.choice(state.moves()))


def test_pettingzoo_offers_the_move_and_observes_the_memory():
    env = pettingzoo.env(house("elemental", "swap_hands"))
    env.reset(1)
    swap = [str(move) for move in env.moves].index("swap 1")
    assert env.observe("player_0")["action_mask"][swap]
    env.step(swap)
    assert env.agent_selection == "player_0" and not env.observe("player_0")["action_mask"][swap]
    assert env.match().state.house == {"swapped": [0]}


def test_openspiel_offers_the_move():
    game = openspiel.game(house("elemental", "swap_hands"))
    state = game.new_initial_state()
    state.apply_action(0)
    swap = [str(move) for move in game.moves].index("swap 1")
    assert swap in state.legal_actions() and swap not in state.child(swap).legal_actions()
    assert swap in state.clone().legal_actions()


@pytest.mark.slow
def test_the_audit_passes_a_game_under_ten_of_them():
    verdict = bk.check(with_all("elemental"), games=1)
    assert verdict, verdict
