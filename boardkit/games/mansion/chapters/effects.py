"""Carrying out the effect that is printed on a card, an event or an objective."""

from typing import Literal

from ..cards import BOX, Effect
from ..declaration import rules
from ..floorplan import Space
from ..state import Investigator, Mansion, Monster
from .harm import drop, lose, regain
from .horror import monster_enters

Source = Literal["mythos", "trauma", "item", "event", "objective"]


def effect_of(state: Mansion, source: Source, card: str) -> Effect:
    """An event's card is its number, from "1"."""
    match source:
        case "mythos":
            return state.knobs.all_mythos[card].effect
        case "trauma":
            return BOX.trauma[card].effect
        case "item":
            return state.story.all_items[card].use or Effect()
        case "event":
            return state.story.events[int(card) - 1].effect
        case "objective":
            return state.story.objectives[card].on_reveal


def resolve(state: Mansion, source: Source, card: str, targets: list[Investigator]) -> None:
    effect = effect_of(state, source, card)
    if effect.is_personal:
        state.then(*(("affect", target.seat, source, card) for target in targets))
    for track in ("threat", "omens", "time"):
        add(state, track, getattr(effect, track))
    scripted = source in ("event", "objective")
    if effect.summon and (scripted or len(state.monsters) < state.knobs.monster_limit):
        summon(state, effect.summon, effect.at or targets[0].space or state.story.start)


def add(state: Mansion, track: str, amount: int) -> None:
    """Change the threat, the omens or the time tokens."""
    before = getattr(state, track)
    if (total := max(before + amount, 0)) != before:
        setattr(state, track, total)
        state.tell(track, gained=total > before, amount=abs(total - before), total=total)


def summon(state: Mansion, kind: str, space: Space) -> None:
    taken = {monster.number for monster in state.monsters}
    if free := [number for number in state.knobs.monster_numbers if number not in taken]:
        monster = Monster(kind, space, free[0])
        state.monsters.append(monster)
        state.tell("appears", kind=kind, number=monster.number, room=state.room(monster))
        monster_enters(state, monster)


@rules.follows("test.attribute", step="affect")
def test_if_the_card_asks(state: Mansion, seat: int, source: Source, card: str) -> None:
    state.passed = False
    state.then(("affected", seat, source, card))
    if attribute := effect_of(state, source, card).unless:
        state.then(("test", seat, attribute, "card"))


@rules.follows("test.attribute", step="affected")
def affect_unless_passed(state: Mansion, seat: int, source: Source, card: str) -> None:
    if not state.passed:
        affect(state, state.investigator(seat), effect_of(state, source, card))


def affect(state: Mansion, target: Investigator, effect: Effect) -> None:
    who = target.character
    if effect.stun:
        target.stun = max(target.stun + effect.stun, 0)
        state.tell("stun", who=who, total=target.stun)
    if effect.skill:
        target.skill = max(target.skill + effect.skill, 0)
        state.tell("skill", who=who, total=target.skill)
    if effect.steps and state.phase == "investigators" and state.active == target.seat:
        state.steps = max(state.steps + effect.steps, 0)
        state.extra_steps = min(state.extra_steps + max(effect.steps, 0), state.steps)
        state.tell("steps", who=who, total=state.steps)
    if effect.drop and target.items:
        drop(state, target, target.items[-1])
    regain(state, target, "sanity", effect.sanity)
    regain(state, target, "health", effect.health)
    lose(state, target, "sanity", -effect.sanity)
    lose(state, target, "health", -effect.health)
