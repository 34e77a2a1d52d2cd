"""A fixed Elemental position on which to try the engine and the Table."""

import boardkit as bk

GAME = bk.load("elemental")
POSITION = {
    "mages": [
        {"hand": ["spell", "ward", "air"], "mana": {"water": "pure"}},
        {"hand": ["theft", "earth", "antimagic"], "mana": {"fire": "pure", "air": "sealed"}},
    ],
    "grimoire": ["ward", "spell", "fire", "clairvoyance", "spell", "ward", "water", "spell"],
}


def duel(*moves, game=GAME):
    match = game.start(seed=1, position=POSITION)
    for move in moves:
        match.play(move)
    return match
