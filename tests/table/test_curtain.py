"""Secrets on a shared screen, and matches that come back from a file."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.internal import match_at, text_of_match
from boardkit.examples import tictactoe
from boardkit.table.assembly import table_on
from boardkit.table.live_match import LiveMatch
from boardkit.table.panels import PAGES
from boardkit.table.scheduler import Scheduler
from tests.duel import GAME, duel
from tests.table.screens import html, screen_on, send

pytestmark = pytest.mark.slow

PROMISES = Path(__file__).parents[1] / "promises"
TABLES = {
    "elemental": ({"players": 3, "elements_to_win": 2}, ["human", "human", "greedy"]),
    "garden": ({"max_turns": 10}, ["human", "human"]),
    "mansion": ({"investigators": 1}, ["human", "human"]),
}
ACTS = [
    *["move"] * 8,
    *["reveal"] * 4,
    *("back", "back", "forward", "forward", "first", "last", "play", "branch"),
    *("hand_over", "rematch", "interrupt", "tab", "tour", "home"),
    *("knobs.restart", "files.open", "files.return"),
]


def do(screen, act, rng):
    match = screen.match
    if act == "move" and screen.scene().moves:
        send(screen, act, [str(rng.choice(screen.scene().moves))])
    elif act == "files.open":
        send(screen, act, "saved.json", send(screen, "files.save").text.encode())
    elif act == "files.return" and screen.earlier:
        send(screen, act, 0)
    elif act == "branch":
        send(screen, act, rng.randrange(len(match.branches)))
    elif act == "tab":
        send(screen, act, rng.choice(list(PAGES)))
    elif act not in ("move", "files.return") and (act != "rematch" or match.result):
        send(screen, act)


def alone(screen, state):
    """What a Screen like this one is sent about a state."""
    twin = table_on(LiveMatch(match_at(state), screen.live.players, Scheduler()), screen.viewer)
    twin.panel = screen.panel if screen.panel in ("state", "moves") else None
    return twin.frame()


@pytest.mark.parametrize("name", TABLES)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_no_frame_has_anothers_secret_before_the_curtain(name, seed):
    """`holder` is the side that is known to have the screen. Nobody is, once a match comes to the
    table or play reaches another human, until that one says so."""
    knobs, players = TABLES[name]
    screen, rng = screen_on(bk.load(name, **knobs).start(seed), players), Random(seed)
    holder = screen.viewer
    for act in rng.choices(ACTS, k=60):
        before, claimed = screen.match, screen.awaited
        do(screen, act, rng)
        match = screen.match
        assert not screen.details, screen.details
        if screen.shown.visiting:
            continue
        if act == "reveal" and claimed is not None:
            holder = claimed
        is_anothers_turn = match.to_move in screen.humans and match.to_move != holder
        if match is not before or (match.step == match.last_step and is_anothers_turn):
            holder = None
        board = screen.frame(["board"])["board"]
        assert screen.viewer in (None, holder), act
        if screen.viewer is None:
            assert board["svg"] == match.svg(None) and not board["gestures"]
            assert ("bk-curtain" in board["html"]) == (match.to_move in screen.humans)
        assert alone(screen, match.state) == alone(screen, match.state.sample(screen.viewer, 1))


def test_the_curtain_falls_after_back_a_claim_and_forward():
    screen = screen_on(duel(), "human")
    send(screen, "move", ["learn air"])
    for act in ("back", "reveal"):
        send(screen, act)
    assert screen.viewer == 0
    send(screen, "forward")
    assert screen.viewer is None and "Pass the screen to Mage 2" in html(screen)


def test_the_curtain_falls_on_a_rematch():
    screen = screen_on(match_at(GAME.example("win.archmage").state), "human")
    send(screen, "move", [GAME.example("win.archmage").suggested])
    send(screen, "rematch")
    assert screen.viewer is None and "Pass the screen" in html(screen)


def test_a_view_that_is_asked_for_stays_until_the_match_moves():
    screen = screen_on(duel(), "human")
    send(screen, "seats.viewer", "1")
    assert screen.viewer == 1 and "Hand over" in html(screen)


def saved(players):
    screen = screen_on(GAME.tweak(players=3).start(7), players)
    send(screen, "move", [str(screen.match.moves()[0])])
    return screen, send(screen, "files.save").text


def opening(text):
    screen = screen_on(GAME.start(1), ["human", "greedy"])
    send(screen, "files.open", "saved.json", text.encode())
    return screen


def test_a_match_of_three_humans_comes_back_with_them_behind_the_curtain(tmp_path):
    first, text = saved("human")
    (tmp_path / "m.json").write_text(text)
    for screen in (opening(text), bk.Table(bk.open_match(tmp_path / "m.json"))._screen):
        assert screen.match == first.match and screen.live.players == ["human"] * 3
        assert screen.viewer is None and "Pass the screen" in html(screen)


def test_an_opened_match_waits_although_a_bot_is_to_move(tmp_path):
    first, _ = saved(["human", "random", "greedy"])
    record = json.loads(text_of_match(first.match))
    record |= {"steps": record["steps"][:2], "step": 1}
    (tmp_path / "m.json").write_text(json.dumps(record))
    for screen in (
        opening(json.dumps(record)),
        bk.Table(bk.open_match(tmp_path / "m.json"))._screen,
    ):
        assert screen.live.players == ["human", "random", "greedy"]
        assert screen.match.last_step == 1 and "The bots are waiting" in html(screen)
        send(screen, "play")
        assert screen.match.last_step > 1


@pytest.mark.parametrize("name", TABLES)
def test_an_older_file_asks_who_played_and_shows_nothing_meanwhile(name):
    text = (PROMISES / f"format-1/{name}.match.json").read_text("utf-8")
    screen = opening(text)
    match, before = screen.match, text_of_match(screen.match).partition('\n "steps"')[2]
    assert "does not say who played" in html(screen) and match.notices == []
    assert screen.frame()["board"]["svg"] == match.svg(None)
    send(screen, "seat", **{str(seat): "greedy" for seat in range(1, match.game.seats)})
    assert screen.viewer == 0 and "bk-curtain" not in html(screen)
    assert text_of_match(match).partition('\n "steps"')[2] == before


def test_a_bot_of_ones_own_is_asked_about_too():
    assert "does not say who played" in html(
        opening(saved(["human", "greedy", lambda s, r: s.moves[0]])[1])
    )


def test_a_wrong_list_of_players_is_named():
    record = json.loads(saved("human")[1]) | {"players": ["human"]}
    assert '"players" lists 1, but the game has 3' in opening(json.dumps(record)).message


def test_a_game_without_secrets_changes_hands_with_no_curtain():
    screen = screen_on(tictactoe.game.start(1), ["human", "human"])
    for step in range(4):
        assert screen.viewer == step % 2 and "bk-curtain" not in json.dumps(screen.frame())
        send(screen, "move", [str(screen.scene().moves[0])])
