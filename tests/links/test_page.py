"""The page that a link opens, and the Share panel, without a browser."""

import json
import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlencode

import pytest

import boardkit as bk
from boardkit.app.page import page
from boardkit.engine.play.opening import parse_record
from boardkit.engine.rules.registry import OURS
from boardkit.handouts import match_page, rulebook_page
from boardkit.links.addresses import PAGE
from boardkit.links.reading import read_query
from tests.duel import duel
from tests.links.opening import opened, query_of
from tests.widgets.desk import click, download, panel, send

MARKUP = '<img src=x onerror="alert(1)">{seat}'


def test_the_notebook_that_links_name_is_there_and_has_no_stored_output():
    [cell] = json.loads((Path(__file__).parents[2] / PAGE).read_text("utf-8"))["cells"]
    assert cell["source"][-1] == "page()" and cell["outputs"] == []


class Forms(HTMLParser):
    """What each form would send untouched, and the words of each choice."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.choices = [], {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self.name = given["name"]
        elif tag == "input" or "selected" in given:
            self.forms[-1][given.get("name") or self.name] = given["value"]
        self.option = (self.name, given["value"]) if tag == "option" else None

    def handle_data(self, words):
        if getattr(self, "option", None):
            self.choices[self.forms[-1]["game"], *self.option] = words


def test_with_no_game_each_game_is_offered_in_the_links_language():
    [picker] = page("lang=it").children
    forms = {form["game"]: form for form in Forms(picker.value).forms}
    assert "Scegli un gioco" in picker.value and "Magione" in picker.value
    for name in OURS:
        header, table = page(urlencode(forms[name])).children
        assert (table.match.game, table.lang) == (bk.load(name), "it")
        assert "bk-faults" not in header.frame["header"]["html"]


def test_a_visitor_picks_a_side_a_story_and_opponents_by_name_and_changes_no_rule():
    choices = Forms(page("").children[0].value).choices
    assert "eeper" in choices["mansion", "side", "0"]
    assert "Bell" in choices["mansion", "knob.story", "bell"].title()
    assert choices["mansion", "opponents", "random"] == "Random bot (easy)"
    header, table = page("game=mansion&side=1&knob.story=bell&opponents=random").children
    assert table._screen.live.players == ["random", "human", "human"]
    assert "Changed rules" not in header.frame["header"]["html"]
    assert "House rule" not in panel(table, "rules")


@pytest.mark.parametrize(
    ("field", "words"),
    [("side=2", "from 0 to 1"), ("opponents=gredy", '"greedy"?'), ("tour=yes", "true or false")],
)
def test_a_bad_side_opponent_or_tour_is_named_and_left_out(field, words):
    header, table = page(f"game=garden&{field}").children
    assert words in unescape(header.frame["header"]["html"])
    assert table._screen.live.players == ["human", "greedy"]


def test_a_link_starts_the_tour():
    link = bk.link(bk.load("elemental"), repo="owner/name", tour=True)
    assert 'class="bk-count">1/' in page(query_of(link)).children[1].frame["board"]["html"]


def test_a_link_that_is_cut_short_keeps_its_language_and_none_ends_in_a_full_stop():
    link = bk.link(duel("learn air"), repo="owner/name", lang="es", task="Gana.")
    assert link[-1].isalnum() and opened(link).task == "Gana."
    cut = read_query(query_of(link[: link.index("position%3D") + 40]))
    assert cut.lang == "es" and "¿Se ha cortado el enlace?" in cut.messages[0]


@pytest.mark.parametrize("start", ["game=garden&", ""])
@pytest.mark.parametrize(
    "field", ["task={}", "seed={}", "game={}", "knob.size={}", "{}=1", "lang={}"]
)
def test_a_links_text_stays_text(start, field):
    top = page(start + field.format(MARKUP.replace("=", "%3D"))).children[0]
    html = top.frame["header"]["html"] if start else top.value
    assert "<img src=x" not in html and '"alert(' not in html
    if start and field != "game={}":
        assert MARKUP in unescape(html)


def test_many_faults_do_not_bury_the_board():
    header, _ = page("game=garden&" + "&".join(f"k{n}=1" for n in range(10))).children
    assert (
        header.frame["header"]["html"].count("was ignored") == 3
        and "And 7 more." in header.frame["header"]["html"]
    )


def test_the_header_follows_the_table_and_hands_over_the_match():
    header, table = page("game=elemental&knob.hand_size=4&knob.deck.ward=2&seed=1").children
    assert "Cards in a full hand: 4" in header.frame["header"]["html"]
    assert "2 × ward" in header.frame["header"]["html"].lower()
    click(table, str(table.match.moves()[0]))
    assert parse_record(download(table, "download").text, "The download") == table.match
    table.lang = "es"
    table.match = bk.load("elemental").invent("flood", text="Nothing.").start(1)
    html = header.frame["header"]["html"]
    assert "Descargar mi partida" in html and ": 4<" not in html and ": …<" in html


def shared(table, **form):
    """Press "Make the link". Gives the link, if there is one, and the panel."""
    panel(table, "share")
    send(table, "share.make", **{"repo": "owner/name", "task": "", **form})
    html = panel(table, "share")
    found = re.search(r'data-copy="([^"]*)"', html)
    return found and unescape(found[1]), html


@pytest.fixture
def table():
    table = bk.Table(bk.load("elemental", hand_size=4), ["human", "random"], "es", seed=3)
    click(table, str(table.match.moves()[0]))
    return table


def test_share_links_to_the_position_the_deal_or_the_rules(table):
    link, html = shared(table, task=MARKUP)
    visit = opened(link)
    assert visit.match.position() == table.match.position()
    assert (visit.seats, visit.lang, visit.task) == (["human", "random"], "es", MARKUP)
    assert "<img src=x" not in html and "cada carta oculta" in html and "data:image/png" in html
    assert "&seed=3&" in query_of(shared(table, start="deal")[0])
    link, html = shared(table, start="fresh")
    assert query_of(link) == "lang=es&game=elemental&knob.hand_size=4&seats=human,random"
    assert "cada carta oculta" not in html


def test_a_link_is_sent_only_on_request_and_then_holds_still(table):
    assert "mybinder" not in panel(table, "share")
    link, _ = shared(table)
    click(table, str(table.match.moves()[0]))
    assert link in unescape(panel(table, "share"))
    send(table, "share.edit", repo="owner/name", task="G")
    assert "mybinder" not in panel(table, "share")
    shared(table)
    table.match = table.match.rematch()
    assert "mybinder" not in panel(table, "share")


def test_share_knows_binders_repository_and_takes_a_servers_address(monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/ana/kit/v1")
    table = bk.Table(bk.load("elemental"))
    assert 'value="ana/kit"' in panel(table, "share")
    assert "/gh/ana/kit/v1?" in shared(table, repo="ana/kit")[0]
    assert "/gh/leo/kit/HEAD?" in shared(table, repo="https://GitHub.com/leo/kit")[0]
    assert shared(table, repo="http://localhost:8866")[0].startswith("http://localhost:8866/?lang")


@pytest.mark.parametrize(
    "repo", ["", "kit", MARKUP, "https://gitlab.com/a/b", "https://mybinder.org/v2/gh/a/b"]
)
def test_share_explains_a_bad_repository_and_keeps_the_task(table, repo):
    link, html = shared(table, repo=repo, task="Gana")
    assert link is None and 'value="Gana"' in html and "<img src=x" not in html
    assert "propietario/nombre" in re.search(r'role="alert">(.*?)</p>', html)[1]


def test_a_house_rule_is_shared_as_handouts_but_not_as_a_link():
    html = panel(bk.Table(bk.load("elemental").override("spell.strength", text="Mine.")), "share")
    assert "course file" in html and "share.make" not in html and "share.match" in html


def test_the_downloads_are_for_the_chosen_viewer_and_the_live_board_stays(table):
    match, board = table.match, table.frame["board"]
    for viewer in (0, 1, None):
        send(table, "share.viewer", str(viewer))
        assert download(table, "share.board").text == match.svg(viewer, "es")
        assert download(table, "share.match").text == match_page(match, viewer, "es")
        assert table.frame["board"] == board
    assert download(table, "share.match").name == "elemental-match-espectador.html"
    assert download(table, "share.rulebook").text == rulebook_page(match.game, "es")


def test_a_handouts_name_does_not_give_the_seed_away():
    table = bk.Table(bk.load("elemental"), seed=921909)
    names = [download(table, "share.match").name, download(table, "share.board").name]
    assert names == ["elemental-match-mage-1.html", "elemental-step-0-mage-1.svg"]


def test_share_names_the_rules_and_warns_of_a_knob_that_is_only_drafted(table):
    table.lang = "en"
    link, html = shared(table, repo="localhost:8866")
    assert link.startswith("http://localhost:8866/?")
    assert "Rules: Cards in a full hand: 4." in html and "only on this computer" in html
    panel(table, "knobs")
    send(table, "knobs.edit", forced_meditation=True)
    same, html = shared(table, repo="localhost:8866")
    assert (
        same == link
        and "This link lacks your change to “" in html
        and "forced_meditation" not in html
    )


def test_share_keeps_what_was_typed_across_tabs_and_takes_ones_own_server(table):
    panel(table, "share")
    send(table, "share.edit", host="server", repo="", task="Gana")
    send(table, "share.edit", host="server", server="aula:8866", task="Gana")
    panel(table, "log")
    assert 'value="aula:8866"' in panel(table, "share") and 'value="Gana"' in panel(table, "share")
    assert shared(table, repo="")[0].startswith("http://aula:8866/?")
    link, html = shared(table, server="owner/name")
    assert link is None and "boardkit app" in html


def test_share_warns_of_a_link_with_no_human_seat(table):
    assert "solo podrá mirar" not in shared(table)[1]
    link, html = shared(bk.Table(bk.load("garden"), "greedy"))
    assert link and "visitors can only watch" in html
