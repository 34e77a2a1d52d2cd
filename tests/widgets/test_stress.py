"""The Table under stress: no wrong move and no lost match."""

import asyncio
import gc
import threading
from contextvars import ContextVar

import pytest

import boardkit as bk
from boardkit.engine.internal import text_of_match
from tests.duel import GAME, duel
from tests.widgets.desk import caption, click, panel, send

VERSUS = ["human", "greedy"]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


class SlowBot:
    """It thinks until it is told to answer."""

    def __init__(self):
        self.asked, self.answers = 0, threading.Semaphore(0)

    def __call__(self, seat, rng):
        self.asked += 1
        assert self.answers.acquire(timeout=60)
        return seat.moves[0]


def test_a_click_on_a_stale_board_is_dropped():
    table = bk.Table(duel("learn air", "learn earth"), VERSUS)
    for change in (
        lambda: table.match.goto(0),
        lambda: send(table, "seats.viewer", "all"),
        lambda: setattr(table, "match", duel()),
    ):
        stamp = table.frame["board"]["stamp"]
        change()
        before = text_of_match(table.match)
        send(table, "move", ["discard ward"], stamp)
        assert text_of_match(table.match) == before
    click(table, "discard ward")
    assert table.match.played()[0] == "discard ward"


@pytest.mark.parametrize("viewer", [0, "all"])
def test_a_click_while_a_bot_thinks_moves_nobody(viewer):
    async def scenario():
        bot = SlowBot()
        table = bk.Table(duel(), ["human", bot], viewer=viewer, pace=0)
        click(table, "learn air")
        await until(lambda: bot.asked)
        first, *_, last = map(str, table.match.moves())
        click(table, last)
        click(table, "cast air 0 fire")
        assert table.match.step == 1 and not table._screen.message
        bot.answers.release()
        await until(lambda: not table.frame["board"]["busy"])
        assert (table.match.played(), bot.asked) == (["learn air", first], 1)

    asyncio.run(scenario())


def test_play_pressed_three_times_plays_each_move_once():
    async def scenario():
        table = bk.Table(GAME, "greedy", seed=3, pace=0)
        for _ in range(3):
            send(table, "play")
            await asyncio.sleep(0)
        await until(lambda: table.match.result)
        return table.match

    calm = bk.Table(GAME, "greedy", seed=3)
    send(calm, "play")
    assert asyncio.run(scenario()) == calm.match


def test_play_pressed_again_does_not_set_a_bot_thinking_twice():
    async def scenario():
        bot = SlowBot()
        table = bk.Table(GAME, [bot, "human"], seed=7, pace=0)
        await until(lambda: bot.asked)
        for _ in range(3):
            send(table, "play")
            await asyncio.sleep(0.01)
        bot.answers.release(4)
        await until(lambda: table.match.step)
        assert bot.asked == 1

    asyncio.run(scenario())


def test_scrubbing_during_autoplay_stops_it_and_drops_the_move_in_mind():
    async def scenario():
        bot = SlowBot()
        table = bk.Table(GAME, bot, seed=3, pace=0)
        bot.answers.release(4)
        send(table, "play")
        await until(lambda: bot.asked == 5)
        line = table.match.played()
        for step in (3, 0, 99, 2):
            send(table, "goto", str(step))
        bot.answers.release()
        await until(lambda: not table._screen.live._thoughts)
        assert (table.match.step, table.match.last_step) == (2, 4)
        assert not table.frame["board"]["busy"] and len(table.match.branches) == 1
        send(table, "last")
        assert table.match.played() == line

    asyncio.run(scenario())


def test_a_click_from_another_thread_is_made_as_the_cell_that_made_the_table():
    cell, seen = ContextVar("cell"), []

    def spy(original, state, move):
        seen.append((threading.current_thread(), cell.get(None)))
        return original(state, move)

    async def scenario():
        cell.set("the Table's")
        table = bk.Table(duel(game=GAME.override("action.learn", allows=spy)))
        send(table, "first")
        seen.clear()
        subshell = threading.Thread(target=click, args=(table, "learn air"))
        subshell.start(), subshell.join()
        assert table.match.step == 0
        await until(lambda: table.match.step)

    asyncio.run(scenario())
    assert set(seen) == {(threading.current_thread(), "the Table's")}


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("gone", [0, 2])
def test_bots_still_answer_a_cell_when_one_of_several_tables_is_gone(gone, closed):
    match = duel()
    tables = [bk.Table(match, VERSUS) for _ in range(3)]
    tables.pop(gone).close() if closed else tables.pop(gone)
    gc.collect()
    match.play("learn air")
    assert match.step == 2
    assert all("Step 2 of 2" in table.frame["timeline"]["html"] for table in tables)


@pytest.mark.parametrize("seed", ["abc", "1.5", "1e3x", "9" * 5000, "nan", "٣x"])
def test_a_seed_that_is_no_whole_number_loses_nothing(seed):
    table = bk.Table(duel("learn air"), VERSUS)
    match = table.match
    send(table, "knobs.restart", hand_size="5", **{":seed": seed})
    assert table.match is match and "seed must be a whole number" in caption(table)
    assert len(table._screen.message) < 200 and 'value="5"' in panel(table, "knobs")


def test_an_empty_seed_deals_a_new_match_each_time_and_keeps_the_old():
    table = bk.Table(duel("learn air"), VERSUS)
    match, seeds = table.match, set()
    for blank in ("", "  ", "", ""):
        send(table, "knobs.restart", **{":seed": blank})
        seeds.add(table.match.seed)
    assert len(seeds) > 2 and table.earlier[0] is match


def test_two_restarts_keep_a_house_rule_and_apply_it_once():
    calls = []

    def counted(original, state, *args):
        calls.append(args)
        return original(state, *args)

    house = GAME.override("turn.draw", effect=counted)
    table, counts = bk.Table(house, "human", seed=7, viewer="all"), []
    for _ in range(3):
        calls.clear()
        click(table, "theft 1 water")
        counts.append(len(calls))
        send(table, "knobs.restart")
        assert (table.match.game, table.match.step) == (house, 0)
    assert counts == [1, 1, 1] and [match.step for match in table.earlier] == [1, 1, 1]
