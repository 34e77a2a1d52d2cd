"""Plays a game to its end through two Screens on one LiveMatch, in a Python that has no widgets,
no numpy and no threads: `python -m tests.table.two_screens garden`."""

import _thread
import json
import sys
import threading

BANNED = (
    "ipywidgets",
    "anywidget",
    "traitlets",
    "IPython",
    "numpy",
    "pandas",
    "scipy",
    "matplotlib",
)


def no_thread(*_):
    raise RuntimeError("can't start new thread")


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(BANNED))
    threading.Thread.start = _thread.start_new_thread = no_thread

import boardkit as bk  # noqa: E402
from boardkit.engine.internal import match_at  # noqa: E402
from boardkit.lab.bots import chance_for, choose  # noqa: E402
from boardkit.table.assembly import table_on  # noqa: E402
from boardkit.table.live_match import LiveMatch  # noqa: E402
from boardkit.table.roles import player_of  # noqa: E402
from boardkit.table.scheduler import Scheduler  # noqa: E402
from tests.table.screens import send  # noqa: E402

SEATS = {"elemental": ["human", "human", "greedy"], "garden": "human", "mansion": "human"}
KNOBS = {"elemental": {"players": 3}, "garden": {}, "mansion": {"investigators": 1}}
EVERY = 12
"""The slower checks are made once in so many decisions."""


def two_screens(match, players):
    live = LiveMatch(match, players, Scheduler(), pace=0)
    langs = ("en", "es")
    screens = [table_on(live, seat, langs[seat], player_of(seat)) for seat in (0, 1)]
    with live.acting():
        live.begin()
    return live, screens


def everything_sent(screen):
    frames = [screen.frame()]
    for name in screen.role.panels:
        send(screen, "tab", name)
        frames.append(screen.frame(["drawer"]))
    send(screen, "tab", name)
    return json.dumps(frames)


def check_secrets(live, screens):
    """What a Screen is sent is the same in another world that its seat cannot tell apart."""
    state, differed = live.match.state, 0
    for seat, screen in enumerate(screens):
        assert screen.frame(["board"])["board"]["svg"].count("<svg") == 1
        assert screen.scene().view == state.view(seat)
        other = state.sample(seat, live.match.step)
        sent = []
        for world in (state, other):
            alone = LiveMatch(match_at(world), live.players, Scheduler())
            sent.append(everything_sent(table_on(alone, seat, role=player_of(seat))))
        assert sent[0] == sent[1]
        differed += other.view("all") != state.view("all")
    return differed


def check_rewinding(live, mover, other, move):
    """The mover looks back, and cannot move from there. Nobody else is moved."""
    step, before = live.match.step, other.frame()
    send(mover, "first")
    assert (mover.match.step, live.match.step, other.frame()) == (0, step, before)
    assert mover.frame()["board"]["gestures"] == [] and 'data-step="0"' in str(mover.frame())
    send(mover, "move", [move])
    assert live.match.step == step
    send(mover, "last")
    send(other, "goto", step - 1)


def play(name):
    live, screens = two_screens(bk.load(name, **KNOBS[name]).start(3), SEATS[name])
    match, decisions, worlds, moved = live.match, 0, 0, [0, 0]
    while not match.result:
        mover, other = screens[match.to_move], screens[1 - match.to_move]
        step, thorough = match.step, decisions % EVERY == 1
        move = str(choose(bk.bot("greedy"), match.state, chance_for(3, step)))
        send(other, "move", [move])
        assert match.step == step, "A Screen moved for the other's seat."
        if thorough:
            assert other.frame(["board"])["board"]["gestures"] == []
            worlds += check_secrets(live, screens)
            check_rewinding(live, mover, other, move)
        moved[match.to_move] += 1
        send(mover, "move", [move])
        assert match.played()[step] == move and not mover.message
        if thorough:
            assert other.match.step == step - 1, "Play took a Screen out of the past."
            send(other, "last")
        decisions += 1
    assert [screen.match.result for screen in screens] == [match.result] * 2
    assert len(match.branches) == 1
    return {"moved": moved, "other_worlds": worlds}


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1])))
