import pytest

import boardkit as bk
from boardkit.games.elemental import rules
from tests.boards import every_click, live


@pytest.mark.parametrize("layout", ["wide", "tall"])
@pytest.mark.parametrize("step", rules.tour.values(), ids=rules.tour)
def test_each_step_of_the_tour_is_made_by_clicks(step, layout):
    match = bk.load("elemental").start(step.seed, step.position)
    match.rig("grimoire", *step.rig.get("grimoire", ["ward"]))
    answers = every_click(live(match, layout=layout))
    assert step.move in {str(move) for *_, given in answers for move in given.moves}
    for move in (step.move, *step.then):
        match.play(move)
    assert bool(match.result) == (step is rules.tour["win"])


@pytest.mark.parametrize(("needed", "words"), [(4, "all four elements"), (3, "have 3 elements")])
def test_the_goal_follows_the_knob(needed, words):
    match = bk.load("elemental", elements_to_win=needed).start(1)
    assert words in live(match).say("goal", seat=0)
