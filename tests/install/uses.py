"""A script for a fresh environment. Between them, its uses call on every library that we need."""

import sys
from contextlib import closing
from urllib.request import urlopen
from xml.etree import ElementTree

import boardkit as bk
from boardkit import exercises
from boardkit.lab.bots import chance_for, choose

DUEL = bk.load("elemental")


def games():
    for name in bk.games():
        match = bk.load(name).start(1)
        assert match.svg(0, "es") != match.svg(0, "en") != match.svg(0, "it")
        while not match.result:
            match.play(choose(bk.bot("greedy"), match.state, chance_for(1, match.step)))
        assert len(list(ElementTree.fromstring(match.svg()).iter())) > 50
        match.save(f"{name}.json")
        assert bk.open_match(f"{name}.json") == match
        bk.export_html(match.game, f"{name}.html", lang="es")
    variant = DUEL.tweak(hand_size=4)
    variant.save("variant.toml")
    assert bk.open_rules("variant.toml") == variant
    assert "<svg" in bk.link(variant, server="http://localhost").qr()


def lab():
    from boardkit.games.garden.odds_tables import best_mixes

    report = bk.simulate(DUEL, games=12, seed=1, jobs=2)
    assert report.frame.equals(bk.simulate(DUEL, games=12, seed=1, jobs=1).frame)
    assert len(report.frame) == 12 and len(report.clauses)
    comparison = bk.compare(DUEL, DUEL.tweak(hand_size=4), games=12, seed=1, jobs=1)
    sweep = bk.sweep(DUEL, {"hand_size": [2, 3], "players": [2, 3]}, games=4, seed=1, jobs=1)
    for result in (report, comparison, sweep):
        assert len(result.summary) and "match" in repr(result)
        assert result.plot()._repr_png_()[0].startswith(b"\x89PNG")
    assert abs(best_mixes([[1, 0], [0, 1]])[0] - 0.5) < 1e-9


def questions():
    few = {"games": 6, "seed": 1, "jobs": 1}
    played = [bk.simulate(DUEL, **few).match(row) for row in range(3)]
    for result in (
        bk.review(played[0], jobs=1),
        bk.impact(DUEL, **few),
        bk.tune(DUEL, {"hand_size": [2, 4]}, **few),
        bk.tournament(DUEL, ["greedy", "random"], **few),
        bk.summarize(played),
    ):
        assert len(result.frame) and repr(result)
        assert result.plot()._repr_png_()[0].startswith(b"\x89PNG")


def classroom():
    with closing(bk.Classroom("class.sqlite")) as room:
        room.play(DUEL)
        room.ask(exercises.stock("elemental")["ward"])
        assert b"<html" in urlopen(room.url).read() and room.answers.empty


def cluster():
    import joblib
    from distributed import Client

    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with Client(host="127.0.0.1", **local), joblib.parallel_config(backend="dask"):
        report = bk.simulate(DUEL, games=12, seed=1)
    assert report.frame.equals(bk.simulate(DUEL, games=12, seed=1, jobs=1).frame)


def adapters():
    import pyspiel

    from boardkit.adapters import openspiel, pettingzoo

    env = pettingzoo.env(DUEL, max_moves=30)
    env.reset(seed=7)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        over = terminated or truncated
        env.step(None if over else env.action_space(agent).sample(seen["action_mask"]))
    assert env.match().step > 0
    game = openspiel.game(DUEL, max_moves=30)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    print("Done")
