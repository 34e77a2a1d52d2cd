import asyncio
import copy

import pytest

import boardkit as bk
from boardkit.widgets import Board, Panel, Timeline
from tests.duel import GAME, POSITION, duel
from tests.widgets.desk import caption, click, everything_sent, panel, send

VERSUS = ["human", "greedy"]


def test_the_bot_answers_a_click_and_a_cell():
    table = bk.Table(duel(), VERSUS)
    click(table, "learn air")
    assert (table.match.step, table.match.to_move) == (2, 0)
    table.match.play("discard ward")
    assert "Step 4 of 4" in table.frame["timeline"]["html"]


def test_a_refused_click_shows_its_clause():
    table = bk.Table(duel(), VERSUS)
    click(table, "cast water 1 air")
    assert "only beats fire" in caption(table) and "spell.strength" in caption(table)
    assert table.match.step == 0


def test_a_late_click_is_dropped():
    table = bk.Table(duel(), VERSUS)
    stamp = table.frame["board"]["stamp"]
    for _ in range(2):
        send(table, "move", ["discard ward"], stamp)
    assert table.match.step == 2


def test_with_an_event_loop_bots_wait_their_moment_and_stop_for_a_rewind():
    async def scenario():
        table = bk.Table(duel(), VERSUS, pace=0)
        click(table, "learn air")
        assert table.match.step == 1 and table.frame["board"]["gestures"] == []
        send(table, "back")
        await asyncio.sleep(0.02)
        assert (table.match.step, table.match.last_step) == (0, 1)
        for _ in range(3):
            send(table, "play")
        while table.frame["board"]["busy"]:
            await asyncio.sleep(0)
        assert table.match.last_step == 2

    asyncio.run(scenario())


def test_bots_alone_wait_for_forward_or_play():
    table = bk.Table(GAME, "greedy", seed=3)
    assert table.match.step == 0
    send(table, "forward")
    assert table.match.step == 1
    send(table, "play")
    assert table.match.result


def test_the_timeline_steps_by_whole_turns():
    match = duel()
    match.rig("grimoire", "clairvoyance")
    for move in ("discard air", "discard theft", "clairvoyance", "keep fire"):
        match.play(move)
    table = bk.Table(match, viewer="all")
    send(table, "unit", "turn")
    send(table, "back")
    assert match.step == 3


def test_nothing_sent_depends_on_the_rivals_hand_or_the_grimoire():
    other = copy.deepcopy(POSITION)
    other["mages"][1]["hand"][0], other["grimoire"][-1] = "spell", "theft"
    sent = []
    for position in (POSITION, other):
        table = bk.Table(GAME.start(1, position), ["human", lambda seat, rng: "learn earth"])
        click(table, "learn air")
        now = everything_sent(table)
        send(table, "first")
        sent.append((now, everything_sent(table)))
    assert sent[0] == sent[1]


def test_the_curtain_hides_both_hands_and_rewinding_keeps_the_viewer():
    table = bk.Table(duel())
    click(table, "learn air")
    assert "Pass the screen to Mage 2" in caption(table)
    assert (
        table.frame["board"]["svg"] == table.match.svg(None)
        and not table.frame["board"]["gestures"]
    )
    send(table, "reveal")
    assert "Antimagic" in table.frame["board"]["svg"]
    send(table, "first")
    assert table.frame["board"]["svg"] == table.match.svg(1)
    send(table, "last")
    assert "Antimagic" in table.frame["board"]["svg"]


def test_changing_a_knob_keeps_the_match_until_asked_and_after():
    house = GAME.override("turn.pass", allows=lambda *_: True)
    table = bk.Table(house, VERSUS, seed=5)
    click(table, "pass")
    first = table.match
    send(table, "knobs.edit", hand_size="5", **{"deck:theft": "0"})
    assert table.match is first and "What if" in panel(table, "knobs")
    send(table, "knobs.restart")
    assert table.match.game == house.tweak(hand_size=5, deck={"theft": 0})
    assert (table.match.seed, table.match.step, table.earlier) == (5, 0, [first])
    send(table, "files.return", "0")
    assert table.match is first


@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_an_untouched_form_changes_no_knob(name):
    from html.parser import HTMLParser

    fields = {}

    class Form(HTMLParser):
        def handle_starttag(self, tag, attributes):
            given = dict(attributes)
            if tag == "input":
                fields[given["name"]] = given.get("value", "checked" in given)
            elif tag == "select" and "name" in given:
                self.select = given["name"]
            elif tag == "option" and "selected" in given and hasattr(self, "select"):
                fields[self.select] = given["value"]

    table = bk.Table(bk.load(name), "human", seed=1)
    Form().feed(panel(table, "knobs"))
    first = table.match
    table._handle_custom_msg({"act": "knobs.restart", "form": fields}, [])
    assert len(fields) > 5 and table._screen.message is None
    assert table.match is not first and table.match.game == first.game


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"hand_size": "99"}, "at most 12"),
        ({"hand_size": ""}, "whole number"),
        ({":seed": "abc"}, "abc"),
    ],
)
def test_a_bad_form_restarts_nothing(form, words):
    table = bk.Table(GAME, seed=5)
    first = table.match
    send(table, "knobs.restart", **form)
    assert table.match is first and words in caption(table)


def test_more_players_get_more_bots():
    table = bk.Table(GAME, seed=5)
    send(table, "knobs.restart", players="4")
    assert table._screen.live.players == ["human", "greedy", "greedy", "greedy"]


def test_show_me_visits_an_example_and_comes_back():
    table = bk.Table(GAME, seed=5)
    mine = table.match
    send(table, "rules.example", "spell.on_pure")
    send(table, "rules.example", "ward.seal")
    click(table, table.match.suggested)
    assert 'class="bk-clause bk-lit" data-clause="ward.seal"' in panel(table, "rules")
    send(table, "home")
    assert table.match is mine and table.earlier == []


def test_the_inspector_marks_the_change_and_edits_only_all_seeing():
    table = bk.Table(duel("learn air"), viewer=1)
    assert "<mark>{water: pure, air: pure}</mark>" in panel(table, "state")
    send(table, "state.edit")
    assert "textarea" not in panel(table, "state")
    send(table, "state.viewer", "all")
    send(table, "state.edit")
    send(table, "state.apply", position='{"mages": [{}, {"hand": ["wart"]}]}')
    assert 'Did you mean "ward"' in caption(table) and "textarea" in panel(table, "state")
    send(table, "state.apply", position='{"mages": [{}, {"hand": ["ward"]}]}')
    assert table.match.state.mages[1].hand == ["ward"]


def test_users_text_stays_text():
    nasty = '<img src=x onerror="boom()">'
    game = GAME.invent("flood", text=nasty).override("turn.pass", text=nasty)
    table = bk.Table(game.example("ritual.flood"))
    send(table, "scene.annotate", "0", bookmark=nasty, note=nasty)
    sent = everything_sent(table)
    assert all("<img" not in html for html in sent.values())
    assert all("&lt;img" in sent[part] for part in ("rules", "scene", "log", "board"))


def test_an_error_in_a_bot_or_a_house_rule_shows_in_the_table():
    table = bk.Table(duel(), ["human", lambda seat, rng: 1 / 0])
    click(table, "learn air")
    assert "ZeroDivisionError" in caption(table)

    def broken(original, state, *args):
        raise ValueError("oops")

    table = bk.Table(duel(game=GAME.override("spell.on_pure", effect=broken)), VERSUS)
    click(table, "cast water 1 fire")
    assert "Your broken (spell.on_pure) failed" in caption(table) and table.match.step == 0


def test_a_bad_upload_loses_nothing():
    table = bk.Table(duel("learn air"))
    send(table, "files.open", "notes.json", file=b"hello")
    assert "notes.json is not valid JSON" in caption(table) and table.match.step == 1


def test_a_rule_set_from_the_browser_restarts_with_the_same_seed():
    table = bk.Table(GAME, seed=5)
    send(table, "files.open_rules", "r.toml", file=b'game="elemental"\nknobs.hand_size=2')
    assert (table.match.game.knobs.hand_size, table.match.seed) == (2, 5)


def test_parts_work_alone_and_move_together():
    match = duel()
    board, timeline, log = Board(match, viewer=0), Timeline(match), Panel(match, "log")
    board._handle_custom_msg(
        {"act": "move", "arg": ["learn air"], "stamp": board.frame["board"]["stamp"]}, []
    )
    assert (
        "Step 1 of 1" in timeline.frame["timeline"]["html"]
        and "learns air" in log.frame["panel"]["html"]
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seats": ["human", "gredy"]}, 'Did you mean "greedy"'),
        ({"seats": ["human"]}, "has 2 seats"),
        ({"lang": "fr"}, "no language"),
        ({"panel": "knob"}, 'Did you mean "knobs"'),
        ({"viewer": 4}, "no seat 4"),
        ({"pace": -1}, "seconds"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        bk.Table(GAME, **options)
