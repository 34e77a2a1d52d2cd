import re
from collections import Counter
from itertools import chain, combinations, islice
from xml.etree.ElementTree import fromstring

import pytest

import boardkit as bk
from boardkit.draw import HEIGHT, WIDTH, Box, text_width
from boardkit.engine.internal import board_of, gestures_of, in_force, svg_of
from boardkit.games.garden.board import hedges
from boardkit.games.garden.board.art import PICTURES
from boardkit.games.garden.board.from_scene import doomed_rows
from boardkit.games.garden.board.layout import CONTROLS, MAZE, SHEETS, STAGE, MazeLayout
from boardkit.lab.bots import chance_for, choose
from tests import boards

pytestmark = pytest.mark.slow

GAME = bk.load("garden")
CARDS = GAME.knobs.content
LANGUAGES = ["en", "es", "it"]
GHOSTS = GAME.override(
    "move.hedge",
    allows=lambda original, state, go: state.beside(state.hero.at, go.direction) in state.tiles,
)
CORRIDOR = {"d2": "ns", "d3": "nsw", "d4": "ns", "d5": "ns", "e2": "ns"}


def position(game=GAME, hero=None, rival=None, **parts):
    return game.start(1, {"heroes": [hero or {}, rival or {}], **parts})


def after(match, *moves, **rigs):
    for name, values in rigs.items():
        match.rig(name, *values)
    for move in moves:
        match.play(move)
    return match


def live(match, seat=None, lang="en", layout="wide"):
    return boards.live(match, "mover" if seat is None else seat, lang, layout)


def gestures(match):
    return {tuple(g.clicks): [str(move) for move in g.moves] for g in gestures_of(live(match))}


def lit(match):
    """The squares that one click walks to."""
    legal = set(map(str, match.moves()))
    walks = [clicks[0] for clicks, moves in gestures(match).items() if moves[0] in legal]
    return {name for name in walks if name in match.game.knobs.grid.squares}


def words(svg):
    return " ".join(" ".join(fromstring(svg).itertext()).split())


def steps_of(game, seed, bot="greedy"):
    match, rng = game.start(seed), chance_for(seed)
    while not match.result:
        yield match
        match.play(choose(bk.bot(bot), match.state, rng))


def at_the_temple(game=GAME, deity="ares", **hero):
    hero = {"at": "d2", **hero}
    return after(position(game, hero, tiles=CORRIDOR, temples={"d3": deity}, steps=2), "go north")


def fighting(game=GAME, foe="minotaur", **hero):
    hero, foes = {"at": "d3", **hero}, {foe: {"at": "d3"}}
    return position(game, hero, tiles=CORRIDOR, characters=foes, fight={"seat": 0, "foe": foe})


def crowded(size):
    """Every card and far too much else, in a finished garden."""
    game = GAME.tweak(size=size, slots=5, hero_life=9, hero_move=9, hero_combat=9, fountains=4)
    squares = [s for s in game.knobs.grid.squares if s not in game.knobs.grid.fixed]
    return position(
        game,
        {"at": "b2", "items": ["labrys", "aegis", "sword", "lyre", "thread"], "amber": [3] * 6},
        {"at": "b2", "amber": [1, 2] * 5, "altar": "demeter"},
        tiles={"rest": "tee"},
        characters={name: {"at": at} for name, at in zip(CARDS.character, squares, strict=False)},
        temples=dict(zip(squares[8:], CARDS.deity, strict=False)),
        well=squares[-1],
        mysteries=squares[12:-1],
        steps=9,
    )


def every_kind_of_moment():
    """A match for each thing that the board can show, with its longest words and most pieces."""
    wide = GAME.tweak(hero_combat=9, hero_life=9, slots=5, combat_rounds=20, collapse_rows=2)
    kit = ["labrys", "aegis", "sword", "lyre", "thread"]
    zeus, open_ground = {"at": "out"}, {"rest": "cross"}
    trials = {f"t{n}": {"dice": 9, "stars": 3, "reward": {"amber": 2}} for n in range(3)}
    yield GAME.start(1)
    yield crowded(5)
    yield crowded(11)
    yield position(hero={"at": "d7"}, rival={"at": "d1"}, tiles={"rest": "bend"}, steps=2)
    yield fighting()
    yield after(fighting(wide, items=kit), "split 7", "split 2", "split 1", combat=[1] * 18)
    yield after(fighting(life=1), "split 3", "split 4", combat=[6] * 7)
    duel = {"seat": 0, "foe": "rival"}
    yield position(GAME.tweak(heroes_fight=True), {"at": "c3"}, {"at": "c3"}, fight=duel)
    yield after(position(tiles=CORRIDOR, characters={"talos": {"at": "d2"}}, steps=1), "go north")
    yield after(position(tiles=CORRIDOR, characters={"centaur": {"at": "d3"}}, steps=1), "stop")
    for game, items in [(GAME, kit[:3]), (wide, kit)]:
        laden = position(game, {"items": items}, tiles=CORRIDOR, mysteries=["d2"], steps=1)
        yield after(laden, "go north", deck=["sandals"])
    for deity, card in CARDS.deity.items():
        first = next(iter(card.trial))
        yield after(at_the_temple(deity=deity, altar=deity), f"try {first}", trial=[1] * 5)
    yield at_the_temple()
    yield at_the_temple(GAME.invent("hera", kind="deity", trial=trials), "hera")
    below = {"at": "hades", "failures": 9}
    yield position(hero=below, drawn=None)
    yield after(position(hero=below, well="c3", drawn=None), "challenge", hades=[6] * 12)
    yield position(hero={"at": "d4"}, rival=zeus, tiles=open_ground, removed=[1, 2], steps=3)
    yield position(wide, {"at": "d4"}, zeus, respite=3, tiles={"d4": "ns"})
    yield after(position(hero={"at": "d7"}, rival=zeus, steps=1), "exit")
    yield after(position(rival=zeus, steps=1), "stop")
    for name in CARDS.cards:
        yield position(card=name, temples={"c3": "hermes"}, drawn="dead_end_amber")


MOMENTS = list(every_kind_of_moment())


def check_clicks(match, viewer=None, layout="wide"):
    scene = live(match, viewer, layout=layout)
    made = {(tuple(g.clicks), tuple(g.moves)) for g in gestures_of(scene)}
    routes = {clicks for clicks, _ in made}
    shapes = {shape.get("data-pick") for shape in board_of(scene).iter()}
    assert {(move,) for move in match.moves()} <= {moves for _, moves in made}
    assert {click.partition("@")[0] for clicks in routes for click in clicks} <= shapes
    assert len(routes) == len(made)
    assert not any(clicks[:n] in routes for clicks in routes for n in range(len(clicks)))
    return made


@pytest.mark.parametrize("layout", ["wide", "tall"])
def test_every_move_of_every_decision_can_be_clicked(layout):
    going = [match for match in MOMENTS if not match.result]
    for match in going:
        check_clicks(match, layout=layout)
    assert {match.state.asked[0] for match in going} == set(in_force(GAME).referee.offers)
    verbs = {move.verb for match in going for move in match.moves()}
    assert verbs == {move.verb for move in GAME.all_moves()}


@pytest.mark.parametrize(
    ("game", "bot"),
    [
        *((GAME.tweak(size=size), "greedy") for size in (5, 6, 7, 11)),
        (GAME.tweak(size=5, max_turns=40, heroes_fight=True, slots=1, swap_items=False), "random"),
        (GAME.tweak(contact_in_passing=False, turn_tiles=False, exit_steps=0), "greedy"),
        (GHOSTS.tweak(size=5, max_turns=25, slots=0, hero_combat=0, cards_stop=False), "random"),
    ],
    ids=repr,
)
def test_a_whole_match_can_be_clicked_and_each_walk_ends_where_it_was_aimed(game, bot):
    for match in steps_of(game, 3, bot):
        made = check_clicks(match, "all" if match.step % 2 else None)
        if match.step % 3 == 0:
            check_clicks(match, layout="tall")
        for (square, *_), moves in made:
            if moves[-1].verb != "go" or moves[0] not in match.moves():
                continue
            state = match.state
            state._journal = []
            for move in moves:
                state.apply(move)
            assert [e.args["square"] for e in state._journal if e.key == "went"][-1] == square


def test_the_tiles_in_reach_are_those_that_the_steps_and_hedges_allow():
    match = position(tiles=CORRIDOR, steps=3)
    assert lit(match) == {"d2", "d3", "d4", "c3"}
    assert gestures(match)["c3",] == ["go north", "go north", "go west"]


def test_a_walk_is_not_planned_beyond_a_card_whatever_the_card_may_be():
    for game in (GAME, GAME.tweak(cards_stop=False)):
        assert lit(position(game, tiles=CORRIDOR, mysteries=["d2"], steps=3)) == {"d2"}


def test_a_walk_goes_round_a_foe_and_by_way_of_amber():
    tiles = {"rest": "cross"}
    guarded = position(tiles=tiles, characters={"hydra": {"at": "d2"}}, steps=4)
    assert gestures(guarded)["d3",] == ["go west", "go north", "go north", "go east"]
    for square, first in [("d2", "go north"), ("e1", "go east")]:
        assert gestures(position(tiles=tiles, amber={square: 1}, steps=2))["e2",][0] == first


def test_a_house_rule_changes_the_tiles_in_reach():
    assert lit(position(GHOSTS, tiles=CORRIDOR, steps=2)) == {"d2", "d3", "e2"}
    assert lit(position(GAME, tiles=CORRIDOR, steps=2)) == {"d2", "d3"}


def test_a_broken_house_rule_is_reported_by_the_move_and_not_by_the_picture():
    broken = GAME.override("move.contact", effect=lambda original, state, seat: 1 / 0)
    match = position(broken, tiles=CORRIDOR, steps=3)
    assert lit(match) == {"d2"}
    with pytest.raises(bk.RuleError):
        match.play("go north")


def test_one_click_on_the_gate_walks_there_and_leaves():
    match = position(hero={"at": "d6"}, tiles={"d6": "ns"}, steps=2)
    assert gestures(match)["gate",] == ["go north", "exit"]


def test_a_forbidden_square_says_why_under_the_pointer():
    match = position(drawn="bend")
    assert match.why_not("place d6 0").text() in words(svg_of(live(match)))


def test_turns_that_look_the_same_make_one_move():
    clicks = gestures(position(drawn="straight"))
    turns = [clicks[f"d2@{turn}",][0][9:] for turn in (0, 90, 180, 270)]
    assert turns == ["0", "90", "0", "90"]


@pytest.mark.parametrize("side", hedges.TOWARDS)
def test_an_opening_is_a_gap_on_that_side(side):
    """Walk the hedge's line: no stroke may cross the middle of the open side."""
    (x, y), hedged = (-hedges.SPAN / 2, -hedges.SPAN / 2), set()
    for pen, across, down in re.findall(r"([lm])(-?\d+) (-?\d+)", hedges._ring((side,))):
        if pen == "l" and abs(int(across) + int(down)) > hedges.SPAN / 2:
            hedged.add((round((x + int(across) / 2) / 24), round((y + int(down) / 2) / 24)))
        x, y = x + int(across), y + int(down)
    assert hedged == {towards for other, towards in hedges.TOWARDS.items() if other != side}


def test_amber_values_are_for_the_owner_until_the_end():
    match = position(hero={"at": "d7", "amber": [3, 3]}, rival={"at": "out"}, steps=1)
    shown = {seat: words(match.svg(seat)) for seat in (0, 1, None, "all")}
    assert [seat for seat in shown if "3 3 = 6" in shown[seat]] == [0, "all"]
    assert "3 3 1 = 7" in words(after(match, "exit").svg(None))


def test_a_split_shows_only_to_its_owner_until_the_dice_roll():
    one, other = (after(fighting(), f"split {attack}") for attack in (0, 3))
    assert svg_of(live(one)) == svg_of(live(other))
    assert one.svg(None) == other.svg(None)
    assert one.svg(0) != other.svg(0)


def test_the_odds_show_before_a_roll_and_follow_the_hero():
    def shown(match):
        return words(svg_of(live(match)))

    # Athena's loom needs a star on 3 dice, which is 1 - (2/3)^3; the lyre adds two dice.
    assert "70%" in shown(at_the_temple(deity="athena"))
    assert "87%" in shown(at_the_temple(deity="athena", items=["lyre"]))
    assert "Challenge Hades (26%)" in shown(position(hero={"at": "hades"}, drawn=None))
    # The harpy has 2 attack dice and no defence. A die is a star one time in three.
    assert "0 in defence. On average it deals 1.0 wounds and takes 0.7" in shown(
        fighting(foe="harpy")
    )
    as_the_foe = after(fighting(GAME.tweak(hero_combat=0)), "split 0")
    assert "0 in defence. On average it deals 1.3 wounds and takes 0.0" in shown(as_the_foe)


def test_no_odds_are_shown_for_a_roll_that_a_house_rule_has_changed():
    def as_before(original, *args):
        return original(*args)

    house = GAME.override("combat.roll", effect=as_before)
    house = house.override("temple.trial", effect=as_before)
    assert "On average" not in words(svg_of(live(fighting(house))))
    assert "%" not in words(svg_of(live(at_the_temple(house))))


def test_the_last_round_stays_in_sight_until_the_hero_has_had_another_turn():
    match = after(fighting(foe="hydra"), "split 3", "split 0", combat=[6, 6, 1, 1, 1, 1])
    for move in ("place a1 0", "stop", "place b1 0", "stop"):
        assert "2 wounds −2" in words(match.svg())
        assert "Hydra falls!" in words(match.svg())
        match.play(move)
    assert "Hydra falls!" not in words(match.svg())


@pytest.mark.parametrize(("zeus", "rows"), [(0, 1), (1, 1), (1, 3)])
def test_the_rows_that_crack_are_those_that_fall_next(zeus, rows):
    heroes = [{"at": "d4"}, {"at": "d4"}]
    heroes[zeus] = {"at": "out"}
    game = GAME.tweak(collapse_rows=rows)
    match = position(game, *heroes, tiles={"rest": "cross"}, steps=1)
    doomed = doomed_rows(live(match))
    assert "about to fall" in words(match.svg())
    assert after(match, "stop").state.removed == doomed
    assert len(doomed) == rows


def test_each_standard_card_has_a_picture_of_its_own():
    assert set(PICTURES) == {*CARDS.cards, "hades", "zeus"}
    assert len({str(picture) for picture in PICTURES.values()}) == len(PICTURES)


def test_an_invented_card_has_a_plain_face_and_its_text_stays_text():
    game = GAME.invent("gust", title="<i>Gust", text="<b>{size}</b> & more")
    assert "<i>Gust < <b>{size}</b> & more" in words(position(game, card="gust").svg())


def lines_of(element, x=0.0, y=0.0, scale=1.0):
    """Each visible line of text, with the box that it takes on the board."""
    if element.get("display") == "none":
        return
    for kind, numbers in re.findall(r"(translate|scale)\((.*?)\)", element.get("transform", "")):
        first, *others = map(float, numbers.split())
        if kind == "scale":
            scale *= first
        else:
            x, y = x + first * scale, y + others[0] * scale
    if element.tag.endswith("text"):
        size = float(element.get("font-size")) * scale
        width = text_width(element.text, size, bold=element.get("font-weight") == "bold")
        shift = {None: 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
        left, base = x + float(element.get("x")) * scale, y + float(element.get("y")) * scale
        yield element.text, Box(left - shift * width, base - 0.72 * size, width, 0.9 * size)
    for child in element:
        yield from lines_of(child, x, y, scale)


def overlap(a, b):
    return min(a.right, b.right) > max(a.x, b.x) + 0.01 and (
        min(a.bottom, b.bottom) > max(a.y, b.y) + 0.01
    )


def within(a, room):
    return room.x <= a.x and a.right <= room.right and room.y <= a.y and a.bottom <= room.bottom


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_words_are_cut_short_or_overlap_or_leave_their_panel(lang):
    panels = [*SHEETS.columns(2), STAGE, CONTROLS]
    for n, match in enumerate(MOMENTS):
        for svg in (svg_of(live(match, "all", lang)), match.svg(None, lang)):
            lines = list(lines_of(fromstring(svg)))
            beside = [(text, box) for text, box in lines if box.right > STAGE.x]
            assert [text for text, _ in lines if text.endswith("…")] == [], n
            assert all(within(box, Box(0, 0, WIDTH, HEIGHT)) for _, box in lines), n
            assert [t for t, box in beside if not any(within(box, p) for p in panels)] == [], n
            assert [(a[0], b[0]) for a, b in combinations(beside, 2) if overlap(a[1], b[1])] == []


@pytest.mark.parametrize("size", range(5, 12))
def test_the_squares_fill_the_maze_with_a1_in_the_south_west(size):
    plan, squares = MazeLayout(size), GAME.tweak(size=size).knobs.grid.squares
    boxes = [plan.box(square) for square in squares]
    assert all(within(box, MAZE.inset(-0.01)) for box in boxes)
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert (plan.box("a1").x, plan.box("a1").bottom) == pytest.approx((MAZE.x, MAZE.bottom))


def test_the_picture_stays_lean_and_no_two_figures_share_a_key():
    long_match = steps_of(GAME.tweak(max_turns=120), 1, "random")
    for match in chain(MOMENTS[3:], islice(long_match, 0, None, 7)):
        shapes = list(board_of(live(match, "all")).iter())
        keys = Counter(shape.get("data-key") for shape in shapes if shape.get("data-key"))
        assert len(shapes) < 1000
        assert max(keys.values()) == 1
