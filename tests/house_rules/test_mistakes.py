"""A student's mistakes get a message that names the cause, in a match and in the lab alike."""

import random

import pytest

import boardkit as bk
from boardkit.games.elemental import draw_cards
from tests.duel import GAME, duel
from tests.engine.samples import play_on

GARDEN, MANSION = bk.load("garden"), bk.load("mansion")


def nothing(state, move):
    pass


def rule(game=GAME, id="mine", **how):
    return game.add_rule(id, **{"text": "Mine.", "on": "discard", "effect": nothing} | how)


def move(game=GAME, name="mine", **how):
    return game.add_move(name, **{"text": "Mine."} | how)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: GAME.override("turn.pass", nothing), r"override\(\.\.\., effect=nothing\)"),
        (lambda: GAME.add_rule("mine", "A rule."), 'text="A rule."'),
        (lambda: GAME.add_move("mine", nothing), "effect=nothing"),
        (lambda: GAME.invent("mine", nothing), r"invent\(\.\.\., effect=nothing\)"),
        (lambda: GAME.override("steal", text="No."), 'Did you mean "ritual.theft"'),
        (lambda: GARDEN.source("empty squares"), '"tile.place"'),
        (lambda: GARDEN.source("walk through a hedge"), 'Did you mean "move.hedge"'),
        (lambda: rule(on="start_turn"), 'Did you mean "turn_start"'),
        (lambda: rule(GARDEN, on="beaten"), 'Did you mean "fight_won"'),
        (lambda: rule(on="steal"), 'Did you mean "theft"'),
        (lambda: rule(on="ritual.theft"), 'Did you mean "theft"'),
        (lambda: GAME.triggers["end"], 'Did you mean "turn_end"'),
        (lambda: rule(on=[]), "Give on="),
        (lambda: rule(on=["discard", "turn_end"]), "Add a rule for each"),
        (lambda: rule(on="turn_end", allows=nothing), "judges a move"),
        (lambda: rule(on="setup"), r"takes \(state\)"),
        (lambda: rule(effect=lambda original, state, move: None), r"takes \(state, move\)"),
        (lambda: rule(effect=5), r"takes \(state, move\)"),
        (lambda: rule(effect=None), "allows= or effect="),
        (lambda: rule(text=" "), "Give text="),
        (lambda: rule(id="turn.pass"), "already"),
        (lambda: rule(rule()), "already"),
        (lambda: rule(id="my rule"), "such as"),
        (
            lambda: rule(rule(memory={"n": 0}), "other", memory={"n": 0}),
            r'claims state.house\["n"\]',
        ),
        (lambda: rule(memory={"n": set()}), "Use a list"),
        (lambda: rule(memory=["n"]), "memory="),
        (lambda: rule(GARDEN, on="go", dice={"combat": 8}), "another name"),
        (lambda: rule(dice={"d": 0}), "at least one face"),
        (lambda: move(name="cast"), "already"),
        (lambda: move(name="Swap hands"), "one word"),
        (lambda: move(parts={"class": [1]}), "cannot be called"),
        (lambda: move(parts={"seat": 6}), "list of its values"),
        (lambda: move(parts={"seat": [8]}), "names no seat"),
        (lambda: move(parts={"to": []}), "at least one value"),
        (lambda: move(parts={"to": ["a b"]}), "one word"),
        (lambda: move(parts={"a": range(10**9)}), "Keep them to"),
        (lambda: move(MANSION, step="keeper"), "turn, spend"),
        (lambda: GAME.override("spell.cast", offers=nothing), "These clauses do: .*turn.action"),
        (lambda: MANSION.override("keeper.actions", offers=nothing), "step= one of: spend, prowl"),
        (lambda: GAME.override("turn.action", offers=nothing), r"\(original, state, seat\)"),
    ],
)
def test_what_could_not_work_is_refused_at_once(attempt, words):
    with pytest.raises(bk.RuleError, match=words):
        attempt()


def crowns_a_mage(state, move):
    state.finish("win.archmage", state.mage)


def meddles(state, move):
    state.discard.append("ward")
    return True


def rolls_to_allow(state, move):
    return state.luck.roll("may", 6) > 0


def burns(state, move):
    state.mage.mana["fire"] = "burnt"


def keeps_a_pair(state, move):
    state.house["last"] = (1, 2)


def forgets_memory(state, move):
    state.house["count"] += 1


def invents_a_field(state, move):
    state.mage.has_stolen = True


def misspells(state, move):
    state.mage.hands.clear()


def wrong_part(state, move):
    return move.cards


def sets_the_steps(state, seat):
    state.steps = 6


def heals_the_keeper(state, seat):
    state.mover.health += 1


def draws_for_a_seat(state, seat):
    draw_cards(state, seat)


def rolls_no_name(state, move):
    state.luck.roll(20)


def picks_from_nothing(state, move):
    state.luck.pick("mine", [])


def takes_half(state, seat):
    state.steps /= 2


def offers_a_typo(original, state, seat):
    return ["discrad ward"]


def offers_nothing(original, state, seat):
    original(state, seat)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (rule(effect=crowns_a_mage), r"crowns_a_mage.*A winner is a seat.*Give its \.seat"),
        (rule(allows=meddles), r"may only look at it\. Look at your meddles \(mine\)\.$"),
        (rule(allows=rolls_to_allow), "rolled a die.*rolls_to_allow"),
        (rule(effect=burns), '"burnt" is not known.*burns'),
        (rule(effect=keeps_a_pair), r'house\["last"\] cannot keep \(1, 2\). Use a list.*a_pair'),
        (rule(effect=forgets_memory), 'forgets_memory.*memory={"count"'),
        (rule(effect=invents_a_field), "invents_a_field.*use state.house"),
        (rule(effect=misspells), 'misspells.*Did you mean "hand"'),
        (rule(effect=wrong_part), 'wrong_part.*Did you mean "card"'),
        (rule(GARDEN, on="turn_start", effect=sets_the_steps), 'on="walk_start".*sets_the_steps'),
        (rule(MANSION, on="turn_start", effect=heals_the_keeper), "heals_the_keeper.*the keeper"),
        (rule(on="turn_start", effect=draws_for_a_seat), "for_a_seat.*A seat is only a number"),
        (rule(effect=rolls_no_name), r'rolls_no_name.*roll\("die", 20\)'),
        (rule(effect=picks_from_nothing), "picks_from_nothing.*nothing to pick from"),
        (rule(GARDEN, on="walk_start", effect=takes_half), "1.5. To divide.*//.*takes_half"),
        (GAME.override("turn.action", offers=offers_a_typo), 'a_typo.*Did you mean "discard ward"'),
        (GAME.override("turn.action", offers=offers_nothing), "offers_nothing.*a list of moves"),
    ],
)
def test_a_match_and_the_lab_give_the_same_error(game, words):
    with pytest.raises(bk.RuleError, match=words) as raised:
        play_on(game.start(1), 100)
    assert raised.type is bk.RuleError
    with pytest.raises(bk.BoardkitError, match=words.removesuffix("$")):
        bk.simulate(game, bots="random", games=2, seed=1, jobs=1, progress=False)


def test_a_move_that_is_taken_for_a_seat_gets_a_warning():
    with pytest.warns(UserWarning, match=r"is given \(original, state, move\)"):
        GARDEN.override("move.steps", effect=lambda original, state, seat: None)
    assert 'on="walk_start"' in GARDEN.source("move.steps").partition("\n\n")[0]


@pytest.mark.filterwarnings("error")
def test_a_move_may_be_called_a_spell():
    game = bk.load("elemental")
    assert game.override("spell.on_sealed", allows=lambda original, state, spell: True) != game


def rolls_by_python(*given):
    random.randint(1, 6)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: rule(effect=rolls_by_python),
        lambda: move(effect=rolls_by_python),
        lambda: GARDEN.override("move.steps", effect=rolls_by_python),
        lambda: GAME.invent("mine", text="Mine.", effect=rolls_by_python),
    ],
)
def test_pythons_random_gets_a_warning(attempt):
    with pytest.warns(UserWarning, match="rolls_by_python .*state.luck.roll"):
        attempt()


def test_a_division_that_comes_out_even_gives_a_whole_number():
    def halve(state, seat):
        state.steps /= 2
        state.hero.life /= 2

    match = rule(GARDEN.tweak(hero_move=4), on="walk_start", effect=halve).start(1)
    match.play(match.moves()[0])
    assert repr((match.state.steps, match.state.heroes[0].life)) == "(2, 2)" and match.svg(0)


def test_a_card_that_the_board_cannot_draw_names_the_rule_that_gave_it():
    def gives_a_typo(state, move):
        state.mage.hand.append("Ward")

    match = duel("discard ward", game=rule(effect=gives_a_typo))
    with pytest.raises(bk.RuleError, match=r"cannot show.*Capital letters.*gives_a_typo"):
        match.svg(0)


def test_a_rule_inside_another_is_blamed_once():
    game = GAME.override("action.learn", effect=lambda original, state, move: 1 / 0)
    game = game.override("action.learn", effect=resets_and_learns)
    with pytest.raises(bk.RuleError, match=r"^Your <lambda> \(action.learn\) failed"):
        duel("discard ward", "learn earth", game=game)


START = {"water": "pure"}
HAND = ["spell"]


def starts_afresh(state, move):
    for mage in state.mages:
        mage.mana = START
    state.mage.hand = HAND
    state.house["hand"] = HAND


def resets_and_learns(original, state, move):
    state.mage.mana = START
    original(state, move)


def test_a_global_that_is_put_into_the_state_is_never_changed_and_never_shared():
    game = rule(effect=starts_afresh).override("action.learn", effect=resets_and_learns)
    match = duel("discard ward", game=game)
    first = match.position()
    match.play("learn earth")
    assert [list(mage.mana) for mage in match.state.mages] == [["water"], ["water", "earth"]]
    bk.simulate(game, bots="random", games=1, seed=1, jobs=1, progress=False)
    match.goto(1)
    assert match.position() == first and (START, HAND) == ({"water": "pure"}, ["spell"])


def test_a_global_that_is_returned_is_not_used_up():
    deck = ["water", "fire", "air", "earth", "ward"] * 4
    game = GAME.override("setup.deck", effect=lambda original, state: deck)
    assert game.start(1).position() == game.start(1).position() and len(deck) == 20
