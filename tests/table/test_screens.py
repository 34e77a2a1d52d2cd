"""Several Screens on one LiveMatch, with no notebook."""

import asyncio
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from boardkit.engine.internal import text_of_match
from boardkit.engine.rules.registry import OURS
from boardkit.table.assembly import table_on
from boardkit.table.live_match import LiveMatch
from boardkit.table.scheduler import LoopScheduler, Scheduler
from tests.duel import duel
from tests.table.screens import send
from tests.table.two_screens import two_screens

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", OURS)
def test_two_screens_play_to_the_end_with_no_widgets_no_numpy_and_no_threads(name):
    command = [sys.executable, "-m", "tests.table.two_screens", name]
    played = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert min(played["moved"]) > 3 and played["other_worlds"] > 1


def test_a_players_screen_refuses_every_action_outside_its_role():
    live, (screen, _) = two_screens(duel("learn air", "learn earth"), "human")
    every = table_on(LiveMatch(duel(), "human", Scheduler()), 0).actions()
    forbidden, before = set(every) - set(screen.actions()), text_of_match(live.match)
    assert {"rematch", "knobs.restart", "files.save", "state.viewer", "moves.hint"} <= forbidden
    for act in [*forbidden, "frame", "_on_move", None, ["move"]]:
        send(screen, act, "all")
        assert "This screen cannot do that" in screen.message
    send(screen, "tab", "state")
    assert (screen.viewer, screen.panel, text_of_match(live.match)) == (0, None, before)


def test_a_players_screen_shows_no_button_that_it_may_not_press():
    _, (screen, _) = two_screens(duel(), "human")
    for name in screen.role.panels:
        send(screen, "tab", name)
        html = "".join(part["html"] for part in screen.frame().values())
        acts = {piece.partition('"')[0] for piece in html.split('data-act="')[1:]}
        assert acts and acts <= set(screen.actions())


def test_each_screen_has_its_own_language_and_its_own_refusals():
    _, (first, second) = two_screens(duel(), "human")
    send(first, "move", ["cast water 1 air"])
    assert "only beats fire" in first.frame()["board"]["html"] and second.message is None
    assert "Paso 0 de 0" in second.frame()["timeline"]["html"]


def test_a_busy_match_does_not_hold_up_another():
    busy, (other, _) = two_screens(duel(), "human")[0], two_screens(duel(), "human")[1]
    mover = threading.Thread(target=send, args=(other, "move", ["learn air"]), daemon=True)
    with busy.acting():
        mover.start()
        mover.join(60)
        assert other.match.step == 1


def test_on_an_event_loop_bots_take_their_turn_without_a_thread(monkeypatch):
    async def scenario():
        monkeypatch.setattr(threading.Thread, "start", None)
        live = LiveMatch(duel(), ["human", "greedy"], LoopScheduler(), pace=0)
        screen = table_on(live, 0)
        send(screen, "move", ["learn air"])
        assert (live.match.step, live.busy) == (1, True)
        while live.busy:
            await asyncio.sleep(0)
        assert (live.match.step, screen.message) == (2, None)

    asyncio.run(scenario())
