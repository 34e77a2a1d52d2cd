"""The odds that are shown before a roll. Each is None if a house rule could make it untrue."""

from statistics import fmean

from boardkit.engine import Scene

from ..chapters.combat import attack_and_defence_dice
from ..impossible import MOST
from ..state import Fight, Values
from .from_scene import decision, sample


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    rounded = round(chance * 100)
    return f"{min(99, max(1, rounded)) if 0 < chance < 1 - 1e-12 else rounded}%"


def of_trial(scene: Scene, trial: str) -> float | None:
    hero = scene.view["heroes"][decision(scene)[1]]
    chance: float | None = scene.odds.trial(trial, hero["items"], hero["altar"])
    return chance


def of_hades(scene: Scene) -> float | None:
    hero = scene.view["heroes"][decision(scene)[1]]
    chance: float | None = scene.odds.hades(min(hero["failures"], MOST), hero["altar"])
    return chance


def fighters(scene: Scene) -> tuple[Values, Values]:
    """The dice of the hero who is fighting, and of the foe."""
    state, fight = sample(scene), scene.view["fight"]
    hero = state.heroes[fight["seat"]]
    return state.values(hero), state.foe_values(Fight(fight["seat"], fight["foe"]))


def of_splits(scene: Scene) -> list[tuple[float, float]] | None:
    """For each split of the seat to move, the mean wounds that it deals and takes in this round,
    if the other side is as likely to make one split as another."""
    own, other = fighters(scene)
    if decision(scene)[1] != scene.view["fight"]["seat"]:
        own, other = other, own
    replies = [attack_and_defence_dice(other, split) for split in range(other.combat + 1)]
    means = []
    for split in range(own.combat + 1):
        ours = attack_and_defence_dice(own, split)
        dealt = [scene.odds.wounds(ours[0], defence) for _, defence in replies]
        taken = [scene.odds.wounds(attack, ours[1]) for attack, _ in replies]
        if None in dealt + taken:
            return None
        means.append((fmean(map(_mean, dealt)), fmean(map(_mean, taken))))
    return means


def _mean(chances: list[float]) -> float:
    return sum(wounds * chance for wounds, chance in enumerate(chances))
