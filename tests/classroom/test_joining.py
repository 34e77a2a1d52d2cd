"""Getting into a room, getting back in, and being kept out."""

import socket
import time
import urllib.error
import urllib.request

import pytest
import websocket

import boardkit as bk
from boardkit.classroom import limits, sockets
from boardkit.exercises import stock
from boardkit.web import serving
from tests.classroom.devices import Desk, Device, Phone, inside, join, mover, until

GAME = bk.load("elemental")


def test_a_student_types_a_name_and_is_in_in_their_own_language(room):
    ana = Phone(room.url, "  Ana   Ruiz ", lang="es-MX")
    leo = Phone(room.url.lower(), "Leo", lang="xx")
    assert room.students == ["Ana Ruiz", "Leo"]
    assert "Ya estás dentro, Ana Ruiz." in ana.words and "You are in, Leo." in leo.words
    room.play(GAME)
    assert "Mesa 1" in ana.words and "Tavolo 1" in leo.press("language", "it").words


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("", "Type a name"),
        ("\u200b\u202e", "Type a name"),
        ("x" * 31, "up to 30"),
        (["Leo"], "Type a name"),
        (" JOSE\u0301", "called José already"),
    ],
)
def test_a_name_that_will_not_do_is_explained(room, name, said):
    join(room, "José")
    phone = Phone(room.url).press("join", name=name, code=room.url[-6:])
    assert said in phone.words and room.students == ["José"]


def test_a_name_stays_text(room):
    name = "=<img src=x onerror=1>{seat}"
    [phone], desk = join(room, name), Desk(room.desk_url)
    pages = [phone.html, desk.at("students").press("students.choose", 1).html]
    room.play(GAME)
    pages += [phone.html, desk.at("tables").html]
    assert all(
        "<img src=x" not in page and "&lt;img src=x onerror=1&gt;{seat}" in page for page in pages
    )
    room.ask(stock("elemental")["ward"])
    phone.listen().press("answer", "spell.on_warded")
    assert list(room.answers["name"]) == [f"'{name}"]


def test_a_reload_returns_a_student_to_their_seat(room):
    phones = join(room, "Ana", "Leo")
    room.play(GAME)
    phone = mover(phones)
    phone.close()
    until(lambda: inside(room, lambda state: sum(s.is_here for s in state.roster)) == 1)
    again = Phone(room.url, known=phone.token)
    assert again.board == phone.board and room.students == ["Ana", "Leo"]


def test_a_second_tab_can_be_another_student_or_take_the_seat(room):
    [ana] = join(room, "Ana")
    second = Phone(room.url, known=ana.token)
    assert "Go on as Ana" in second.words
    assert "You are in, Ana" in second.press("go_on").words
    assert ana.line.recv() == "" and not ana.line.connected


def test_the_teacher_renames_removes_locks_and_moves_a_seat(room):
    (ana, leo), desk = join(room, "Ana", "Rude"), Desk(room.desk_url)
    room.play(GAME)
    desk.press("students.choose", 2).press("students.rename", name="ana")
    assert "called ana already" in desk.words
    desk.press("students.rename", name="Leo").press("students.lock")
    assert room.students == ["Ana", "Leo"] and "Leo" in ana.words
    assert "locked" in Phone(room.url, "Zoe").words

    board = leo.listen().board
    desk.press("students.new_device")
    assert "signed this device out" in leo.words and "board" not in leo.frame
    assert "Join the class" in Phone(room.url, token=leo.token).words
    tablet = Phone(room.url, "leo")
    assert tablet.board["svg"] == board["svg"] and room.students == ["Ana", "Leo"]

    assert "for good" in desk.press("students.remove").words
    desk.press("students.remove")
    assert room.students == ["Ana"] and "Bot for Leo" in ana.words
    assert "board" not in tablet.listen().frame and not Phone(room.url, token=tablet.token).board


def test_the_desk_needs_its_own_secret(room):
    [ana], secret = join(room, "Ana"), room.desk_url.partition("#")[2]
    assert len(secret) >= 32 and secret not in room.url + repr(room) + Desk(room.desk_url).html
    for guess in (None, "", room.url[-6:], ana.token, [secret], "é"):
        desk = Device(room.url, "desk-socket", secret=guess)
        assert desk.frame == {} and "teacher’s desk" in desk.heard[0].encode().decode(
            "unicode_escape"
        )
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{room.url[:-6]}wall/abc/1/en.svg")


def test_wrong_codes_slow_an_address_down_and_lock_nobody_out(room, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(sockets, "sleep", sleep)
    monkeypatch.setattr(limits, "for_wrong_codes", lambda: limits.Allowance(1e-9, 20))
    room.close()
    room = bk.Classroom(room._room.file.path)
    [ana], guesser = join(room, "Ana"), Phone(room.url)
    for _ in range(25):
        guesser.press("join", name="Eve", code="XXXXXX")
    assert "not this room’s code" in guesser.words and waits == [2] * 4
    join(room, "Leo")
    assert "You are in" in Phone(room.url, token=ana.token).words
    assert room.students == ["Ana", "Leo"] and waits == [2] * 5
    room.close()


def test_a_flood_is_slowed_and_nonsense_ends_only_its_own_socket(room, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(sockets, "sleep", sleep)
    monkeypatch.setattr(limits, "for_messages", lambda: limits.Allowance(1e-3, 30))
    ana, flooder = join(room, "Ana", "Eve")
    for _ in range(20):
        flooder.press("language", "en")
    flooded = len(waits)
    assert flooded >= 10 and "Ana" in ana.words and len(waits) == flooded
    for text in ("[1]", "{", "[" * 50_000, "x" * 70_000):
        phone = Phone(room.url)
        phone.line.send(text)
        assert phone.line.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE
    assert "Ana" in ana.words


def test_sockets_that_never_join_give_way(room, monkeypatch):
    monkeypatch.setattr(limits, "AT_THE_DOOR", 3)
    [ana], idle = join(room, "Ana"), [Phone(room.url) for _ in range(5)]
    join(room, "Leo")
    assert idle[0].line.recv() == "" and not idle[0].line.connected
    assert room.students == ["Ana", "Leo"] and "Ana" in ana.words


def test_it_listens_on_this_computer_until_the_teacher_opens_it(opened, monkeypatch):
    asked, bind = [], serving.bind_sockets

    def on_loopback(port, address):
        asked.append(address)
        return bind(port, "localhost")

    card = type("Card", (), {"family": socket.AF_INET, "address": "192.168.1.5"})
    monkeypatch.setattr(serving, "bind_sockets", on_loopback)
    monkeypatch.setattr(serving.psutil, "net_if_addrs", lambda: {"wifi": [card]})
    room = opened()
    assert room.url.startswith("http://localhost:") and asked == ["localhost"]
    desk = Desk(room.desk_url).press("students.network", "open")
    assert asked[-1] is None and room.url.startswith("http://192.168.1.5:")
    assert room.url.removeprefix("http://") in desk.words
    room._host.close()  # As by a restart of the kernel.
    assert opened().url == room.url
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 4 * 3600)
    assert opened().url.startswith("http://localhost:") and asked[-1] == "localhost"


@pytest.mark.parametrize("variable", ["BINDER_SERVICE_HOST", "JUPYTERHUB_USER"])
def test_where_students_cannot_reach_it_says_so_at_once(opened, monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, "x")
    with pytest.raises(bk.BoardkitError, match="cannot reach a room"):
        opened()
    assert list(tmp_path.iterdir()) == []
