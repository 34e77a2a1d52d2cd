"""Anyone can write a link. Whatever it says, the visitor gets a page, and messages."""

import base64
import json
import tomllib
import tracemalloc
import zlib
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.core.knobs import specs
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.links.packing import MAX_PACKED, MAX_UNPACKED, pack
from boardkit.links.reading import KEYS, MAX_TASK, PLAYERS, read_query
from tests.links.opening import opened

STORED = tomllib.loads(Path(__file__).with_name("stored.toml").read_text("utf-8"))["link"]
GAMES = {name: bk.load(name) for name in OURS}


def packed(raw):
    return base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["name"])
def test_a_link_that_was_handed_out_still_opens(stored):
    visit = opened(stored["link"])
    assert visit.match.game == bk.load(stored["game"], **stored["knobs"])
    assert (visit.seats, visit.lang, visit.task) == (
        stored["seats"],
        stored["lang"],
        stored["task"],
    )
    assert (visit.match.seed, visit.match.state.turn) == (stored["seed"], stored["turn"])
    assert stored["move"] in map(str, visit.match.moves())


def test_a_link_written_by_hand():
    visit = read_query(
        "game=Elemental&knob.first=2&knob.players=+3&knob.typed_spells=True&knob.deck.fire=9"
        "&seats=Random,+human,greedy&lang=ES&seed=-4&task=&format=1&&theme=dark"
    )
    knobs = {"first": 2, "players": 3, "typed_spells": True, "deck": {"fire": 9}}
    assert visit.match.game == bk.load("elemental", **knobs)
    assert (visit.seats, visit.lang) == (["random", "human", "greedy"], "es")
    assert (visit.match.seed, visit.messages) == (-4, [])


def test_the_servers_token_is_never_repeated():
    assert read_query("game=garden&token=s3cret&token=s3cret").messages == []
    assert read_query("token=s3cret").messages == []


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("knob.handsize=5", 'Did you mean "hand_size"'),
        ("knob.max_turns=0", "at least 1"),
        ("knob.max_turns=", "whole number"),
        ("knob.max_turns=" + "9" * 5000, "whole number"),
        ("knob.typed_spells=maybe", "true or false"),
        ("knob.cycle=fire,fire", "once each"),
        ("knob.deck=3", "knob.deck.entry=2"),
        ("knob.max_turns.x=3", "no entries"),
        ("knob.deck.gold=3", 'no card "gold"'),
        ("knob.inventions=x", "course file"),
        ("knob.players=2", "twice"),
        ("hand_size=5", "knob.players"),
        ("seed=abc", "whole number"),
        ("seed=1e9", "whole number"),
        ("seats=human,greedy", "4 seats, not 2"),
        ("seats=os.system", "Choose from: human, random, greedy, search"),
        ("lang=../../x", "no language"),
        ("task=" + "x" * (MAX_TASK + 1), "at most 300"),
        ("position=duel.json", "damaged"),
        ("position=" + pack({"mages": []})[:-3], "cut short"),
        ("position=" + pack(None), "damaged"),
        ("position=" + pack({"mage": []}), 'Did you mean "mages"'),
        ("position=" + packed(b"[" * 40_000), "The position"),
        ("position=" + packed(b"\xff\xff"), "The position"),
        ("position=" + "A" * (MAX_PACKED + 1), "too large"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_value_gives_a_message_and_its_default_and_the_rest_stands(bad, message):
    visit = read_query(f"game=elemental&knob.first=3&knob.players=4&{bad}")
    [said] = visit.messages
    assert message in said and bad.partition("=")[0] in said and len(said) < 400
    assert visit.match.game == bk.load("elemental", players=4, first=3)
    assert visit.match.position() == visit.match.game.start(visit.match.seed).position()
    assert (visit.seats, visit.lang, visit.task) == (["human", *["greedy"] * 3], "en", "")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=gardn", 'Did you mean "garden"'),
        ("game=boardkit.games.garden:rules", "There is no game"),
        ("seed=3", "names no game"),
        ("game=garden&format=2", "Upgrade"),
        ("game=garden&task=" + "x" * 8000, "too long"),
        ("game=garden" + "&a" * 200, "too long"),
        ("seed=3&lang=es", "no nombra ningún juego"),
    ],
    ids=lambda text: text[:30],
)
def test_a_link_that_sets_no_table_leaves_the_choice_of_game(query, message):
    visit = read_query(query)
    [said] = visit.messages
    assert visit.match is None and message in said


@pytest.mark.parametrize(
    ("game", "knob", "file"),
    [("mansion", "story", "stories/bell.toml"), ("garden", "cards", "cards.toml")],
)
def test_a_link_cannot_name_a_file(game, knob, file):
    path = Path(bk.__file__).parent / "games" / game / file
    assert bk.load(game, **{knob: path}) != GAMES[game]
    visit = read_query(urlencode({"game": game, f"knob.{knob}": path}))
    assert visit.match.game == GAMES[game] and len(visit.messages) == 1


def test_a_position_is_not_unpacked_past_its_limit():
    query = "game=garden&position=" + packed(b" " * 2_500_000)
    assert len(query) < MAX_PACKED
    read_query(query)
    tracemalloc.start()
    [said] = read_query(query).messages
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "too large" in said and peak < 20 * MAX_UNPACKED


def test_a_game_that_trips_over_a_position_still_gives_a_deal(monkeypatch):
    def trip(state, given):
        raise KeyError("z9")

    position = pack(GAMES["garden"].start(1).position())
    monkeypatch.setattr(in_force(GAMES["garden"]).declared.hooks, "completes", trip)
    visit = read_query(f"game=garden&seed=4&position={position}")
    assert visit.match.seed == 4 and "could not use it (KeyError)" in visit.messages[0]


# Fuzzing. Faults that only the last resort of the reader catches count as failures here.

WORDS = st.one_of(
    st.text(max_size=12),
    st.integers(-3, 14).map(str),
    st.integers().map(str),
    st.sampled_from(["true", "null", "1e99", "NaN", "{}", "[1]", "٣", "\0", "bell", "fire", "es"]),
    st.lists(st.sampled_from([*PLAYERS, "fire", "air", "water", "earth"])).map(",".join),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.text("a1d4é<", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a1"), inner, max_size=2),
    max_leaves=4,
)


def keys_of(game):
    knobs = specs(type(game.knobs)).items()
    entries = [
        f"{k}.{e}" for k, spec in knobs if isinstance(spec.default, dict) for e in spec.default
    ]
    return [f"knob.{name}" for name in [*dict(knobs), *entries]]


def check(query):
    visit = read_query(query)
    for message in visit.messages:
        assert message.encode() and not {"\n", "\0"} & set(message)
        assert "Error)" not in message
    assert len(visit.task) <= MAX_TASK and visit.lang in ("en", "es", "it")
    if match := visit.match:
        assert len(visit.seats) == match.game.seats and set(visit.seats) <= set(PLAYERS)
        assert match.result or match.moves()
    return visit


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"&=%.,+", "%ff", "knob.", "game=garden&", *KEYS]) | WORDS))
def test_any_text_gives_only_messages_and_defaults(pieces):
    check("".join(pieces))


@pytest.mark.parametrize("name", OURS)
@settings(max_examples=100)
@given(data=st.data())
def test_any_fields_give_only_messages_and_defaults(name, data):
    keys = st.sampled_from(keys_of(GAMES[name])) | st.sampled_from(KEYS[2:])
    fields = data.draw(st.lists(st.tuples(keys, WORDS), max_size=8))
    assert check(urlencode([("game", name), *fields])).match.game.name == name


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("stored", [s for s in STORED if s["turn"] > 1], ids=lambda s: s["name"])
@settings(max_examples=60)
@given(data=st.data())
def test_a_tampered_position_gives_only_messages_and_defaults(stored, data):
    match = opened(stored["link"]).match
    position = match.position()
    spots = list(places(position))
    node, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    node[key] = data.draw(VALUES)
    word = data.draw(
        st.sampled_from([pack(position)] * 4 + [packed(json.dumps(position)[:-9].encode())])
    )
    assert check(f"game={stored['game']}&position={word}").match


@settings(max_examples=100)
@given(st.binary(max_size=40), st.integers(0, 400))
def test_damaged_packing_gives_only_messages_and_defaults(noise, at):
    good = pack(GAMES["elemental"].start(1).position())
    word = good[:at] + base64.urlsafe_b64encode(noise).decode() + good[at + 1 :]
    assert check(urlencode({"game": "elemental", "position": word})).match
