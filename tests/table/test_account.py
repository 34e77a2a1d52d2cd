"""A player can tell what has just happened."""

from html import escape

import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from boardkit.lab.bots import chance_for, choose
from boardkit.table.scheduler import Scheduler
from tests.duel import duel
from tests.shared.playing import played
from tests.table.screens import account, html, screen_on, send, words

pytestmark = pytest.mark.slow

SIDES = [
    ("elemental", {"players": 3}, ["human", "greedy", "greedy"]),
    ("elemental", {}, ["greedy", "human"]),
    ("elemental", {}, ["human", "human"]),
    ("garden", {}, ["human", "greedy"]),
    ("garden", {}, ["greedy", "human"]),
    ("mansion", {"story": "bell"}, ["human", "greedy", "greedy"]),
    ("mansion", {}, ["greedy", "human", "human"]),
    ("mansion", {"investigators": 1}, ["human", "human"]),
]


def longest_gesture(screen, move):
    """A walk of several steps is one click, if the board offers one that starts with the move."""
    offered = screen.frame(["board"])["board"]["gestures"]
    return max((moves for _, moves, lit in offered if lit and moves[0] == move), key=len)


@pytest.mark.parametrize(("name", "knobs", "players"), SIDES)
def test_every_event_that_a_player_may_see_is_in_the_account_when_they_are_next_asked(
    name, knobs, players
):
    screen = screen_on(bk.load(name, **knobs).start(340557), players)
    match, decided, important = screen.match, {}, in_force(screen.match.game).important_events
    stood_out = 0
    while True:
        if screen.awaited is not None:
            send(screen, "reveal")
        viewer, shown = screen.scene().seat, account(screen)
        side = tuple(screen.side(viewer))
        # A decision that nothing has followed leaves the account as it was.
        log = match.log_for(viewer)
        first = max(step for step in [0, *decided.get(side, [])] if step <= log[-1].step)
        due = [event for event in log if event.step >= first]
        assert words(shown) == " ".join(" ".join(map(str, due)).split())
        for event in due:
            marked = any(
                "bk-important" in span and escape(str(event)) in span
                for span in shown.split("<span")
            )
            assert marked == (event.key in important)
            stood_out += marked
        if match.result:
            break
        move = str(choose(bk.bot("greedy"), match.state, chance_for(match.step)))
        decided.setdefault(side, []).append(match.step + 1)
        send(screen, "move", longest_gesture(screen, move) if move.startswith("go ") else [move])
    assert stood_out


def test_the_account_stays_beside_a_refusal_and_a_tapped_label():
    screen = screen_on(duel(), ["human", "greedy"])
    send(screen, "move", ["learn air"])
    before = account(screen)
    send(screen, "move", ["learn fire"])
    assert "bk-alert" in html(screen) and account(screen) == before
    send(screen, "tell", "The grimoire")
    assert "The grimoire" in html(screen) and account(screen) == before


def test_bots_wait_longer_when_there_is_more_to_read():
    class Timed(Scheduler):
        def later(self, seconds, work):
            match = self.match
            letters = sum(len(str(e)) for e in match.log_for(None) if e.step > self.since)
            pauses.append((letters, seconds))
            self.since = match.step
            super().later(seconds, work)

    pauses, timed = [], Timed()
    timed.match, timed.since = bk.load("mansion").start(340557), 0
    send(screen_on(timed.match, "greedy", scheduler=timed, pace=0.7), "play")
    short = [seconds for letters, seconds in pauses if letters < 25]
    long = [seconds for letters, seconds in pauses if letters > 80]
    assert short and long and max(short) < min(long) and min(long) > 2


def test_the_log_reaches_the_start_and_names_who_acted():
    match = played(bk.load("garden"), 3, 90)
    screen = screen_on(match, "human")
    send(screen, "tab", "log")
    assert "Hero 1 starts" not in html(screen, "drawer")
    send(screen, "log.all")
    *steps, first = html(screen, "drawer").split("<li")[1:]
    assert "Hero 1 starts" in first and len(steps) > 60
    assert all('class="bk-who">Hero ' in step for step in steps)
