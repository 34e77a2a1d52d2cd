"""The Review panel."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from boardkit.examples import tictactoe
from boardkit.lab.readings import Reader, Swing
from boardkit.table.assembly import table_on
from boardkit.table.panels.chances import round_levels
from boardkit.table.roles import player_of
from boardkit.table.scheduler import Scheduler
from tests.table.screens import html, screen_on, send, words

MIDGAME = {"squares": ["X", "X", None, None, "O", *[None] * 4], "agenda": [["mark", 1]]}


def lost(players=("greedy", "human"), **options):
    """O fails to block, and X wins."""
    match = tictactoe.game.start(0, MIDGAME)
    match.play("mark 8")
    match.play("mark 2")
    return screen_on(match, list(players), **options)


def reviewed(screen):
    send(screen, "review.start")
    assert screen.message is None
    return screen


class ByHand(Scheduler):
    def later(self, seconds, work):
        self._queue.append(work)


def test_review_is_out_of_the_way_until_the_match_is_over():
    screen = screen_on(tictactoe.game.start(0, MIDGAME), ["greedy", "human"])
    send(screen, "tab", "more")
    assert "Review" not in html(screen, "drawer") + html(screen)
    send(screen, "review.start")
    assert "When the match is over" in screen.message
    send(screen, "move", "mark 8")
    assert 'data-tab="review"' in html(screen, "drawer") and "review.start" in html(screen)
    send(screen, "tab", "review")
    assert "Step 0 mark 8 Better: mark 2 −50" in words(html(screen, "drawer"))


def test_a_click_goes_to_the_mistake_marks_the_better_move_and_lets_the_player_try_again():
    screen = reviewed(lost())
    match = screen.match
    send(screen, "review.show", "0")
    assert match.step == 0 and screen.remark.startswith("Better: mark 2")
    svg = screen.frame(["board"])["board"]["svg"]
    assert re.findall('data-pick="([^"]*)" data-better', svg) == ["squares:2"]
    send(screen, "move", "mark 2")
    assert match.played() == ["mark 2", "mark 6"]
    assert "data-better" not in screen.frame(["board"])["board"]["svg"]
    send(screen, "review.goto", "2")
    assert match.played() == ["mark 8", "mark 2"] and len(match.branches) == 2


def test_a_bots_mistake_is_tried_again_on_a_copy():
    screen = reviewed(lost(["human", "random"]))
    match = screen.match
    assert "No decision was clearly worse" in html(screen, "drawer")
    send(screen, "review.seat", "1")
    send(screen, "review.show", "0")
    send(screen, "move", "mark 2")
    assert screen.match.played() == ["mark 2", "mark 6"] and len(match.branches) == 1
    send(screen, "home")
    assert screen.match is match


def test_a_file_that_names_no_players_is_tried_again_without_that_question():
    screen = lost(["human", "human"])
    screen.shown.asks_who = True
    send(reviewed(screen), "review.seat", "1")
    send(screen, "review.show", "0")
    assert "data-better" in screen.frame(["board"])["board"]["svg"]
    send(screen, "move", "mark 2")
    assert screen.match.played() == ["mark 2", "mark 6"]


def test_the_legend_names_the_colour_of_each_swing_in_the_chart():
    legend = re.search('<p class="bk-legend">.*?</p>', html(reviewed(lost()), "drawer"))[0]
    assert words(legend).split() == ["X", "O", "Choice"]


def test_a_swing_names_its_total_and_its_parts_add_up_to_it(monkeypatch):
    monkeypatch.setattr(Reader, "big_swings", lambda *_: [Swing(0, -0.104, -0.304)])
    assert "Luck −11, choice −30 Total −41" in words(html(reviewed(lost()), "drawer"))


def test_the_page_says_when_its_chart_is_rough(monkeypatch):
    def read(reader, step, real=Reader.read):
        return real(reader, step)._replace(is_rough=step == 0)

    assert "are rough" not in html(reviewed(lost()), "drawer")
    monkeypatch.setattr(Reader, "read", read)
    assert "are rough" in html(reviewed(lost()), "drawer")


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [
        (0, 8.04, [0, 5, 10]),
        (-2, 2, [-2, -1, 0, 1, 2]),
        (3, 3, [3, 3.5, 4]),
        (-13, 171.5, [-100, 0, 100, 200]),
    ],
)
def test_the_axis_of_scores_has_round_numbers(low, high, levels):
    assert round_levels(low, high) == levels


def test_a_screen_that_does_not_lead_leaves_the_shared_match_alone():
    live, role = lost(["human", "human"]).live, player_of(1)
    acts = role.actions | {"review.start", "review.show", "review.seat", "home"}
    student = table_on(live, 1, role=replace(role, actions=acts, panels=("log", "review")))
    send(reviewed(student), "review.seat", "0")
    send(student, "review.show", "0")
    send(student, "move", "mark 2")
    assert student.match.played() == ["mark 2", "mark 6"]
    assert (live.match.played(), len(live.match.branches)) == (["mark 8", "mark 2"], 1)


def test_the_work_comes_in_slices_and_ends_when_the_match_leaves(monkeypatch):
    monkeypatch.setattr("boardkit.table.panels.review.SLICE_SECONDS", -1)
    scheduler = ByHand()
    screen = reviewed(lost(scheduler=scheduler))
    scheduler._queue.popleft()()
    assert "Step 1 of 2" in html(screen, "drawer") and "review.show" in html(screen, "drawer")
    send(screen, "rematch")
    waiting = len(scheduler._queue)
    scheduler._queue.popleft()()
    assert len(scheduler._queue) == waiting - 1
    assert "When the match is over" in html(screen, "drawer")


@pytest.mark.parametrize("act", ["review.show", "review.seat"])
@pytest.mark.parametrize("arg", [None, "1.5", "99", [0]])
def test_a_senseless_click_changes_nothing(act, arg):
    screen = reviewed(lost())
    before = screen.frame()
    send(screen, act, arg)
    assert screen.frame() == before


@pytest.mark.slow
def test_the_panel_loads_no_heavy_library():
    code = (
        f"import sys, boardkit; from tests.table.screens import *; MIDGAME = {MIDGAME}\n"
        "from boardkit.examples import tictactoe\n"
        "screen = screen_on(tictactoe.game.start(0, MIDGAME), ['greedy', 'human'])\n"
        "send(screen, 'move', 'mark 8'); send(screen, 'review.start')\n"
        "assert 'review.show' in html(screen, 'drawer')\n"
        "print(*{'numpy', 'pandas', 'matplotlib', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
