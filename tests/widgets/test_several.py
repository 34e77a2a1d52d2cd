"""Several widgets on one match, and several matches at one Table."""

import asyncio

import boardkit as bk
from boardkit.engine.internal import text_of_match
from boardkit.widgets import Board, Panel
from tests.duel import GAME, duel
from tests.shared.playing import played
from tests.widgets.desk import caption, click, panel, send

MANSION = bk.load("mansion")
VERSUS = ["human", "greedy"]


def test_a_part_that_only_watches_changes_nothing():
    lines = []
    for watched in (False, True):
        table = bk.Table(MANSION, "greedy", seed=1)
        parts = [Panel(table.match, "log"), Board(table.match, viewer=0)] if watched else []
        for _ in range(60):
            send(table, "forward")
        lines.append(table.match.played())
    assert lines[0] == lines[1] and "Pass the screen" not in parts[1].frame["board"]["html"]


def test_a_cell_can_replay_moves_at_a_table_of_humans():
    moves, table = played(MANSION, 1, 60).played(), bk.Table(MANSION, "human", seed=1)
    for move in moves:
        table.match.play(move)
    assert "pass" in moves and table.match.played() == moves


def test_only_the_table_in_use_runs_bots():
    match = duel()
    first, second = bk.Table(match, VERSUS), bk.Table(match, "human", viewer="all")
    click(second, "learn air")
    assert match.step == 1
    match.undo()
    click(first, "discard ward")
    assert match.step == 2


def test_going_back_to_a_match_on_a_shared_screen_draws_the_curtain():
    table = bk.Table(GAME, "human", seed=7)
    click(table, "theft 1 water")
    for act in ("reveal", "knobs.restart", "reveal"):
        send(table, act)
    send(table, "files.return", "0")
    assert "Pass the screen to Mage 2" in caption(table)
    send(table, "reveal")
    send(table, "knobs.restart", players="3")
    assert "Pass the screen to Mage 1" in caption(table)


def test_an_example_with_the_same_luck_shows_no_hand():
    table = bk.Table(GAME, seed=GAME.example("setup.hand").seed)
    send(table, "rules.example", "setup.hand")
    assert table.frame["board"]["svg"] == table.match.svg(None)


def test_piles_are_rigged_only_all_seeing():
    assert "grimoire" not in panel(bk.Table(duel(), VERSUS), "scene")
    assert "grimoire" in panel(bk.Table(duel(), viewer="all"), "scene")


def test_during_an_example_a_restart_is_of_the_readers_own_match():
    game = GAME.tweak(players=4, hand_size=5)
    table = bk.Table(game, seed=7)
    send(table, "rules.example", "spell.strength")
    send(table, "knobs.restart")
    assert (table.match.game, table.match.seed) == (game, 7)


def test_a_record_without_its_code_can_be_restarted():
    record = text_of_match(GAME.override("turn.pass", allows=lambda *_: True).start(7))
    table = bk.Table(GAME)
    send(table, "files.open", "house.json", file=record.encode())
    assert "house rule for turn.pass" in caption(table) and "keeps no code" in panel(table, "knobs")
    send(table, "seat", **{"1": "greedy"})
    send(table, "knobs.restart")
    assert table.match.game == GAME and table.frame["board"]["gestures"]


def test_a_rule_set_keeps_the_tables_inventions():
    game = GAME.invent("zap", text="Zap.", effect=lambda state, ritual: None)
    table = bk.Table(game, seed=1)
    send(table, "files.open_rules", "r.toml", file=b'game="elemental"\nknobs.hand_size=2')
    assert table.match.game == game.tweak(hand_size=2)


def test_a_late_note_goes_on_the_step_that_it_was_written_for():
    table = bk.Table(duel(), VERSUS)
    click(table, "learn air")
    table.match.annotate("later")
    send(table, "scene.annotate", "0", bookmark="start", note="first")
    assert (table.match.notes, table.match.step) == ({0: "first", 2: "later"}, 2)


def test_bots_go_on_after_a_cancelled_edit_and_an_unrelated_error():
    async def scenario():
        table = bk.Table(duel(), VERSUS, viewer="all", pace=0)
        click(table, "learn air")
        send(table, "state.edit")
        send(table, "state.cancel")
        send(table, "files.open", "notes.json", file=b"hello")
        while table.frame["board"]["busy"]:
            await asyncio.sleep(0.001)
        assert table.match.step == 2

    asyncio.run(scenario())


def test_steps_played_before_a_change_of_rules_say_so():
    table = bk.Table(duel("learn air", "learn earth", "discard ward"), viewer="all")
    assert "The rules change here" not in panel(table, "log")
    panel(table, "knobs")
    send(table, "knobs.play_on", elements_to_win="3")
    assert panel(table, "log").count("The rules change here") == 1
    assert "earlier rules" not in caption(table)
    table.match.goto(1)
    assert "Played under earlier rules" in caption(table)
    click(table, "discard earth")
    assert table.match.step == 2 and "earlier rules" not in caption(table)


def test_a_printed_clause_with_a_reading_in_it_is_not_passed_off_as_printed():
    game = bk.load("garden")
    articles = panel(bk.Table(game), "rules").split("<article")
    for clause, mixed in [("tile.not_adjacent", True), ("move.hedge", False)]:
        (article,) = [html for html in articles if f'data-clause="{clause}"' in html]
        for html in (article, game.rulebook[clause]._repr_html_()):
            assert ("partly our reading" in html) == mixed
