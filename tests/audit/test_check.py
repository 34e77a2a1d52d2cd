"""`bk.check` on the manual's tiny game, broken in one way at a time."""

import re
import subprocess
import sys
import types

import pytest

import boardkit as bk
from boardkit.audit import memory
from boardkit.audit.suite import PROPERTIES
from tests.fists import SOURCE

DIE = 'state.luck.roll("die", 3)'
HID = 'state.tell("hid", seat=state.to_move, coins=bk.KnownTo(state.to_move, move.coins))'
FINISH = 'state.finish("win.goal", player.seat)'
FIST = "state.players[state.to_move].fist = move.coins"
PLAYERS = "    players: list[Player] ="
GUESS = "lambda s, p, rng: rng.randrange(3)"


def broken(changes=(), more=""):
    """The game of Fists with some of its source replaced, and more after it."""
    source = SOURCE.partition("bk.register")[0].replace('"fists"', '"broken"')
    for old, new in dict(changes).items():
        assert old in source
        source = source.replace(old, new)
    module = sys.modules["broken"] = types.ModuleType("broken")
    exec(compile(f"import random\n{source}\n{more}", "broken.py", "exec"), vars(module))
    bk.register(module.rules)
    return bk.load("broken")


@pytest.fixture(autouse=True)
def _forget_the_broken_game(monkeypatch):
    from boardkit.engine.rules import registry

    monkeypatch.setattr(registry, "_registered", dict(registry._registered))


def condition(body, promise=""):
    return f'@rules.requires("round.hide", of=Hide{promise})\ndef rule(state, move):\n    {body}'


def field(declaration):
    return {PLAYERS: f"    {declaration}\n{PLAYERS}"}


RAISES = {DIE: f"{DIE} + 0 // (state.turn - 3)"}
TELLS = {"bk.KnownTo(state.to_move, move.coins)": "move.coins"}
BOOK = "@dataclass(frozen=True)\nclass Book:\n    bids: list[int]"
OMEN = field("omen: Annotated[int, bk.Secret(guess=lambda s, h, rng: rng.randrange(1, 4))] = 1")

# What is wrong: the check that fails, words from its message, the moves of the shortest replay,
# the changes to the source, and source to add.
FAULTS = {
    "a rule raises": ("runs", "roll failed at line", 6, RAISES),
    "the set-up raises": ("runs", "KeyError", 0, {"state.turn += 1": "{}['deck']"}),
    "no move is left": ("runs", "no legal move", 2, {}, condition("return state.turn < 2")),
    "an unknown step": ("runs", 'Did you mean "roll"', 2, {'("roll",))': '("rol",))'}),
    "an unknown event": ("runs", 'no clause has an event "hidd"', 1, {'("hid",': '("hidd",'}),
    "a set": ("data", "state.seen is of type frozenset", 0, field("seen: set[int] = frozenset()")),
    "a generator": (
        "data",
        "state.players[0].fist is of type generator",
        1,
        {FIST: "state.players[state.to_move].fist = (n for n in [1])"},
    ),
    "an undeclared field": (
        "data",
        "state.last is not a declared field",
        1,
        {"@dataclass(slots=True)\nclass Fists": "@dataclass\nclass Fists"}
        | {FIST: f"{FIST}; state.last = 1"},
    ),
    "a wrong annotation": ("data", "players[0].points", 0, {"points: int": "points: str"}),
    "a list in a tuple's place": (
        "data",
        "read back as ()",
        1,
        field("past: tuple[int, ...] = ()") | {FIST: f"{FIST}; state.past = []"},
    ),
    "a list that copies share": (
        "data",
        "changed the original",
        0,
        field("book: Book = field(default_factory=lambda: Book([]))")
        | {"class Options": f"{BOOK}\nclass Options"}
        | {FIST: f"{FIST}; state.book.bids.append(1)"},
    ),
    "a condition that rolls": ("looking", "luck.used", 0, {}, condition(f"return {DIE} > 0")),
    "its own dice": ("luck", "state.luck", None, {DIE: "random.randint(1, 3)"}),
    "a memory outside the state": (
        "luck",
        "remember nothing",
        2,
        {DIE: "next(FACES) % 3 + 1"},
        "FACES = iter(range(10**9))",
    ),
    "fixed= is not so": (
        "promises",
        "Take fixed=True away",
        0,
        {},
        condition("return move.coins <= state.turn", ", fixed=True"),
    ),
    "when= is not so": (
        "promises",
        'forbids "hide 2" while the knob strict is off',
        0,
        {"    goal: int": '    strict: bool = bk.knob(False, "Strict")\n    goal: int'},
        condition("return move.coins < 2", ', when="strict"'),
    ),
    "it never ends": (
        "ending",
        "back to the position of step 0",
        2,
        {"points += 1": "points += 0"},
    ),
    "an unknown ending": ("ending", '"win.goal"?', 6, {FINISH: FINISH.replace("goal", "gaol")}),
    "a winner that is no seat": (
        "runs",
        "A winner is a seat",
        6,
        {FINISH: 'state.finish("win.goal", 2)'},
    ),
    "a check that is too strict": (
        "possible",
        "too late",
        4,
        {},
        "@rules.checks\ndef early(state):\n    yield from ['too late'] * (state.turn > 2)",
    ),
    "a move is not listed": (
        "listing",
        '"hide 2" is offered, but is not in game.all_moves()',
        0,
        {},
        "rules.lists(lambda knobs: [Hide(0), Hide(1)])",
    ),
    "a move is listed twice": (
        "listing",
        '2 moves that are written "hide 0"',
        0,
        {},
        "rules.lists(lambda knobs: [Hide(0), *Hide.every()])",
    ),
    "moves cannot be listed": (
        "listing",
        "@rules.lists",
        0,
        {"Literal[0, 1, 2]": "int", "Hide.every()": "[Hide(0), Hide(1), Hide(2)]"},
    ),
    "a move is offered twice": (
        "listing",
        "2 times",
        0,
        {"Hide.every()": "[Hide(1), *Hide.every()]"},
    ),
    "a refusal lacks a value": (
        "refusals",
        "needs a value for 'most'",
        0,
        {'two coins.",': 'two coins.", refusal="At most {most}.",'},
        condition("return move.coins < 2"),
    ),
    "a refusal cites no clause": (
        "refusals",
        'cites "nowhere"',
        None,
        {"Hide.every()": "[Hide(0), Hide(1)]"},
        "rules.explains(lambda state, move: ('nowhere', 'engine.over', {}))",
    ),
    "an event lacks a value": ("words", "needs a value for 'face'", 2, {"face=face, ": ""}),
    "a clause lacks a value": ("words", "'gaol'", 0, {"to {goal}": "to {gaol}"}),
    "completes spoils a position": (
        "positions",
        "turn is",
        0,
        {},
        "@rules.completes\ndef again(state, given):\n    state.turn += 1",
    ),
    "a secret has no guess": (
        "samples",
        "Give it a pool or a guess",
        None,
        {f", guess={GUESS}": ""},
    ),
    "a guess of the wrong kind": (
        "samples",
        "not a valid state",
        1,
        {GUESS: "lambda s, p, rng: 'two'"},
    ),
    "a guess that shows": ("samples", "another view", 1, {GUESS: "lambda s, p, rng: None"}),
    "a guess with its own dice": (
        "samples",
        "its rng",
        1,
        {GUESS: "lambda s, p, rng: random.randrange(10**9)"},
    ),
    "the moves leak": (
        "choices",
        "seat 1 has the move",
        1,
        {},
        condition("return move.coins != state.players[0].fist"),
    ),
    "an event leaks": ("log", 'event "hid" shows state.players[0].fist', 1, TELLS),
    "a move leaks": (
        "log",
        "Mark its part coins as bk.Private",
        1,
        {"bk.Private[Literal[0, 1, 2]]": "Literal[0, 1, 2]"},
    ),
    "a step leaks": (
        "log",
        "Steps are public",
        1,
        {FIST: f"{FIST}; state.agenda[0] = ('roll', move.coins)"}
        | {"def roll(state)": "def roll(state, coins=0)"},
    ),
    "a secret roll leaks": (
        "log",
        'event "scored" shows state.omen',
        0,
        OMEN
        | {
            "state.turn += 1": f"state.turn += 1; state.omen = {DIE}; "
            "state.tell('scored', face=state.omen, seat=0)"
        },
    ),
    "the log hints at a secret": (
        "log",
        "what its view still hides (omen)",
        1,
        OMEN | {HID: f"{HID}; state.tell('scored', face=state.omen + 7, seat=0)"},
    ),
    "the board raises": ("board", "ZeroDivisionError", 0, {}, "rules.draws(lambda scene: 1 / 0)"),
    "the board leaks": (
        "board",
        "not in its view",
        1,
        {},
        "from boardkit import draw\n"
        "rules.draws(lambda scene: draw.board(label=str(scene._state.players[0].fist)))",
    ),
    "the bot cheats": ("bot", "not one of", 0, {}, "rules.greedy(lambda seat, rng: Hide(5))"),
    "the bot has its own dice": (
        "bot",
        "only its seat and its rng",
        None,
        {},
        "rules.greedy(lambda seat, rng: random.choice(seat.moves))",
    ),
}


@pytest.fixture
def short_patience(monkeypatch):
    """Call a match endless sooner, which saves the tests seconds."""
    for module in ("trials", "soundness", "shrinking"):
        monkeypatch.setattr(f"boardkit.audit.{module}.MAX_DECISIONS", 400)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_shrunk(fault, short_patience):
    name, words, length, *source = FAULTS[fault]
    failure = bk.check(broken(*source), games=8).failures[0]
    assert failure.name == name, failure
    assert words.casefold() in failure.message.casefold()
    assert length in (None, len(failure.moves)), failure


def _forgetful_undo(match):
    match.goto(0)


def _lossy(parse):
    def parse_record(*args):
        opened = parse(*args)
        opened.annotate("Not what was saved.")
        return opened

    return parse_record


def _reseeded(what_if):
    return lambda match, game, start: what_if(match, game.tweak(goal=1), start)


ENGINE_FAULTS = {
    "undo": (bk.Match, "undo", _forgetful_undo),
    "records": (memory, "parse_record", _lossy(memory.parse_record)),
    "what-if": (bk.Match, "what_if", _reseeded(bk.Match.what_if)),
}
"""No game can break these alone, once its state is plain data and its luck the match's own."""


@pytest.mark.parametrize("name", ENGINE_FAULTS)
def test_a_fault_of_the_engine_is_found(name, monkeypatch):
    monkeypatch.setattr(*ENGINE_FAULTS[name])
    assert [failure.name for failure in bk.check(broken(), games=2).failures] == [name]


def test_every_property_has_a_fault_that_breaks_it():
    broke = {name for name, *_ in FAULTS.values()} | set(ENGINE_FAULTS)
    assert broke == {property.name for property in PROPERTIES}


def test_a_sound_game_passes_and_says_so():
    verdict = bk.check(broken())
    assert (
        verdict and verdict.failures == verdict.skipped == verdict.unreached == verdict.notes == ()
    )
    assert repr(verdict).startswith("Broken passes all 19 checks, in 24 matches (")
    assert "The log gives no secret away." in verdict._repr_html_()


def test_a_secret_may_be_told_as_it_is_spent():
    showdown = {"face=face,": "face=[player.fist for player in state.players],"}
    assert bk.check(broken(OMEN | showdown))


def test_what_is_conserved_is_checked():
    verdict = bk.check(broken(), games=1, conserved=lambda state: {"turn": state.turn, "n": 2})
    (failure,) = verdict.failures
    assert (failure.name, len(failure.moves)) == ("pieces", 2)
    assert "from {'turn': 1} to {'turn': 2}" in failure.message


def test_an_endless_game_is_caught_at_the_real_limit():
    (failure,) = bk.check(broken({"points += 1": "points += 0"}), games=1).failures
    assert "after 200,000 moves" in failure.message


def test_a_game_that_only_stubborn_play_makes_endless_passes_with_a_quick_note():
    verdict = bk.check(broken({"points += 1": "points += nearest.fist"}), games=16)
    (note,) = verdict.notes
    assert verdict and "always picks the first legal move" in note and "after 2,000 moves" in note
    assert int(re.search(r"\(([\d,]+) moves", repr(verdict))[1].replace(",", "")) < 3000
    assert "Note: When" in repr(verdict) and note in verdict._repr_html_()


def test_the_replay_can_be_pasted_or_opened():
    game = broken(RAISES)
    verdict = bk.check(game)
    (failure,) = verdict.failures
    assert not verdict and verdict.passed == () and "log" in verdict.skipped
    with pytest.raises(ZeroDivisionError):
        exec(failure.code, {"game": game})
    assert bk.Table(failure.match).match.played() == list(failure.moves[:-1])

    game = broken(TELLS)
    verdict, pasted = bk.check(game, games=1), {"game": game}
    exec(verdict.failures[0].code, pasted)
    assert pasted["match"] == verdict.failures[0].match
    assert str(pasted["match"].log_for(1)[0]).startswith("Player 1 hides")
    assert "FAILED log" in repr(verdict) and "match.play(move)" in repr(verdict)


def test_separate_faults_are_all_reported():
    verdict = bk.check(broken(TELLS | {"to {goal}": "to {gaol}"}), games=2)
    assert [failure.name for failure in verdict.failures] == ["words", "log"]


def test_a_house_rule_is_checked_and_a_long_match_shrunk():
    def rolls_again(original, state, mage, element, spell):
        state.discard.append(spell)
        original(state, mage, element, spell)

    from tests.games.elemental.invariants import conserved

    house = bk.load("elemental").override("spell.on_pure", effect=rolls_again)
    failure = bk.check(house, games=3, conserved=conserved).failures[0]
    assert failure.name == "pieces" and failure.moves[-1].startswith("cast")
    assert len(failure.moves) <= 5


def test_a_clause_that_no_match_reaches_is_named():
    game = broken({}, "rules.clause('win.luck', 'Never.', events={'never': 'Never.'})")
    verdict = bk.check(game, games=1)
    assert verdict.unreached == ("win.luck",) and "No match reached win.luck." in repr(verdict)


def test_a_message_stays_text():
    game = broken({"state.turn += 1": "raise ValueError('<script>')"})
    page = bk.check(game)._repr_html_()
    assert "&lt;script&gt;" in page and "<script>" not in page


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"game": "elemental"}, r'bk.check\(bk.load\("elemental"\)\)'),
        (
            {"game": bk.Rules("mine", state=type(bk.load("elemental").start(1).state))},
            r"bk.load\(rules\)",
        ),
        ({"games": 0}, "at least 1"),
        ({"seed": "abc"}, "whole number"),
        ({"conserved": 52}, r"takes \(state\)"),
    ],
)
def test_senseless_arguments_are_refused(options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        bk.check(**{"game": bk.load("elemental")} | options)


def test_it_needs_no_test_tools_and_no_screen():
    code = (
        "import sys, boardkit as bk\n"
        "assert bk.check(bk.load('elemental'), games=1)\n"
        "assert not {'pytest', 'hypothesis', 'pandas', 'ipywidgets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
