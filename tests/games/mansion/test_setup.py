import pytest

import boardkit as bk
from tests.games.mansion.houses import GAME, asked, legal, nurse, play, refused_by, told

TO_TRAITS = ["continue", "role nurse", "role boxer", "continue"]
TRAITS = ["trait nimble", "trait devout", "trait burly", "trait lucky"]
TO_SECRETS = [*TO_TRAITS, *TRAITS, "continue", "continue"]


def set_up(*hideouts, game=GAME, seed=1):
    match = play(game.start(seed), *TO_SECRETS)
    for clue, room in zip(match.state.story.clues, hideouts, strict=True):
        match.play(f"hide {clue.id} {room}")
    return play(match, "pack brandy", "continue")


NEAR, FAR = ("parlour", "cellar", "study", "kitchen"), ("parlour", "workshop", "tower", "kitchen")


def test_set_up_can_be_stepped_through_in_its_eight_steps():
    match = set_up(*NEAR)
    stages = [event for event in match.log if event.key == "setup"]
    assert [event.args["stage"] for event in stages] == [
        *("story", "roles", "monsters", "traits", "figures", "objective", "secret", "decks")
    ]
    assert len({event.step for event in stages}) == 8
    assert [one.space for one in match.state.investigators] == ["e6", "e6"]
    assert (match.state.round, asked(match)) == (1, ("order", 1))


def test_two_seats_cannot_take_one_role():
    match = play(GAME.start(1), "continue", "role nurse")
    assert refused_by(match, "role nurse") == "setup.story"
    assert len(legal(match)) == 5


def test_two_traits_give_the_starting_items():
    match = play(GAME.start(1), *TO_TRAITS)
    assert legal(match) == ["trait nimble", "trait hardy"]
    play(match, "trait hardy", "trait devout")
    assert (nurse(match).items, match.to_move) == (["cane", "lullaby"], 2)


def test_the_objective_is_dealt_at_random_and_in_secret():
    matches = [play(GAME.start(seed), *TO_SECRETS) for seed in range(12)]
    assert {match.state.objective for match in matches} == set(GAME.knobs.objectives)
    match = matches[0]
    assert match.view(0)["objective"] == match.state.objective
    assert match.view(1)["objective"] == "?"
    assert match.state.objective not in str([event.args for event in match.log_for(1)])


@pytest.mark.parametrize("objective", [3, "spare_parts"])
def test_a_knob_picks_the_objective(objective):
    assert set_up(*NEAR, game=GAME.tweak(objective=objective)).state.objective == "spare_parts"


@pytest.mark.parametrize("objective", [4, "flood"])
def test_an_objective_of_another_story_is_refused(objective):
    with pytest.raises(bk.KnobError, match="The Stopped Clock has no objective"):
        GAME.tweak(objective=objective)


def test_the_keepers_choices_decide_where_the_clues_lie():
    piles = set_up(*FAR).state.piles
    assert (piles["workshop"][-1], piles["cellar"][-1]) == ("drawing", "nothing")


def test_the_team_cannot_tell_where_the_keeper_hid_them():
    near, far = set_up(*NEAR), set_up(*FAR)
    assert near.view(1) == far.view(1)
    assert near.played(2) == far.played(2)
    assert near.log_for(1) == far.log_for(1)
    assert near.view(0) != far.view(0)


def test_the_story_points_to_the_first_clue():
    match = set_up(*NEAR)
    assert told(match, "lead") == [{"room": "parlour"}]
    assert match.view(1)["leads"] == {"letter": "parlour"}


def test_the_starting_hand_keeps_to_the_limit():
    state = set_up(*NEAR, game=GAME.tweak(starting_cards=6, trauma_limit=1)).state
    assert (len(state.mythos_hand), len(state.trauma_hand)) == (4, 1)
