"""Short ways to set a scene in The Stopped Clock, and to read it.

   a b c d e f g h
1  S S+L L L+T T T     Study, Library (key), Tower
2  S S L L L T T T     a door from d2 to d3, a sealed one from h2 to h3
3  D D+G G G G W W     Dining room, Gallery, Workshop (lamps)
4  D D G G G G+W W     doors from a4, e4 and h4 to row 5
5  C C K K H H P P     Cellar (tiles), Kitchen, Hall, Parlour
6  C C+K K+H H+P P

The first investigator is the Nurse: 11 health, 9 sanity, strength 4, agility 7, intellect 3,
will 7, lore 5, luck 2. The second is the Boxer.
"""

import boardkit as bk
from boardkit.lab.bots import chance_for, choose

GAME = bk.load("mansion")
CLUES = ["letter", "drawing", "diary", "plate"]
PASS, FAIL = 1, 10


def house(*investigators, game=GAME, monsters=(), rolls=(), **position):
    """Each investigator is a space or a table, and each monster is "kind space"."""
    match = game.start(
        seed=1,
        position={
            "investigators": [{"space": i} if isinstance(i, str) else i for i in investigators],
            "monsters": [dict(zip(("kind", "space"), m.split(), strict=True)) for m in monsters],
            **position,
        },
    )
    if rolls:
        match.rig("test", *rolls)
    return match


def keepers_turn(*investigators, **position):
    return house(*investigators, to_move=0, **position)


def window(*investigators, hand, threat=9, **position):
    """The window at the start of the Nurse's turn."""
    agenda = [["window", 1, "start"], ["go_on", 1], ["end_turn", 1], ["next_turn"]]
    turn = {"agenda": agenda, "steps": 2, "actions": 1, "waiting": [2], "round": 1}
    return house(*investigators, mythos_hand=hand, threat=threat, **turn, **position)


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def nurse(match):
    return match.state.investigator(1)


def asked(match):
    return match.state.asked


def legal(match, verb=""):
    return [str(move) for move in match.moves() if str(move).startswith(verb)]


def refused_by(match, move):
    refusal = match.why_not(move)
    return refusal and refusal.clause


def told(match, key):
    return [event.args for event in match.log if event.key == key]


def greedy(match):
    return str(choose(bk.bot("greedy"), match.state, chance_for(0)))


def states(state, seed, keeper="greedy", team="greedy"):
    """Lets bots play on, and yields the state before each decision."""
    rng = chance_for(seed)
    while not state.result:
        yield state
        state.apply(choose(bk.bot(team if state.to_move else keeper), state, rng))


def played_out(state, seed, **bots):
    for _ in states(state, seed, **bots):
        pass
    return state
