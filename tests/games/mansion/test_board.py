"""Mansion's board: what it shows to whom, and that every move is a click or two away."""

import tomllib
from functools import cache
from itertools import permutations
from pathlib import Path
from xml.etree import ElementTree

import pytest

import boardkit as bk
from boardkit.engine import Scene
from boardkit.engine.internal import board_of, gestures_of, in_force, svg_of
from boardkit.engine.play.clicking import answer
from boardkit.games.mansion.board import art
from boardkit.games.mansion.board.reuse import kept_for
from boardkit.games.mansion.cards import BOX
from boardkit.lab.bots import chance_for, choose

pytestmark = pytest.mark.slow

LIGHTHOUSE = Path(__file__).with_name("lighthouse.toml")
TOURS = [
    ("clock", 2, "greedy"),
    ("clock", 4, "greedy"),
    ("bell", 1, "greedy"),
    ("bell", 3, "random"),
    (str(LIGHTHOUSE), 2, "random"),
]
EVERY_NTH_STEP = 20
LAYOUTS = ("wide", "tall")


@cache
def tours():
    """Whole matches, and the examples, each with the steps that are worth a look."""
    found = []
    for story, investigators, bot in TOURS:
        match = bk.load("mansion", story=story, investigators=investigators).start(seed=1)
        firsts = {}
        while not match.result:
            firsts.setdefault(match.state.asked[0], match.step)
            match.play(choose(bk.bot(bot), match.state, chance_for(1, match.step)))
        found.append((match, {*firsts.values(), *range(match.step, 0, -EVERY_NTH_STEP)}))
    game = bk.load("mansion")
    examples = [game.example(clause.id) for clause in game.rulebook]
    return found + [(example, {example.step}) for example in examples]


def positions():
    for match, steps in tours():
        for step in sorted(steps):
            match.goto(step)
            yield match


def live(match, seat=None, lang="en", layout="wide"):
    return Scene(match, match.to_move if seat is None else seat, lang, live=True, layout=layout)


def at(position, **knobs):
    return bk.load("mansion", **knobs).start(seed=1, position=position)


def written(svg, tag="text"):
    return [shape.text or "" for shape in ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}")]


def clickable(shape, picked):
    """The names that can be clicked once those in `picked` have been."""
    if shape.get("data-when") not in (None, *picked):
        return set()
    return {shape.get("data-pick")}.union(*(clickable(child, picked) for child in shape))


def clicks_for(scene):
    """The ways to make each move. Every click must be on a shape that is in sight by then."""
    ways = {}
    for clicks, (move,) in gestures_of(scene):
        in_sight = [clickable(board_of(scene), clicks[:n]) for n in range(len(clicks))]
        assert all(name in names for name, names in zip(clicks, in_sight, strict=True)), clicks
        ways.setdefault(str(move), []).append(list(clicks))
    return ways


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_legal_move_of_every_decision_can_be_clicked(layout):
    decisions = set()
    for match in positions():
        if not match.result:
            scene = live(match, layout=layout)
            assert set(map(str, match.moves())) <= set(clicks_for(scene)), match.position()
            paths = [tuple(clicks) for clicks, _ in gestures_of(scene)]
            assert not [(a, b) for a, b in permutations(paths, 2) if b[: len(a)] == a]
            decisions.add(match.state.asked[0])
    assert decisions == set(in_force(match.game).referee.offers)


@pytest.mark.parametrize(
    ("click", "clause"),
    [("h2", "move.wall"), ("a1", "move.adjacent"), ("monster 1", "action.attack")],
)
def test_one_click_on_something_forbidden_meets_its_clause(click, clause):
    match = at({"investigators": [{"space": "h3"}], "monsters": [{"kind": "hound", "space": "c3"}]})
    assert answer(live(match), (), click).refusal.clause == clause


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_monster_does_not_hide_the_space_that_it_stands_in(layout):
    hound = [{"kind": "hound", "space": "a1"}]
    walking = at({"investigators": [{"space": "b2"}], "monsters": hound})
    assert ["monster 1", "then move a1"] in clicks_for(live(walking, layout=layout))["move a1"]
    summoning = at({"to_move": 0, "threat": 9, "monsters": hound})
    ways = clicks_for(live(summoning, layout=layout))
    assert ["summon hound", "monster 1"] in ways["summon hound a1"]


def test_the_board_follows_a_house_rule():
    game = bk.load("mansion").override("move.wall", allows=lambda original, state, move: True)
    position = {"investigators": [{"space": "h3"}]}

    def is_lit(match):
        return board_of(live(match)).find(".//*[@data-pick='h2']/rect[@opacity='0.16']") is not None

    assert is_lit(game.start(position=position))
    assert not is_lit(at(position))


@pytest.mark.parametrize(("penalty", "odds"), [(2, "5 or less: 50%"), (4, "3 or less: 30%")])
def test_the_roll_button_gives_the_odds(penalty, odds):
    fighter = {"space": "e4", "stun": 1, "traits": ["nimble", "devout"], "items": ["knife"]}
    position = {"investigators": [fighter], "monsters": [{"kind": "hound", "space": "e4"}]}
    match = at(position, stun_penalty=penalty)
    assert f"2 damage, {odds[-3:]}" in written(svg_of(live(match)))
    match.play("attack 1 knife")
    assert odds in written(svg_of(live(match)))


def test_the_odds_follow_a_house_rule_or_else_are_hidden():
    def odds_with(stream):
        def only_a_one(original, state, move):
            state.passed = state.luck.roll(stream, 10) == 1

        game = bk.load("mansion").override("test.attribute", effect=only_a_one)
        return [
            line for line in written(svg_of(live(game.example("test.attribute")))) if "%" in line
        ]

    assert odds_with("test") == ["10%", "10%"]
    assert odds_with("coin") == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_keeper_sees_the_objective_the_hand_and_the_hideouts(layout):
    hand = {"mythos_hand": ["whispers"], "trauma_hand": ["sprain"]}
    match = at({"objective": "ticking", **hand})
    for secret in ("The Ticking", "Whispers", "Sprain", "Hidden here"):
        viewers = (0, 1, 2, None, "all")
        seen_by = [seat for seat in viewers if secret in match.svg(seat, layout=layout)]
        assert seen_by == [0, "all"]
        assert secret not in svg_of(live(match, layout=layout))


def test_an_all_seeing_board_shows_the_real_secrets_on_an_investigators_turn():
    for objective, name in [("ticking", "The Ticking"), ("spare_parts", "Spare Parts")]:
        match = at({"objective": objective, "piles": {"parlour": ["lens", "letter"]}})
        svg = svg_of(live(match, "all"))
        assert name in svg
        assert "(Lens, Unsent letter)" in svg


def test_a_clue_is_read_out_with_the_lead_that_follows():
    match = bk.load("mansion").example("clue.chain")
    match.play(match.suggested)
    state, words = match.state, " ".join(written(match.svg()))
    found, following = state.story.clues[:2]
    assert found.text in words
    assert following.rooms[state.leads[following.id]] in words


@pytest.mark.parametrize(
    ("clause", "banner"),
    [
        ("win.keeper", "The keeper wins"),
        ("win.investigators", "The investigators win"),
        ("end.last_event", "Everybody loses"),
    ],
)
def test_the_ending_is_announced(clause, banner):
    match = bk.load("mansion").example(clause)
    assert banner not in match.svg()
    match.play(match.suggested)
    assert banner in written(match.svg())


@pytest.mark.parametrize("lang", ["en", "es", "it"])
def test_the_picture_is_lean_and_no_text_is_cut_short(lang):
    for match in positions():
        for svg in (svg_of(live(match, "all", lang)), match.svg(None, lang)):
            assert sum(1 for _ in ElementTree.fromstring(svg).iter()) < 1000
            assert [line for line in written(svg) if line.endswith("…")] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_words_need_an_outline_to_be_painted_first(layout):
    """Some converters ignore paint-order, and then an outline hides its own letters."""
    board = board_of(live(at({}), layout=layout))
    assert "Dining room" in [shape.text for shape in board.iter("text")]
    assert [shape.text for shape in board.iter("text") if shape.get("stroke")] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_picture_is_the_same_whatever_was_kept_from_earlier_ones(layout):
    match, _ = tours()[0]
    looks = [(step, seat) for step in range(0, 150, 2) for seat in (step % 3, "all")]

    def drawn(step, seat):
        match.goto(step)
        return svg_of(live(match, seat, layout=layout))

    for look, svg in [(look, drawn(*look)) for look in looks]:
        kept_for.cache_clear()
        assert drawn(*look) == svg, look


def test_everything_in_the_box_has_a_picture_of_its_own():
    box = {"character": BOX.characters, "monster": BOX.monsters, "item": BOX.items}
    plain = [name for kind in box for name in box[kind] if not art.has_picture(kind, name)]
    assert plain == []


def test_a_storys_words_stay_text():
    markup = "<b onload=x()>{seat}&amp;"
    story = tomllib.loads(LIGHTHOUSE.read_text(encoding="utf-8"))
    story["name"] = story["prologue"] = story["objectives"]["relight"]["text"] = markup
    story["rooms"]["jetty"]["name"] = story["monsters"]["crab"]["name"] = markup
    story["items"]["gaff"]["name"] = markup
    position = {
        "investigators": [{"items": ["gaff"]}],
        "monsters": [{"kind": "crab", "space": "a3"}],
    }
    svg = svg_of(live(at(position, story=story), "all"))
    assert written(svg).count(markup) >= 4
    assert any(tip.startswith(f"{markup} 1: health") for tip in written(svg, "title"))
    assert ElementTree.fromstring(svg).find(".//{*}b") is None


def test_an_invented_card_gets_a_face_and_a_click():
    game = bk.load("mansion").invent("fog", text="Lose 1 sanity.", does={"sanity": -1})
    scene = live(game.example("card.fog"))
    assert {"Fog", "Lose 1 sanity."} <= set(written(svg_of(scene)))
    assert clicks_for(scene)["mythos fog"] == [["mythos fog"]]


def largest_story():
    """The biggest map that a story may have, with one-space rooms and the longest names."""
    story = tomllib.loads(LIGHTHOUSE.read_text(encoding="utf-8"))
    rows = ["L+K+C+S S S S S S S S S", *["J J J J J J J J J J J J"] * 8]
    story["map"] = rows[0] + "\n      +\n" + "\n\n".join(rows[1:])
    story["adjacent"] = []
    story["keeper"]["summon"] = dict.fromkeys(["crab", *BOX.monsters], 1)
    story["events"] *= 10
    for room in story["rooms"].values():
        room["name"] = f"{room['name']} of the Most Unfortunate Keeper"
    return story


@pytest.mark.parametrize("to_move", [0, 1])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_largest_story_with_a_crowd_can_still_be_played(to_move, layout):
    position = {
        "to_move": to_move,
        "threat": 20,
        "investigators": [{"items": list(BOX.items)}],
        "monsters": [{"kind": kind, "space": "a3"} for kind in BOX.monsters],
    }
    match = at(position, story=largest_story(), investigators=4, monster_limit=9)
    assert set(map(str, match.moves())) <= set(clicks_for(live(match, layout=layout)))
