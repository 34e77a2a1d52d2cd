"""What each house rule of exercises.toml must make true. None: the case stays as it was."""

from typing import TYPE_CHECKING

from ..moves import Go, Split

if TYPE_CHECKING:
    from boardkit.exercises import Case


def no_sharing(case: "Case") -> bool | None:
    move, state = case.move, case.before
    if not isinstance(move, Go):
        return None
    ahead = state.beside(state.hero.at, move.direction)
    return not case.allowed if ahead == state.rival(state.hero).at else None


def stout_shields(case: "Case") -> bool | None:
    before, usual = case.before, case.usual
    if not (isinstance(case.move, Split) and usual) or usual.clash == before.clash:
        return None
    clash, fight, stars = case.after.clash, before.fight, before.stars
    if clash is None:  # The next fight has begun, and has cleared the dice away.
        return True
    sides = [
        (before.heroes[fight.seat], clash.hero_throw, clash.foe_throw),
        (before.foe(fight), clash.foe_throw, clash.hero_throw),
    ]
    return all(
        own.wounds == min(side.life, max(0, stars(other.attack) - 2 * stars(own.defence)))
        for side, own, other in sides
    )
