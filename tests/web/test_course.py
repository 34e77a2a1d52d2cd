"""A teacher's own games and exercises behind links."""

import json
import re
from base64 import b64encode
from html import unescape
from pathlib import Path

import cloudpickle
import pytest

import boardkit as bk
from boardkit.app.command import main
from boardkit.app.page import page as voila_page
from boardkit.engine.internal import text_of_match
from boardkit.examples import pig
from boardkit.exercises import stock
from boardkit.links.course import Course
from boardkit.web.course_file import read_course
from tests.web.test_session import Page

ROOT = Path(__file__).parents[2]
EXAMPLE = read_course(ROOT / "binder/course.py")
SITE = "https://example.org/class/"


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "course.py").write_text(text, encoding)
    return tmp_path / "course.py"


def test_the_first_page_lists_the_course_before_the_standard_games():
    html = Page("", EXAMPLE).heard[0]["html"]
    assert re.findall('name="game" value="(.*?)"', html)[:3] == ["leaky", "rainy", "elemental"]
    assert html.index("exercise=seals") < html.index('value="elemental"')
    assert "exercise=garden.hedge" in html


@pytest.mark.parametrize(
    ("name", "function"), [("leaky", "water_seeps_in"), ("Rainy", "rain_washes")]
)
def test_a_link_picks_a_game_by_name_and_shows_its_house_rule(name, function):
    page = Page(f"game={name}&knob.players=3&seed=1", EXAMPLE)
    assert page.match.game == EXAMPLE.games[name.lower()].tweak(players=3)
    page.say("house_source")
    assert f"def {function}" in page.frame["header"]["html"]
    page.play(2)
    again = Page(f"game={name}", EXAMPLE, page.record)
    assert again.match == page.match and again.frame["board"]["gestures"]


@pytest.mark.parametrize("name", ["leaky", "pig"])
@pytest.mark.parametrize("showing", ["leaky", "pig", "garden"])
def test_a_saved_match_of_a_courses_game_opens_and_plays_on(name, showing):
    course = Course({"leaky": EXAMPLE.games["leaky"], "pig": pig.game})
    page, saved = Page(f"game={showing}", course), course.games[name].start(3)
    file = b64encode(text_of_match(saved).encode()).decode()
    page.session.receive(json.dumps({"act": "files.open", "arg": "saved.json", "file": file}))
    assert page.match == saved and page.match.moves() and not page.session.screen.message


def test_without_the_course_its_names_are_unknown_and_no_link_names_a_file():
    assert 'no game "leaky"' in unescape(Page("game=leaky").heard[0]["html"])
    html = unescape(Page("game=binder/course.py&with=binder/course.py", EXAMPLE).heard[0]["html"])
    assert "no game" in html and '"with" was ignored' in html


def shared(page, **form):
    page.say("tab", "share"), page.say("share.make", **form)
    return unescape(re.search('data-copy="(.*?)"', page.frame["drawer"]["html"])[1])


def test_share_links_to_a_course_game_with_its_knobs_and_to_exercises():
    page = Page("game=rainy&knob.hand_size=4", EXAMPLE, address=SITE)
    assert (
        shared(page, start="fresh")
        == f"{SITE}?lang=en&game=rainy&knob.hand_size=4&seats=human,greedy"
    )
    for name in ("seals", "elemental.ward"):
        page = Page("game=elemental", EXAMPLE, address=SITE)
        link = shared(page, start=f"exercise:{name}")
        assert link == f"{SITE}?lang=en&exercise={name}"
        assert "bk-choices" in Page(link.partition("?")[2], EXAMPLE).frame["card"]["html"]


def test_link_takes_the_name_that_a_game_or_an_exercise_has_in_the_course():
    leaky, seals = EXAMPLE.games["leaky"], EXAMPLE.exercises["seals"]
    assert bk.link(leaky, server=SITE, seed=7, name="leaky") == f"{SITE}?lang=en&game=leaky&seed=7"
    assert bk.link(seals, server=SITE, name="seals") == f"{SITE}?lang=en&exercise=seals"
    for unnamed, words in [(leaky, "course file"), (seals, "with name=")]:
        with pytest.raises(bk.BoardkitError, match=words):
            bk.link(unnamed, server=SITE)


@pytest.mark.parametrize("name", list(stock("garden")))
def test_each_kind_of_stock_exercise_opens_in_the_links_language(name):
    frame = Page(f"exercise=garden.{name}&lang=it").frame
    shown = unescape((frame.get("card") or frame["task"])["html"])
    assert stock("garden", lang="it")[name].text in shown
    assert ("serve un notebook" in shown) == ("task" in frame)


def test_an_unknown_exercise_is_answered_with_the_nearest():
    assert 'Did you mean "seals"' in unescape(Page("exercise=seal", EXAMPLE).heard[0]["html"])


def test_a_game_of_ones_own_and_a_story_beside_the_file(tmp_path):
    (tmp_path / "ferry.toml").write_bytes((ROOT / "tests/games/mansion/ferry.toml").read_bytes())
    sample = re.search(
        "```python\n(.*?)```", (ROOT / "docs/writing-a-game.md").read_text("utf-8"), re.S
    )[1]
    own = sample.replace('"fists"', '"own_fists"')
    ferry = 'bk.load("mansion", story="ferry.toml")'
    text = f'{own}\nGAMES = {{"mine": bk.load("own_fists"), "ferry": {ferry}}}'
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boardkit.engine.rules.registry._registered", {})
        course = read_course(written(tmp_path, text, "utf-8-sig"))
        for name, game in course.games.items():
            page = Page(f"game={name}&seed=1", course, address=SITE)
            page.play(2)
            assert Page(f"game={name}", course, page.record).match == page.match
            assert f"game={name}&" in shared(page, start="deal")
            assert cloudpickle.loads(cloudpickle.dumps(game)).start(1).moves()
        assert 'value="ferry"' in Page("", course).heard[0]["html"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "import boardkit as bk\nGAMES = {'a': bk.load('elemental')\n",
            "line 2: '{' was never closed",
        ),
        ("import boardkit as bk\n\ng = bk.load('elemental', handsize=4)", 'line 3: .*"hand_size"'),
        ("def f():\n    return rule\nf()", "line 2: NameError"),
        ("games = {}", 'neither GAMES nor EXERCISES.*Did you mean "GAMES"'),
        ("GAMES = []", "must be a table"),
        ("GAMES = {'a': 'elemental'}", r'GAMES\["a"\] must be a game'),
        ("import boardkit as bk\nGAMES = {'my game': bk.load('garden')}", "cannot be a name"),
    ],
)
def test_a_faulty_course_file_gets_its_line_and_the_cause(tmp_path, capsys, text, words):
    assert main(["app", "--no-browser", "--with", str(written(tmp_path, text))]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert re.search(f"course.py.*{words}", line)


def test_on_binder_the_page_reads_the_course_beside_it(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT / "binder")
    assert (
        "unless it is cast from water"
        in voila_page("game=leaky").children[0].frame["header"]["html"]
    )
    assert "bk-choices" in voila_page("exercise=seals").children[1].frame["card"]["html"]
    monkeypatch.chdir(written(tmp_path, "1 / 0").parent)
    header, table = voila_page("game=garden").children
    assert "line 1: ZeroDivisionError" in header.frame["header"]["html"] and table.match.moves()
