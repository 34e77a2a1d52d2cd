"""The original's ten rulings: each is an example, and a knob or a house rule reverses it."""

import re
from pathlib import Path

import pytest

from tests.games.mansion.houses import GAME, asked, nurse

PAGE = (Path(__file__).parents[3] / "docs" / "mansion.md").read_text(encoding="utf-8")


def tokens_stack(original, state, investigator):
    return investigator.stun


def step_is_kept(original, state, investigator, room):
    original(state, investigator, room)
    state.steps += 1


def only_on_the_name(original, state, move):
    name_space = state.story.plan.spaces_of[state.room(state.mover)][0]
    return state.mover.space == name_space and original(state, move)


def start_the_events_again(original, state):
    state.events_resolved = 0


def keeper_wins_instead(original, state):
    state.finish("end.last_event", 0)


def always(original, state, move):
    return True


# The clause, the question, how to read the answer off the match, the ruling, and what reverses it.
RULINGS = [
    ("move.diagonal", "May I move diagonally through a door?",
     lambda match: nurse(match).space == "e4", True, {"diagonals": False}),
    ("stun.no_stack", "Do two stun tokens make −4?",
     lambda match: match.state.last_roll.needed == 7 - 4, False, {"effect": tokens_stack}),
    ("evade.not_for_attack", "May I attack without evading first?",
     lambda match: asked(match)[-1] == "attack", True, {"effect": always}),
    ("lock.fail", "Does a lock that I cannot meet cost me the step?",
     lambda match: match.state.steps == 1, True, {"effect": step_is_kept}),
    ("action.explore", "May I explore from any space of the room?",
     lambda match: match.state.clues == ["letter"], True, {"allows": only_on_the_name}),
    ("keeper.hand_limit", "May the keeper keep a fifth Mythos card?",
     lambda match: asked(match)[0] != "discard", False, {"mythos_limit": 5}),
    ("mythos.not_own_turn", "May the keeper play a Mythos card in the keeper's own turn?",
     lambda match: match.state.mythos_hand == [], False, {"allows": always}),
    ("event.no_reshuffle", "Does play go on with the events reshuffled?",
     lambda match: not match.result, False, {"effect": start_the_events_again}),
    ("horror.test", "Is one horror test enough for the whole turn?",
     lambda match: asked(match)[0] != "test", False, {"horror_once_per_turn": True}),
    ("end.last_event", "If time runs out, does the keeper win?",
     lambda match: match.result.winners == (0,), False, {"effect": keeper_wins_instead}),
]  # fmt: skip


def tried(game, clause):
    match = game.example(clause)
    if not match.why_not(match.suggested):
        match.play(match.suggested)
    return match


@pytest.mark.parametrize(
    ("clause", "question", "answer", "ruling", "change"), RULINGS, ids=[row[0] for row in RULINGS]
)
def test_a_ruling_and_its_other_answer(clause, question, answer, ruling, change):
    is_override = {"allows", "effect"} & set(change)
    other = GAME.override(clause, **change) if is_override else GAME.tweak(**change)
    assert answer(tried(GAME, clause)) is ruling, question
    assert answer(tried(other, clause)) is not ruling, question


def test_the_docs_give_each_ruling():
    for clause, question, _, ruling, _ in RULINGS:
        assert f"| {question} | {'Yes' if ruling else 'No'} | `{clause}` |" in PAGE


def test_the_docs_name_every_knob():
    assert [knob for knob in type(GAME.knobs).model_fields if f"`{knob}`" not in PAGE] == [
        "invented"
    ]


def test_the_docs_code_runs():
    names = {"game": GAME}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[1:]:
        exec(code, names)
    assert asked(names["match"]) == ("test", 1, "agility", "attack")
    assert "card.vertigo" in names["house"].rulebook
