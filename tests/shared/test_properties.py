"""What must hold in any match of any game."""

import json
import pickle
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.position import check_possible
from boardkit.lab.bots import chance_for, choose
from tests.shared.playing import INVARIANTS, SETUPS, label, played, states

pytestmark = pytest.mark.parametrize(("name", "knobs"), SETUPS, ids=label)
seeds, lengths = st.integers(0, 10**6), st.integers(1, 120)
few = settings(max_examples=4)


@settings(max_examples=6)
@given(seed=seeds)
def test_every_match_ends_with_its_pieces_conserved(name, knobs, seed):
    game = bk.load(name, **knobs)
    conserved = INVARIANTS[name].conserved if name in INVARIANTS else lambda s: len(s.players)
    at_start = conserved(game.start(seed).state)
    for state in islice(states(game, seed, skill=seed % 2 / 2), 100_000):
        assert conserved(state) == at_start
        check_possible(state)
    assert state.result.clause in game.rulebook
    assert (state.to_move, state.moves()) == (None, [])


@few
@given(seed=seeds)
def test_moves_and_why_not_agree(name, knobs, seed):
    game, rng = bk.load(name, **knobs), chance_for(seed)
    every = game.all_moves()
    known = set(every)
    assert len({str(move).casefold() for move in every}) == len(every)
    for state in islice(states(game, seed, skill=0.5), 150):
        legal, offered = state.moves(), game._referee.candidates(state)
        assert len(set(offered)) == len(offered) and set(offered) <= known
        tried = {*rng.choices(every, k=4), *(rng.choices(offered, k=8) if offered else ())}
        for move in tried:
            refusal = state.why_not(str(move).upper())
            assert (refusal is None) == (move in legal)
            if refusal:
                assert refusal.clause in game.rulebook and refusal.text() and refusal.text("it")


@few
@given(seed=seeds, steps=lengths)
def test_undo_restores_the_position(name, knobs, seed, steps):
    game = bk.load(name, **knobs)
    match, positions = game.start(seed), []
    for move in played(game, seed, steps).played():
        positions.append(match.position())
        match.play(move)
    last = match.position()
    for position in reversed(positions):
        match.undo()
        assert match.position() == position
    match.goto(match.last_step)
    assert match.position() == last


@few
@given(seed=seeds, steps=lengths)
def test_a_position_starts_the_same_state(name, knobs, seed, steps):
    match = played(bk.load(name, **knobs), seed, steps)
    for step in range(match.last_step, -1, -3):
        match.goto(step)
        again = match.game.start(position=json.loads(json.dumps(match.position())))
        assert again.state == match.state
        assert again.moves() == match.moves()


@few
@given(seed=seeds, steps=lengths)
def test_a_saved_record_reopens_equal(name, knobs, tmp_path, seed, steps):
    match = played(bk.load(name, **knobs), seed, steps)
    match.goto(match.step // 2)
    match.play(match.moves()[-1])
    match.save(tmp_path / "match.json")
    opened = bk.open_match(tmp_path / "match.json")
    assert opened == match and opened.notices == []
    for one in (match, opened):
        one.switch(0)
    assert opened.state == match.state and opened.svg(0) == match.svg(0)
    assert [str(e) for e in opened.log_for(1)] == [str(e) for e in match.log_for(1)]
    assert pickle.loads(pickle.dumps(match.state)) == match.state


@few
@given(seed=seeds, steps=st.integers(1, 200))
def test_every_event_has_words_in_every_language(name, knobs, seed, steps):
    match = played(bk.load(name, **knobs), seed, steps)
    for event in [*match.log, *match.log_for(None)]:
        assert event.clause in match.game.rulebook
        for lang in ("en", "es", "it"):
            assert event._worded(lang)


@few
@given(seed=seeds, steps=lengths)
def test_nothing_hidden_leaks(name, knobs, seed, steps):
    """States that differ only in what is hidden from a seat are all the same to it."""
    match = played(bk.load(name, **knobs), seed, steps)
    for step in range(match.last_step, -1, -15):
        match.goto(step)
        state = match.state
        for seat in (None, *range(match.game.seats)):
            other = state.sample(seat, seed)
            check_possible(other)
            assert other.view(seat) == state.view(seat)
            assert other.sample(seat, 1) == state.sample(seat, 1)
            assert _picture(other, seat) == _picture(state, seat)
            if seat is not None and seat == state.to_move:
                assert other.moves() == state.moves()
                picks = [choose(bk.bot("greedy"), s, chance_for(1)) for s in (state, other)]
                assert picks[0] == picks[1]


def _picture(state, seat):
    scene = bk.Scene(bk.Match._begin(state.copy(), dealt=False), seat, "en", live=True)
    return scene._svg(), list(scene._gestures())


@few
@given(seed=seeds)
def test_the_log_tells_a_seat_only_what_it_may_know(name, knobs, seed):
    """Make one move in two worlds that a seat cannot tell apart. If it still cannot by its view,
    then it cannot by the log or the list of moves either."""
    game, rng = bk.load(name, **knobs), chance_for(seed)
    for state in islice(states(game, seed, skill=0.5), 0, 120, 3):
        seat = rng.randrange(game.seats)
        other = state.sample(seat, seed)
        other.luck = state.luck.copy()
        both = [move for move in state.moves() if move in other.moves()]
        if not both:
            continue
        move, worlds = (
            rng.choice(both),
            [bk.Match._begin(s.copy(), dealt=False) for s in (state, other)],
        )
        for world in worlds:
            world.play(move)
        if worlds[0].view(seat) == worlds[1].view(seat):
            assert worlds[0].log_for(seat) == worlds[1].log_for(seat)
            assert worlds[0].played(seat) == worlds[1].played(seat)


@few
@given(seed=seeds, steps=lengths)
def test_what_if_finds_no_difference_under_the_same_rules(name, knobs, seed, steps):
    match = played(bk.load(name, **knobs), seed, steps)
    for start in (0, match.step // 2):
        same = match.what_if(match.game.tweak(), start)
        assert (same.step, same.clause, same.choice) == (None, None, None)
        assert same.match.position() == match.position()
