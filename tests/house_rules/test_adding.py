"""Triggers, added moves, candidates and memory, in our games and in a reader's own."""

from dataclasses import dataclass, field

import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.examples import pig, tictactoe
from boardkit.games.garden.moves import Place
from tests.duel import GAME, POSITION, duel
from tests.engine.samples import play_on

GARDEN = bk.load("garden")


def listening(game, heard):
    for on in set(game.triggers) - {move.verb for move in game.all_moves()}:

        def listen(state, *given, on=on):
            heard.append((on, state.to_move, *given))

        game = game.add_rule(f"hear.{on}", text="Listen.", on=on, effect=listen)
    return game


@pytest.mark.parametrize("name", OURS)
def test_set_up_comes_once_and_then_each_turn_starts_and_ends_for_its_seat(name):
    heard = []
    match = play_on(listening(bk.load(name), heard).start(4), 90)
    setup, *turns = [call for call in heard if call[0] in ("setup", "turn_start", "turn_end")]
    starts, ends = turns[::2], turns[1::2]
    assert setup[0] == "setup" and len(starts) == match.state.turn > 4
    assert all(on == "turn_start" and to_move == seat for on, to_move, seat in starts)
    assert ends == [("turn_end", seat, seat) for *_, seat in starts[: len(ends)]]
    assert {seat for *_, seat in starts} == set(range(match.game.seats))


@pytest.mark.parametrize("name", OURS)
def test_every_named_trigger_comes_with_what_the_table_says(name):
    heard = []
    game = listening(bk.load(name), heard)
    triggers = in_force(game).rules.triggers
    bots = {"mansion": "greedy"}.get(name, "random")
    for seed in range(40):
        bk.simulate(game, bots=bots, games=1, seed=seed, jobs=1, progress=False)
        if {on for on, *_ in heard} == set(triggers):
            break
    assert {on for on, *_ in heard} == set(triggers)
    for on, to_move, *given in heard:
        assert len(given) == len(triggers[on].gets) and given[:1] in ([], [to_move])
        for part, value in zip(triggers[on].gets, given, strict=True):
            kind = {int: "number", str: "name"}.get(type(value), type(value).__name__)
            assert f"{part} is the {kind} " in game.triggers[on]


def test_the_table_of_triggers_has_each_verb_with_its_parts():
    assert {move.verb for move in GARDEN.all_moves()} < set(GARDEN.triggers)
    assert "(state, move), with move.square, move.turn" in GARDEN.triggers["place"]
    assert "(state, seat, foe)" in repr(GARDEN.triggers)
    assert "<code>fight_won</code>" in GARDEN.triggers._repr_html_()
    assert "fight" not in GARDEN.triggers


def test_the_table_of_triggers_says_what_each_argument_is():
    for shown in (repr(GAME.triggers), GAME.triggers._repr_html_()):
        assert "victim is the Mage who is hit" in shown and "move.seat is the number of" in shown


def test_an_unknown_trigger_gets_the_few_nearest_in_whole_sentences():
    with pytest.raises(bk.RuleError) as caught:
        GAME.add_rule("no", text="No.", on="spell", allows=lambda state, move: False)
    assert 'try "cast"' in str(caught.value) and "…" not in str(caught.value)
    assert "When a spell, cast or reflected, has hit a mana" in str(caught.value)


def test_a_slip_in_a_clauses_id_gets_that_clause_alone_and_its_whole_first_sentence():
    with pytest.raises(bk.RuleError) as caught:
        GAME.source("spell.casst")
    assert str(caught.value).endswith("naming one of your elements as its source.")


def test_an_effect_on_a_verb_runs_after_the_moves_effects_and_before_their_steps():
    def look(state, move):
        state.house["seen"] += [[move.verb, len(state.mage.mana), len(state.mage.hand)]]

    how = {"text": "Look.", "effect": look, "memory": {"seen": []}}
    game = GAME.add_rule("action.aaa", on=["learn", "discard"], **how)
    seen = duel("learn air", "discard earth", game=game).state.house["seen"]
    assert seen == [["learn", 2, 2], ["discard", 2, 2]]


def test_a_rule_can_be_tied_to_an_invented_card_or_an_added_move():
    game = GAME.invent("flood", text="Rain.").add_move("wait", text="Wait.")
    game = game.add_rule("never", text="No.", on=["flood", "wait"], allows=lambda s, m: False)
    match = game.example("ritual.flood")
    assert match.why_not("flood").clause == match.why_not("wait").clause == "never"


def test_forced_meditation_holds_back_an_added_action_but_not_a_free_move():
    game = GAME.tweak(forced_meditation=True).add_move("act", text="Act.")
    game = game.add_move("sigh", text="Sigh.", uses_action=False)
    match = duel("cast water 1 fire", game=game)
    assert (match.why_not("act").clause, match.why_not("sigh")) == ("action.meditate", None)


@pytest.mark.parametrize(("uses_action", "asked"), [(True, "walk"), (False, "place")])
def test_a_move_can_be_added_where_gardens_tile_is_placed(uses_action, asked):
    match = GARDEN.add_move("skip", text="Skip.", step="place", uses_action=uses_action).start(1)
    match.play("skip")
    state = match.state
    assert state.asked == (asked, 0)
    assert len(state.pile) + bool(state.drawn) == len(state.empty_squares())


def test_candidates_may_be_moves_or_notation_and_the_conditions_still_judge_them():
    def two_squares(original, state, seat):
        yield from [Place("a1", 0), "PLACE  c3 90", "place a1 0", "place d6 0"]

    game = GARDEN.override("tile.place", offers=two_squares, text="Only there.")
    match = game.start(1)
    assert [str(move) for move in match.moves()] == ["place a1 0", "place c3 90"]
    assert match.why_not("place d6 0").clause == "tile.not_adjacent"
    assert str(match.why_not("place b1 0")).endswith("Only there. (tile.place)")
    assert Place("c3", 90) in game.all_moves() and Place("c3", 90) not in GARDEN.all_moves()


def test_a_standard_rule_that_asks_for_the_candidates_gets_the_house_rules():
    game = GAME.override("turn.action", offers=lambda original, state, seat: ["pass"])
    assert [str(move) for move in duel(game=game).moves()] == ["pass"]


def test_step_picks_one_of_a_clauses_decisions():
    def no_drawing(original, state, seat):
        return [move for move in original(state, seat) if move.verb != "draw"]

    game = bk.load("mansion").override("keeper.actions", offers=no_drawing, step="spend")
    match = game.start(1, {"to_move": 0, "threat": 9})
    assert match.why_not("draw mythos").clause == "keeper.actions" and not match.why_not("done")


def remember(state, move):
    state.house["by"][state.to_move] = {"0": [move.verb], "'1": 0.5, -2: None, "x": {7: True}}


def test_memory_is_copied_rewound_and_saved_with_its_keys_as_they_were(tmp_path):
    game = GAME.add_rule("note", text="Note.", on="learn", effect=remember, memory={"by": {}})
    match = duel("learn air", game=game)
    kept = {"by": {0: {"0": ["learn"], "'1": 0.5, -2: None, "x": {7: True}}}}
    match.state.house["by"].clear()
    match.save(tmp_path / "match.json")
    assert bk.open_match(tmp_path / "match.json", game=game).state.house == kept
    assert game.start(position=match.position()).state.house == kept
    assert match.state.sample(1, 0).house == kept and "house" in match.view(None)
    match.undo()
    assert match.state.house == game.start(5).state.house == {"by": {}}
    with pytest.raises(bk.PositionError, match='Did you mean "by"'):
        game.start(1, POSITION | {"house": {"byy": {}}})


def test_a_reader_s_game_takes_added_rules_and_moves_without_declaring_anything():
    def centre(state):
        state.tell("Ready.")

    game = tictactoe.game.add_move("skip", text="Skip your turn.")
    game = game.add_rule("no.centre", text="No.", on="mark", allows=lambda s, m: str(m) != "mark 4")
    match = game.add_rule("greet", text="Hello.", on="setup", effect=centre).start(1)
    match.play("skip")
    assert match.to_move == 1 and match.why_not("mark 4").clause == "no.centre"
    assert str(match.log[0]) == "Ready." and str(game.all_moves()[-1]) == "skip"


def test_a_reader_s_game_can_name_a_trigger_and_say_how_its_turn_goes_on():
    rules = bk.Rules("pig", state=pig.Pig)
    rules.clause("turn.roll", "Roll.")
    rules.trigger("rolled", "After a roll.", gets=["seat", "face"])
    rules.begins(pig.begin_turn)
    rules.offers("choose", clause="turn.roll")(lambda state, seat: [pig.Roll()])
    rules.acts("choose")(lambda state, move, uses_action: pig.begin_turn(state, 1 - state.to_move))

    @rules.effect("turn.roll", of=pig.Roll)
    def roll(state, move):
        state.then(state.asked)
        state.trigger("rolled", state.to_move, 4)

    def double(state, seat, face):
        state.at_stake += 2 * face

    game = bk.load(rules).add_rule("roll.double", text="Double.", on="rolled", effect=double)
    match = game.add_move("give_up", text="Lose the stake.").start(1)
    match.play("roll")
    assert (match.to_move, match.state.at_stake) == (0, 8)
    match.play("give_up")
    assert (match.to_move, match.state.at_stake) == (1, 0)


class Knock(bk.Move):
    pass


@pytest.mark.parametrize("slots", [True, False])
def test_a_game_with_its_own_field_called_house_keeps_working(slots, tmp_path):
    @dataclass(slots=slots)
    class Street(bk.State):
        house: list[int] = field(default_factory=lambda: [7])

    rules = bk.Rules("street", state=Street)
    rules.clause("turn.knock", "Knock.")
    rules.begins(lambda state: state.then(("door", 0)))
    rules.offers("door", clause="turn.knock")(lambda state, seat: [Knock()])

    @rules.effect("turn.knock", of=Knock)
    def knock(state, move):
        state.house = [*state.house, 1]
        state.then(("door", 1))

    game = bk.load(rules).add_move("wait", text="Wait.")
    match = game.start(1)
    match.play("knock")
    match.save(tmp_path / "match.json")
    assert bk.open_match(tmp_path / "match.json", game=game).state.house == [7, 1]
    assert game.start(position=match.position()).view(0)["house"] == [7, 1]
    with pytest.raises(bk.RuleError, match='has its own "house"'):
        game.add_move("note", text="Note.", memory={"n": 0})
