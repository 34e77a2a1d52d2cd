"""Seating a class, and what the teacher can do while it plays."""

from collections import Counter

import pytest

import boardkit as bk
from boardkit.classroom.desk import wall
from boardkit.classroom.seating import seat_everyone
from boardkit.examples import kuhn
from tests.classroom.devices import Desk, Phone, greedy_move, inside, join, mover, play_out, until

GAME = bk.load("elemental")
TWO = {"usual": GAME, "large": GAME.tweak(hand_size=5)}


def seated(room):
    """Each table's rule set and names."""

    def look(state):
        names = {None: None} | {student.id: student.name for student in state.roster}
        return [(p.rules, [names[each] for each in p.students]) for p in state.round.parties]

    return inside(room, look)


def move(room, phones):
    phone = mover(phones)
    return phone.press("move", [greedy_move(room, phone.table)])


@pytest.mark.parametrize("count", range(14))
def test_everyone_has_one_seat_and_the_games_share_the_tables(count):
    parties = seat_everyone(range(count), {"a": 2, "b": 3})
    assert sorted(s for p in parties for s in p.students if s is not None) == list(range(count))
    assert all(len(p.students) == {"a": 2, "b": 3}[p.rules] for p in parties)
    tables = Counter(party.rules for party in parties)
    assert abs(tables["a"] - tables["b"]) <= 1 and sum(p.students.count(None) for p in parties) < 3


def test_partners_seats_and_games_are_drawn_at_random():
    draws = [seat_everyone(range(4), {"a": 2, "b": 2}) for _ in range(400)]
    assert len({party for parties in draws for party in parties if 0 in party.students}) == 12


def test_the_next_round_swaps_the_games_but_a_second_run_of_the_cell_does_not(room):
    phones = join(room, "Ana", "Leo", "Zoe", "Max")
    room.play(TWO)
    room.play(TWO)
    first = {frozenset(names): rules for rules, names in seated(room)}
    assert len(room.matches) == 2
    move(room, phones)
    room.play(TWO)
    second = {frozenset(names): rules for rules, names in seated(room)}
    assert second == {names: "large" if was == "usual" else "usual" for names, was in first.items()}
    seeds = [match.seed for match in room.matches]
    assert len(set(seeds)) == 4 and min(seeds) > 2**64


def test_the_desk_asks_before_it_stops_unfinished_matches(room):
    phones, desk = join(room, "Ana", "Leo"), Desk(room.desk_url)
    room.play(GAME)
    move(room, phones)
    assert "one unfinished match" in desk.press("tables.again").words and len(room.matches) == 1
    assert "Round 2" in desk.press("tables.again").words and len(room.matches) == 2


def test_the_teacher_groups_them_and_a_bot_takes_a_spare_seat(room):
    join(room, "Ana", "Leo", "Zoe")
    room.play(GAME.tweak(players=3), tables=[["zoe", "Ana"]])
    assert seated(room)[0][1] == ["Zoe", "Ana", None]
    assert Counter(seated(room)[1][1]) == {"Leo": 1, None: 2}


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"game": "elemental"}, "Give a game, a match"),
        ({"game": {"a": "elemental"}}, "Give a game"),
        ({"bots": "gredy"}, 'Did you mean "greedy"'),
        ({"tables": ["Ana", "Leo"]}, "lists of names"),
        ({"tables": [["Anna"]]}, 'Did you mean "Ana"'),
        ({"tables": [["Ana"], ["Ana"]]}, "twice"),
        ({"tables": [["Ana", "Leo", "Zoe"]]}, "has 2 seats"),
    ],
)
def test_a_slip_is_explained_and_the_round_goes_on(room, given, said):
    join(room, "Ana", "Leo", "Zoe")
    room.play(GAME)
    before = seated(room)
    with pytest.raises(bk.BoardkitError, match=said):
        room.play(**{"game": GAME} | given)
    assert seated(room) == before


def test_latecomers_get_a_seat_and_share_a_table_if_they_can(room):
    room.play(GAME)
    ana, leo, zoe = join(room, "Ana", "Leo", "Zoe")
    assert [names for _, names in seated(room)] == [["Ana", "Leo"], ["Zoe", None]]
    assert ana.lit and not leo.lit and zoe.lit


def test_a_match_gives_its_position_to_every_table(room):
    join(room, "Ana", "Leo", "Zoe", "Max")
    example = GAME.example("spell.on_pure")
    room.play(example)
    assert all(match.view("all") == example.view("all") for match in room.matches)
    assert len({match.seed for match in room.matches}) == 2


def test_a_bot_stands_in_for_one_who_has_left_until_they_are_back(room, monkeypatch):
    monkeypatch.setattr(wall, "AWAY_SECONDS", 0)
    (ana, leo), desk = join(room, "Ana", "Leo"), Desk(room.desk_url)
    room.play(GAME, tables=[["Ana", "Leo"]])
    ana.close()
    until(lambda: "Ana (Table 1). Not connected." in desk.at("tables").words)
    desk.press("students.stand_in", 1)
    until(lambda: leo.lit)
    again = Phone(room.url, token=ana.token)
    while not again.lit:
        move(room, [leo])
    assert "Bot" not in leo.words


def test_a_pause_stops_people_and_bots(room):
    [ana], desk = join(room, "Ana"), Desk(room.desk_url)
    room.play(GAME, tables=[["Ana"]])
    legal = ana.lit[0]
    desk.press("desk.pause")
    assert "paused" in ana.words and not ana.lit
    desk.press("students.stand_in", 1)
    assert ana.press("class.back").press("move", legal) and room.matches[0].step == 0
    desk.press("desk.pause")
    assert ana.listen().press("move", legal) and room.matches[0].step > 0


def test_the_desk_counts_refusals_and_shows_no_secret_until_asked(room):
    [ana], desk = join(room, "Ana"), Desk(room.desk_url)
    room.play(GAME.example("spell.on_pure"), tables=[["Ana"]])
    for _ in range(3):
        ana.listen().press("move", ["pass"])
    assert "1 × Passing" in desk.at("tables").words
    [match] = room.matches
    assert desk.press("tables.project", 1).board["svg"] == match.svg(None)
    assert desk.press("move", [str(match.moves()[0])]) and room.matches[0].step == 0
    assert desk.press("desk.secrets").board["svg"] == match.svg("all") != match.svg(None)


def test_games_and_knobs_are_chosen_at_the_desk(room):
    join(room, "Ana", "Leo", "Zoe", "Max")
    desk = Desk(room.desk_url).at("play").press("play.split").press("play.start")
    assert "same rules" in desk.words and room.matches == []
    desk.press("play.knobs_1", hand_size="0").press("play.start")
    assert "at least" in desk.words and room.matches == []
    desk.press("play.knobs_1", hand_size="5").press("play.start")
    assert sorted(match.game.knobs.hand_size for match in room.matches) == [GAME.knobs.hand_size, 5]
    desk.press("play.knobs_0", elements_to_win="3").press("play.knobs_1", elements_to_win="3")
    words = desk.press("play.start").words
    assert "full hand: 3" in words and "full hand: 5" in words and "to win" not in words


def test_a_swap_is_reported_with_the_round_before_it(room, capsys):
    phones, games = join(room, "Ana", "Leo"), {"long": GAME, "short": GAME.tweak(elements_to_win=2)}
    for given in ({"long": GAME.tweak(elements_to_win=3), "short": games["short"]}, games, games):
        room.play(given)
        play_out(room, phones)
    assert len(room.report().frame) == 1
    report = room.report(pooled=True)
    assert sorted(report.frame.rules) == ["long", "short"] and "?" not in repr(report)
    assert repr(report).splitlines()[0].endswith("are too few to tell.")
    room.play(games)
    assert all("Round 4 has begun" in phone.words for phone in phones)
    desk = Desk(room.desk_url).at("report")
    until(lambda: "are too few to tell." in desk.words)
    assert "Rounds 2, 3 and 4" in desk.words and "data:image/png" in desk.html

    assert not capsys.readouterr().out
    first = mover(phones)
    first.press("move", first.lit[0])
    room.play(games)
    assert "stopped: 1." in capsys.readouterr().out


def test_the_projector_names_its_table_and_leads_back_to_the_wall(room):
    join(room, "Ana", "Leo")
    room.play({"usual": GAME}, tables=[["Ana", "Leo"]])
    desk = Desk(room.desk_url).press("tables.project", 1)
    assert "Table 1: usual" in desk.board["html"] and "Mage 2: Leo" in desk.words
    assert "desk" in desk.press("leave").frame


def test_a_game_of_ones_own_is_played_reported_and_downloaded(room, tmp_path):
    phones = join(room, "Ana", "Leo", "Zoe")
    room.play(kuhn.game)
    play_out(room, phones)
    assert len(room.report().frame) == 2
    (tmp_path / "mine.json").write_text(phones[0].press("class.download").file["text"], "utf-8")
    mine = bk.open_match(tmp_path / "mine.json", kuhn.game)
    assert mine.played() == room.matches[phones[0].table - 1].played() and mine.result


def test_a_failing_house_rule_is_shown_only_at_the_desk(room):
    def broken(original, state, *_):
        raise KeyError("the rival holds a ward")

    example, [ana] = GAME.example("spell.on_pure"), join(room, "Ana")
    house = GAME.override("spell.on_pure", effect=broken)
    room.play(house.start(position=example.position()), tables=[["Ana"]])
    ana.listen().press("move", [example.suggested])
    assert "A rule has gone wrong" in ana.words and "rival holds" not in "".join(ana.heard)
    assert "rival holds a ward" in Desk(room.desk_url).words
