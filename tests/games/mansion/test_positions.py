import pytest

import boardkit as bk
from tests.games.mansion.houses import GAME, asked, house, keepers_turn, nurse, played_out


def test_an_empty_position_is_the_first_turn_and_plays_to_the_end():
    match = GAME.start(position={})
    assert (asked(match), nurse(match).space, match.state.steps) == (("turn", 1), "e6", 2)
    assert played_out(match.state, 1).result


def test_found_clues_bring_their_leads_and_leave_their_rooms_open_and_empty():
    state = house(clues=["letter", "drawing"]).state
    assert state.leads == {"letter": "parlour", "drawing": "cellar", "diary": "study"}
    assert (state.piles["cellar"], list(state.locks)) == ([], ["workshop", "library"])


def test_a_typed_hand_over_the_limit_is_cut_at_once():
    match = keepers_turn(mythos_hand=["whispers", "doubt", "portrait", "lunge", "wings"])
    assert asked(match) == ("discard", 0, "mythos")


def steps(*agenda):
    return {"agenda": [*agenda, ["next_turn"]]}


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"investigators": [{"space": "z9"}]}, r"investigators\[0\].space cannot have"),
        ({"investigators": [{"items": ["knive"]}]}, 'Did you mean "knife"'),
        ({"investigators": [{"helth": 3}]}, 'Did you mean "health"'),
        ({"investigators": [{"health": -1}]}, "health: must be at least 0"),
        ({"investigators": [{}, {}, {}]}, "lists 3, but the game has 2"),
        ({"investigators": [{"character": "pilot"}] * 2}, "is there 2 times"),
        ({"investigators": [{"health": 0}], "to_move": 1}, "Seat 1 cannot move"),
        ({"monsters": [{"kind": "dragon", "space": "a1"}]}, "kind cannot have"),
        ({"monsters": [{"kind": "hound", "space": "a1", "wounds": 3}]}, "enough wounds"),
        ({"monsters": [{"kind": "hound", "space": "a1"}] * 9}, "Raise monster_limit"),
        ({"mythos_hand": ["doubt"], "mythos_discard": ["doubt"]}, "is there 2 times"),
        ({"locks": {"hall": "face_up"}}, "locks cannot have"),
        ({"puzzles": {"cellar": [2, 1, 3, 4, 5, 0]}}, "is solved or cannot be"),
        ({"piles": {"hall": ["letter"]}}, "hideouts.letter cannot have"),
        ({"piles": {"parlour": [], "dining": []}}, 'the clue "letter" must be'),
        ({"hideouts": {"letter": "dining"}, "leads": {"letter": "parlour"}}, "does not point"),
        ({"objective": "flood"}, "objective cannot have"),
        ({"events_resolved": 5}, "the match would be over"),
        ({"phase": "setup"}, "Play set-up from the start"),
        ({"agenda": [["turn", 1]]}, "the agenda must end with"),
        (steps(["turn", 0]), 'the seat of the step "turn"'),
        (steps(["prowl", 0, 4, 2]), 'the monster of the step "prowl"'),
        (steps(["role", 1]), "belongs to set-up"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, reason):
    with pytest.raises(bk.PositionError, match=reason):
        GAME.start(position=position)
