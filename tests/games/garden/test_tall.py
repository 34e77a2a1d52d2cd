"""The board on a phone: all of it can be read, and all of it can be tapped."""

import re
from collections import Counter
from itertools import combinations

import pytest

from boardkit.draw import TALL_HEIGHT, TALL_WIDTH, Box, group
from boardkit.engine.internal import board_of, gestures_of, in_force, svg_of
from boardkit.engine.play.examples import staged
from tests.boards import live, too_small
from tests.games.garden.test_board import (
    CARDS,
    CORRIDOR,
    GAME,
    LANGUAGES,
    MOMENTS,
    after,
    check_clicks,
    crowded,
    fighting,
    lines_of,
    overlap,
    position,
    steps_of,
    within,
    words,
)

pytestmark = pytest.mark.slow

SCREEN = Box(0, 0, TALL_WIDTH, TALL_HEIGHT)
STANDARD = [match for match in MOMENTS if match.game.knobs == GAME.knobs]


def tall(match, seat="mover", lang="en"):
    return live(match, seat, lang, "tall")


def folds(scene):
    return {s.get("data-fold"): s for s in board_of(scene).iter() if s.get("data-fold")}


def said(shape):
    return " ".join(" ".join(shape.itertext()).split())


def fullest():
    """Standard knobs, with every card out and all the amber in one hand."""
    squares = [square for square in GAME.knobs.grid.squares if square[1] in "24"]
    return position(
        hero={"at": "b2", "items": ["labrys", "sword", "thread"], "amber": [1, 2, 3] * 6},
        rival={"at": "b2", "altar": "demeter"},
        tiles={"rest": "tee"},
        characters={name: {"at": at} for name, at in zip(CARDS.character, squares, strict=False)},
        temples=dict(zip(squares[1:], CARDS.deity, strict=False)),
        steps=4,
    )


def check_legible(scene):
    assert list(too_small(scene)) == []
    for layer in (board_of(scene), *(group(list(fold)) for fold in folds(scene).values())):
        lines = list(lines_of(layer))
        assert [text for text, box in lines if text.endswith("…") or not within(box, SCREEN)] == []
        assert [(a[0], b[0]) for a, b in combinations(lines, 2) if overlap(a[1], b[1])] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_kind_of_moment_is_legible_to_each_viewer(lang):
    armed = after(fighting(items=["sword", "labrys", "aegis"]), "split 2", "split 2", "split 1",
                  combat=[1] * 12)  # fmt: skip
    for match in [*STANDARD, fullest(), armed]:
        for viewer in ("mover", "all", None):
            check_legible(tall(match, viewer, lang))


@pytest.mark.parametrize(("seed", "lang"), list(zip((2, 5, 7), LANGUAGES, strict=True)))
def test_a_whole_match_is_legible_and_every_move_can_be_tapped(seed, lang):
    for match in steps_of(GAME, seed):
        check_clicks(match, layout="tall")
        check_legible(tall(match, match.step % 2, lang))
        check_legible(tall(match, lang=lang))
    check_legible(tall(match, 0, lang))


def test_every_opener_has_its_fold_and_no_two_figures_share_a_key():
    for match in MOMENTS:
        scene = tall(match, "all")
        shapes = list(board_of(scene).iter())
        assert {s.get("data-opens") for s in shapes} - {None} == set(folds(scene))
        assert list(board_of(scene))[-len(folds(scene)) :] == list(folds(scene).values())
        assert max(Counter(filter(None, (s.get("data-key") for s in shapes))).values()) == 1


def test_a_crowded_square_opens_a_list_with_a_button_for_the_square():
    foes = {"hydra": {"at": "d3", "life": 1}}
    scene = tall(position(tiles=CORRIDOR, characters=foes, temples={"d3": "ares"}, steps=3))
    listed = folds(scene)["on d3"]
    assert all(part in said(listed) for part in ("Hydra: COM 3", "1 VIT left", "Duel: 2 stars"))
    squares = [s for s in board_of(scene).iter() if s.get("data-pick") == "d3"]
    assert squares == [s for s in listed.iter() if s.get("data-pick")] != []


def test_what_a_figure_or_an_item_says_under_the_pointer_is_in_a_fold():
    scene = tall(fullest())
    assert "Thread: MOV +1 · Trial dice +1" in said(folds(scene)["sheet 0"])
    assert "The seal lies on an altar: Demeter" in said(folds(scene)["sheet 1"])
    titles = [card.title for card in (*CARDS.character.values(), *CARDS.deity.values())]
    assert all(f"{title}: " in said(folds(scene)["cards"]) for title in titles)


def test_the_drawn_tile_turns_beside_its_button():
    board = board_of(tall(position(drawn="bend")))
    (dial,) = [shape for shape in board.iter() if shape.get("data-pick") == "dial"]
    turns = {s.get("data-when"): s for s in dial.iter() if s.get("data-when")}
    hedges = {tuple(path.get("d") for path in tile.iter("path")) for tile in turns.values()}
    assert (list(turns), len(hedges)) == (["@0", "@90", "@180", "@270"], 4)


def test_no_fold_gives_away_a_secret():
    one, other = (position(hero={"amber": amber}, steps=1) for amber in ([1, 1], [3, 2]))
    assert one.svg(1, layout="tall") == other.svg(1, layout="tall")
    assert one.svg(0, layout="tall") != other.svg(0, layout="tall")
    one, other = (after(fighting(), f"split {attack}") for attack in (0, 3))
    assert svg_of(tall(one)) == svg_of(tall(other))


@pytest.mark.parametrize("layout", ["wide", "tall"])
def test_no_hint_speaks_of_keys_or_a_mouse(layout):
    for match in [*MOMENTS[:12], crowded(8)]:
        shown = words(svg_of(live(match, layout=layout)))
        assert not re.search(r"click|press|hover|\bR\b", shown, re.IGNORECASE)


@pytest.mark.parametrize("layout", ["wide", "tall"])
@pytest.mark.parametrize("name", in_force(GAME).rules.tour)
def test_each_step_of_the_tour_is_one_gesture_on_an_uncrowded_board(name, layout):
    step = in_force(GAME).rules.tour[name]
    match, moves = staged(GAME, step), [step.move, *step.more]
    scene = live(match, layout=layout)
    clicks = [g.clicks for g in gestures_of(scene) if list(map(str, g.moves)) == moves]
    assert match.to_move == 0
    assert clicks
    assert f"on {clicks[0][-1]}" not in folds(scene)
    made = [*moves, *step.then]
    assert after(match, *made).played()[-len(made) :] == made
