"""The greedy keeper: spend each point of threat where it does most for the objective."""

from collections.abc import Mapping, Sequence
from random import Random

from boardkit.engine import Move

from ..cards import BOX, Effect
from ..chapters.keeper import cost, threat_gained
from ..chapters.pieces import is_below_monster_limit
from ..floorplan import Space
from ..moves import (
    Chant,
    Discard,
    Draw,
    MythosMove,
    PlayTrauma,
    Prowl,
    Rouse,
    Strike,
    Summon,
)
from ..state import Investigator, Mansion, Monster
from ..story import KeeperGoal
from .chances import chance
from .errands import FAR

# What things are worth to the keeper, in points of threat. Done and Pass are worth 0.
STEP, STUN, DROP, SKILL, TIME, OMEN, SUMMONED, CARD = 1.2, 2.0, 1.5, 0.8, 4.0, 4.0, 1.5, 1.0
BARGAIN = 0.7
NO_GOAL, NO_EFFECT = KeeperGoal(), Effect()


def keepers_move(state: Mansion, moves: Sequence[Move], rng: Random) -> Move:
    hunt = Hunt(state)
    merits = [(_worth(state, hunt, move), rng.random()) for move in moves]
    return moves[merits.index(max(merits))]


class Hunt:
    """Where monsters are wanted: at the altar, or else by the nearest prey."""

    def __init__(self, state: Mansion) -> None:
        self.state, self.altar, self.plan = state, _altar(state), state.knobs.paths
        self._to_prey: list[Mapping[Space, int]] | None = None

    def away(self, monster: Monster, space: Space) -> int:
        """Steps from a space to where that monster is wanted."""
        state, plan, altar = self.state, self.plan, self.altar
        is_chanter = altar and state.monsters_in(altar)[:1] == [monster]
        if is_chanter and not state.investigators_in(altar):
            return plan.distances(plan.spaces_of[altar]).get(space, FAR)
        if self._to_prey is None:
            prey = [one for one in state.living if not (one.insane and _goal(state).insane)]
            spaces = [one.space for one in prey or state.living if one.space]
            self._to_prey = [plan.distances([goal]) for goal in spaces]
        return min([steps.get(space, FAR) for steps in self._to_prey], default=FAR)


def _goal(state: Mansion) -> KeeperGoal:
    return state.story.objectives[state.objective].keeper if state.objective else NO_GOAL


def _altar(state: Mansion) -> str:
    """The room to chant in, if the objective needs omens."""
    chant = state.story.keeper.chant
    return chant.room if chant and _goal(state).omens else ""


def _worth(state: Mansion, hunt: Hunt, move: Move) -> float:
    match move:
        case MythosMove(card):
            price = state.knobs.all_mythos[card].cost
            kept = cost(state, Chant()) - threat_gained(state) if hunt.altar else 0
            if state.threat - price < kept:
                return -1
            return _worth_of_mythos(state, card) - BARGAIN * price
        case PlayTrauma(card):
            return 1 + _harm(state, state.investigator(state.asked[3]), BOX.trauma[card].effect)
        case Discard(card):
            return -_worth_of_mythos(state, card) if card in state.mythos_hand else 0
        case Strike(seat):
            return -state.investigator(seat).health
        case Prowl(number, space):
            monster = state.monster(number)
            return hunt.away(monster, monster.space) - hunt.away(monster, space) - 0.1
        case Chant():
            return 9 if hunt.altar else -1
        case Summon() | Rouse() | Draw():
            return _worth_of_action(state, hunt, move) / cost(state, move) - BARGAIN
    return 0


def _worth_of_action(state: Mansion, hunt: Hunt, move: Summon | Rouse | Draw) -> float:
    altar = hunt.altar
    unattended = bool(altar) and not state.monsters_in(altar)
    if isinstance(move, Draw):
        hand, _, _ = state.cards(move.deck)
        return CARD * (len(hand) < (len(state.team) if move.deck == "mythos" else 1))
    if isinstance(move, Summon):
        if len(state.monsters) >= len(state.knobs.monster_numbers):
            return 0  # A house rule may allow it, but the box has no figure left.
        if unattended and state.story.plan.room_of[move.space] == altar:
            return 8
        newcomer = Monster(move.kind, move.space)
        wanted = len(state.monsters) < len(state.team) + bool(altar)
        lasting = min(state.health_left(newcomer), 4) / 4
        near = 2.2 - 0.1 * hunt.away(newcomer, move.space)
        return _menace(state, newcomer) * (0.5 + lasting) * near * (1 if wanted else 0.4)
    monster = state.monster(move.monster)
    away, speed = hunt.away(monster, monster.space), state.species(monster).speed
    if not away or away == FAR:
        return 0
    return 2 + _menace(state, monster) if away <= speed else 1.2 - 0.05 * away


def _weights(state: Mansion) -> tuple[float, float]:
    """What a point of health and a point of sanity are worth."""
    return (0.6, 1.6) if _goal(state).insane else (1.0, 0.3)


def _menace(state: Mansion, monster: Monster) -> float:
    species, (health, sanity) = state.species(monster), _weights(state)
    return health * species.damage + sanity * species.horror / 2


def _worth_of_mythos(state: Mansion, card: str) -> float:
    printed = state.knobs.all_mythos[card]
    effect = printed.effect
    if card in state.knobs.invented and effect == NO_EFFECT:
        # What it does is in somebody's function, so trust its price.
        return printed.cost + CARD
    assert state.objective
    hurry = TIME * effect.time * state.story.objectives[state.objective].last_event_decides
    omens = OMEN * effect.omens * bool(_goal(state).omens)
    summons = SUMMONED * bool(effect.summon and is_below_monster_limit(state))
    return _harm(state, state.victim, effect) + hurry + omens + summons + effect.threat


def _harm(state: Mansion, victim: Investigator, effect: Effect) -> float:
    health, sanity = _weights(state)
    harm = health * -effect.health + sanity * min(-effect.sanity, victim.sanity)
    delay = STUN * effect.stun + STEP * min(-effect.steps, state.steps)
    delay += DROP * bool(effect.drop and victim.items)
    carries_the_plot = any(item in state.story.items for item in victim.items)
    harm += delay * (2 if carries_the_plot else 0.5) + SKILL * min(-effect.skill, victim.skill)
    odds = 1 - chance(state, victim, effect.unless) if effect.unless else 1
    return 1.5 * odds * harm
