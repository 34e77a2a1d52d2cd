"""Short ways to set out a position and to read one."""

import boardkit as bk

GRIMOIRE = ["air", "ward", "spell", "earth", "fire", "water", "ward", "spell", "air", "earth"]


def duel(*, hand=(), mine=None, theirs=None, others=(), game=None, **more):
    """Seat 0 is to move. Further keywords are knobs, or else keys of the position."""
    game = game or bk.load("elemental")
    knobs = {name: more.pop(name) for name in list(more) if hasattr(game.knobs, name)}
    rivals = [{"fire": "pure"} if theirs is None else theirs, *others]
    mages = [{"hand": list(hand), "mana": {"water": "pure"} if mine is None else mine}]
    mages += [{"hand": ["ward", "theft", "earth"], "mana": mana} for mana in rivals]
    spell = "air_spell" if knobs.get("typed_spells") else "spell"
    grimoire = [spell if card == "spell" else card for card in GRIMOIRE]
    position = {"mages": mages, "grimoire": grimoire, **more}
    return game.tweak(players=len(mages), **knobs).start(seed=1, position=position)


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def mana(match, seat):
    return match.state.mages[seat].mana


def hand(match, seat):
    return match.state.mages[seat].hand


def discards(match):
    return sorted(match.state.discard)


def legal(match, verb=None):
    return [str(move) for move in match.moves() if verb in (None, move.verb)]


def refused_by(match, move):
    refusal = match.why_not(move)
    return refusal and refusal.clause
