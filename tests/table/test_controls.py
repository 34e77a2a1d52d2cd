"""The controls around the board, and the words that they use."""

import re

import pytest

import boardkit as bk
import tests.fists  # noqa: F401 (registers the tiny game)
from boardkit.engine.internal import in_force, svg_of
from boardkit.engine.rules.registry import OURS
from boardkit.engine.rules.rulebook import title_of
from boardkit.table.assembly import side_by_side
from boardkit.table.panels import PAGES
from boardkit.table.scheduler import Scheduler
from tests.boards import live, too_small
from tests.duel import GAME, duel
from tests.table.screens import html, screen_on, send, words


def panel(screen, name):
    screen.panel = name
    return html(screen, "drawer")


def tabs(markup):
    return re.findall(r'data-act="tab" data-arg="(\w+)"', markup)


def test_three_tabs_are_in_sight_and_every_other_panel_is_behind_more():
    screen = screen_on(duel(), "human")
    assert tabs(html(screen, "drawer")) == ["log", "rules", "more"]
    assert set(tabs(panel(screen, "more"))) == {*PAGES, "more"} - {"review"}


@pytest.mark.parametrize("name", PAGES)
def test_every_panel_opens_by_its_name(name):
    assert f'data-name="{name}"' in bk.Table(GAME, panel=name).frame["drawer"]["html"]


@pytest.mark.parametrize("name", OURS)
def test_every_clause_has_a_short_title_and_every_knob_a_chapter(name):
    game = bk.load(name)
    for lang in ("en", "es", "it"):
        titles = [title_of(clause, lang) for clause in game.rulebook]
        assert all("." not in title and len(title) <= 45 for title in titles)
    form = panel(screen_on(game.start(1), "human"), "knobs")
    shown = {
        field.partition(":")[0]
        for field in re.findall(r'name="(\w[^"]*)"', form.partition("<form")[2])
    }
    assert shown == {name for name, spec in in_force(game).knob_specs.items() if spec.form}
    assert form.count("<h4") > 3


def test_the_rulebook_is_searched_without_accents_and_a_link_ends_the_search():
    screen = screen_on(duel(), "human", "es")
    send(screen, "rules.search", "TRANSMUTACION")
    found = re.findall(r'data-clause="(.*?)"', panel(screen, "rules"))
    assert "ritual.transmutation" in found and len(found) < 5
    send(screen, "rules.search", "<zzz>")
    assert "Ninguna regla contiene «&lt;zzz&gt;»" in panel(screen, "rules")
    send(screen, "clause", "ward.seal")
    assert 'data-clause="ward.seal"' in html(screen, "drawer")


@pytest.mark.parametrize(
    ("name", "form", "said"),
    [
        ("elemental", {"hand_size": "99"}, "debe ser como máximo 12"),
        ("elemental", {"hand_size": "2.5"}, "debe ser un número entero"),
        ("elemental", {"deck:ward": "-1"}, "debe ser como mínimo 0"),
        ("garden", {"fountains": "5"}, "Las fuentes van por parejas"),
    ],
)
def test_a_knobs_error_is_in_the_readers_language(name, form, said):
    screen = screen_on(bk.load(name).start(1), "human", "es")
    send(screen, "knobs.edit", **form)
    alert = re.search('role="alert">(.*?)</p>', panel(screen, "knobs"))[1]
    assert said in alert and "_" not in alert


def test_a_new_branch_announces_itself_and_can_be_switched():
    screen = screen_on(duel(), ["human", "greedy"])
    send(screen, "move", ["learn air"])
    assert "Branch" not in html(screen, "timeline")
    send(screen, "first")
    send(screen, "move", ["discard ward"])
    assert "New branch 2" in html(screen, "timeline")
    send(screen, "branch", "0")
    assert screen.match.played()[0] == "learn air" and "New" not in html(screen, "timeline")


def test_a_house_rules_refusal_names_the_move_in_words():
    house = GAME.override("action.learn", allows=lambda *_: False)
    screen = screen_on(duel(game=house), "human")
    send(screen, "move", ["learn air"])
    assert "A house rule forbids “Learn air”" in words(html(screen))


def test_a_what_if_leads_with_its_clause_in_both_wordings_and_its_links_work_alone():
    def never(original, state, cast):
        return False

    house = GAME.override("spell.strength", allows=never, text="No spell works.")
    screen = side_by_side(duel("cast water 1 fire").what_if(house), "all", "en", Scheduler())
    for act in ("leave", "present"):
        send(screen, act)
        lead = words(html(screen).partition('class="bk-pair"')[0])
        assert lead.startswith("The matches part here:") and "No spell works." in lead
        assert GAME.rulebook["spell.strength"].text() in lead
    send(screen, "clause", "ward.seal")
    assert words(html(screen)).count(GAME.rulebook["ward.seal"].text()) == 2


def test_spanish_says_e_before_the_sound_of_i():
    name = in_force(GAME).texts.name
    said = [name(["Ana", last], "", "es") for last in ("Investigador 2", "hilo", "hielo", "Leo")]
    assert said == ["Ana e Investigador 2", "Ana e hilo", "Ana y hielo", "Ana y Leo"]


def test_the_plain_board_has_a_tall_layout():
    scene = live(bk.load("fists").start(1), layout="tall")
    assert 'viewBox="0 0 380 500"' in svg_of(scene) and list(too_small(scene)) == []
    with pytest.raises(bk.BoardkitError, match='Did you mean "tall"'):
        duel().svg(layout="tal")
