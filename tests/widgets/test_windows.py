"""Interrupts: the Table spares people the passes, without giving the keeper's hand away."""

import boardkit as bk
from tests.widgets.desk import caption, click, panel, send

GAME = bk.load("mansion", investigators=1)


def table_with(hand, seats):
    match = GAME.start(1, {"investigators": [{}], "mythos_hand": hand, "threat": 3})
    while match.to_move == 0:
        match.play("pass")
    return bk.Table(match, seats)


def step_aside(table):
    click(table, next(str(move) for move in table.match.moves() if move.verb == "move"))


def test_with_humans_on_both_sides_windows_pass_unless_interrupt_was_pressed():
    table = table_with(["whispers"], "human")
    step_aside(table)
    assert table.match.played()[-1] == "pass" and "Pass the screen" not in caption(table)
    send(table, "interrupt")
    step_aside(table)
    assert table.match.to_move == 0 and "Pass the screen to the keeper" in caption(table)
    assert "Whispers" not in table.frame["board"]["svg"]
    send(table, "reveal")
    assert "Whispers" in table.frame["board"]["svg"]


def test_a_keeper_who_holds_the_screen_is_asked():
    position = {"investigators": [{}], "mythos_hand": ["whispers"], "threat": 3, "to_move": 0}
    table = bk.Table(GAME.start(1, position), "human")
    click(table, "done")
    assert table.match.state.asked[:3] == ("mythos", 0, "start")


def test_against_bots_the_keeper_is_asked_only_at_the_ticked_moments():
    def moments_asked(**ticks):
        table = bk.Table(GAME, ["human", "greedy"], seed=2)
        assert "checkbox" in panel(table, "seats")
        send(table, "seats.windows", **ticks)
        asked = set()
        while table.match.step < 80 and not table.match.result:
            step = table.match.state.asked
            if step[0] in ("mythos", "trauma"):
                asked.add(step[2])
                assert len(table.match.moves()) > 1
            click(table, str(table.match.moves()[-1]))
        return asked

    assert moments_asked(start=False) == set()
    assert moments_asked(start=False, action=True) == {"action"}


def test_one_person_plays_the_whole_team_without_a_curtain():
    table = bk.Table(bk.load("mansion"), ["greedy", "human", "human"], seed=2)
    movers = set()
    while table.match.step < 60:
        movers.add(table.match.to_move)
        assert table.frame["board"]["gestures"] and "Pass the screen" not in caption(table)
        click(table, str(table.match.moves()[0]))
    assert movers == {1, 2}
