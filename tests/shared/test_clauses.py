"""Every clause of every game shows itself and can be changed; so can every knob."""

import inspect
import textwrap
import warnings
from functools import cache
from itertools import chain, zip_longest
from typing import get_type_hints

import pytest

import boardkit as bk
from boardkit.engine.core.knobs import specs
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.engine.rules.starter import starter
from tests.shared.playing import played

GAMES = {name: bk.load(name) for name in OURS}
CLAUSES = [(name, clause.id) for name, game in GAMES.items() for clause in game.rulebook]
KNOBS = [(name, knob) for name, game in GAMES.items() for knob in type(game.knobs).model_fields]
each_clause = pytest.mark.parametrize(("name", "clause"), CLAUSES)


@each_clause
def test_the_example_fires_or_cites_its_clause(name, clause):
    match = GAMES[name].example(clause)
    if match.suggested is None:
        assert clause.startswith("setup.") and match.step == 0
    elif refusal := match.why_not(match.suggested):
        assert refusal.clause == clause
        return
    else:
        match.play(match.suggested)
    assert clause in [event.clause for event in match.log if event.step == match.step]


@each_clause
def test_a_clause_has_source_and_three_texts(name, clause):
    game = GAMES[name]
    entry = game.rulebook[clause]
    assert "def " in game.source(clause) and f'"{clause}"' in game.source(clause)
    assert len({entry.text(lang) for lang in ("en", "es", "it")} - {""}) == 3
    assert entry.note or entry.origin == "printed"


@each_clause
def test_the_source_leads_with_what_a_house_rule_replaces_and_that_is_short(name, clause):
    game = GAMES[name]
    rules = [rule for rule in in_force(game).rules.functions if rule.clause == clause]
    codes = [inspect.getsource(r.function) for r in rules if r.role in ("allows", "effect")]
    heading, _, rest = game.source(clause).partition("\n\n")
    assert codes and rest.startswith("\n\n".join(map(textwrap.dedent, codes)))
    said = " ".join(heading.replace("#", "").split())
    for rule in rules:
        if rule.role != "follows":
            takes = ", ".join(inspect.signature(rule.function).parameters)
            name = rule.function.__name__
            assert f"{rule.role}= replaces {name}, and gets (original, {takes})." in said
    assert max(code.count("\n") for code in codes) <= 25


def course(game, clause):
    """The legal moves and the position, before and after the move of a clause's example."""
    match = game.example(clause)
    seen = [match.moves(), match.position()]
    if match.suggested and not match.why_not(match.suggested):
        match.play(match.suggested)
    return [*seen, match.moves(), match.position()]


def opposite(original, state, move):
    return not original(state, move)


def other_effects(function):
    """Effects that should each give another match: none, twice, or another answer."""
    if get_type_hints(function).get("return") is type(None):
        yield lambda original, state, *args: None
        yield lambda original, *args: (original(*args), original(*args))[0]
        return

    def another(answer, by):
        if isinstance(answer, bool):
            return not answer
        if isinstance(answer, list | tuple):
            return answer[1:] if by > 0 else answer[::-1]
        return answer + by if isinstance(answer, int) else None

    for by in (1, -1, 9, -9):
        yield lambda original, *args, by=by: another(original(*args), by)


def differs(game, house, clause):
    """Does the house rule give other moves or positions, in the example or in a seeded match?"""
    try:
        if course(house, clause) != course(game, clause):
            return True
    except bk.RuleError:
        pass  # So crude a house rule may wreck the example; that does not count as a change.
    for seed in range(6):
        try:
            found = played(game, seed, 250).what_if(house)
        except bk.RuleError:
            continue
        if found.step is not None or found.choice is not None:
            return True
    return False


@each_clause
def test_an_override_changes_the_moves_or_the_position(name, clause):
    game = GAMES[name]
    roles = {r.role: r.function for r in in_force(game).rules.functions if r.clause == clause}
    assert {"allows", "effect"} & set(roles), "it has nothing to override"
    if "allows" in roles:
        tries = [opposite, lambda original, state, move: True]
        assert any(differs(game, game.override(clause, allows=f), clause) for f in tries)
    if "effect" in roles and clause not in ONLY_UNDER_HOUSE_RULES:
        tries = other_effects(roles["effect"])
        assert any(differs(game, game.override(clause, effect=f), clause) for f in tries)


ONLY_UNDER_HOUSE_RULES = {"spell.on_sealed"}
"""Effects that the clause's own condition keeps from running. Their games' tests cover them."""


def other_values(spec, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, dict):
        return [{key: count + by} for by in (1, -1) for key, count in value.items()]
    if isinstance(value, list):
        return [value[::-1], value[1:]]
    near = [value + 1, value - 1, value + 2] if isinstance(value, int) else []
    return [v for v in (*spec.choices, spec.low, spec.high, *near) if v not in (None, value)]


def story(match):
    return [match.moves(), *((event.key, event.args) for event in match.log)]


@cache
def long_match(name, seed):
    return played(GAMES[name], seed, 400, skill=0.7)


def replays_differ(match, other):
    found = match.what_if(other)
    return found.choice is not None or story(found.match) != story(match)


@pytest.mark.parametrize(("name", "knob"), KNOBS)
def test_each_knob_changes_some_match(name, knob):
    game = GAMES[name]
    spec = specs(type(game.knobs))[knob]
    clauses = [clause.id for clause in game.rulebook if knob in clause.knobs]
    if not spec.form:
        assert game.tweak(**CONTENT[name, knob]).all_moves() and any(
            replays_differ(played(game, seed, 250), game.tweak(**CONTENT[name, knob]))
            for seed in range(20)
        )
        return
    assert clauses, "no clause lists it"

    def examples():
        for clause in clauses if not spec.setup else ():
            match = game.example(clause)
            if match.suggested and not match.why_not(match.suggested):
                match.play(match.suggested)
            yield match

    seeded = (long_match(name, seed) for seed in range(20))
    for match in filter(None, chain.from_iterable(zip_longest(examples(), seeded))):
        for value in other_values(spec, in_force(match.game).values[knob]):
            try:
                if replays_differ(match, match.game.tweak(**{knob: value})):
                    return
            except (bk.KnobError, bk.PositionError):
                continue
    pytest.fail("no match differed")


CONTENT = {
    ("garden", "cards"): {"cards": {"event": {"feast": {"does": {"amber": 1}}}}},
    ("garden", "inventions"): {"inventions": {"event": {"feast": {"copies": 20}}}},
    ("elemental", "inventions"): {"inventions": [{"name": "flood", "text": "Rain."}]},
    ("mansion", "invented"): {"invented": {"fog": {"name": "Fog", "cost": 1, "effect": {}}}},
}
"""A value for each knob that holds content, and so is not in the form."""


@each_clause
def test_change_this_rule_gives_a_cell_that_runs_and_changes_nothing_yet(name, clause, monkeypatch):
    monkeypatch.setattr(bk, "Table", lambda game: None)
    game, cell = GAMES[name], {}
    with warnings.catch_warnings(action="error"):
        exec(starter(in_force(game), clause), cell)
    assert in_force(cell["house"]).overrides[0].functions
    assert cell["house"].rulebook[clause].text() == game.rulebook[clause].text()
    assert course(cell["house"], clause) == course(game, clause)
