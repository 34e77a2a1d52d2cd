import re

import pytest

import boardkit as bk
from boardkit import exercises
from boardkit.exercises import HouseRule, cases
from boardkit.games.mansion.chapters.movement import origin
from boardkit.games.mansion.floorplan import is_diagonal
from tests.duel import GAME, duel
from tests.exercises.shelves import names, stock


def loot(state, theft):
    return state.mages[theft.seat].mana[theft.element]


def ahead(state, go):
    return state.beside(state.hero.at, go.direction)


def same_room(state, move):
    room_of = state.story.plan.room_of
    return room_of[origin(state, move)] == room_of[move.space]


def straight(state, move):
    return not is_diagonal(origin(state, move), move.space)


def by_undoing(original, state, mage, element, spell):
    original(state, mage, element, spell)
    mage.mana[element] = "warded"
    state.discard.remove("ward")


# For each task: the part to replace, right answers, and near misses.
ANSWERS = {
    "safe_seal": (
        "allows",
        [lambda o, s, m: o(s, m) and loot(s, m) != "sealed"],
        [
            lambda o, s, m: loot(s, m) != "sealed",
            lambda o, s, m: o(s, m) and loot(s, m) in ("pure", "impure"),
            lambda o, s, m: o(s, m) and "sealed" not in s.mages[m.seat].mana.values(),
            lambda o, s, m: o(s, m) and s.mages[1].mana.get(m.element) != "sealed",
        ],
    ),
    "lasting_ward": (
        "effect",
        [
            lambda o, s, mage, element, spell: s.discard.append(spell),
            by_undoing,
            lambda o, s, mage, element, spell: s.discard.insert(0, spell),
        ],
        [
            lambda o, s, mage, element, spell: None,
            lambda o, s, mage, element, spell: s.discard.extend([spell, "ward"]),
            lambda o, s, mage, element, spell: s.mage.hand.append(spell),
            lambda o, s, mage, element, spell: s.grimoire.append(spell),
        ],
    ),
    "no_sharing": (
        "allows",
        [lambda o, s, m: o(s, m) and ahead(s, m) != s.rival(s.hero).at],
        [
            lambda o, s, m: ahead(s, m) != s.rival(s.hero).at,
            lambda o, s, m: o(s, m) and ahead(s, m) != s.heroes[1].at,
            lambda o, s, m: o(s, m) and ahead(s, m) != "d4",
        ],
    ),
    "stout_shields": (
        "effect",
        [
            lambda o, s, attack, defence: o(s, attack, 2 * defence),
            lambda o, s, attack, defence: max(attack - defence - defence, 0),
        ],
        [
            lambda o, s, attack, defence: attack - 2 * defence,
            lambda o, s, attack, defence: o(s, attack, defence + 1),
            lambda o, s, attack, defence: 0 if defence else attack,
        ],
    ),
    "narrow_doors": (
        "allows",
        [lambda o, s, m: straight(s, m) or same_room(s, m)],
        [
            lambda o, s, m: straight(s, m),
            lambda o, s, m: same_room(s, m),
            lambda o, s, m: m.verb == "prowl" or straight(s, m) or same_room(s, m),
        ],
    ),
    "heavy_stun": (
        "effect",
        [lambda o, s, one: one.stun * o(s, one), lambda o, s, one: one.stun if o(s, one) else 0],
        [
            lambda o, s, one: one.stun,
            lambda o, s, one: min(one.stun, 2) * o(s, one),
            lambda o, s, one: 3 * o(s, one),
        ],
    ),
}


@pytest.mark.parametrize(("game", "name"), names("house_rule"))
def test_right_rules_pass_and_near_misses_get_a_counter_example(game, name):
    task, (part, right, wrong) = stock(game)[name], ANSWERS[name]
    assert not task.check(task.game)
    for rule in right:
        assert task.check(task.game.override(task.clause, **{part: rule}))
    for number, rule in enumerate(wrong):
        house = task.game.override(task.clause, **{part: rule})
        feedback = task.check(house)
        assert not feedback, f"near miss {number} passed"
        assert feedback.clause == task.clause and feedback.match.game == house
        assert f"“{feedback.match.suggested}”" in feedback.text
        assert "<img" in feedback._repr_html_()


def another_turn(state):
    state.extra_turn = True


def one_more(thing, field):
    setattr(thing, field, getattr(thing, field) + 1)


# What a rule might do on the side, by the place that the feedback must name.
SIDE_EFFECTS = {
    "elemental": {
        "to_move|extra_turn": another_turn,
        "agenda|to_move": lambda s: s.then(("turn", s.to_move)),
        "hand": lambda s: s.mages[1 - s.to_move].hand.reverse(),
        "grimoire|hand": lambda s: s.grimoire.reverse(),
    },
    "garden": {
        "agenda|to_move": lambda s: s.agenda.insert(0, s.agenda[0]),
        "amber": lambda s: s.hero.amber.append(1),
        "steps": lambda s: one_more(s, "steps"),
    },
    "mansion": {
        "agenda|to_move": lambda s: s.agenda.insert(0, s.agenda[0]),
        "threat": lambda s: one_more(s, "threat"),
        "skill": lambda s: one_more(s.investigators[0], "skill"),
    },
}
IN_ANY_GAME = {"turn": lambda s: one_more(s, "turn"), "luck": lambda s: s.luck.roll("spare")}


def with_side_effect(rule, side_effect, always):
    """The right rule. It does more only where its answer is new, so that no other case tells.

    always: for a rule that gives no answer, and runs only where the task speaks.
    """

    def mine(original, state, *args):
        answer = rule(original, state, *args)
        if always or answer != original(state, *args):
            side_effect(state)
        return answer

    return mine


@pytest.mark.parametrize(("game", "name"), names("house_rule"))
def test_a_right_rule_that_does_more_is_refused_and_told_what(game, name):
    task, (part, [rule, *_], _) = stock(game)[name], ANSWERS[name]

    def judged(side_effect):
        mine = with_side_effect(rule, side_effect, always=name == "lasting_ward")
        return task.check(task.game.override(task.clause, **{part: mine}))

    assert judged(lambda state: None)
    for place, side_effect in (SIDE_EFFECTS[game] | IN_ANY_GAME).items():
        feedback = judged(side_effect)
        assert not feedback, f"a change of {place} passed"
        assert re.search(rf"Afterwards \S*({place})", feedback.text), feedback.text


def test_a_teachers_must_can_give_the_whole_state(monkeypatch):
    monkeypatch.setattr(cases, "POSITIONS", 60)

    def gentle(original, state, mage, element, spell):
        state.discard.append(spell)

    def greedy(original, state, mage, element, spell):
        gentle(original, state, mage, element, spell)
        another_turn(state)

    model = GAME.override("spell.on_pure", effect=gentle)
    mine = HouseRule(
        GAME.example("spell.on_pure"),
        "spell.on_pure",
        text="A spell on pure mana is only discarded.",
        must=lambda case: case.under(model),
    )
    assert mine.check(model) and not mine.check(GAME)
    assert "to_move is 0, not 1" in mine.check(GAME.override("spell.on_pure", effect=greedy)).text


def test_the_counter_example_shows_the_fault():
    task = stock("elemental")["safe_seal"]
    careless = task.check(task.game.override(task.clause, allows=ANSWERS["safe_seal"][2][0]))
    match = careless.match
    assert match.why_not(match.suggested) is None
    assert GAME.start(position=match.position()).why_not(match.suggested).clause == "ritual.theft"
    assert "does not change this case" in careless.text


def test_a_clauses_old_wording_is_not_passed_off_as_the_house_rule():
    task, rule = stock("elemental")["safe_seal"], ANSWERS["safe_seal"][1][0]
    for text in (None, "Steal any mana that is not sealed."):
        shown = task.check(task.game.override(task.clause, allows=rule, text=text))._repr_html_()
        assert ("Before the house rule:" in shown) == (text is None)
    assert "Before the house rule:" not in task.check(task.game)._repr_html_()


def test_a_change_to_another_clause_is_noticed_and_named():
    task = stock("elemental")["safe_seal"]
    right = task.game.override(task.clause, allows=ANSWERS["safe_seal"][1][0])
    feedback = task.check(right.override("turn.action", effect=lambda o, s, seat: seat))
    assert not feedback and "to_move is 0, not 1" in feedback.text


def test_a_rule_that_fails_gets_feedback_that_points_at_it():
    def typo(original, state, theft):
        return state.mage.manna

    task = stock("elemental")["safe_seal"]
    feedback = task.check(task.game.override(task.clause, allows=typo))
    assert not feedback and "Your typo" in feedback.text and "manna" in feedback.text


@pytest.mark.parametrize(("game", "name"), names("house_rule"))
def test_the_code_to_start_from_runs_alone_and_changes_nothing(game, name, monkeypatch):
    task, houses = stock(game)[name], []
    monkeypatch.setattr(exercises, "stock", stock)  # It remembers what is slow to set up.
    monkeypatch.setattr(task, "check", houses.append)
    exec(task._starter(), {})
    assert houses
    for house in houses:
        assert HouseRule.check(task, house).text == HouseRule.check(task, task.game).text


def task(must=lambda case: not case.allowed, clause="ward.place", text="No."):
    return HouseRule(duel(), clause, text=text, must=must)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: task(clause="ward.plaice"), '"ward.place"'),
        (lambda: task(text=" "), "Say in text="),
        (lambda: task(must=lambda before, after: True), r"takes \(case\)"),
        (lambda: task(must=lambda case: None), "nothing to write"),
        (lambda: task(must=lambda case: "yes"), "not True, False or None"),
        (lambda: task(must=lambda case: case.after.turn > 0), "case.after is None"),
        (lambda: task().check(lambda original, state, move: True), "Give a game"),
        (lambda: task().check(GAME.tweak(hand_size=4)), "leave its knobs"),
        (lambda: task().check(bk.load("garden")), "is for <Elemental"),
    ],
)
def test_senseless_arguments_are_refused(make, message, monkeypatch):
    monkeypatch.setattr(cases, "POSITIONS", 20)
    with pytest.raises(bk.BoardkitError, match=message):
        make()
