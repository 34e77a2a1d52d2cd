"""Whatever people write stays text, on boards, in panels and in still pictures."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS
from boardkit.table.panels import PAGES
from boardkit.widgets.table import SideBySide
from tests.duel import GAME
from tests.widgets.desk import panel, send

MARKUP = """<x-y a='b'>"&amp;{n}"""
STRAY = "\x00\x0b\x1b\ud800\uffff"
"""XML forbids all of these, and UTF-8 has no half of a surrogate pair."""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.words = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}
        self.words += [value or "" for _, value in attributes]

    def handle_data(self, data):
        self.words.append(data)


def showing_it(table):
    """The parts that show the markup as text. None may take it for markup, or be unsendable."""
    sent = {name: panel(table, name) for name in PAGES}
    send(table, "present")
    frame = table.frame["board"]
    sent |= {"caption": frame["html"], "timeline": table.frame["timeline"]["html"]}
    sent["board"] = frame["svg"]
    for picture in (frame["svg"], table._repr_mimebundle_()["image/svg+xml"]):
        ElementTree.fromstring(picture)
    json.dumps([sent, frame], ensure_ascii=False).encode()
    assert not table._screen.details
    pages = {name: Page(html) for name, html in sent.items()}
    assert [name for name, page in pages.items() if {"x-y", "a"} & page.names] == []
    return {name for name, page in pages.items() if MARKUP in "".join(page.words)}


@pytest.mark.parametrize("name", OURS)
def test_notes_bookmarks_and_a_bots_name(name):
    def bot(seat, rng):
        return seat.moves[0]

    bot.__name__ = bot.__qualname__ = MARKUP + STRAY
    table = bk.Table(bk.load(name), bot, seed=1)
    send(table, "scene.annotate", "0", bookmark=MARKUP + STRAY, note=MARKUP + STRAY)
    assert showing_it(table) >= {"log", "scene", "seats", "caption", "timeline"}


def test_an_invented_card_and_a_house_rules_text():
    text = MARKUP + STRAY
    game = GAME.invent("flood", text=text).override("turn.pass", text=text)
    table = bk.Table(game.example("ritual.flood"))
    assert showing_it(table) >= {"rules", "board"}


def test_a_file_name_and_an_error():
    table = bk.Table(GAME, seed=1)
    send(table, "files.open", MARKUP + STRAY, file=b"hello")
    html = table.frame["board"]["html"]
    assert MARKUP in "".join(Page(html).words) and html.encode()


def test_both_boards_of_a_what_if():
    game = GAME.invent("flood", text="Wet." + STRAY)
    match = game.example("ritual.flood")
    both = SideBySide(match.what_if(game.override("turn.pass", allows=lambda *_: True)))
    still = ElementTree.fromstring(both._repr_mimebundle_()["image/svg+xml"])
    assert "Wet.\ufffd" in "".join(still.itertext())
    assert len(re.findall("<svg", both.frame["board"]["html"].encode().decode())) == 2


def toml(text):
    """TOML can hold every character but half of a surrogate pair."""
    return json.dumps(text.replace("\ud800", ""))


def test_a_garden_card_from_a_file(tmp_path):
    nasty = toml(MARKUP + STRAY)
    (tmp_path / "own.toml").write_text(f"[item.own]\ntitle = {nasty}\ntext = {nasty}\ncombat = 1")
    game = bk.load("garden", cards=tmp_path / "own.toml")
    table = bk.Table(game.start(1, {"heroes": [{"items": ["own"]}, {}], "card": "own"}))
    assert "board" in showing_it(table)


def test_every_name_and_text_of_a_story(tmp_path):
    story = (Path(__file__).parents[1] / "games/mansion/ferry.toml").read_text()
    words = r'\b(name|text|prologue|rooms\.\w+) = "[^"]*"'
    story = re.sub(words, lambda found: f"{found[1]} = {toml(MARKUP + STRAY)}", story)
    (tmp_path / "own.toml").write_text(story)
    table = bk.Table(
        bk.load("mansion", story=tmp_path / "own.toml"), "greedy", seed=1, viewer="all"
    )
    send(table, "play")
    assert table.match.result and showing_it(table) >= {"board", "log"}
