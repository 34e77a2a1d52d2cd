"""What the page keeps, and how a match goes on from it."""

import json

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS
from boardkit.lab.bots import chance_for, choose
from boardkit.links.course import NO_COURSE
from boardkit.table.scheduler import Scheduler
from boardkit.web.session import Session


class Page:
    """As page.js and keeping.js do."""

    def __init__(self, query, course=NO_COURSE, record=None, **asked):
        self.frame, self.record, self.heard = {}, record, []
        self.session = Session(course, Scheduler(), self.hear)
        self.session.receive(json.dumps({"open": {"query": query, "record": record, **asked}}))

    def hear(self, text):
        self.heard.append(message := json.loads(text))
        for part, keys in message.get("frame", {}).items():
            self.frame[part] = self.frame.get(part, {}) | keys
        if news := message.get("keep"):
            old = {"steps": []} if news["is_whole"] else self.record
            steps = dict(enumerate(old["steps"])) | {int(n): s for n, s in news["steps"].items()}
            self.record = old | news["keys"] | {"steps": [steps[n] for n in range(len(steps))]}

    def say(self, act, arg=None, **form):
        stamp = self.session.screen.stamp
        self.session.receive(json.dumps({"act": act, "arg": arg, "form": form, "stamp": stamp}))

    @property
    def match(self):
        return self.session.screen.match

    def play(self, moves, bot="greedy"):
        for _ in range(moves):
            move = choose(bk.bot(bot), self.match.state, chance_for(self.match.step, moves))
            self.say("move", [str(move)])


@pytest.mark.parametrize("name", OURS)
def test_the_kept_steps_bring_back_every_branch_note_and_player(name):
    page = Page(f"game={name}&side=1&opponents=random&seed=5")
    page.play(4)
    page.say("first"), page.say("scene.annotate", 0, note="Why?", bookmark="start")
    page.say("last"), page.say("back"), page.say("back")
    while page.match.to_move not in page.session.screen.humans:
        page.say("back")
    page.say("move", [str(page.match.moves()[-1])])
    page.say("back")
    again = Page(f"game={name}", record=page.record)
    assert again.match == page.match and again.match.notes == {0: "Why?"}
    assert again.session.screen.live.players == page.session.screen.live.players
    assert again.frame["board"]["svg"] == page.frame["board"]["svg"]
    assert not again.session.screen.message


def test_a_large_seed_survives_javascript():
    page = Page(f"game=elemental&seed={2**127 + 1}")
    page.play(3)
    rounded = json.loads(json.dumps(page.record), parse_int=lambda text: int(float(text)))
    again = Page("game=elemental", record=rounded)
    assert again.match == page.match and again.match.seed == 2**127 + 1


def test_a_move_sends_only_its_own_steps_and_what_has_changed():
    page = Page("game=garden&seed=3")
    page.play(8)
    before = page.match.step
    page.play(1)
    assert list(page.heard[-1]["keep"]["steps"]) == [
        str(n + 1) for n in range(before, page.match.step)
    ]
    assert "knobs" not in page.heard[-1]["keep"]["keys"] and "drawer" not in page.heard[-1]["frame"]
    assert page.frame == json.loads(json.dumps(page.session.screen.frame()))


def test_a_tour_or_an_example_is_not_kept_in_place_of_the_match():
    page = Page("game=elemental&seed=7")
    page.play(1)
    own = page.match
    page.say("tour"), page.say("rules.example", "ward.seal")
    assert Page("game=elemental&tour=true", record=page.record).match == own


def test_a_shared_screen_comes_back_behind_the_curtain():
    page = Page("game=elemental&seats=human")
    page.play(1)
    assert Page("game=elemental", record=page.record).frame["board"]["svg"] == page.match.svg(None)


@pytest.mark.parametrize("damage", [{"steps": []}, {"game": "chess"}, {"step": 99}, {"knobs": 3}])
def test_a_kept_match_that_cannot_be_opened_says_so_and_play_starts_anew(damage):
    page = Page("game=elemental&seed=7")
    page.play(1)
    again = Page("game=elemental&seed=7", record=page.record | damage)
    assert again.match.step == 0 and "could not be opened" in again.frame["board"]["html"]


@pytest.mark.parametrize(
    "message",
    [
        {"open": {"query": 3, "lang": [], "record": [], "layout": {}}},
        {"act": "move", "arg": {}, "form": 3},
        {"act": "goto", "arg": "x"},
        {"act": "files.open", "arg": None, "file": "AAAA"},
    ],
)
def test_an_odd_message_leaves_the_session_working(message):
    page = Page("game=elemental&seed=7")
    page.session.receive(json.dumps(message))
    page.session.receive(json.dumps({"open": {"query": "game=elemental&seed=7"}}))
    page.play(1)
    assert page.match.step == 2
