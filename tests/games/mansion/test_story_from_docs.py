"""Two more stories, in the format that docs/stories.md describes."""

from pathlib import Path

import pytest

import boardkit as bk
from boardkit.lab.bots import chance_for, choose

pytestmark = pytest.mark.slow

LIGHTHOUSE = str(Path(__file__).with_name("lighthouse.toml"))
FERRY = str(Path(__file__).with_name("ferry.toml"))


def played_out(game, seed):
    match = game.start(seed=seed)
    while not match.result:
        match.play(choose(bk.bot("greedy"), match.state, chance_for(seed, match.step)))
    return match


def test_the_map_means_what_the_page_says():
    game = bk.load("mansion", story=LIGHTHOUSE, investigators=1)

    def refusal(here, there):
        match = game.start(position={"investigators": [{"space": here}]})
        return match.why_not(f"move {there}")

    assert refusal("a3", "b3") is None  # a white line
    assert refusal("a3", "a2") is None  # a door
    assert refusal("a3", "b2") is None  # a door and a white line, diagonally
    assert refusal("b3", "c2") is None  # declared adjacent
    assert "wall" in str(refusal("b3", "c3"))
    assert "sealed door" in str(refusal("b2", "c2"))


@pytest.mark.parametrize("investigators", [1, 2, 3, 4])
def test_bots_play_it_to_the_end_and_the_team_can_win(investigators):
    game = bk.load("mansion", story=LIGHTHOUSE, investigators=investigators)
    matches = [played_out(game, seed) for seed in range(4)]
    won = next(match for match in matches if match.result.clause == "win.investigators")
    story = " ".join(map(str, won.log))
    assert "it only comes while the lamp is dark" in story
    assert "Hatch key" in story
    assert any("wick" in one.items and one.space in ("c1", "d1") for one in won.state.living)


@pytest.mark.parametrize("investigators", [1, 4])
def test_the_team_can_win_a_story_with_two_objectives(investigators):
    game = bk.load("mansion", story=FERRY, investigators=investigators)
    matches = [played_out(game, seed) for seed in range(4)]
    won = [match for match in matches if match.result.clause == "win.investigators"]
    assert any("Wet stoker" in " ".join(map(str, match.log)) for match in won)
