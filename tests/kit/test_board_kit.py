"""The board kit, as a player meets it."""

import inspect
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Literal

import pytest

import boardkit as bk
from boardkit import draw
from boardkit.engine.internal import board_of, svg_of
from boardkit.engine.play.clicking import answer
from boardkit.examples import kuhn, pig, tictactoe
from tests.boards import by_clicks, clickable, live, too_small
from tests.kit import games
from tests.kit.games import showcase

FOUR, COURT, QUILT = bk.load(games.four), bk.load(games.court), bk.load(games.quilt)
GAMES = {
    "pig": pig.game.tweak(goal=20),
    "kuhn": kuhn.game,
    "tictactoe": tictactoe.game,
    "four": FOUR,
    "court": COURT,
    "quilt": QUILT,
    "court of four": COURT.tweak(players=4),
}


def holding(**values):
    """A state class with these fields."""
    body = {name: field(default_factory=lambda v=v: v) for name, v in values.items()}
    hints = {name: type(value) for name, value in values.items()}
    return dataclass(slots=True)(type("Things", (bk.State,), body | {"__annotations__": hints}))


def runs(game):
    made = by_clicks(live(game.start(0)))
    assert set(made) == set(game.start(0).moves())
    return {str(move): clicks for move, clicks in made.items()}


def labels(scene, picked=()):
    shapes = {s.get("data-pick"): s[0].text for s in board_of(scene).iterfind(".//*[@data-pick]")}
    return [shapes[name] for name in clickable(scene, picked) if ":" not in name.lstrip("kit:")]


def words(scene):
    return [text.text for text in board_of(scene).iter("text")]


def court(*hands, game=COURT):
    players = [{"seat": seat, "hand": hand} for seat, hand in enumerate(hands)]
    return game.start(0, {"players": players, "deck": ["spy"] * 4, "agenda": [["play", 0]]})


@pytest.mark.parametrize("layout", ["wide", "tall"])
@pytest.mark.parametrize("name", GAMES)
def test_clicks_make_every_legal_move_and_no_other_on_a_board_that_fits(name, layout):
    match, rng = GAMES[name].start(1), Random(1)
    while True:
        scene = live(match, layout=layout)
        assert set(by_clicks(scene)) == set(match.moves())
        assert board_of(scene).get("height") == {"wide": "440", "tall": "500"}[layout]
        assert layout == "wide" or not list(too_small(scene))
        if match.result:
            break
        match.play(rng.choice(match.moves()))


@pytest.mark.parametrize("game", [FOUR, COURT, QUILT], ids=["four", "court", "quilt"])
def test_the_board_gives_no_secret_away(game):
    verdict = bk.check(game, games=1)
    assert verdict and "board" in verdict.passed, verdict


def test_each_board_takes_one_line():
    for module, count in ((tictactoe, 1), (games, 3)):
        source = inspect.getsource(module)
        lines = [line for line in source.splitlines() if ".board(" in line and "draw." in line]
        assert len(lines) == count and all(line.endswith(")") for line in lines)
        assert ".draws" not in source and ".gestures" not in source


def test_tic_tac_toe_is_three_rows_of_three_and_a_taken_square_cites_its_clause():
    match = tictactoe.game.start(0)
    match.play("mark 4")
    scene = live(match)
    cells = board_of(scene).findall(".//*[@data-pick]/..")
    places = [cell.get("transform")[len("translate(") : -1].split() for cell in cells]
    assert [len({place[axis] for place in places}) for axis in (0, 1)] == [3, 3]
    assert str(answer(scene, (), "squares:4").refusal) == "That square is taken. (turn.empty)"


def test_a_disc_lands_at_the_bottom_of_the_column_that_was_clicked():
    match = FOUR.start(0)
    match.play(answer(live(match), (), "columns:column 2").moves[0])
    assert match.played() == ["drop 3"]
    (cell,) = board_of(live(match)).findall(".//*[@data-key]/../../..")
    x, y = map(float, cell.get("transform")[len("translate(") : -1].split())
    assert y / x == pytest.approx(5 / 2, 0.01)


def test_a_move_is_made_by_clicking_its_parts():
    scene = live(court(["judge", "spy"], ["thief", "spy"], ["jester", "spy"]))
    made = {str(move): clicks for move, clicks in by_clicks(scene).items()}
    assert made["judge 2 thief"] == ["hand of 0:0", "seat:2", "kit:guess=thief"]
    assert made["spy 1 0"] == ["hand of 0:1", "hand of 1:0"]
    assert made["discard spy"] == ["hand of 0:1", "kit:discard spy"]
    assert labels(scene) == []
    assert labels(scene, ("hand of 0:0", "seat:2")) == ["Spy", "Judge", "Thief", "Jester"]
    refusal = answer(scene, ("hand of 0:0",), "seat:0").refusal
    assert str(refusal) == "You cannot aim at yourself. (rival)"


def test_a_peek_shows_on_the_board_of_that_seat_alone():
    match = court(["spy", "spy"], ["thief", "jester"], ["judge", "judge"])
    assert "Thief" not in match.svg(0)
    match.play("spy 1 0")
    assert "Thief" in match.svg(0) and "Jester" not in match.svg(0)
    assert "Thief" not in match.svg(2)


def test_notation_and_labels_agree_on_who_a_seat_is():
    match = court(["thief", "spy"], ["spy", "spy"], ["spy", "spy"])
    scene, move = live(match), games.Thief(2)
    assert scene.describe(move) == "thief Player 3"
    assert words(scene)[words(scene).index("Player 3") + 1] == "Seat 2"
    match.play(scene.describe(move))
    assert match.played() == ["thief 2"]
    assert "Seat 0" not in words(live(kuhn.game.start(0)))


def test_scores_show_at_the_end():
    match = kuhn.game.start(0)
    for move in ("bet", "fold"):
        match.play(move)
    assert {"+1", "−1", "★ Player 1"} <= set(words(live(match, 0)))


class Bid(bk.Move):
    count: Literal[1, 2, 3, 4, 5]
    face: Literal[1, 2, 3, 4, 5, 6]


class Doubt(bk.Move):
    pass


def test_with_no_board_declared_parts_are_chosen_from_a_few_buttons_each():
    game = showcase(holding(), [*Bid.every(), Doubt()], {}, allows=lambda s, m: m != Bid(1, 1))
    scene = live(game.start(0))
    assert labels(scene) == ["Bid…", "Doubt"]
    assert runs(game)["bid 2 6"] == ["kit:bid…", "kit:count=2", "kit:face=6"]
    assert answer(scene, ("kit:bid…", "kit:count=1"), "kit:face=1").refusal.clause == "fit"


class Skip(bk.Move):
    far: Literal[1, 2] | None
    loud: bool


def test_parts_that_may_be_none_are_listed_and_can_be_clicked():
    every = [str(move) for move in Skip.every()]
    assert every == [f"skip {far}{loud}" for far in ("1 ", "2 ", "") for loud in (False, True)]
    game = showcase(holding(), Skip.every(), {})
    assert game.all_moves() == list(Skip.every())
    assert labels(live(game.start(0))) == ["1", "2", "Nothing"]
    assert runs(game)["skip True"] == ["kit:far=None", "kit:loud=True"]


class Step(bk.Move):
    start: object
    end: object


class Put(bk.Move):
    row: int
    col: int


@pytest.mark.parametrize(
    ("value", "options", "move"),
    [
        ([None] * 6, {"width": 3}, Step(1, 5)),
        ([None] * 6, {"width": 3, "first": 1}, Step(2, 6)),
        ([[0] * 3] * 2, {}, Step((0, 1), (1, 2))),
        ([[1], [], []], {"height": 2}, Step("b1", "c2")),
        ({"a1": "K"}, {"width": 3, "height": 2}, Step("b1", "c2")),
    ],
)
def test_each_form_of_grid_takes_clicks_from_cell_to_cell(value, options, move):
    board = {"cells": draw.Grid(cell=("start", "end"), **options)}
    assert runs(showcase(holding(cells=value), [move], board))[str(move)] == ["cells:1", "cells:5"]


def test_one_click_gives_a_row_and_a_column():
    game = showcase(holding(cells=[[0] * 3] * 2), [Put(1, 0), Put(0, 2)], {"cells": draw.Grid()})
    assert runs(game) == {"put 1 0": ["cells:3"], "put 0 2": ["cells:2"]}


class Keep(bk.Move):
    faces: tuple[int, ...]


class Draw(bk.Move):
    pass


class Take(bk.Move):
    heap: Literal[0, 1]
    count: Literal[1, 2]


class Go(bk.Move):
    space: int


def test_several_dice_are_picked_in_any_order_and_a_button_ends_a_short_pick():
    moves = dict.fromkeys(Keep(some) for n in range(4) for some in combinations((2, 5, 5), n))
    game = showcase(holding(dice=[5, 2, 5]), moves, {"dice": draw.Dice(face="faces")})
    assert runs(game)["keep 5"] == ["dice:0", "kit:keep 5"]
    assert answer(live(game.start(0)), ("dice:2", "dice:0"), "dice:1").moves == [Keep((2, 5, 5))]


def test_piles_and_tracks_take_clicks():
    state = holding(deck=["a", "b"], heaps=[3, 4], at=[0, 2])
    board = {"deck": draw.Pile(move="draw"), "heaps": draw.Pile(place="heap"), "at": draw.Track(5)}
    game = showcase(state, [Draw(), *Take.every(), Go(4)], board)
    assert runs(game)["take 1 2"] == ["heaps:1", "kit:count=2"]
    assert runs(game)["go 4"] == ["at:4"]
    scene = live(game.start(0))
    assert answer(scene, (), "deck:0").moves == answer(scene, (), "draw").moves == [Draw()]
    assert "B" in words(scene) and "A" not in words(scene)


def test_a_card_stays_text():
    game = showcase(holding(cards=["<b>&{x}"]), [Draw()], {"cards": draw.Hand()})
    assert "&lt;b&gt;&amp;{x}" in svg_of(live(game.start(0)))


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"cell": draw.Grid()}, 'no field "cell". Did you mean "cells"'),
        ({"cells": draw.Grid}, r"cells= takes draw.Grid\(\)"),
        ({"cells": "grid"}, r"cells= takes draw.Grid\(\)"),
        ({"cells": draw.Grid(width=0)}, "width= takes a number above 0"),
        ({"cells": draw.Track("goal")}, 'last="goal" is not a knob'),
        ({"cells": draw.Grid(width=2, column=3)}, "column= takes a name in quotes"),
        ({"cells": draw.Grid(width=2, row="rwo")}, 'no move has that part. Did you mean "row"'),
        ({"cells": draw.Pile(move="take")}, "no move has that verb"),
        ({"cells": draw.Grid()}, "a flat list needs width="),
        ({"cells": draw.Grid(width=3)}, "its 4 cells do not make rows of width=3"),
        ({"cells": draw.Track(3)}, "'x' is not a whole number"),
    ],
)
def test_a_mistake_in_the_board_is_named(board, message):
    with pytest.raises(bk.RuleError, match=message):
        showcase(holding(cells=["x"] * 4), [Put(0, 0)], board).start(0).svg(0)
