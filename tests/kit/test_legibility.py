"""What a player can read from a board of the kit's: the pieces, the last move and the prompt."""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal

import pytest

import boardkit as bk
from boardkit import draw
from boardkit.draw.shortening import shortened
from boardkit.engine.internal import board_of
from boardkit.examples import tictactoe
from tests.boards import live, too_small
from tests.kit import games
from tests.kit.games import showcase
from tests.kit.test_board_kit import COURT, QUILT, Draw, Go, Put, Step, court, holding, words

ALIKE = [
    *games.PATCHES,
    *("black 1", "brown 1", "red", "pink", "purple", "red king", "red knight", "K", "k", "10♥"),
    *(
        "soldier1",
        "soldier2",
        "archmage of the north",
        "archmage of the night",
        "knight",
        "knightly",
    ),
    *(
        16384,
        16385,
        1638400,
        ["red", 7],
        ["red", 8],
        {"side": 0, "is": "a"},
        {"side": 1, "is": "a"},
    ),
]


def looks(scene):
    """The colour and the writing of each piece."""
    return [
        (next(s.get("fill") for s in piece.iter() if s.get("fill")), "".join(piece.itertext()))
        for piece in board_of(scene).iterfind(".//*[@data-key]")
    ]


def with_pieces(values, width, **options):
    cells = [*values, *[None] * (width * width - len(values))]
    board = {"cells": draw.Grid(width=width, **options)}
    return showcase(holding(cells=cells), [Draw()], board).start(0)


@pytest.mark.parametrize("layout", ["wide", "tall"])
@pytest.mark.parametrize("width", [7, 10, 19])
def test_different_pieces_differ_even_without_their_colours(width, layout):
    scene = live(with_pieces(ALIKE, width), layout=layout)
    assert len({writing for _, writing in looks(scene)}) == len(ALIKE)
    assert layout == "wide" or not list(too_small(scene))


@pytest.mark.parametrize("width", [4, 10])
def test_a_card_on_a_grid_keeps_its_number_and_equal_cards_look_alike(width):
    one, two, same = looks(
        live(with_pieces(["green 3", "green 4", "green 3"], width), layout="tall")
    )
    assert one == same and one[0] == two[0] == draw.palette.GREEN
    assert (one[1][:3], one[1][-1], two[1][-1]) == ("gre", "3", "4")


@pytest.mark.parametrize("pieces", [[(1, 3), (2, 4)], [("man", "king"), ("MAN", "KING")]])
def test_a_seats_kinds_of_piece_differ_and_share_its_colour(pieces):
    seen = looks(live(with_pieces([*pieces[0], *pieces[1]], 4, pieces=pieces)))
    assert len(set(seen)) == 4
    assert [colour for colour, _ in seen] == [draw.palette.SEATS[seat] for seat in (0, 0, 1, 1)]


def test_seats_with_one_initial_and_one_colour_get_numbers():
    game = showcase(
        holding(cells=[0, 1]), [Draw()], {"cells": draw.Grid(width=2)},
        words={"seat.0": "Bold", "seat.1": "Blue"},
    )  # fmt: skip
    assert [writing for _, writing in looks(live(game.start(0)))] == ["1", "2"]


def test_names_stay_apart_in_any_room():
    rng = Random(0)
    names = {"".join(rng.choices("ab1 #", k=rng.randint(1, 12))).strip() for _ in range(200)}
    for side in (8, 15, 30):
        assert len(set(shortened(names, side, side).values())) == len(names)


def test_dice_and_cards_keep_what_tells_them_apart():
    state = holding(dice=["strength 1", "strength 2"], pile=["the red jack no 2"])
    game = showcase(state, [Draw()], {"dice": draw.Dice(), "pile": draw.Pile()})
    written = words(live(game.start(0), layout="tall"))
    assert [each[-1] for each in written if each.startswith("str")] == ["1", "2"]
    assert "The red jack no 2" in " ".join(written)


def test_on_a_phone_the_grid_is_roomy_and_stays_so_all_match():
    match, rng, sides = QUILT.start(2), Random(2), set()
    while not match.result:
        board = board_of(live(match, layout="tall"))
        cells = (s for s in board.iterfind(".//*[@data-pick]") if "cloth" in s.get("data-pick"))
        sides |= {float(cell[-1].get("width")) for cell in cells}
        match.play(rng.choice(match.moves()))
    assert len(sides) == 1 and min(sides) >= 56


@pytest.mark.parametrize(
    ("move", "hand", "has_spaces"),
    [(Draw(), draw.Hand(), False), (Go(4), draw.Hand(), True), (Draw(), None, True)],
)
def test_a_track_has_spaces_only_if_the_game_is_played_on_it(move, hand, has_spaces):
    game = showcase(holding(at=[3, 5], hand=["a"]), [move], {"at": draw.Track(20), "hand": hand})
    written = words(live(game.start(0), layout="tall"))
    assert ("19" in written, "3 / 20" in written) == (has_spaces, not has_spaces)


def prompts(scene):
    return {shape.text for shape in board_of(scene).iterfind(".//*[@data-asks]")}


@pytest.mark.parametrize(
    ("lang", "asked"),
    [
        ("en", {"Choose a card.", "Choose a square."}),
        ("es", {"Elige una carta.", "Elige una casilla."}),
        ("it", {"Scegli una carta.", "Scegli una casella."}),
    ],
)
def test_a_prompt_is_a_sentence(lang, asked):
    assert prompts(live(QUILT.start(0), lang=lang)) == asked


def test_a_prompt_names_any_part_in_the_games_words_if_it_has_some():
    assert "Choose the guess." in prompts(live(court(["judge"], ["spy"], ["spy"], game=COURT)))
    board = {"cells": draw.Grid(width=2, cell=("start", "end")), "at": draw.Track(5)}
    own = {"part.start": "a piece to move"}
    game = showcase(holding(cells=[None] * 4, at=0), [Step(0, 1), Go(2)], board, words=own)
    assert prompts(live(game.start(0))) == {"Choose a piece to move or a space.", "Choose the end."}


def test_a_prompt_with_no_buttons_takes_one_line():
    game = showcase(holding(cells=[[0] * 2] * 2), [Put(0, 0), Put(1, 1)], {"cells": draw.Grid()})
    for each in (game, QUILT, COURT):
        first_menu = board_of(live(each.start(0))).find(".//*[@data-after='[[]]']")
        assert first_menu.find("rect").get("height") == "32"


def placed(match, seat=0):
    marks = board_of(live(match, seat)).iterfind(".//*[@data-placed]")
    return [mark.get("data-placed") for mark in marks]


def test_the_last_piece_is_marked_at_every_step():
    match = tictactoe.game.start(0)
    for square in (4, 0):
        match.play(f"mark {square}")
    assert placed(match) == ["squares:0"]
    match.undo()
    assert placed(match) == ["squares:4"]
    match.undo()
    assert placed(match) == []


class Act(bk.Move):
    what: Literal["flip", "take", "rest", "hide"]


@dataclass(slots=True)
class Cells(bk.State):
    cells: list[str] = field(default_factory=lambda: ["O", "", "O", "X"])
    mines: Annotated[list[str], bk.Secret()] = field(default_factory=lambda: ["a", "b"])


@pytest.mark.parametrize(
    ("what", "marked"), [("flip", ["cells:1"]), ("take", ["cells:2"]), ("hide", [])]
)
def test_the_mark_is_on_the_new_piece_lasts_the_turn_and_keeps_secrets(what, marked):
    rules = bk.Rules("marks", state=Cells)
    rules.clause("act", "Act.")
    rules.begins(lambda state: state.then(("act", 0)))
    rules.offers("act", clause="act")(lambda state, seat: Act.every())
    rules.board(cells=draw.Grid(width=2), mines=draw.Grid(width=2))

    @rules.effect("act", of=Act)
    def act(state, move):
        after = {"flip": ["X", "X", "O", "X"], "take": ["O", "", "X", ""]}
        state.cells = after.get(move.what, state.cells)
        if move.what == "hide":
            state.mines[0] = "c"
        state.then(("act", state.to_move ^ (move.what == "rest")))

    match = bk.load(rules).start(0)
    for move, expected in ((what, marked), ("rest", marked), ("rest", [])):
        match.play(f"act {move}")
        assert placed(match) == expected
