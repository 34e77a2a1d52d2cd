"""The exact odds against every possible roll, and against fights played by the real rules."""

from collections import Counter
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

import boardkit as bk
from boardkit.engine.core.luck import Luck
from boardkit.games.garden.moves import Split
from boardkit.games.garden.odds_tables import best_mixes
from tests.games.garden.mazes import GAME, fight, maze, play

pytestmark = pytest.mark.slow

THREE_FACES = GAME.tweak(die_faces=3, star_faces=1)
"""The standard chance of a star, with few enough faces to try every roll."""
DOUBLE = THREE_FACES.override("combat.wound", effect=lambda original, *stars: 2 * original(*stars))


def every_roll(match, stream, dice):
    """A copy of the state for each way that the next dice can fall."""
    for faces in product(range(1, match.game.knobs.die_faces + 1), repeat=dice):
        state = match.state
        state.luck.rigged[stream] = faces
        yield state


def share(outcomes):
    outcomes = list(outcomes)
    return pytest.approx(sum(outcomes) / len(outcomes))


def rerolling(state, move):
    state.apply(move)
    while state.asked[0] == "reroll":
        state.apply("reroll")
    return state


@pytest.mark.parametrize(
    ("knobs", "items", "altar"),
    [
        ({}, [], None),
        ({"star_faces": 2}, ["thread"], None),
        ({"rerolls": 2}, [], "ares"),
        ({"offering_everywhere": False}, [], "ares"),
        ({"offering_everywhere": False}, [], "athena"),
    ],
)
def test_a_trial_s_chance_is_its_share_of_all_rolls(knobs, items, altar):
    game = THREE_FACES.tweak(**knobs)
    me = {"items": items, "altar": altar}
    match = play(maze(game=game, me=me, temples={"d2": "athena"}), "go north")
    ends = (rerolling(state, "try riddle") for state in every_roll(match, "trial", 6))
    assert game.odds.trial("riddle", items, altar) == share(bool(s.heroes[0].passed) for s in ends)


@pytest.mark.parametrize(
    ("knobs", "failures", "altar"),
    [({}, 0, None), ({}, 1, "ares"), ({"hades_dice": 1}, 0, "ares"), ({"hades_mercy": 2}, 1, None)],
)
def test_the_chance_in_hades_is_its_share_of_all_rolls(knobs, failures, altar):
    game = THREE_FACES.tweak(**knobs)
    match = maze(game=game, me={"at": "hades", "failures": failures, "altar": altar}, drawn=None)
    ends = (rerolling(state, "challenge") for state in every_roll(match, "hades", 5))
    assert game.odds.hades(failures, altar) == share(s.asked[0] == "return" for s in ends)


@pytest.mark.parametrize("game", [THREE_FACES, THREE_FACES.tweak(one_wound=True), DOUBLE])
def test_the_wounds_are_those_of_all_rolls(game):
    game = game.tweak(hero_life=9, hero_combat=2).invent("ox", kind="character", combat=2, life=9)
    table = game.odds.wound_table("ox", ["shield"])
    for own, other in product(range(3), repeat=2):
        match = play(fight("ox", game=game, me={"items": ["shield"]}), f"split {own}")
        clashes = [rerolling(s, f"split {other}").clash for s in every_roll(match, "combat", 5)]
        assert table.dealt[own][other] == share(c.foe_throw.wounds for c in clashes)
        assert table.taken[own][other] == share(c.hero_throw.wounds for c in clashes)
        dealt, chances = (
            Counter(c.foe_throw.wounds for c in clashes),
            game.odds.wounds(own, 2 - other),
        )
        assert chances == pytest.approx([dealt[n] / len(clashes) for n in range(len(chances))])


@pytest.mark.parametrize("foe", ["minotaur", "hydra", "medusa", "talos"])
def test_neither_side_gains_by_leaving_its_mix(foe):
    best = GAME.odds.fight(foe, life=2)
    rows = [sum(p * q for p, q in zip(row, best.foe_mix, strict=True)) for row in best.payoffs]
    columns = [
        sum(p * q for p, q in zip(column, best.hero_mix, strict=True))
        for column in zip(*best.payoffs, strict=True)
    ]
    assert (max(rows), min(columns)) == pytest.approx((best.chance, best.chance), abs=1e-6)
    assert (sum(best.hero_mix), sum(best.foe_mix)) == pytest.approx((1, 1))


def test_a_game_with_no_best_single_split_gets_a_true_mix():
    value, hero, foe = best_mixes([[0.8, 0.2], [0.4, 0.6]])
    assert [value, *hero, *foe] == pytest.approx([0.5, 0.25, 0.75, 0.5, 0.5])


def test_best_play_wins_as_often_as_promised():
    left = product((1, 2), (1, 2), (1, 2, 3))
    best = {(a, b, n): GAME.odds.fight("hydra", life=a, foe_life=b, rounds=n) for a, b, n in left}
    start, rng, wins, fights = fight("hydra", me={"life": 2}).state, Random(1), 0, 4000
    for seed in range(fights):
        state = start.copy()
        state.luck = Luck(seed)
        while state.fight:
            now = best[state.heroes[0].life, state.foe(state.fight).life, 4 - state.fight.round]
            for mix in (now.hero_mix, now.foe_mix):
                state.apply(Split(rng.choices(range(4), mix)[0]))
        wins += not state.characters and state.heroes[0].in_garden
    chance = best[2, 2, 3].chance
    assert abs(wins / fights - chance) < 3 * (chance * (1 - chance) / fights) ** 0.5


def test_a_hopeless_fight_still_has_a_mix():
    best = GAME.tweak(hero_combat=0).odds.fight("hydra")
    assert (best.chance, best.hero_mix, sum(best.foe_mix)) == (0, [1], pytest.approx(1))


def test_odds_do_not_lie_under_a_house_rule():
    def as_before(original, *args):
        return original(*args)

    def by_turn(original, state, attack_stars, defence_stars):
        return state.turn % 2

    assert GAME.override("temple.trial", effect=as_before).odds.trial("riddle") is None
    assert GAME.override("hades.challenge", effect=as_before).odds.hades() is None
    assert GAME.override("combat.roll", effect=as_before).odds.wounds(2, 1) is None
    assert GAME.override("combat.wound", effect=by_turn).odds.wounds(2, 1) is None
    for clause, effect in [("combat.wound", by_turn), ("combat.end", as_before)]:
        with pytest.raises(bk.RuleError, match=f"house rule for {clause}"):
            GAME.override(clause, effect=effect).odds.fight("hydra")


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda odds: odds.fight("hidra"), 'Did you mean "hydra"'),
        (lambda odds: odds.fight("hydra", "spear"), "as a list"),
        (lambda odds: odds.fight("hydra", life=0), "life must be from 1 to 9"),
        (lambda odds: odds.trial("riddle", ["speer"]), 'Did you mean "spear"'),
        (lambda odds: odds.hades(altar="zeus"), 'no deity "zeus"'),
        (lambda odds: odds.wounds(-1, 2), "attack must be from 0"),
    ],
)
def test_a_faulty_question_is_refused(ask, words):
    with pytest.raises(bk.BoardkitError, match=words):
        ask(GAME.odds)


def test_tables_show_themselves_and_a_title_stays_text():
    odds = GAME.invent("ox", kind="character", title="<b>", combat=1).odds
    table, best = odds.wound_table("ox"), odds.fight("ox")
    assert f">{table.dealt[3][1]:.2f}<" in table._repr_svg_()
    assert f"&lt;b&gt; {best.chance:.1%}" in best._repr_svg_()


def test_a_title_that_xml_cannot_hold_still_gives_a_picture():
    odds = GAME.invent("ox", kind="character", title="a\x0bb", combat=1).odds
    for table in (odds.wound_table("ox"), odds.fight("ox")):
        assert "a\ufffdb" in "".join(ElementTree.fromstring(table._repr_svg_()).itertext())
