"""Whatever is in hand and whatever is clicked next, the answer is a move, a pick or a reason."""

import re

import pytest

from boardkit.engine.internal import in_force
from boardkit.engine.play.clicking import answer
from boardkit.engine.play.examples import staged
from tests.boards import every_click, live
from tests.games.mansion.houses import FAIL, GAME, house, keepers_turn, play, window

pytestmark = pytest.mark.slow

THREE = GAME.tweak(investigators=3)
SETUP = [
    *("continue", "role nurse", "role boxer", "continue"),
    *("trait nimble", "trait devout", "trait burly", "trait lucky", "continue", "continue"),
    *("hide letter parlour", "hide drawing cellar", "hide diary study", "hide plate kitchen"),
]
HAND = {"mythos_hand": ["whispers", "lost_hour"], "trauma_hand": ["sprain", "tremor"]}
NURSE = {"space": "d3", "items": ["knife", "pistol", "winder"]}
BOXER = {"space": "d3", "items": ["brandy"]}
MONSTERS = ["hound d3", "swarm e4", "hound a1"]


def set_up(moves):
    return play(GAME.start(seed=1), *SETUP[:moves])


def turn(**position):
    return house(NURSE, BOXER, monsters=MONSTERS, **position)


def spending(**position):
    scene = {"monsters": MONSTERS, "threat": 2, "roused": [2], **HAND, **position}
    return keepers_turn(NURSE, BOXER, "h6", game=THREE, **scene)


def trading():
    far = {"space": "h6", "items": ["lens"]}
    return play(house(NURSE, BOXER, far, game=THREE, monsters=["hound a1"], waiting=[]), "done")


def mythos():
    scene = {"monsters": MONSTERS, "trauma_hand": HAND["trauma_hand"], "rolls": [FAIL]}
    return window(NURSE, BOXER, hand=HAND["mythos_hand"], threat=2, **scene)


# For each position: what is in hand, what is clicked, and the answer. The first row that fits
# counts. The first two are patterns, in which _ is any space. The answer is a clause, a move (in
# which $ is the name clicked), a change of pick, or just the shape's label.
PICK, LABEL = "pick", "label"
TABLES = {
    "continue": (
        lambda: set_up(3),
        [("", "continue", "$"), ("", "house|monster 1", "setup.story")],
    ),
    "role": (lambda: set_up(2), [("", "role nurse", "setup.story"), ("", "role .*", "$")]),
    "trait": (lambda: set_up(4), [("", "trait .*", "$")]),
    "hide": (
        lambda: set_up(10),
        [
            ("", "hide .*", "$"),
            ("", "[gh][56]", "hide letter parlour"),
            ("", "[ab][34]", "hide letter dining"),
            ("", "_", "setup.secret"),
        ],
    ),
    "pack": (lambda: set_up(14), [("", "pack .*", "$")]),
    "order": (
        lambda: turn(game=THREE, waiting=[2, 3], agenda=[["order", 1]], round=1),
        [
            ("", "(next|investigator) 1", "round.order"),
            ("", "(next|investigator) 2", "next 2"),
            ("", "(next|investigator) 3", "next 3"),
            ("", "house|monster .|d3", "round.order"),
        ],
    ),
    "turn": (
        turn,
        [
            (".*", "explore|run|done", "$"),
            ("item 1 knife", "monster 1|d3", "attack 1 knife"),
            ("item 1 pistol", "monster 1|d3", "attack 1 pistol"),
            ("item 1 pistol", "monster 2|e4", "attack 2 pistol"),
            ("item 1 (knife|pistol)", "monster .|e4|a1", "action.attack"),
            ("item 1 winder", "monster 3", "action.attack"),
            ("item 1 winder", "[cde]2", "move $"),
            ("item 1 winder", "[cde]1", "move.adjacent"),
            ("item .*", "_", "action.other"),
            ("item .*", "investigator 2", "keeper.trade"),
            ("item .*", "then use .*", "action.other"),
            ("monster 1", "item 1 knife", "attack 1 knife"),
            ("monster 1", "item 1 pistol", "attack 1 pistol"),
            ("monster 2", "item 1 pistol", "attack 2 pistol"),
            ("monster 2", "item 1 knife|then attack 2 (knife|hands)", "action.attack"),
            ("monster 1", "d3", "move.adjacent"),
            ("monster 2", "e4", "move e4"),
            ("monster .", "_|investigator 2", "action.attack"),
            (".+", "then .*", "$"),
            (".*", "item .*|monster [12]", PICK),
            (".*", "monster 3", "action.attack"),
            ("", "[ce][234]|d[24]", "move $"),
            ("", "_", "move.adjacent"),
            ("", "investigator 2", LABEL),
        ],
    ),
    "turn, with one step and no action": (
        lambda: house({**NURSE, "space": "h3"}, monsters=["hound h3"], steps=1, actions=0),
        [
            ("", "done", "$"),
            ("", "explore|run|item .*|monster 1", "turn.steps"),
            ("", "g3|[gh]4", "move $"),
            ("", "[gh]2", "move.wall"),
            ("", "_", "move.adjacent"),
            ("", "investigator 2", LABEL),
        ],
    ),
    "test": (
        lambda: play(house({**NURSE, "skill": 0}, monsters=MONSTERS), "run"),
        [("", "roll", "$"), ("", "roll skill|house|d3|monster .", "test.attribute")],
    ),
    "puzzle": (
        lambda: play(house("a4", puzzles={"cellar": [1, 2, 3, 0, 4, 5]}), "move a5"),
        [("", "press [15]|done", "$"), ("", "press .", "puzzle.solve")],
    ),
    "trade": (
        trading,
        [
            (".*", "done", "$"),
            ("item 1 knife", "investigator 2|d3", "give knife 1 2"),
            ("item 1 pistol", "investigator 2|d3", "give pistol 1 2"),
            ("item 1 winder", "investigator 2|d3", "give winder 1 2"),
            ("item 2 brandy", "investigator 1|d3", "give brandy 2 1"),
            (".*", "item [12] .*", PICK),
            (".*", "item 3 lens|investigator .|monster 1|house|d3", "keeper.trade"),
        ],
    ),
    "spend": (
        spending,
        [
            (".*", "done|draw .*", "$"),
            (".*", "summon swarm|rouse", PICK),
            (".*", "summon .*|chant", "keeper.actions"),
            (".*", "mythos .*", "mythos.not_own_turn"),
            (".*", "card (sprain|tremor)", "trauma.play"),
            ("summon swarm", "a1|a6|h1", "summon swarm $"),
            ("summon swarm", "monster 3", "summon swarm a1"),
            ("|rouse", "monster 1", "rouse 1"),
            ("|rouse", "monster 3", "rouse 3"),
            (".*", "house|a1|a6|h1|d3|monster .", "keeper.actions"),
        ],
    ),
    "prowl": (
        lambda: play(spending(), "rouse 3"),
        [
            ("", "done", "$"),
            ("", "b1|[ab]2", "prowl 3 $"),
            ("", "_", "move.adjacent"),
            ("", "card (sprain|tremor)", "trauma.play"),
            ("", "card .*", "mythos.not_own_turn"),
        ],
    ),
    "strike": (
        lambda: play(spending(), "done"),
        [
            ("", "(strike|investigator) 1", "strike 1"),
            ("", "(strike|investigator) 2", "strike 2"),
            ("", "investigator 3|monster .|house|d3", "keeper.attacks"),
            ("", "card (sprain|tremor)", "trauma.play"),
            ("", "card .*", "mythos.not_own_turn"),
        ],
    ),
    "discard": (
        lambda: play(spending(mythos_hand=["whispers", "doubt", "lunge", "wings"]), "draw mythos"),
        [("", "discard .*", "$"), ("", "card .*|monster .|house|d3", "keeper.hand_limit")],
    ),
    "mythos": (
        mythos,
        [
            ("", "mythos whispers|pass", "$"),
            ("", "mythos lost_hour|monster .|house|d3", "mythos.window"),
            ("", "card .*", "trauma.play"),
        ],
    ),
    "trauma": (
        lambda: play(mythos(), "mythos whispers", "roll"),
        [
            ("", "trauma tremor|pass", "$"),
            ("", "trauma sprain|monster .|house|d3", "trauma.play"),
            ("", "card lost_hour", "mythos.window"),
        ],
    ),
}


def fits(pattern, name):
    return re.fullmatch(re.sub(r"(?<![a-z])_", "[a-h][1-6]", pattern), name)


def outcome(picked, given):
    if given.refusal:
        return given.refusal.clause
    if given.moves:
        return str(*given.moves)
    return LABEL if given.picked == picked else PICK


def test_every_kind_of_decision_has_a_table():
    decisions = {position().state.asked[0] for position, _ in TABLES.values()}
    assert decisions == set(in_force(GAME).referee.offers)


@pytest.mark.parametrize("title", TABLES)
def test_every_pair_of_clicks_gets_its_answer(title):
    position, rows = TABLES[title]
    match, used, reasons = position(), set(), set()
    for layout in ("wide", "tall"):
        for picked, name, given in every_click(live(match, layout=layout)):
            in_hand, where = "".join(picked), (layout, picked, name)
            if name == in_hand:
                assert given == ((), (), None), where
                continue
            fitting = [row for row in rows if fits(row[0], in_hand) and fits(row[1], name)]
            assert fitting, where
            used.add(fitting[0])
            expected = fitting[0][2].replace("$", name.removeprefix("then "))
            assert outcome(picked, given) == expected, where
            if given.refusal:
                reasons |= {given.refusal.text(lang) for lang in ("en", "es", "it")}
    assert used == set(rows)
    unfit = re.compile(r'["_{}]|None|not one of the choices')
    assert [reason for reason in reasons if unfit.search(reason)] == []


@pytest.mark.parametrize(
    ("position", "picked", "name", "words"),
    [
        (turn, (), "d3", "The figure is in d3 already."),
        (turn, (), "monster 3", "reaches only your own room"),
        (turn, ("item 1 knife",), "monster 2", "reaches only your own space"),
        (turn, ("item 1 winder",), "monster 3", "Winding key cannot attack."),
        (turn, ("item 1 knife",), "investigator 2", "You cannot hand over Knife now."),
        (turn, ("item 1 knife",), "c4", "You have picked Knife"),
        (turn, ("monster 2",), "c4", "You have picked Swarm 2."),
        (trading, ("item 2 brandy",), "investigator 2", "pick another investigator"),
        (trading, (), "item 3 lens", "only within one space"),
        (spending, ("summon swarm",), "monster 1", "Swarm cannot be summoned there."),
        (spending, ("summon swarm",), "house", "only in a lair: a1, h1 and a6."),
        (spending, (), "summon hound", "That costs 3 threat"),
        (spending, (), "card sprain", "only just after an investigator loses"),
        (lambda: set_up(10), (), "a1", "allows only: Parlour and Dining room."),
    ],
)
def test_the_reason_is_about_the_thing_in_hand(position, picked, name, words):
    assert words in answer(live(position()), picked, name).refusal.text()


def test_an_item_that_was_just_traded_says_so_whoever_stands_apart():
    far, giver = {"space": "h6"}, {"space": "d3", "items": ["knife"]}
    match = play(house(far, giver, "d3", game=THREE, waiting=[]), "done", "give knife 2 3")
    assert "traded already" in answer(live(match), (), "item 3 knife").refusal.text()


@pytest.mark.parametrize("layout", ["wide", "tall"])
def test_each_step_of_the_tour_can_be_clicked_and_played(layout):
    movers = set()
    for step in in_force(GAME).rules.tour.values():
        match = staged(GAME, step)
        movers.add(match.to_move)
        made = [given.moves for *_, given in every_click(live(match, layout=layout))]
        assert [step.move] in [list(map(str, moves)) for moves in made]
        play(match, step.move, *step.then)
    assert movers == {0, 1}
