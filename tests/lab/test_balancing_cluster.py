"""`impact`, `tune`, `review` and `tournament` with a local Dask cluster."""

import os

import joblib
import pandas as pd
import pytest

import boardkit as bk
from tests.lab.lotteries import lottery
from tests.lab.races import race


@pytest.mark.slow
def test_the_cluster_plays_the_matches_and_gives_the_same_figures():
    distributed = pytest.importorskip("distributed")

    def both(jobs):
        worth = bk.impact(race(), "random", 30, 1, jobs)
        tuned = bk.tune(race(), {"base": [9]}, "seat 0 wins", (0.6, 1), "random", 96, 1, jobs)
        return worth.frame.values.tolist(), tuned.frame.values.tolist(), tuned.game

    def reviewed(jobs):
        match = bk.load("elemental").start(1)
        for _ in range(3):
            match.play(match.moves()[0])
        return bk.review(match, jobs=jobs).frame

    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.Client(n_workers=2, threads_per_worker=1, **local) as client,
        joblib.parallel_config(backend="dask"),
    ):
        there, workers = both(-1), set(client.run(os.getpid).values())
        named = bk.impact(race(), "random", 4, by=lambda m: f"{os.getpid()}" * (m.verb == "wait"))
        measured = bk.tune(race(), {"base": [9]}, lambda _: os.getpid(), (0, 1), "random", 4)
        with distributed.get_task_stream() as stream:
            review = reviewed(-1)
        league = bk.tournament(lottery(), ["random", lambda seat, rng: "say go"], 2)
    assert stream.data, "The cluster did none of the review."
    pd.testing.assert_frame_equal(review, reviewed(1))
    assert len(league.frame) == 2 and league.forfeits.empty
    assert there == both(1) and there[-1] == race(base=9)
    assert len(named.summary) and set(map(int, named.summary.index)) <= workers
    assert set(measured.frame["your measure"]) <= workers
