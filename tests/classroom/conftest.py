import pytest

import boardkit as bk
from boardkit.classroom import limits, tables
from tests.browser.visiting import free_port


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Opens rooms on loopback, whose bots leave no time for reading, and closes them afterwards."""
    monkeypatch.setattr(tables, "PACE", 0)
    monkeypatch.setattr(limits, "COST_OF_A_SECOND", 0)
    monkeypatch.setattr(limits, "for_messages", lambda: limits.Allowance(10_000, 10_000))
    rooms, ports = [], {}

    def open_room(name="class.sqlite"):
        rooms.append(bk.Classroom(tmp_path / name, port=ports.setdefault(name, free_port())))
        return rooms[-1]

    yield open_room
    for room in rooms:
        room.close()


@pytest.fixture
def room(opened):
    return opened()
