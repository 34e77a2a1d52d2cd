"""Whatever is in hand and whatever is clicked, the answer is a move, a pick or a true reason."""

from typing import NamedTuple

import pytest

from boardkit.engine.internal import in_force
from boardkit.engine.play.clicking import answer
from tests.boards import every_click, live
from tests.games.garden.mazes import GAME, draw, fight, maze, play, roll

pytestmark = pytest.mark.slow

MOVE, PICK, PUT_DOWN = "a move", "a new pick", "the pick is put down"
LAYOUTS = ["wide", "tall"]
TILES = {
    "d2": "ns", "d3": "nesw", "d4": "ns", "d5": "nesw", "d6": "ns",
    "e3": "ew", "f3": "ew", "c2": "ew", "b1": "ns",
}  # fmt: skip
GATES = ["gate", "rival's gate"]


class Case(NamedTuple):
    """`expected` has the outcome of each click, by what is in hand. A square that is not named
    there is "a tile" or "no tile". Clicks that only the wide board offers are in `wide`."""

    match: object
    expected: dict
    wide: dict = {}  # noqa: RUF012


def each(names, outcome):
    return dict.fromkeys(names.split(", ") if isinstance(names, str) else names, outcome)


def the_maze(clause):
    return each(["maze", *GATES], clause)


def at_the_temple(**me):
    return play(maze(me=me, temples={"d2": "athena"}), "go north")


def in_hades(**more):
    return maze(me={"at": "hades"}, drawn=None, **more)


def cutting(other_shears):
    """With shears in hand on d2: c2 is behind a hedge, e2 is empty, and d1 and d3 are open."""
    refused = each(["a tile", "no tile", "d1", "d2", "d3", "e2", *GATES], "passage.cut")
    return refused | {"c2": MOVE, "stop": MOVE, "cut seal": PUT_DOWN, "cut life": other_shears}


WALKING = {
    **each("d1, d3, c3, e3, d4, stop", MOVE),
    **each("d2, d5, e5, f3, g3, d6, d7", "move.steps"),
    **each("c2, e2, a tile, no tile", "move.hedge"),
    **each(GATES, "exit.first"),
    "cut seal": PICK,
    "cut life": "passage.life",
}
CASES = {
    "placing": Case(
        maze(drawn="bend"),
        {
            "": {"no tile": MOVE, **each(["a tile", *GATES], "tile.place")}
            | each("c7, e7", "tile.not_adjacent")
        },
    ),
    "walking": Case(
        maze(me={"at": "d2"}, tiles=TILES, steps=2),
        {"": WALKING, "cut seal": cutting("passage.life")},
    ),
    "walking past a card, with no seal": Case(
        maze(me={"seal": "spent"}, tiles={"d2": "ns", "d3": "ns"}, mysteries=["d2"]),
        {
            "": {"d1": "move.steps", "d3": "move.contact", "cut seal": "seal.passage"}
            | each("d2, stop", MOVE)
            | each("a tile, no tile", "move.hedge")
            | each(GATES, "exit.first")
            | {"cut life": "passage.life"}
        },
    ),
    "at the way out, in the collapse": Case(
        maze(me={"at": "d7"}, rival={"at": "out"}, tiles={}, removed=[1], steps=1),
        {
            "": each("gate, exit, stop", MOVE)
            | each([f"{file}1" for file in "abcdefg"], "zeus.collapse")
            | each("a tile, no tile", "move.hedge")
            | {"d7": "move.steps", "rival's gate": "exit.first"}
            | {"cut seal": "passage.cut", "cut life": "passage.life"}
        },
    ),
    "after a trial": Case(
        roll(at_the_temple(seal="spent"), "trial", "....", "try riddle"),
        {
            "": each("d1, d3, c3, d4, stop", MOVE)
            | each("d2, d5, e5, d6, d7", "move.steps")
            | each("a tile, no tile", "move.hedge")
            | each("try riddle, try loom", "temple.trial")
            | each(GATES, "exit.first")
            | {"cut seal": "seal.passage", "cut life": "passage.life"}
        },
    ),
    "leading": Case(
        play(maze(characters={"minotaur": {"at": "d4"}}), "stop"),
        {
            "": each("d5, d6, e5, d3, d2, c3, halt", MOVE)
            | each(["a tile", "no tile", *GATES], "character.move")
        },
    ),
    "meeting": Case(
        play(maze(characters={"talos": {"at": "d2"}}), "go north"),
        {"": each("attack, ignore", MOVE)},
        the_maze("combat.ignore"),
    ),
    "fighting": Case(
        fight("hydra"), {"": each([f"split {n}" for n in range(4)], MOVE)}, the_maze("combat.split")
    ),
    "with no slot, and no swapping": Case(
        draw("sword", me={"items": ["spear"]}, rules={"slots": 1, "swap_items": False}),
        {"": {"drop sword": MOVE, "drop spear": "item.slots"}},
        the_maze("item.slots"),
    ),
    "in a temple": Case(
        at_the_temple(seal="spent", passed=["loom"]),
        {
            "": each("try riddle, leave", MOVE)
            | {"try loom": "temple.trial", "offer": "seal.offering"}
        },
        the_maze("temple.trial"),
    ),
    "short of stars": Case(
        roll(at_the_temple(altar="athena"), "trial", "....", "try riddle"),
        {"": each("reroll, accept", MOVE) | each("try riddle, try loom", "seal.offering")},
        the_maze("seal.offering"),
    ),
    "in Hades": Case(in_hades(), {"": {"challenge": MOVE}}, the_maze("hades.challenge")),
    "returning": Case(
        roll(in_hades(), "hades", "***", "challenge"),
        {"": {"return entrance": MOVE, "return well": "hades.return"}},
        {"d1": MOVE} | each(["a tile", "no tile", *GATES], "hades.return"),
    ),
}


def outcome(picked, given):
    if given.refusal:
        assert given.picked == picked
        return given.refusal.clause
    if given.moves:
        return MOVE
    assert given.picked != picked
    return PICK if given.picked else PUT_DOWN


def test_every_kind_of_decision_has_a_case():
    asked = {case.match.state.asked[0] for case in CASES.values()}
    assert asked == set(in_force(GAME).referee.offers)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("case", CASES)
def test_every_click_has_the_expected_answer_in_a_player_s_words(case, layout):
    match, by_hand, wide = CASES[case]
    expected = {(hand, name): it for hand, row in by_hand.items() for name, it in row.items()}
    expected |= {("", name): it for name, it in wide.items() if layout == "wide"}
    state, tried = match.state, set()
    for picked, click, given in every_click(live(match, layout=layout)):
        hand, kind = "".join(picked), click.partition("@")[0]
        if (hand, kind) not in expected and kind in state.knobs.grid.squares:
            kind = "a tile" if kind in state.tiles else "no tile"
        tried.add((hand, kind))
        assert outcome(picked, given) == expected[hand, kind], (hand, click)
        assert not given.moves or given.moves[0] in match.moves()
        if given.refusal:
            texts = {given.refusal.text(lang) for lang in ("en", "es", "it")}
            assert len(texts) == 3
            assert not any(mark in text for text in texts for mark in '"“«_{')
            assert "one of the choices" not in given.refusal.text()
    assert tried == set(expected)


FULL = {"rest": "cross"}
NO_SEALS = GAME.override("seal.passage", allows=lambda *_: False, text="Seals are blunt.")
REASONS = [
    (maze(drawn="bend"), ["c3"], "There is already a tile on c3. (tile.place)"),
    (maze(drawn="bend"), ["c3@90"], "There is already a tile on c3. (tile.place)"),
    (maze(drawn="bend"), ["c7@270"], "Square c7 is next to the other hero. (tile.not_adjacent)"),
    (maze(drawn="bend", rules={"turn_tiles": False}), ["a1@90"], "cannot be turned. (tile.place)"),
    (maze(), ["d6"], "Square d6 is 5 steps away, and you have only 3 left. (move.steps)"),
    (maze(), ["a5"], "No open way leads from d1 to a5. (move.hedge)"),
    (maze(), ["a4"], "There is no tile on a4 to step on. (move.hedge)"),
    (maze(), ["d1"], "You are already on d1. Pick another tile, or stop. (move.steps)"),
    (maze(tiles={"d2": "ew"}), ["d2"], "A hedge bars the way to d2. (move.hedge)"),
    (maze(characters={"hydra": {"at": "d3"}}), ["d4"], "Pick d3 first. (move.contact)"),
    (CASES["leading"].match, ["d1"], "and Minotaur has only 2 left. (character.move)"),
    (maze(), ["gate"], "You can leave only from d7. (exit.first)"),
    (maze(), ["cut life"], "only once the maze is complete. (passage.life)"),
    (maze(tiles={}), ["cut life"], "only once the maze is complete. (passage.life)"),
    (maze(tiles={"d2": "ew"}), ["cut life"], "only once the maze is complete. (passage.life)"),
    (maze(tiles=FULL), ["cut life"], "so there is nothing to cut. (passage.cut)"),
    (maze(tiles=FULL, rules={"passage_life": 2}, me={"life": 1}), ["cut life"], "(passage.life)"),
    (maze(tiles=FULL, rules={"last_life": False}, me={"life": 1}), ["cut life"], ".last_life)"),
    (maze(me={"seal": "spent"}), ["cut seal"], "You no longer have your seal. (seal.passage)"),
    (maze(tiles={"d2": "ew"}, game=NO_SEALS), ["cut seal"], "Seals are blunt. (seal.passage)"),
    (
        maze(tiles={"d2": "ew"}, rules={"passage_steps": 2}, steps=1),
        ["cut seal"],
        "too few steps left to cut a passage. (passage.cut)",
    ),
    (CASES["walking"].match, ["cut seal", "d3"], "The way to d3 is open already. (passage.cut)"),
    (CASES["walking"].match, ["cut seal", "d4"], "the tile beyond the hedge. (passage.cut)"),
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("match", "clicks", "reason"), REASONS, ids=[r for *_, r in REASONS])
def test_the_reason_is_the_one_that_a_player_needs(match, clicks, reason, layout):
    given = answer(live(match, layout=layout), clicks[:-1], clicks[-1])
    assert str(given.refusal).endswith(reason)
