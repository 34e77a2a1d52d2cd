"""Playing a Mythos card, and doing what it says. Every other kind of card is read the same way."""

from ..cards import Effect
from ..declaration import rules
from ..moves import MythosMove, PlayMythos
from ..state import CardKind, Investigator, Mansion
from .attributes import change_skill
from .harm import lose, regain
from .items import drop
from .pieces import add_tokens, is_below_monster_limit, summon
from .stun import change_stun
from .turn import change_steps


@rules.follows("mythos.window", of=(PlayMythos, MythosMove))
def play_mythos(state: Mansion, move: MythosMove) -> None:
    victim, cost = state.victim, state.knobs.all_mythos[move.card].cost
    state.threat = max(state.threat - cost, 0)
    state.mythos_hand.remove(move.card)
    state.mythos_discard.append(move.card)
    state.tell("mythos", card=move.card, cost=cost, who=victim.character)
    match state.asked:
        case ("mythos", _, moment, played):
            state.then(("window", victim.seat, moment, played + 1))
        case _:  # A house rule has allowed the card outside a window.
            state.then(state.asked)
    if not victim.eliminated:
        resolve_card(state, "mythos", move.card, [victim])


@rules.follows("mythos.window")
def resolve_card(state: Mansion, source: CardKind, card: str, targets: list[Investigator]) -> None:
    effect = state.printed_effect(source, card)
    if effect.is_personal:
        state.then(*(("affect", target.seat, source, card) for target in targets))
    add_tokens(state, "threat", effect.threat)
    add_tokens(state, "omens", effect.omens)
    add_tokens(state, "time", effect.time)
    scripted = source in ("event", "objective")
    if effect.summon and (scripted or is_below_monster_limit(state)):
        summon(state, effect.summon, effect.at or targets[0].space or state.story.start)


@rules.follows("test.attribute", step="affect")
def test_if_the_card_asks(state: Mansion, seat: int, source: CardKind, card: str) -> None:
    state.passed = False
    state.then(("affected", seat, source, card))
    if attribute := state.printed_effect(source, card).unless:
        state.then(("test", seat, attribute, "card"))


@rules.follows("mythos.window", step="affected")
def affect_unless_passed(state: Mansion, seat: int, source: CardKind, card: str) -> None:
    if not state.passed:
        affect(state, state.investigator(seat), state.printed_effect(source, card))


def affect(state: Mansion, target: Investigator, effect: Effect) -> None:
    if effect.stun:
        change_stun(state, target, effect.stun)
    if effect.skill:
        change_skill(state, target, effect.skill)
    if effect.steps and state.has_the_turn(target):
        change_steps(state, effect.steps)
        state.tell("steps", who=target.character, total=state.steps)
    if effect.drop and target.items:
        drop(state, target, target.items[-1])
    regain(state, target, "sanity", effect.sanity)
    regain(state, target, "health", effect.health)
    lose(state, target, "sanity", -effect.sanity)
    lose(state, target, "health", -effect.health)
