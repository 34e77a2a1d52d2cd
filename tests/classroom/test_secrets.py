"""A student is sent nothing that their seat does not know, and can do nothing that it may not."""

from random import Random

import pytest

import boardkit as bk
from boardkit.classroom.rule_sets import NamedGame
from boardkit.engine.internal import history_of, match_at
from boardkit.engine.rules.registry import OURS
from boardkit.table.assembly import table_on
from boardkit.table.live_match import LiveMatch
from boardkit.table.scheduler import Scheduler
from tests.classroom.devices import Desk, greedy_move, inside, join, mover, play_out
from tests.shared.playing import played

NAMES = ["Ana", "Leo", "Zoe", "Max", "Eva"]
LOOKING = [("tab", "log"), ("tab", "rules"), ("tab", "moves"), ("back", None), ("last", None)]


def seated_at(room, state, monkeypatch):
    """Phones in the order of the seats, at one table that stands just so."""
    monkeypatch.setattr(NamedGame, "new_match", lambda _: match_at(state))
    names = NAMES[: state.game.seats]
    phones = join(room, *names)
    room.play(state.game, tables=[names])
    return phones


def views(match, seat):
    line = history_of(match).line
    return [moment.state.view(seat) for moment in line], match.log_for(seat), match.played(seat)


def sent_to(seat, room, state, script, monkeypatch):
    """All that the seat is sent while the script is played, and it pries wherever it can."""
    phones, chance = seated_at(room, state, monkeypatch), Random(1)
    watched, every_move = phones[seat], state.game.all_moves()
    del watched.heard[:2]  # Up to its own token.
    for move in script:
        for act, arg in LOOKING:
            watched.listen().press(act, arg)
        match = room.matches[0]
        for tried in chance.sample(every_move, 6):
            if match.to_move != seat or match.why_not(tried):
                watched.press("move", [str(tried)])
        phones[match.to_move].listen().press("move", [move])
    return watched.listen().heard


def common_line(one, other, seat):
    """Moves that can be made in both, for as long as the seat could not tell the two apart."""
    lives = [LiveMatch(match_at(state), "human", Scheduler()) for state in (one, other)]
    script, chance = [], Random(0)
    while len(script) < 5 and not lives[0].match.result:
        both = sorted(set.intersection(*({*map(str, live.match.moves())} for live in lives)))
        for move in chance.sample(both, len(both)):
            tried = [match_at(live.match.state) for live in lives]
            for match in tried:
                match.play(move)
                while not match.result and match.state.asked[0] in lives[0].windows:
                    match.play("pass")
            if views(tried[0], seat) == views(tried[1], seat):
                break
        else:
            break
        script.append(move)
        lives = [LiveMatch(match_at(match.state), "human", Scheduler()) for match in tried]
    return script


@pytest.mark.slow
@pytest.mark.parametrize("name", OURS)
def test_matches_that_differ_only_in_secrets_send_a_student_the_same(name, opened, monkeypatch):
    game, moves = bk.load(name), 0
    for seed, seat in [(1, 0), (2, 1), (3, game.seats - 1), (4, 0)]:
        match = played(game, seed, 12 + 5 * seed, skill=0.5)
        while match.result or match.state.asked[0] in ("mythos", "trauma"):
            match.undo()
        state = match.state
        lines = [(common_line(state, t := state.sample(seat, n), seat), t) for n in range(8)]
        script, twin = max(lines, key=lambda pair: len(pair[0]))
        assert twin.view(seat) == state.view(seat) and twin.view("all") != state.view("all")
        rooms = [opened(f"{seed}-{n}.sqlite") for n in range(2)]
        sent = [
            sent_to(seat, *pair, script, monkeypatch)
            for pair in zip(rooms, (state, twin), strict=True)
        ]
        assert sent[0] == sent[1] and rooms[0].matches[0].step >= len(script)
        moves += len(script)
    assert moves >= 8


def test_that_comparison_notices_a_secret_that_is_the_students_own(opened, monkeypatch):
    state = bk.load("elemental").start(1).state
    other = state.sample(1, 5)
    sent = [
        sent_to(0, opened(f"{n}.sqlite"), s, [], monkeypatch) for n, s in enumerate([state, other])
    ]
    assert sent[0] != sent[1]


def forbidden_acts(room):
    """Whatever a notebook's Table or the desk can do, less what a student's page offers."""
    owner = table_on(LiveMatch(room.matches[0], "human", Scheduler()), 0)
    desk = Desk(room.desk_url).at("play")
    acts = {*owner.actions(), "desk.pause", "desk.secrets", "desk.tab", "undo", "join", "go_on"}
    tabs = room._host.call(lambda: room._host.server.sockets[-1]._page.tabs)
    acts |= {f"{name}.{act}" for name, tab in tabs.items() for act in tab.actions()}
    desk.close()
    looking = {"first", "back", "forward", "last", "goto", "unit", "log.all", "tab", "clause"}
    reading = {"language", "layout", "rules.source", "rules.search", "move", "ask", "tell"}
    return sorted(acts - looking - reading | {"class.download", "class.secrets", "class.back"})


@pytest.mark.parametrize("name", OURS)
def test_every_action_that_a_student_may_not_take_is_refused(name, room):
    game = bk.load(name)
    phones = join(room, *NAMES[: game.seats])
    room.play(game, tables=[NAMES[: game.seats]])
    for _ in range(3):
        mover(phones).press("move", [greedy_move(room, 1)])
    acts, [match], student = forbidden_acts(room), room.matches, phones[1]
    assert {"moves.hint", "knobs.restart", "files.save", "seats.viewer", "play"} <= {*acts}
    stored, picture = (
        inside(room, lambda s: list(s.file._db.iterdump())),
        student.listen().board["svg"],
    )
    for act in acts:
        for arg in ("all", 1):
            student.press(act, arg, name="Eve", hand_size="9")
            assert "This screen cannot do that" in student.words, act
    for panel in ("knobs", "state", "files", "seats", "scene", "share", "lab"):
        assert "There is no panel" in student.press("tab", panel).words
    for act, arg in [("goto", "x"), ("move", {}), ("ask", 7), ("layout", []), (["move"], None)]:
        assert "Traceback" not in student.press(act, arg).html
    legal = str(match.moves()[0])
    for seat, phone in enumerate(phones):
        if seat != match.to_move:
            assert "not your move" in phone.listen().press("move", [legal]).words
    own = phones[match.to_move].listen()
    own.send({"act": "move", "arg": [legal]}).send({"act": "move", "arg": [legal], "stamp": 0})
    assert "looking back" in own.press("first").press("move", [legal]).words
    assert inside(room, lambda s: list(s.file._db.iterdump())) == stored and room.matches == [match]
    student.press("last")
    assert student.board["svg"] == picture and student.file is None
    assert all(str(match.seed) not in text for phone in phones for text in phone.heard)


def test_a_move_sent_twice_is_made_once(room):
    phones = join(room, "Ana", "Leo")
    room.play(bk.load("garden"))
    phone = mover(phones)
    message = {"act": "move", "arg": phone.lit[0][:1], "stamp": phone.board["stamp"]}
    phone.send(message).send(message)
    assert room.matches[0].step == 1


def test_once_it_is_over_a_student_sees_everything_and_can_review_it(room):
    ana, leo = phones = join(room, "Ana", "Leo")
    room.play(bk.load("elemental").example("win.archmage"))
    play_out(room, phones)
    [match] = room.matches
    assert ana.press("class.secrets").board["svg"] == match.svg("all", layout="tall")
    assert leo.listen().board["svg"] != ana.board["svg"]
    assert 'data-name="review"' in leo.press("review.start").html and room.matches == [match]


def test_the_keepers_hand_never_decides_a_pause(opened, monkeypatch):
    game = bk.load("mansion", investigators=2)
    match = played(game, 1, 0)
    while match.state.asked[0] != "mythos":
        match.play(bk.bot("greedy")(bk.Seat(match.state), Random(1)))
    match.play("pass")
    has_a_card = set()
    for seed in range(6):
        room = opened(f"{seed}.sqlite")
        keeper, *team = seated_at(room, match.state.sample(1, seed), monkeypatch)
        team[0].listen().press("move", [step := str(match.moves()[0])])
        assert room.matches[0].played() == [step, "pass"] and not keeper.lit
        keeper.press("interrupt")
        while room.matches[0].to_move != 0:
            mover(team).press("move", [greedy_move(room, 1)])
        [stopped] = room.matches
        assert stopped.state.asked[0] == "mythos" and keeper.lit and not any(p.lit for p in team)
        has_a_card.add(len(stopped.moves()) > 1)
    assert has_a_card == {True, False}
