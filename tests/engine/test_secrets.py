"""Secrets with several owners, and cards that a seat has been shown."""

import copy
import json
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

import boardkit as bk
from boardkit.engine.inputs.values import plain


class Do(bk.Move):
    what: Literal["peek", "draw", "shuffle", "wait"]


@dataclass(slots=True)
class Player:
    seat: int
    hand: Annotated[list[str], bk.Secret("seat", pool="cards")] = field(default_factory=list)
    role: Annotated[int, bk.Secret("seat", guess=lambda s, p, rng: rng.randrange(2))] = 0


@dataclass(slots=True)
class Cards(bk.State):
    players: list[Player] = field(default_factory=lambda: [Player(n) for n in range(3)])
    deck: Annotated[list[str], bk.Secret(pool="cards")] = field(default_factory=list)
    chests: Annotated[dict[str, list[int]], bk.Secret(pool="gold")] = field(default_factory=dict)
    code: Annotated[tuple[int, ...], bk.Secret(pool="gold")] = (7, 8)


def card_game(told_to=lambda seat: seat):
    rules = bk.Rules("peeking", state=Cards, seats=3, piles=["deck"])
    rules.clause("turn.do", "Do one thing.", events={"saw": "Saw {card}.", "saw?": "Saw a card."})
    rules.clause("end", "It ends after six turns.")

    @rules.begins
    def deal(state):
        state.deck = state.luck.shuffled("deck", "AAABBBCCCDDDEEE")
        state.chests = {"oak": [1, 2], "iron": [3]}
        for player in state.players:
            player.hand = [state.deck.pop(0)]
        state.then(*[("do", turn % 3) for turn in range(6)], ("end",))

    @rules.offers("do", clause="turn.do")
    def things(state, seat):
        return Do.every()

    @rules.effect("turn.do", of=Do)
    def do(state, move):
        if move.what == "peek":
            card = state.show(state.to_move, state.deck, 1)
            state.tell("saw", card=bk.KnownTo(told_to(state.to_move), card))
        elif move.what == "draw":
            state.players[state.to_move].hand.append(state.deck.pop(0))
        elif move.what == "shuffle":
            state.deck[:] = state.luck.shuffled("deck", state.deck)

    @rules.effect("end", step="end")
    def end(state):
        state.finish("end")

    rules.evaluates(lambda state, seat: 0.0)
    return bk.load(rules)


GAME = card_game()


def played(*things, seed=1, game=GAME):
    match = game.start(seed)
    for thing in things:
        match.play(f"do {thing}")
    return match


def known(state, seat):
    return {place: card for place, card in enumerate(state.view(seat)["deck"]) if card != "?"}


def test_a_shown_card_is_in_the_view_and_the_samples_of_that_seat_alone():
    state = played("peek").state
    card = state.deck[1]
    assert [known(state, seat) for seat in (0, 1, None)] == [{1: card}, {}, {}]
    assert sum(state.view(0)["unseen"]["cards"].values()) == 13
    mine, theirs = ([state.sample(seat, seed) for seed in range(20)] for seat in (0, 1))
    assert all(one.deck[1] == card and one.view(0) == state.view(0) for one in mine)
    assert len({one.deck[1] for one in theirs}) > 1
    assert all(known(one, 0) == {} for one in theirs)
    for one in mine:
        cards = [*one.deck, *(card for player in one.players for card in player.hand)]
        assert "".join(sorted(cards)) == "AAABBBCCCDDDEEE"


@pytest.mark.parametrize("seed", range(12))
def test_it_is_followed_among_equal_cards_until_it_leaves_or_is_shuffled(seed):
    card = played(seed=seed).state.deck[1]
    assert known(played("peek", "draw", seed=seed).state, 0) == {0: card}
    drawn = played("peek", "draw", "draw", seed=seed)
    assert known(drawn.state, 0) == {}
    assert drawn.view(0)["players"][2]["hand"] == ["?", "?"]
    assert known(played("peek", "shuffle", seed=seed).state, 0) == {}
    assert "shown cards" not in drawn.position()


def test_a_card_that_comes_back_is_not_known_again():
    state = played("peek", "draw").state
    state.apply("do draw")
    state.deck.insert(0, state.players[2].hand.pop())
    assert known(state, 0) == {}


def test_it_survives_copies_files_positions_and_rewinding(tmp_path):
    match = played("peek", "peek", "draw")
    view = match.view(1)
    match.save(tmp_path / "match.json")
    opened = bk.open_match(tmp_path / "match.json", game=GAME)
    position = json.loads(json.dumps(match.position()))
    assert position["shown cards"] == [{"at": ["deck", 0], "seats": [0, 1]}]
    for other in (opened, GAME.start(position=position), copy.deepcopy(match)):
        assert other.view(1) == view
        assert other.state == match.state
    assert copy.deepcopy(match.state).view(1) == view
    del position["shown cards"]
    assert GAME.start(position=position).state != match.state
    opened.goto(1)
    assert [len(known(opened.state, seat)) for seat in (0, 1)] == [1, 0]
    opened.undo()
    assert "shown cards" not in opened.position()


def test_a_field_is_forgotten_when_it_is_given_an_equal_value():
    state = played().state
    assert state.show([0, 1], state.players[2], "role") == 0
    assert [state.view(seat)["players"][2]["role"] for seat in (0, 1, None)] == [0, 0, "?"]
    assert {state.sample(1, seed).players[2].role for seed in range(20)} == {0}
    state.players[2].role = 0
    assert state.view(0)["players"][2]["role"] == "?"


def test_whole_hands_tables_and_tuples_can_be_shown():
    state = played().state
    hand = state.players[1].hand
    state.show(0, hand)
    hand.append(state.deck.pop())
    state.show("all", state.chests["oak"], -1)
    state.show(0, state.chests, "iron")
    state.show(0, state.code, 0)
    view = state.view(0)
    assert view["players"][1]["hand"] == [hand[0], "?"]
    assert (view["chests"], view["code"]) == ({"oak": ["?", 2], "iron": [3]}, [7, "?"])
    assert view["unseen"]["gold"] == {"1": 1, "8": 1}
    assert state.view(None)["chests"] == {"oak": ["?", 2], "iron": ["?"]}
    assert state.sample(0, 3).view(0) == view
    assert type(plain(state.chests)["oak"][1]) is int  # As an event would store it.


@pytest.mark.parametrize(
    ("show", "message"),
    [
        (lambda s: s.show(3, s.deck, 0), "must be a seat from 0 to 2"),
        (lambda s: s.show(s.players[0], s.deck, 0), "must be a seat"),
        (lambda s: s.show(0, s.deck, 12), '"deck" has no place 12. It holds 12'),
        (lambda s: s.show(0, s.deck[0]), "takes a secret list or table"),
        (lambda s: s.show(0, s.deck[:2]), "takes a secret list or table"),
        (lambda s: s.show(0, s.players[1], "rol"), 'Did you mean "role"'),
    ],
)
def test_a_mistaken_peek_is_explained(show, message):
    with pytest.raises(bk.RuleError, match=message):
        show(played().state)


@pytest.mark.parametrize(
    ("shown", "message"),
    [
        ([{"at": ["deck", 40], "seats": [0]}], "no secret lies at"),
        ([{"at": ["players", 0, "seat"], "seats": [0]}], "no secret lies at"),
        ([{"at": ["deck", 0], "seats": [5]}], "must be a seat"),
        ("deck", "must be a list"),
    ],
)
def test_a_mistaken_position_is_explained(shown, message):
    with pytest.raises(bk.PositionError, match=message):
        GAME.start(position=played().position() | {"shown cards": shown})


def test_an_event_can_be_known_to_several_seats():
    match = played("peek", game=card_game(told_to=lambda seat: [seat, 2]))
    said = f"Saw {match.state.deck[1]}."
    assert [str(match.log_for(seat)[-1]) for seat in range(3)] == [said, "Saw a card.", said]


def test_the_check_passes_a_peek_and_catches_one_told_to_others():
    assert bk.check(GAME, games=3)
    verdict = bk.check(card_game(told_to=lambda seat: [0, 1, 2]), games=3)
    assert [failure.name for failure in verdict.failures] == ["log"]
    assert "seat 1 reads" in str(verdict)


def owned_by(owner):
    @dataclass(slots=True)
    class Plot(bk.State):
        plan: Annotated[str, bk.Secret(owner, pool="plans")] = "flee"
        plotters: list[int] = field(default_factory=lambda: [0, 1])

    rules = bk.Rules("plot", state=Plot, seats=3)
    rules.clause("end", "It ends at once.")
    rules.begins(lambda state: state.finish("end"))
    return bk.load(rules).start(1)


@pytest.mark.parametrize("owner", [(0, 1), [0, 1], "plotters", lambda state, _: {0, 1}])
def test_a_secret_can_be_known_to_several_seats(owner):
    match = owned_by(owner)
    assert [match.view(seat)["plan"] for seat in (0, 1, 2, None)] == ["flee", "flee", "?", "?"]


@pytest.mark.parametrize("answer", [3, -1, True, "everyone", [0, "1"], 0.5, {"seat": 0}])
def test_an_owner_that_is_no_seat_gets_an_error(answer):
    with pytest.raises(bk.RuleError, match=r'owner of the secret "plan" is .* a list of seats'):
        owned_by(lambda state, _: answer).view(0)


def test_an_owner_that_is_no_field_gets_an_error():
    with pytest.raises(bk.RuleError, match='Did you mean "plotters"'):
        owned_by("plotter").view(0)
