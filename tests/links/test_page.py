"""The page that a link opens, and the Share panel, without a browser."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.app.page import page
from boardkit.engine.play.opening import parse_record
from boardkit.engine.rules.registry import OURS
from boardkit.handouts import match_page, rulebook_page
from boardkit.links.addresses import PAGE
from tests.links.opening import opened, query_of
from tests.widgets.desk import click, download, panel, send

MARKUP = '<img src=x onerror="alert(1)">{seat}'


def test_the_notebook_that_links_name_is_there_and_has_no_stored_output():
    [cell] = json.loads((Path(__file__).parents[2] / PAGE).read_text("utf-8"))["cells"]
    assert cell["source"][-1] == "page()" and cell["outputs"] == []


def test_with_no_game_each_game_is_offered_in_the_links_language():
    [picker] = page("lang=it").children
    addresses = [unescape(a) for a in re.findall(r'href="\?([^"]*)"', picker.value)]
    assert "Scegli un gioco" in picker.value and "Magione" in picker.value
    for name in OURS:
        _, table = page(next(a for a in addresses if f"game={name}" in a)).children
        assert (table.match.game.name, table.lang) == (name, "it")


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
    assert "Cards in a full hand: <b>4</b>" in header.frame["header"]["html"]
    assert "<b>2 × ward</b>" in header.frame["header"]["html"]
    click(table, str(table.match.moves()[0]))
    assert parse_record(download(table, "download").text, "The download") == table.match
    table.lang = "es"
    table.match = bk.load("elemental").invent("flood", text="Nothing.").start(1)
    html = header.frame["header"]["html"]
    assert "Descargar mi partida" in html and "<b>4</b>" not in html and "<b>…</b>" in html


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
    assert query_of(link) == "game=elemental&knob.hand_size=4&seats=human,random&lang=es"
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
    assert shared(table, repo="http://localhost:8866")[0].startswith("http://localhost:8866/?game")


@pytest.mark.parametrize(
    "repo", ["", "kit", MARKUP, "https://gitlab.com/a/b", "https://mybinder.org/v2/gh/a/b"]
)
def test_share_explains_a_bad_repository_and_keeps_the_task(table, repo):
    link, html = shared(table, repo=repo, task="Gana")
    assert link is None and 'value="Gana"' in html and "<img src=x" not in html
    assert "propietario/nombre" in re.search(r'role="alert">(.*?)</p>', html)[1]


def test_a_house_rule_is_shared_as_handouts_but_not_as_a_link():
    html = panel(bk.Table(bk.load("elemental").override("spell.strength", text="Mine.")), "share")
    assert "Share the notebook" in html and "share.make" not in html and "share.match" in html


def test_the_downloads_are_for_the_present_viewer(table):
    match = table.match
    for viewer in (0, 1, None):
        send(table, "share.viewer", str(viewer))
        assert download(table, "share.board").text == match.svg(viewer, "es")
        assert download(table, "share.match").text == match_page(match, viewer, "es")
    assert download(table, "share.rulebook").text == rulebook_page(match.game, "es")


def test_a_handouts_name_does_not_give_the_seed_away():
    table = bk.Table(bk.load("elemental"), seed=921909)
    names = [download(table, "share.match").name, download(table, "share.board").name]
    assert names == ["elemental-match.html", "elemental-step-0.svg"]


def test_share_names_the_rules_and_warns_of_a_knob_that_is_only_drafted(table):
    table.lang = "en"
    link, html = shared(table, repo="localhost:8866")
    assert link.startswith("http://localhost:8866/?")
    assert "Rules: hand_size = 4." in html and "only on this computer" in html
    panel(table, "knobs")
    send(table, "knobs.edit", forced_meditation=True)
    same, html = shared(table, repo="localhost:8866")
    assert same == link and "This link lacks your change to forced_meditation" in html
