"""Exact odds of trials, wounds and whole fights. They follow the knobs."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache, cached_property
from itertools import product
from math import comb, fsum
from typing import Any

from boardkit.engine import BoardkitError, Game, RuleError
from boardkit.engine.inputs.values import brief, suggest, whole

from .cards import HADES
from .chapters.combat import attack_and_defence_dice
from .chapters.combat import wounds as wounds_by_the_rules
from .chapters.hades import challenge_dice
from .chapters.temples import is_favoured, trial_dice
from .declaration import rules
from .knobs import GardenKnobs
from .odds_tables import FightStrategy, WoundTable, best_mixes
from .state import Fight, Hero, Maze, Values

Chances = list[float]
"""The chance of 0, of 1, of 2 and so on."""
MOST_DICE = 200
TEMPLE = "a1"
"""Where a sketch has its temple. Any square would do."""
ROUND = ("combat.split", "combat.roll")
WHOLE_FIGHT = (*ROUND, "combat.start", "combat.end", "hades.fall")


def star_chances(knobs: GardenKnobs, dice: int) -> Chances:
    """The chance of each number of stars on so many dice."""
    star = knobs.star_faces / knobs.die_faces
    return [comb(dice, n) * star**n * (1 - star) ** (dice - n) for n in range(dice + 1)]


@rules.odds
class GardenOdds:
    """Under a house rule that could make a figure wrong, the plain figures are None."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._knobs: GardenKnobs = game.knobs
        self._wounds: dict[tuple[int, int], Chances | None] = {}

    def trial(self, name: str, items: Sequence[str] = (), altar: str | None = None) -> float | None:
        """The chance to pass a trial with these items. `altar`: the deity who has the seal."""
        content = self._knobs.content
        trial = content.trials[_known(name, content.trials, "trial")]
        deity = next(deity for deity, card in content.deity.items() if name in card.trial)
        hero = Hero(TEMPLE, altar=self._altar(altar), items=self._items(items))
        state = self._sketch(temples={TEMPLE: deity})
        dice = trial_dice(state, hero, trial)
        return self._at_least(trial.stars, dice, is_favoured(state, hero), "temple.trial")

    def hades(self, failures: int = 0, altar: str | None = None) -> float | None:
        """The chance to beat the next challenge, after so many failures."""
        failures = _number(failures, "failures", 0, 1000)
        state, hero = self._sketch(), Hero(HADES, failures=failures, altar=self._altar(altar))
        stars, dice = self._knobs.hades_stars, challenge_dice(state, hero)
        return self._at_least(stars, dice, is_favoured(state, hero), "hades.challenge")

    def wounds(self, attack: int, defence: int) -> Chances | None:
        """The chance of 0, 1, 2... wounds when so many attack dice meet so many defence dice."""
        dice = _number(attack, "attack", 0, MOST_DICE), _number(defence, "defence", 0, MOST_DICE)
        if dice not in self._wounds:
            self._wounds[dice] = None if self._changed(*ROUND) else self._work_out_wounds(*dice)
        chances = self._wounds[dice]
        return chances and list(chances)

    def wound_table(self, foe: str, items: Sequence[str] = ()) -> WoundTable:
        """The mean wounds of one round against a character, for each pair of splits."""
        table = self._rounds(foe, items, ROUND)
        dealt, taken = (
            [[fsum(n * p for n, p in enumerate(cell[side])) for cell in row] for row in table]
            for side in (0, 1)
        )
        return WoundTable(self._title(foe), dealt, taken)

    def fight(
        self,
        foe: str,
        items: Sequence[str] = (),
        *,
        life: int | None = None,
        foe_life: int | None = None,
        rounds: int | None = None,
    ) -> FightStrategy:
        """The best play for both sides, when all that counts is that the foe falls and the hero
        does not. `life`, `foe_life` and `rounds` are what is left: by default, all."""
        table, knobs = self._rounds(foe, items, WHOLE_FIGHT), self._knobs
        full = knobs.content.character[foe].life
        life = knobs.hero_life if life is None else _number(life, "life", 1, 9)
        foe_life = full if foe_life is None else _number(foe_life, "foe_life", 1, 9)
        rounds = knobs.combat_rounds if rounds is None else _number(rounds, "rounds", 1, 20)

        def payoffs(life: int, foe_life: int, rounds: int) -> list[list[float]]:
            def after(dealt: Chances, taken: Chances) -> float:
                outcomes = product(enumerate(dealt), enumerate(taken))
                return fsum(
                    p * q * chance(life - lost, foe_life - hit, rounds - 1)
                    for (hit, p), (lost, q) in outcomes
                )

            return [[after(*cell) for cell in row] for row in table]

        @cache
        def chance(life: int, foe_life: int, rounds: int) -> float:
            if life <= 0 or foe_life <= 0 or not rounds:
                return float(life > 0 >= foe_life)
            return best_mixes(payoffs(life, foe_life, rounds))[0]

        first = payoffs(life, foe_life, rounds)
        return FightStrategy(self._title(foe), first, *best_mixes(first))

    def __repr__(self) -> str:
        return "<Garden's odds: trial, hades, wounds, wound_table, fight>"

    def _changed(self, *clauses: str) -> list[str]:
        return [clause for clause in clauses if self._game.rulebook[clause].overridden]

    def _at_least(self, stars: int, dice: int, favoured: bool, clause: str) -> float | None:
        """While a hero is short of stars there is a blank, so a reroll is as good as a die more."""
        if self._changed(clause):
            return None
        rolls = min(dice, MOST_DICE) + self._knobs.rerolls * favoured
        return fsum(star_chances(self._knobs, rolls)[stars:]) if stars <= dice else 0.0

    @cached_property
    def _bare_state(self) -> Maze:
        """A state with knobs and nothing else. A rule that looks at more fails on it, as it must:
        its odds would depend on the position."""
        state: Maze = self._game.start(0, {}).state
        for name in ("luck", "turn", "to_move", "asked", "agenda", *(f.name for f in fields(Maze))):
            delattr(state, name)
        return state

    def _work_out_wounds(self, attack: int, defence: int) -> Chances | None:
        chances: dict[int, float] = {}
        stars = [enumerate(star_chances(self._knobs, dice)) for dice in (attack, defence)]
        for (hits, p), (blocks, q) in product(*stars):
            try:
                wounds = wounds_by_the_rules(self._bare_state, hits, blocks)
            except BoardkitError:
                return None
            chances[wounds] = chances.get(wounds, 0.0) + p * q
        if not 0 <= min(chances) <= max(chances) <= 10 * MOST_DICE:
            return None
        return [chances.get(wounds, 0.0) for wounds in range(max(chances) + 1)]

    def _rounds(
        self, foe: str, items: Sequence[str], clauses: Sequence[str]
    ) -> list[list[tuple[Chances, Chances]]]:
        """The wounds dealt and taken, by the hero's split and then the foe's."""
        name = _known(foe, self._knobs.content.character, "character")
        state = self._sketch()
        ours, theirs = (
            state.values(Hero(items=self._items(items))),
            state.foe_values(Fight(0, name)),
        )

        def hurt(attacker: Values, split: int, defender: Values, reply: int) -> Chances:
            attack, _ = attack_and_defence_dice(attacker, split)
            _, defence = attack_and_defence_dice(defender, reply)
            chances = self.wounds(attack, defence)
            if (changed := self._changed(*clauses)) or chances is None:
                raise RuleError(
                    f"With this house rule for {(changed or ['combat.wound'])[0]}, these odds "
                    "cannot be worked out. bk.simulate can estimate them."
                )
            return chances

        return [
            [
                (hurt(ours, own, theirs, other), hurt(theirs, other, ours, own))
                for other in range(theirs.combat + 1)
            ]
            for own in range(ours.combat + 1)
        ]

    def _sketch(self, **parts: Any) -> Maze:
        """Just enough of a state for the rules to count a hero's dice and rerolls."""
        state = Maze(**parts)
        state.knobs = self._knobs
        return state

    def _items(self, items: Sequence[str]) -> list[str]:
        if not isinstance(items, list | tuple):
            raise BoardkitError(f'Give the items as a list, such as ["spear"], not {brief(items)}.')
        return [_known(item, self._knobs.content.item, "item") for item in items]

    def _altar(self, deity: str | None) -> str | None:
        return None if deity is None else _known(deity, self._knobs.content.deity, "deity")

    def _title(self, name: str) -> str:
        return self._knobs.content.cards[name].title or name


def _known(name: str, names: Any, what: str) -> str:
    if not isinstance(name, str) or name not in names:
        raise BoardkitError(f"There is no {what} {brief(name)}.{suggest(name, names)}")
    return name


def _number(value: int, what: str, low: int, high: int) -> int:
    if not low <= whole(value, what) <= high:
        raise BoardkitError(f"{what} must be from {low} to {high}, not {value}.")
    return int(value)
