"""One match under random knobs, with the invariants on. Its seed fixes knobs, players and luck.

At every decision: the mover is a seat, it has a legal move, and the turn is not endless.
At one decision in 32, and at the end: `conserved` of the game's invariants.py is as it was dealt,
and the game's own position checks pass.
At the end: the result cites a clause, its winners are seats, and no move is left.

One match in 100 is thorough. It makes all those checks at each of its first 300 decisions. At one
in 32 of those, and at the end, the candidates are among `all_moves`, `why_not` agrees with `moves`,
the position starts the same state, and a sample is possible and has the seat's view. At one of them
and at the end the board is drawn, and its first 1,000 events are put into words.
"""

import json
from functools import cache
from importlib import import_module

import boardkit as bk
from boardkit.engine.core.events import as_seen
from boardkit.engine.core.knobs import MAX_COPIES, specs
from boardkit.engine.history.position import check_possible, to_position
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force, match_from, worded
from boardkit.lab.bots import chance_for, choose

SAMPLED = 1 / 32
THOROUGH = 100
WATCHED = 300
LONGEST_TURN = 5_000
LONGEST_MATCH = 5_000_000
WIDE = 100
"""A wider range is drawn from up to twice the default, or a few matches would take all the time."""


@cache
def standard(name):
    return bk.load(name)


@cache
def declared(name):
    """The knobs that the form shows. The others hold content."""
    return [spec for spec in specs(type(standard(name).knobs)).values() if spec.form]


def is_valid(name, knobs):
    try:
        return standard(name).tweak(**knobs)
    except bk.KnobError:
        return None


@cache
def bounds(name, knob):
    """With no declared top, a range ends at the last number that the standard game takes."""
    spec = next(spec for spec in declared(name) if spec.name == knob)
    if spec.high is not None:
        return spec.low, spec.high
    return spec.low, max(n for n in range(spec.low, WIDE) if is_valid(name, {knob: n}))


@cache
def ends(name):
    """Each knob at each end of its range, or at each choice. In a table, each entry is a knob."""
    found = []
    for spec in declared(name):
        if spec.choices or isinstance(spec.default, bool):
            values = spec.choices or (False, True)
        elif isinstance(spec.default, int):
            values = bounds(name, spec.name)
        elif isinstance(spec.default, dict):
            values = [{key: count} for key in spec.default for count in (0, MAX_COPIES)]
        else:
            values = (spec.default, spec.default[::-1])
        found += [(spec.name, value) for value in values]
    return found


def any_value(name, spec, rng):
    if spec.choices or isinstance(spec.default, bool):
        return rng.choice(spec.choices or (False, True))
    if isinstance(spec.default, dict):
        most = rng.choice([1, 3, 12])
        return {key: rng.randint(0, most) for key in spec.default}
    if isinstance(spec.default, int):
        low, high = bounds(name, spec.name)
        return rng.randint(low, high if high - low < WIDE else min(high, 2 * spec.default))
    return sorted(spec.default, key=lambda _: rng.random())


def random_game(name, seed):
    """The seeds take the ends in turn. A quarter, half or all of the other knobs are random."""
    rng = chance_for(seed, 1)
    pinned, end = ends(name)[seed % len(ends(name))]
    for _ in range(1000):
        share = rng.choice([0.25, 0.5, 1])
        knobs = {s.name: any_value(name, s, rng) for s in declared(name) if rng.random() < share}
        knobs[pinned] = knobs.get(pinned, {}) | end if isinstance(end, dict) else end
        if game := is_valid(name, knobs):
            return game
    raise AssertionError(f"No valid knobs were found with {pinned}={end}.")


def next_move(state, moves, rng, skill, hurry):
    """Greedy's move, the game's cheap way to get on, or any."""
    if skill and rng.random() < skill:
        return choose(bk.bot("greedy"), state, rng)
    return (hurry and hurry(state, moves, rng)) or rng.choice(moves)


def soak(name, seed):
    """Plays the match, or raises. Returns its last state and its number of decisions."""
    game, rng = random_game(name, seed), chance_for(seed)
    invariants = import_module(f"tests.games.{name}.invariants")
    hurry, seats = getattr(invariants, "hurry", None), range(game.seats)
    thorough = rng.randrange(THOROUGH) == 0
    skill = rng.choice([0.5, 1]) if rng.random() < getattr(invariants, "SKILLED", 0.1) else 0
    state = deal(game, seed, logged=thorough)
    dealt, drawn_at = invariants.conserved(state), rng.randrange(WATCHED // 4)
    decisions = turn = turn_began = 0
    while not state.result:
        watched, sampled = thorough and decisions < WATCHED, rng.random() < SAMPLED
        if watched or sampled:
            check_pieces(state, invariants, dealt)
        if watched and sampled:
            check_faces(state, rng)
        if watched and decisions == drawn_at:
            draw(state, rng)
        moves = state.moves()
        assert moves and state.to_move in seats, "nobody has a legal move"
        state.apply(next_move(state, moves, rng, skill if decisions < WATCHED else 0, hurry))
        decisions += 1
        if state.turn != turn:
            turn, turn_began = state.turn, decisions
        assert decisions - turn_began < LONGEST_TURN, "a turn does not end"
        assert decisions < LONGEST_MATCH, "the match does not end"
    check_pieces(state, invariants, dealt)
    assert state.result.clause in game.rulebook and set(state.result.winners) <= set(seats)
    assert (state.to_move, state.moves()) == (None, [])
    if thorough:
        check_faces(state, rng)
        draw(state, rng)
        for told in state._journal[:1000]:
            event = as_seen(told, rng.choice(["all", None, *seats]), 0, in_force(game).texts)
            assert worded(event, rng.choice(["en", "es", "it"]))
    return state, decisions


def check_pieces(state, invariants, dealt):
    assert invariants.conserved(state) == dealt, "a piece was lost or gained"
    check_possible(state)


def check_faces(state, rng):
    """The ways in which a state shows itself agree with each other."""
    game, legal = state.game, state.moves()
    offered = in_force(game).referee.candidates(state)
    assert len(set(offered)) == len(offered) and set(offered) <= set(game.all_moves())
    for move in (*offered[:20], rng.choice(game.all_moves())):
        refusal = state.why_not(str(move))
        assert refusal.text() and move not in legal if refusal else move in legal
    assert game.start(position=json.loads(json.dumps(to_position(state)))).state == state
    seat = rng.randrange(game.seats)
    other = state.sample(seat, rng.randrange(1000))
    check_possible(other)
    assert other.view(seat) == state.view(seat), "a sample has another view"


def draw(state, rng):
    match = match_from(state)
    assert match.svg(rng.choice(["all", state.to_move]))
