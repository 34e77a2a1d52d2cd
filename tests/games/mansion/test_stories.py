"""The story format: the built-in stories, the one in the docs, and faulty files."""

import re
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.games.mansion.cards import BOX
from boardkit.games.mansion.storyfile import BUILT_IN, built_in
from tests.games.mansion.houses import play, played_out

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[3] / "docs" / "stories.md").read_text(encoding="utf-8")
SHED = re.search(r"```toml\n#.*?\n(.*?)```", PAGE, re.DOTALL)[1]


def load(folder, text):
    (folder / "shed.toml").write_text(text, encoding="utf-8")
    return bk.load("mansion", story=folder / "shed.toml")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_story_has_all_its_parts(name):
    story = built_in(name)
    locks = [room.lock for room in story.rooms.values() if room.lock]
    borders = {border for around in story.plan.borders.values() for border in around.values()}
    assert len(story.rooms) >= 8
    assert min(map(len, story.plan.spaces_of.values())) >= 3
    assert (len(story.objectives), len(story.events)) == (3, 5)
    assert len(story.clues) >= 3
    assert {bool(lock.key) for lock in locks} == {True, False}
    assert {"sealed", "corner"} <= borders


def test_the_docs_list_what_a_story_may_use():
    assert all(f"`{name}`" in PAGE for name in [*BOX.items, *BOX.monsters])


def test_the_story_in_the_docs_is_won_by_bots(tmp_path):
    end = played_out(load(tmp_path, SHED).start(1).state, 1)
    assert (end.result.clause, end.clues) == ("win.investigators", ["label"])


def test_a_saved_match_carries_its_story(tmp_path):
    match = play(load(tmp_path, SHED).start(1), "continue")
    match.save(tmp_path / "match.json")
    (tmp_path / "shed.toml").unlink()
    assert "shed.toml" not in (tmp_path / "match.json").read_text()
    opened = play(bk.open_match(tmp_path / "match.json"), "role nurse")
    assert "potting plants" in opened.log[1].text()


def test_a_rule_set_carries_its_story_and_never_opens_a_file(tmp_path):
    game = load(tmp_path, SHED)
    game.save(tmp_path / "rules.toml")
    assert bk.open_rules(tmp_path / "rules.toml") == game
    bk.load("mansion", story="bell").save(tmp_path / "rules.toml")
    text = (
        (tmp_path / "rules.toml").read_text().replace('"bell"', repr(str(tmp_path / "shed.toml")))
    )
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(bk.KnobError, match="there is no story"):
        bk.open_rules(tmp_path / "rules.toml")


def test_story_text_is_never_read_as_a_template(tmp_path):
    game = load(tmp_path, SHED.replace("potting plants", "{potting} <b>plants"))
    assert "{potting} <b>plants" in game.start(1).log[1].text("es")


def test_an_unknown_story_or_file_is_refused():
    with pytest.raises(bk.KnobError, match='Did you mean "clock"'):
        bk.load("mansion", story="clok")
    with pytest.raises(bk.ContentError, match="There is no file"):
        bk.load("mansion", story="no-such-story.toml")


KEY_IN_POND = '"P", cards = ["tin_key"] }'
SHED_LOCK = 'lock = { key = "tin_key" }'


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({'start = "a1"': "start = a1"}, "line 3"),
        ({"prologue": "prolog"}, 'unknown key "prolog". Did you mean "prologue"?'),
        ({"time = 8": ""}, '"events[0].time" is missing'),
        ({"time = 8": "time = 0"}, "events[0].time: must be at least 1"),
        ({'name = "Yard"': 'nmae = "Yard"'}, 'unknown key "rooms.yard.nmae". Did you mean "name"?'),
        ({"tin_key = {": '"Tin Key" = {'}, '"tin key" cannot be an id'),
        ({'letter = "P"': 'letter = "+"'}, "rooms.pond.letter: give one letter or digit"),
        ({"start =": "supplies = []\nstart ="}, "supplies: it is empty"),
        ({"time = 8": "time = 8\neffect = { time = -1 }"}, "effect.time: must be at least 0"),
        ({"swarm = 2": "swarm = 0"}, "keeper.summon.swarm"),
        ({"Y Y+S S": "Y X+S S"}, "map, line 1, character 3"),
        ({"Y Y+S S": "Y Y S S"}, "rooms.shed: c1, d1 cannot be reached from the start. Add a door"),
        ({"Y Y+S S": "Y Y#S S"}, "rooms.shed: c1, d1 cannot be reached"),
        ({'letter = "P"': 'letter = "Y"'}, 'rooms.pond.letter: "Y" is taken by yard'),
        ({"P P . .": "Y Y . ."}, 'rooms.pond.letter: "P" is not on the map'),
        ({"start =": 'adjacent = [["a1", "d1"]]\nstart ='}, "adjacent: "),
        ({'"a1"': '"z9"'}, 'start: there is no space "z9"'),
        (
            {'["tin_key"]': '["tin_kye"]'},
            'rooms.pond.cards: there is no card "tin_kye". Did you mean "tin_key"?',
        ),
        ({"swarm = 2": "dragon = 2"}, 'keeper.summon: there is no monster "dragon"'),
        ({"rooms.shed =": "rooms.shad ="}, 'clues[0].rooms: there is no room "shad"'),
        ({'id = "label"': 'id = "axe"'}, 'clues[0].id: "axe" already names another card'),
        ({KEY_IN_POND: '"P" }'}, 'rooms.shed.lock.key: the house holds 0 "tin_key" and needs 1'),
        (
            {KEY_IN_POND: '"P" }', SHED_LOCK: f'{SHED_LOCK}, cards = ["tin_key"]'},
            "behind its own lock",
        ),
        (
            {
                KEY_IN_POND: '"P" }',
                'id = "label"': 'id = "label"\ngives = "tin_key"\nrooms.pond = ""',
            },
            "behind its own lock",
        ),
        ({SHED_LOCK: "lock = {}"}, "rooms.shed.lock: give exactly one of key and puzzle"),
        ({SHED_LOCK: 'lock = { puzzle = "lamps", depth = 12 }'}, "Use 9 at most"),
        ({'"a1"': '"c1"'}, "rooms.shed.lock: the investigators start in this room"),
        ({'lairs = ["d1"]': ""}, "keeper.lairs: there is nowhere to summon"),
        ({"time = 8": 'time = 8\neffect = { summon = "hound" }'}, "does not say where"),
        ({'gather = "yard"': 'slay = "warden"'}, 'no "warden" is sure to appear'),
        ({'gather = "yard"': 'bring = "axe"'}, "Give both"),
        ({'gather = "yard"': 'bring = "tin_key", to = "yard"'}, "and needs 2"),
        ({"insane = 100": "omens = 3"}, "nothing brings an omen"),
    ],
)
def test_a_faulty_story_is_refused_with_its_line_or_key(tmp_path, edits, message):
    text = SHED
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    with pytest.raises(bk.ContentError) as fault:
        load(tmp_path, text)
    assert "shed.toml" in str(fault.value)
    assert message in str(fault.value)
