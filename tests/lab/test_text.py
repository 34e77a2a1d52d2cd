"""Users' words stay words in plots and spreadsheets."""

import csv
import io

import pytest
from matplotlib import cbook
from matplotlib.text import Text

import boardkit as bk
from tests.engine.samples import STORY

GAME = bk.load("elemental")
RUN = {"games": 6, "seed": 1, "jobs": 1, "progress": False}
DOLLARS = r"costs $\nonsense{ or $5"


def named(name, function):
    function.__name__ = name
    return function


def test_dollar_signs_are_not_read_as_a_formula(tmp_path):
    bots = [named(DOLLARS, lambda seat, rng: seat.moves[0]), "random"]
    run = RUN | {"bots": bots, "measures": {DOLLARS: lambda state: state.turn}}
    (story := tmp_path / "$^$.toml").write_bytes(STORY.read_bytes())
    stories = {"story": [story, "bell"]}
    mansion = bk.load("mansion", time_per_round=5)
    for found in [
        bk.simulate(GAME, **run),
        bk.compare(GAME, GAME.tweak(hand_size=4), **run),
        bk.sweep(mansion, stories, **run | {"games": 2}),
        bk.sweep(mansion, {"investigators": [1], **stories}, **run | {"games": 2}),
    ]:
        texts = [text.get_text() for text in found.plot().findobj(Text)]
        assert DOLLARS in [text.replace(r"\$", "$") for text in texts]
        assert not any(map(cbook.is_math_text, texts))


def test_no_cell_of_an_exported_frame_is_a_formula(tmp_path, monkeypatch):
    def bot(seat, rng):
        if seat.view["turn"] == 1 and rng.random() < 0.3:
            raise bk.BoardkitError("=HYPERLINK(1)")
        return rng.choice(seat.moves)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.toml").write_bytes(STORY.read_bytes())
    mansion = bk.load("mansion", time_per_round=5)
    with pytest.warns(UserWarning):
        report = bk.simulate(GAME, [named("@SUM(1)", bot), "random"], **RUN | {"games": 20})
    sweep = bk.sweep(mansion, {"story": ["=1+1.toml", "bell"]}, "random", **RUN | {"games": 1})
    frames = [report.frame, report.summary, report.failures, sweep.frame, sweep.summary]
    cells = [cell for f in frames for row in csv.reader(io.StringIO(f.to_csv())) for cell in row]
    assert {"'=HYPERLINK(1)", "'=1+1.toml", "bot @SUM(1) wins"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


@pytest.mark.parametrize("name", ["=1+1", "+cards", "-x", "@x", "\t=1", ""])
def test_a_measure_cannot_be_named_like_a_formula(name):
    with pytest.raises(bk.BoardkitError, match="Start its name with a letter"):
        bk.simulate(GAME, **RUN, measures={name: lambda state: 1})
