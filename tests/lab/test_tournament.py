import inspect
import os
import subprocess
import sys
import textwrap
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest

import boardkit as bk
from boardkit.examples import kuhn, pig, tictactoe
from boardkit.lab.contest import processes, refereeing
from boardkit.lab.contest.parcels import pack, unpack
from boardkit.lab.contest.ratings import POINTS, Encounter, Ratings
from boardkit.lab.contest.schedule import rounds_of
from tests.house_rules.proposed import house
from tests.lab import entrants
from tests.lab.auction import auction, bidding
from tests.lab.entrants import Keen
from tests.lab.lotteries import lottery

pytestmark = pytest.mark.slow
SURE = lottery(wins=12)
FIRST_MOVE = "def bot(seat, rng):\n    return seat.moves[0]\n"


def run(game, bots, games=2, **options):
    return bk.tournament(game, bots, games, **{"seed": 1, "jobs": 1, "progress": False} | options)


def holding_at(points):
    def bot(seat, rng):
        return "hold" if seat.view["at_stake"] >= points else "roll"

    return bot


def test_ten_bots_of_which_three_misbehave_are_ranked_alike_for_any_jobs():
    bots = {f"bids {n}": bidding(n) for n in (3, 6, 1, 5, 0, 2, 4)}
    bots |= {"raises": entrants.raises, "loops": entrants.loops, "dies": entrants.dies}
    one, two = (run(auction, bots, seconds=0.05, jobs=jobs) for jobs in (1, 2))
    assert list(one.standings.index[:7]) == [f"bids {n}" for n in range(6, -1, -1)]
    assert list(one.standings["forfeits"]) == [0] * 7 + [16] * 3
    causes = one.forfeits.groupby("bot")["cause"].agg(set).to_dict()
    assert causes == {"raises": {"error"}, "loops": {"time"}, "dies": {"exit"}}
    pd.testing.assert_frame_equal(one.standings, two.standings)
    assert one.cross.loc["bids 2", "bids 1"] == 1 and one.cross.loc["bids 1", "bids 2"] == 0


def test_each_way_to_forfeit_is_told_with_its_place_and_no_process_is_left(monkeypatch):
    monkeypatch.setattr(processes, "GRACE", 0.5)
    told = {
        "raises": ("error", r"In raises, line \d+: ZeroDivisionError: division by zero"),
        "loops": ("time", r"It took more than 0.05 s, and was stopped in loops, line \d+\."),
        "loops_stubbornly": ("time", r"It took more than 0.05 s\."),
        "sleeps": ("time", r"It took more than 0.05 s\."),
        "dies": ("exit", r"Its process ended, with code 3\."),
        "exits": ("exit", r"In exits, line \d+: SystemExit: enough"),
        "cheats": ("illegal move", r'It chose "say cheat"\. .*say\.honest.*'),
        "forgets_to_return": ("illegal move", r"It returned None, not one of seat\.moves\."),
        "asks": ("error", r"In asks, line \d+: EOFError.*"),
    }
    before = set(psutil.Process().children())
    for name, (cause, words) in told.items():
        found = run(SURE, {name: getattr(entrants, name), "keen": Keen(1)}, seconds=0.05)
        assert list(found.forfeits[["bot", "step", "cause"]].iloc[0]) == [name, 0, cause]
        assert found.forfeits["error"].str.fullmatch(words).all(), found.forfeits["error"].iloc[0]
        assert found.standings["forfeits"].to_dict() == {"keen": 0, name: 1}
        assert found.forfeits["error"].iloc[0] in repr(found)
        assert f"{name} forfeited" in found.match(found.forfeits.iloc[0]).notices[0]
    assert set(psutil.Process().children()) <= before


def test_time_without_the_processor_is_not_counted():
    found = run(SURE, {"waits": entrants.is_kept_waiting, "keen": Keen(1)}, seconds=0.05)
    assert found.forfeits.empty


def test_scores_decide_where_a_game_gives_them():
    def reckless(seat, rng):
        return "bet" if "bet" in map(str, seat.moves) else "call"

    def careful(seat, rng):
        card = seat.view["players"][seat.view["viewer"]]["card"]
        if "bet" in map(str, seat.moves):
            return "bet" if card == "K" else "check"
        return "call" if card == "K" or (card == "Q" and rng.random() < 0.8) else "fold"

    found = run(kuhn.game, [reckless, careful], games=800)
    table = found.standings
    assert list(table.index) == ["careful", "reckless"]
    assert table.loc["careful", "wins"] < 0.5
    chips = [row.scores[row.bots.index("careful")] for row in found.frame.itertuples()]
    assert table.loc["careful", "score"] == pytest.approx(np.mean(chips))
    assert found.cross.loc["careful", "reckless"] == pytest.approx(np.mean(chips))
    assert repr(found).startswith("The best bot is careful")


def test_a_forfeit_never_saves_chips():
    def quits_with_a_jack(seat, rng):
        assert seat.view["players"][seat.view["viewer"]]["card"] != "J"
        return seat.moves[-1]

    found = run(kuhn.game, {"quits": quits_with_a_jack, "stays": lambda s, r: s.moves[-1]}, 60)
    quits = found.standings.loc["quits"]
    assert quits["forfeits"] > 10
    assert (quits["score"], quits["rating"]) == pytest.approx((0, 1000))  # As if it had stayed.


def test_a_bots_memory_holds_neither_the_seed_nor_the_rivals_card():
    found = run(kuhn.game, {"a": entrants.snoops, "b": entrants.snoops}, games=40)
    reports = {}
    for row in found.forfeits.itertuples():
        assert str(row.seed) not in row.error
        mine, rivals = (player.card for player in found.match(row).state.players)
        reports.setdefault(mine, {})[rivals] = row.error
    assert all(len(by_rival) == 2 for by_rival in reports.values())
    assert all(len(set(by_rival.values())) == 1 for by_rival in reports.values())


@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_what_is_sent_follows_from_the_view_alone(name):
    match, rng = bk.load(name).start(5), np.random.default_rng(0)
    while match.to_move is not None and match.step < 60:
        state, seat = match.state, match.to_move
        assert pack(state) == pack(state.sample(seat, 99))
        received = unpack(pack(state), match.game)
        assert received.view(seat) == state.view(seat)
        assert received.sample(seat, 3) == state.sample(seat, 3)
        match.play(match.moves()[rng.integers(len(match.moves()))])


def test_no_process_meets_a_deal_twice():
    forfeits = run(auction, [entrants.gives_its_process, bidding(1)], games=6).forfeits
    assert list(forfeits.groupby("seed")["error"].nunique()) == [2, 2, 2]


def test_a_bot_with_a_memory_or_its_own_luck_plays_alike_for_any_jobs():
    calls = []

    def counts(seat, rng):
        calls.append(1)
        return seat.moves[len(calls) % 3 == 0]

    bots = {"counts": counts, "coin": entrants.tosses_its_own_coin}
    one, two = (run(pig.game.tweak(goal=20), bots, 8, jobs=jobs) for jobs in (1, 2))
    pd.testing.assert_frame_equal(one.frame, two.frame)
    assert one.forfeits.empty


def test_a_folder_with_broken_files(tmp_path, monkeypatch):
    files = {
        "Ana María.py": "from _shared import first\nprint('hi')\nbot = first\n",
        "random.py": "import random\ndef mine(seat, rng):\n    return random.choice(seat.moves)\n",
        "_shared.py": "def first(seat, rng):\n    return seat.moves[0]\n",
        "syntax.py": "def bot(seat, rng)\n    pass\n",
        "imports.py": "\nimport no_such_library\n",
        "empty.py": "",
        "wrong.py": "def bot(state):\n    pass\n",
        "dies.py": "import os\nos._exit(1)\n",
        "endless.py": "while True:\n    pass\n",
        "again.py": "import boardkit as bk\nbk.tournament(None, '.')\n",
        "late.py.txt": FIRST_MOVE,
        "notes.txt": "Not a bot.",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "notepad.PY").write_bytes(FIRST_MOVE.replace("\n", "\r\n").encode("utf-16"))
    monkeypatch.setattr(processes, "LOAD_SECONDS", 3)
    with pytest.warns(UserWarning, match="is left out"):
        found = run(SURE, tmp_path, jobs=2)
    assert set(found.standings.index) == {"Ana María", "random", "notepad"}
    assert found.forfeits.empty
    reasons = {
        "again": "cannot start a tournament",
        "dies": "ended, with code 1",
        "empty": "no function called bot",
        "endless": "stopped in endless.py, line",
        "imports": "In imports.py, line 2: ModuleNotFoundError",
        "late.py.txt": "not a Python file",
        "syntax": "In syntax.py, line 1: SyntaxError",
        "wrong": "takes (seat, rng)",
    }
    assert list(found.broken) == list(reasons)
    for name, reason in reasons.items():
        assert reason in found.broken[name]
        assert f"{name} is left out" in repr(found)


def test_teams_are_one_side_and_a_row_opens_its_own_match():
    found = run(bk.load("mansion"), ["random", "greedy"])
    assert set(found.frame["bots"]) == {
        ("greedy", "random", "random"),
        ("random", "greedy", "greedy"),
    }
    assert found.forfeits.empty and found.frame["seed"].nunique() == 1
    row = found.frame.iloc[::-1].reset_index(drop=True).iloc[0]
    match = found.match(row)
    assert (match.step, match.result.winners) == (row["decisions"], row["winners"])
    assert match == found.match(1)
    assert bk.Table(match).match.step == row["decisions"]
    row["seed"] += 1
    with pytest.raises(bk.BoardkitError, match="not one of these matches"):
        found.match(row)


def test_four_seats():
    found = run(auction.tweak(players=4), {str(n): bidding(n) for n in range(5)}, games=12)
    assert found.standings.index[0] == "4" and found.standings.loc["4", "wins"] == 1
    assert found.standings.loc["0", "wins"] == 0


@pytest.mark.parametrize(("bots", "sides"), [(2, 2), (9, 2), (2, 3), (2, 4), (4, 4), (30, 4)])
def test_every_two_meet_often_enough_and_take_each_side_of_each_deal(bots, sides):
    names = [f"bot {n}" for n in range(bots)]
    rounds = rounds_of(names, sides, 10, seed=1)
    every = [pairing for pairings in rounds for pairing in pairings]
    met = Counter(pair for one in every for pair in combinations(sorted(set(one.lineup)), 2))
    assert min(met[pair] for pair in combinations(sorted(names), 2)) >= 10
    assert len(every) <= 1.5 * 12 * max(1, bots * (bots - 1) / sides / (sides - 1))
    for deal in zip(*rounds, strict=True):
        assert len({pairing.seed for pairing in deal}) == 1
        by_side = zip(*(pairing.lineup for pairing in deal), strict=True)
        assert len({tuple(sorted(held)) for held in by_side}) == 1


@pytest.mark.parametrize(("strengths", "deals"), [((0, 0), 10), ((-1, 1), 5), ((-1, 0, 0, 1), 10)])
def test_the_intervals_hold_the_true_rating(strengths, deals):
    rng, held = np.random.default_rng(0), []
    pairs = list(combinations(range(len(strengths)), 2)) * deals
    for _ in range(300):
        duels = [
            Encounter(deal, a, b, rng.logistic() < strengths[a] - strengths[b])
            for deal, (a, b) in enumerate(pairs)
            for _ in range(2)
        ]
        _, low, high = Ratings(len(strengths), duels).of(0)
        held.append(low <= 1000 + POINTS * strengths[0] <= high)
    assert 0.93 <= np.mean(held) < 1


def test_equal_bots_get_no_verdict_and_names_stay_text():
    found = run(pig.game.tweak(goal=20), {"=a<b>": holding_at(10), "$b$": holding_at(10)}, 10)
    assert repr(found).startswith("No bot is shown to be the best")
    assert list(found.standings["rating"]) == pytest.approx([1000, 1000])
    assert (found.standings["high"] > 1020).all()
    assert "'=a<b>" in found.standings.index and "<b>=a" not in found._repr_html_()
    assert "=a&lt;b&gt;" in found._repr_html_() and found.plot()._repr_png_()


def test_an_endless_match_is_drawn(monkeypatch):
    monkeypatch.setattr(refereeing, "MAX_MOVES", 50)
    found = run(pig.game, {"a": holding_at(999), "b": holding_at(999)})
    assert "2 matches had not ended" in repr(found) and found.cross.loc["a", "b"] == 0.5


def test_a_failing_house_rule_is_no_forfeit_and_allows_no_verdict():
    def cracked(original, state):
        return 12 // (original(state) > 2)

    bots = {"keen": Keen(1), "meek": Keen(0)}
    with pytest.warns(UserWarning, match="The rules failed .* cracked"):
        found = run(lottery().override("die.roll", effect=cracked), bots, games=60)
    assert found.forfeits.empty and repr(found).startswith("No verdict")
    with pytest.raises(bk.BoardkitError, match=r"No match .* could be finished"):
        run(
            lottery().override("die.roll", effect=lambda *_: 1 / 0),
            [Keen(1), lambda s, r: "say go"],
        )


def test_an_interrupt_keeps_what_has_finished(monkeypatch):
    play, before = refereeing.Arena.play, set(psutil.Process().children())

    def interrupted(arena, rounds, tell):
        def stop_at_three(count):
            if len(arena.played) == 3:
                raise KeyboardInterrupt

        play(arena, rounds, stop_at_three)

    monkeypatch.setattr(refereeing.Arena, "play", interrupted)
    found = run(SURE, {"a": Keen(1), "b": Keen(0)}, games=20, jobs=2)
    assert len(found.frame) == 3 and "Stopped early, after 3 of 20" in repr(found)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        ({"a": "random"}, {}, "at least two bots"),
        ({"a": "gredy", "b": "random"}, {}, 'Did you mean "greedy"'),
        ({"a": lambda state: 0, "b": "random"}, {}, r'The bot "a" must .* \(seat, rng\)'),
        ({1: "random", 2: "random"}, {}, "name is text"),
        (["random", "random"], {}, "Two bots are called"),
        ("no such folder", {}, "Cannot read the folder"),
        (3, {}, "Give the bots as"),
        (["random", "greedy"], {"seconds": 0}, "seconds is the time"),
        (["random", "greedy"], {"jobs": 0}, "jobs is how many"),
    ],
)
def test_bad_arguments(bots, options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        run(SURE, bots, **options)


def test_a_card_that_was_shown_is_still_known_in_the_bots_process():
    state = kuhn.game.start(1).state
    card = state.show(0, state.players[1], "card")
    received = unpack(pack(state), kuhn.game)
    assert {received.sample(0, seed).players[1].card for seed in range(20)} == {card}


def test_the_time_in_which_a_built_in_bot_learns_a_game_is_not_counted():
    def takes_advice(seat, rng):
        return bk.bot("greedy")(seat, rng)

    found = run(tictactoe.game, [takes_advice, "random"], seconds=0.1)
    assert found.forfeits.empty and found.standings.index[0] == "takes_advice"


def test_added_rules_and_moves_are_in_force():
    def likes_novelty(seat, rng):
        assert "thieves" in seat.view["house"]
        return next((move for move in seat.moves if move.verb == "rest"), seat.moves[0])

    game = house("elemental", "theft_once").tweak(max_turns=6)
    game = game.add_move("rest", text="A mage may rest.", effect=lambda state, move: None)
    found = run(game, [likes_novelty, "greedy"])
    assert found.forfeits.empty and "rest" in found.match(0).played()


def test_a_game_and_bots_that_are_defined_in_a_script_with_no_guard(tmp_path):
    """As in a notebook, they belong to __main__, which no bot's process may run again."""
    script = inspect.getsource(kuhn) + textwrap.dedent("""
        from pathlib import Path
        from boardkit.adapters import pettingzoo

        with Path("runs").open("a") as runs:
            runs.write("x")

        def bold(seat, rng):
            assert isinstance(seat.sample(1), Kuhn)
            return Bet() if Bet() in seat.moves else Call()

        def meek(seen):
            wishes = map(game.all_moves().index, [Check(), Fold()])
            return next(action for action in wishes if seen["action_mask"][action])

        found = bk.tournament(game, [bold, pettingzoo.bot(game, meek)], 4)
        print(found.standings["score"].to_dict(), len(found.forfeits))
    """)
    (tmp_path / "mine.py").write_text(script, "utf-8")
    settings = os.environ | {"PYTHONPATH": str(Path(bk.__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, "mine.py"], cwd=tmp_path, env=settings, capture_output=True, text=True
    )
    assert done.stdout.strip() == "{'bold': 1.0, 'meek': -1.0} 0", done.stderr
    assert (tmp_path / "runs").read_text("utf-8") == "x"


def test_in_a_browser_it_says_why_it_cannot_run():
    script = textwrap.dedent("""
        import sys, joblib, pandas, scipy.stats, tqdm
        sys.platform, sys.modules["psutil"] = "emscripten", None
        import boardkit as bk
        bk.tournament(bk.load("elemental"), ["greedy", "random"])
    """)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "BoardkitError: A tournament gives each bot a process" in done.stderr
