"""A move that a house adds has a button on every board, and its parts are chosen one by one."""

from random import Random

import pytest

import boardkit as bk
from boardkit.engine.internal import board_of
from boardkit.engine.play.clicking import answer
from boardkit.engine.rules.additions import AddedMove
from boardkit.examples import tictactoe
from tests.boards import by_clicks, every_click, live, too_small
from tests.house_rules.proposed import house

LAYOUTS = pytest.mark.parametrize("layout", ["wide", "tall"])


def nothing(state, move):
    pass


def not_oneself(state, move):
    return move.seat != state.to_move


def with_moves(game):
    parts = {"seat": range(6), "gift": ["tea", "cake"]}
    game = game.add_move("rest", text="You may rest.", effect=nothing)
    return game.add_move(
        "treat", text="Treat another.", effect=nothing, allows=not_oneself, parts=parts
    )


def until_offered(game, kind=AddedMove):
    match, rng = game.start(3), Random(0)
    while not any(isinstance(move, kind) for move in match.moves()):
        match.play(rng.choice(match.moves()))
    return match


@LAYOUTS
@pytest.mark.parametrize("name", ["elemental", "garden", "mansion", tictactoe.rules], ids=str)
def test_added_moves_are_clicked_and_the_others_still_are(name, layout):
    match = until_offered(with_moves(bk.load(name)))
    scene = live(match, layout=layout)
    made = by_clicks(scene)
    runs = {str(move): clicks for move, clicks in made.items()}
    rival = int(match.to_move == 0)
    assert runs["rest"] == ["rest"]
    assert runs[f"treat {rival} cake"][-1] == "kit:gift=cake"
    assert set(made) == set(match.moves())
    refused = {given.refusal.clause for _, _, given in every_click(scene) if given.refusal}
    assert "house.treat" in refused
    assert layout == "wide" or not list(too_small(scene))


@LAYOUTS
def test_the_board_keeps_its_size_when_the_turn_passes(layout):
    match = until_offered(with_moves(bk.load("elemental")))
    sizes = {board_of(live(match, seat, layout=layout)).get("viewBox") for seat in (0, 1)}
    assert sizes == {"0 0 840 440" if layout == "wide" else "0 0 380 550"}


@LAYOUTS
def test_a_square_is_picked_on_the_maze_or_from_a_list(layout):
    match = until_offered(house("garden", "teleport"))
    scene = live(match, layout=layout)
    jumps = [move for move in match.moves() if isinstance(move, AddedMove)]
    assert len(jumps) > 1
    for jump in jumps:
        assert answer(scene, ["kit:teleport…"], jump.square).moves == [jump]
    assert set(jumps) <= set(by_clicks(scene))


@LAYOUTS
def test_a_tile_that_a_house_offers_to_build_over_is_clicked(layout):
    match, rng = house("garden", "build_over").start(3), Random(0)
    while True:
        built = match.view(0)["tiles"]
        over = {m.square for m in match.moves() if m.verb == "place" and m.square in built}
        if over:
            break
        match.play(rng.choice(match.moves()))
    assert over <= {move.square for move in by_clicks(live(match, layout=layout))}


def test_a_click_that_misses_an_added_move_makes_no_other():
    game = bk.load("garden").add_move(
        "fly", text="Fly.", effect=nothing, parts={"to": ["a1", "b1"]}
    )
    scene = live(until_offered(game))
    assert answer(scene, (), "stop").moves
    assert answer(scene, ("kit:fly…",), "stop") == (("kit:fly…",), (), None)
