"""Each game's "Learn to play", played as a learner would."""

import pytest

import boardkit as bk
import tests.fists  # noqa: F401 (registers the tiny game)
from boardkit.engine.rules.registry import OURS
from boardkit.table.tour import steps_of
from tests.table.screens import account, html, screen_on, send, words


def lit(screen):
    return [(clicks, moves) for clicks, moves, on in screen.frame()["board"]["gestures"] if on]


@pytest.mark.parametrize(("layout", "lang"), [("wide", "en"), ("tall", "es"), ("tall", "it")])
@pytest.mark.parametrize("name", OURS)
def test_the_tour_is_played_by_its_lit_clicks_and_ends_in_the_readers_own_match(name, layout, lang):
    game = bk.load(name)
    screen = screen_on(game.start(1), ["human"] + ["greedy"] * (game.seats - 1), lang)
    own, steps = screen.match, steps_of(game)
    send(screen, "layout", layout)
    send(screen, "tour")
    assert 3 <= len(steps) <= 10
    for key, step in steps:
        sentence = screen.scene().say(f"tour.{key}")
        assert sentence in words(html(screen)) and "tour_on" not in html(screen)
        (clicks, moves), *_ = lit(screen)
        assert moves == [step.move, *step.more]
        refusal = screen.match.why_not(step.move)
        send(screen, "ask", clicks) if not refusal else send(screen, "move", moves)
        assert "tour_on" in html(screen) and lit(screen) == [] and not screen.details
        if refusal:
            assert screen.message.clause == refusal.clause
        else:
            assert words(account(screen)) and screen.match.played()[0] == step.move
        send(screen, "tour_on")
    assert screen.match is own and screen.earlier == [] and screen.scene().moves


def test_another_legal_move_is_not_made_and_the_learner_is_told_so():
    screen = bk.Table(bk.load("elemental"), tour=True)._screen
    [(_, wanted), *_] = lit(screen)
    send(screen, "move", [next(str(m) for m in screen.match.moves() if [str(m)] != wanted)])
    assert screen.match.step == 0 and "allowed too" in html(screen)
    send(screen, "home")
    assert "Learn to play" in html(screen) and not screen.shown.visiting


def test_a_game_with_no_tour_offers_none_and_says_so():
    assert "Learn to play" not in html(bk.Table(bk.load("fists"))._screen)
    with pytest.raises(bk.BoardkitError, match="has no tour"):
        bk.Table(bk.load("fists"), tour=True)


@pytest.mark.parametrize("name", OURS)
def test_the_goal_is_in_sight_for_every_viewer(name):
    screen = screen_on(bk.load(name).start(1), "human")
    for viewer in ("0", "1", "None", "all"):
        send(screen, "seats.viewer", viewer)
        goal = html(screen).partition('class="bk-goal"')[2].partition("</p>")[0]
        assert len(words(goal).partition("Goal:")[2]) > 20
