"""Short ways to set out a position and to read one."""

import boardkit as bk
from boardkit.games.garden.knobs import GardenKnobs

STAR, BLANK = 6, 1
GAME = bk.load("garden")
AVENUE = {"d2": "ns", "d3": "nesw", "d4": "ns", "d5": "nesw", "d6": "ns"}
"""An open way from one entrance to the other, with the fountains on c3 and e5 beside it."""


def maze(*, me=None, rival=None, game=GAME, rules=None, **position):
    """Seat 0 has placed a tile and has 3 steps, unless keys say otherwise. `rules` are knobs."""
    assert set(rules or {}) <= set(GardenKnobs.model_fields)
    if not {"drawn", "fight", "pile"} & set(position):
        position.setdefault("steps", 3)
    position = {"heroes": [me or {}, rival or {}], "tiles": AVENUE, **position}
    return (game.tweak(**rules) if rules else game).start(seed=1, position=position)


def draw(card, **more):
    """Seat 0 has just stepped onto a ? on d2 and drawn this card."""
    match = maze(mysteries=["d2"], **more)
    match.rig("deck", card)
    return play(match, "go north")


def fight(foe, *, me=None, life=None, **more):
    """Seat 0 is about to split its dice against this character, on d2."""
    character = {"at": "d2"} | ({"life": life} if life else {})
    me = {"at": "d2", **(me or {})}
    return maze(me=me, characters={foe: character}, fight={"seat": 0, "foe": foe}, **more)


def clash(match, splits, dice):
    """One round. `dice` has * for a star and . for a blank, in the order of rolling."""
    match.rig("combat", *faces(dice))
    return play(match, *(f"split {attack}" for attack in splits))


def faces(dice):
    return [STAR if die == "*" else BLANK for die in dice if die != " "]


def roll(match, stream, dice, move):
    match.rig(stream, *faces(dice))
    return play(match, move)


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def finish_turn(match):
    """The seat to move places any tile far from the avenue, and moves nothing."""
    turn = match.state.turn
    while match.state.turn == turn and not match.result:
        moves = legal(match)
        idle = [move for move in moves if move in ("stop", "halt") or move.startswith("place a")]
        match.play((idle or moves)[0])
    return match


def hero(match, seat=0):
    return match.state.heroes[seat]


def asked(match):
    return match.state.asked[:2]


def legal(match, verb=None):
    return [str(move) for move in match.moves() if verb in (None, move.verb)]


def refused_by(match, move):
    refusal = match.why_not(move)
    return refusal and refusal.clause


def told(match, seat="all"):
    """The lines that the last move put in the log."""
    return [str(event) for event in match.log_for(seat) if event.step == match.step]
