"""A link opens what it was made from, or is refused with advice."""

import json
import random
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import boardkit as bk
from boardkit.engine.core.knobs import specs
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.links import Link
from boardkit.links.making import MAX_QR
from tests.links.opening import opened, query_of

REPO = "owner/name"
ELEMENTAL = bk.load("elemental")
STORY = Path(bk.__file__).parent / "games/mansion/stories/bell.toml"
CARDS = Path(bk.__file__).parent / "games/garden/cards.toml"


def other_values(spec):
    if isinstance(spec.default, dict):
        return [{key: count + 1} for key, count in spec.default.items()]
    if isinstance(spec.default, list):
        return [spec.default[::-1]]
    if isinstance(spec.default, bool):
        return [not spec.default]
    return spec.choices or [spec.low, spec.high, spec.default + 1, spec.default + 2]


@pytest.mark.parametrize("name", OURS)
def test_every_knob_of_the_form_travels(name):
    standard, carried = bk.load(name), set()
    form = {knob: spec for knob, spec in specs(type(standard.knobs)).items() if spec.form}
    for knob, spec in form.items():
        for value in other_values(spec):
            try:
                game = standard.tweak(**{knob: value})
            except bk.KnobError:
                continue
            assert opened(bk.link(game, REPO)).match.game == game
            carried.update(in_force(game).differences)
    assert carried == set(form)


@pytest.mark.parametrize("name", OURS)
def test_positions_travel_with_their_luck_and_fit_a_qr_code(name):
    match, rng = bk.load(name).start(5), random.Random(5)
    while not match.result and match.step < 150:
        move = rng.choice(match.moves())
        link = bk.link(match, REPO) if match.step % 5 == 1 else None
        match.play(move)
        if link:
            there = opened(link).match
            there.play(move)
            assert there.position() == match.position()
            assert len(link) <= MAX_QR


def test_a_match_that_has_not_begun_needs_only_its_seed():
    match = ELEMENTAL.start(7)
    assert query_of(bk.link(match, REPO)) == "lang=en&game=elemental&seed=7"
    match.play(match.moves()[0])
    match.undo()
    assert query_of(bk.link(match, REPO)) == "lang=en&game=elemental&seed=7"


def test_a_rigged_roll_travels():
    match = bk.load("garden").start(1)
    match.rig("combat", 6, 6)
    assert opened(bk.link(match, REPO)).match.state.luck.rigged == {"combat": (6, 6)}


def test_with_no_seed_visitors_get_other_deals():
    link = bk.link(ELEMENTAL, REPO)
    assert len({opened(link).match.seed for _ in range(5)}) > 1


def test_seed_seats_language_and_task_travel():
    task = "¿Ganas?\n 50% & más: #1 + <b>é</b> = ?token=x."
    seats = (" Human", bk.bot("search"))
    visit = opened(bk.link(ELEMENTAL, REPO, seed=numpy.int64(0), seats=seats, lang="it", task=task))
    assert (visit.match.seed, visit.seats, visit.lang) == (0, ["human", "search"], "it")
    assert visit.task == "¿Ganas? 50% & más: #1 + <b>é</b> = ?token=x."
    assert opened(bk.link(ELEMENTAL, REPO, seats="human")).seats == ["human", "human"]


def test_in_a_position_the_visitor_has_the_side_to_move():
    match = bk.load("mansion").start(1)
    assert opened(bk.link(match, REPO)).seats == ["human", "greedy", "greedy"]
    while match.to_move == 0:
        match.play(match.moves()[0])
    assert opened(bk.link(match, REPO)).seats == ["greedy", "human", "human"]


@pytest.mark.parametrize(
    "repo",
    [
        " ana/board.kit ",
        "ana/board.kit/",
        "github.com/ana/board.kit",
        "https://github.com/ana/board.kit.git",
        "git@github.com:ana/board.kit.git",
    ],
)
def test_a_repository_is_taken_as_people_paste_it(repo):
    link = bk.link(ELEMENTAL, repo=repo, ref="class/2b")
    assert link.startswith("https://mybinder.org/v2/gh/ana/board.kit/class%2F2b?urlpath=voila%2F")


def test_a_link_to_ones_own_server():
    link = bk.link(ELEMENTAL.tweak(hand_size=4), server="http://localhost:8866")
    assert link == "http://localhost:8866/?lang=en&game=elemental&knob.hand_size=4"


def test_on_binder_the_repository_is_known(monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/ana/kit/v1.0")
    assert "/gh/ana/kit/v1.0?" in bk.link(ELEMENTAL)
    assert "/gh/leo/kit/HEAD?" in bk.link(ELEMENTAL, "leo/kit")


def test_in_a_clone_from_github_the_repository_is_known(checkout):
    (checkout / "binder").mkdir()
    (checkout / "binder/play.ipynb").touch()
    subprocess.run(["git", "init", "-q"], cwd=checkout, check=True)
    origin = ["git", "config", "remote.origin.url"]
    subprocess.run([*origin, "https://ana:pw@github.com/ana/kit.git"], cwd=checkout, check=True)
    assert bk.link(ELEMENTAL).startswith("https://mybinder.org/v2/gh/ana/kit/HEAD?")
    subprocess.run([*origin, "backups/kit"], cwd=checkout, check=True)
    with pytest.raises(bk.BoardkitError, match='repo="owner/name"'):
        bk.link(ELEMENTAL)


@pytest.mark.parametrize(
    ("game", "named"),
    [
        (lambda: ELEMENTAL.override("spell.strength", allows=lambda o, s, m: True), "spell.str"),
        (lambda: ELEMENTAL.override("spell.strength", text="Mine."), "spell.strength"),
        (lambda: ELEMENTAL.invent("flood", text="Nothing."), "inventions"),
        (lambda: bk.load("mansion", story=STORY), "story"),
        (lambda: bk.load("garden", cards=CARDS), "cards"),
        (lambda: bk.Game(in_force(ELEMENTAL).declared._copy(), {}, {}), "not an installed game"),
    ],
)
def test_code_and_content_travel_in_a_course_file(game, named):
    with pytest.raises(bk.BoardkitError, match=f"{named}.*course file"):
        bk.link(game(), REPO)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"repo": None}, 'repo="owner/name"'),
        ({"repo": "boardkit"}, "owner/name"),
        ({"repo": "a/.."}, "owner/name"),
        ({"repo": "a/b?urlpath=lab"}, "owner/name"),
        ({"repo": "https://gitlab.com/a/b"}, "owner/name"),
        ({"repo": 7}, "owner/name"),
        ({"ref": "../../x"}, "branch, tag or commit"),
        ({"server": "http://localhost:8866"}, "not both"),
        ({"repo": None, "server": "javascript:alert(1)"}, "address of the page"),
        ({"seed": "7"}, "whole number"),
        ({"seats": []}, "2 seats, not 0"),
        ({"seats": ["human"]}, "2 seats, not 1"),
        ({"seats": ["human", "gredy"]}, 'Did you mean "greedy"'),
        ({"seats": ["human", None]}, "cannot be played by None"),
        ({"seats": ["human", lambda seat, rng: seat.moves[0]]}, "own bot"),
        ({"seats": bk.bot("search", iterations=5)}, "own bot"),
        ({"lang": "fr"}, "no language"),
        ({"task": "x" * 301}, "at most 300"),
        ({"task": None}, "must be text"),
    ],
)
def test_a_senseless_argument_is_refused(options, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.link(ELEMENTAL, **{"repo": REPO, **options})


def test_only_a_game_or_a_match_makes_a_link():
    with pytest.raises(bk.BoardkitError, match="Give a game"):
        bk.link("elemental", REPO)
    with pytest.raises(bk.BoardkitError, match="has its seed already"):
        bk.link(ELEMENTAL.start(1), REPO, seed=2)


def test_a_link_shows_its_qr_code_while_one_can_hold_it():
    link = bk.link(ELEMENTAL, REPO, task='"><script>')
    assert "<img" in link._repr_html_() and "<script" not in link._repr_html_()
    assert json.loads(json.dumps(link)) == link
    picture = ElementTree.fromstring(link.qr())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg" and picture.get("viewBox")
    assert Link("x" * MAX_QR).qr() != link.qr()
    too_long = bk.link(ELEMENTAL, REPO, task="é" * 300)
    assert "too long for a QR code" in too_long._repr_html_()
    with pytest.raises(bk.BoardkitError, match="Send it as text"):
        too_long.qr()


def test_a_link_too_long_for_a_web_server_is_refused():
    match = bk.load("garden", size=11).start(1)
    for _ in range(40):
        match.play(match.moves()[0])
    with pytest.raises(bk.BoardkitError, match="Shorten the task"):
        bk.link(match, REPO, task="🂡" * 300)
