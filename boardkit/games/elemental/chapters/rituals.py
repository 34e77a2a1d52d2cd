"""Rituals: eight cards, each with an effect of its own."""

from boardkit.engine import KnownTo, Move

from ..cards import ELEMENTS, WARD, Element
from ..declaration import rules
from ..moves import (
    Antimagic,
    Binding,
    Clairvoyance,
    Done,
    Keep,
    Reflect,
    Reflection,
    Ritual,
    Sealing,
    Shed,
    Theft,
    Transmutation,
    Unsealing,
)
from ..state import Duel
from .drawing import play_card, take_cards
from .spells import hit


@rules.requires(
    "ritual.target",
    of=(Antimagic, Unsealing, Theft, Reflection),
    about=lambda _, ritual: {"verb": ritual.verb},
)
def has_a_target(state: Duel, ritual: Ritual) -> bool:
    match ritual:
        case Antimagic(seat) | Theft(seat):
            return seat != state.to_move and bool(state.mages[seat].mana)
        case Unsealing(seat):
            return seat != state.to_move and "sealed" in state.mages[seat].mana.values()
        case _:  # Reflection
            return "impure" in state.mage.mana.values()


@rules.effect("ritual.target", of=Ritual)
def perform(state: Duel, ritual: Ritual) -> None:
    """The card goes to the discards first; the ritual's own clause does the rest."""
    state.discard.append(play_card(state, state.mage, ritual.verb))
    state.tell("performed", seat=state.mage.seat, card=ritual.verb)


@rules.effect("ritual.binding", of=Binding)
def bind(state: Duel, ritual: Binding) -> None:
    for rival in state.rivals(state.mage):
        state.tell("bound", seat=rival.seat, cards=rival.hand)
        state.discard += rival.hand
        rival.hand = []
    state.bound = state.extra_turn = True
    state.then(("shed", state.mage.seat))


@rules.offers("shed", clause="ritual.binding")
def cards_to_shed(state: Duel, seat: int) -> list[Move]:
    return [*(Shed(card) for card in dict.fromkeys(state.mages[seat].hand)), Done()]


@rules.follows("ritual.binding", of=Shed)
def shed(state: Duel, move: Shed) -> None:
    state.mage.hand.remove(move.card)
    state.discard.append(move.card)
    state.tell("shed", seat=state.mage.seat, card=move.card)
    state.then(("shed", state.mage.seat))


@rules.follows("ritual.binding", of=Done)
def stop_shedding(state: Duel, move: Done) -> None:
    state.tell("extra_turn", seat=state.mage.seat)


@rules.follows("ritual.binding")
def take_extra_turn(state: Duel, seat: int) -> None:
    state.extra_turn = False
    state.then(("turn", seat))


@rules.follows("ritual.binding", step="release")
def release(state: Duel, seat: int) -> None:
    """When the extra turn ends, the others draw new hands."""
    state.bound = False
    state.tell("released")
    state.then(*(("draw", rival.seat) for rival in state.rivals(state.mages[seat])))


@rules.requires("ritual.antimagic", of=Antimagic)
def sacrifice_is_warded(state: Duel, ritual: Antimagic) -> bool:
    return state.mage.mana[ritual.sacrifice] in ("warded", "sealed")


@rules.effect("ritual.antimagic", of=Antimagic)
def wipe_out(state: Duel, ritual: Antimagic) -> None:
    state.destroy(state.mage, ritual.sacrifice)
    for element in ELEMENTS:
        state.destroy(state.mages[ritual.seat], element)
    state.tell("wiped_out", caster=state.mage.seat, **ritual.parts())


@rules.effect("ritual.unsealing", of=Unsealing)
def unseal(state: Duel, ritual: Unsealing) -> None:
    rival = state.mages[ritual.seat]
    for element in ELEMENTS:
        if rival.mana.get(element) == "sealed":
            state.discard += state.uncover(rival, element)
            state.tell("unsealed", seat=rival.seat, element=element)


@rules.requires("ritual.theft", of=Theft)
def loot_is_new(state: Duel, ritual: Theft) -> bool:
    return ritual.element not in state.mage.mana


@rules.effect("ritual.theft", of=Theft)
def steal(state: Duel, ritual: Theft) -> None:
    state.shift(state.mages[ritual.seat], ritual.element, state.mage, ritual.element)
    state.tell("stole", thief=state.mage.seat, **ritual.parts())


@rules.effect("ritual.clairvoyance", of=Clairvoyance)
def foresee(state: Duel, ritual: Clairvoyance) -> None:
    seat = state.mage.seat
    state.seen = take_cards(state, state.knobs.clairvoyance_cards)
    if state.seen:
        state.tell("foresaw", seat=seat, cards=KnownTo(seat, state.seen))
        state.agenda.remove(("draw", seat))  # The card that is kept is the turn's draw.
        state.then(("keep", seat))


@rules.offers("keep", clause="ritual.clairvoyance")
def cards_to_keep(state: Duel, seat: int) -> list[Move]:
    return [Keep(card) for card in dict.fromkeys(state.seen)]


@rules.follows("ritual.clairvoyance", of=Keep)
def keep(state: Duel, move: Keep) -> None:
    seat = state.mage.seat
    state.seen.remove(move.card)
    state.mage.hand.append(move.card)
    state.tell("kept", seat=seat, card=KnownTo(seat, move.card), others=state.seen)
    state.discard += state.seen
    state.seen = []


@rules.requires(
    "ritual.sealing", of=Sealing, about=lambda state, s: {"now": state.mage.mana[s.element]}
)
def mana_can_be_sealed(state: Duel, ritual: Sealing) -> bool:
    condition = state.mage.mana[ritual.element]
    return condition in ("pure", "warded") or (condition == "impure" and state.knobs.seal_impure)


@rules.effect("ritual.sealing", of=Sealing)
def seal_from_discards(state: Duel, ritual: Sealing) -> None:
    if state.discard.count(WARD) < 2:
        state.tell("no_wards")
    else:
        state.discard.remove(WARD)
        state.discard.remove(WARD)
        state.discard += state.uncover(state.mage, ritual.element)
        state.mage.mana[ritual.element] = "sealed"
        state.tell("sealed_by_ritual", seat=state.mage.seat, element=ritual.element)


@rules.requires("ritual.transmutation", of=Transmutation)
def takes_a_new_element(state: Duel, ritual: Transmutation) -> bool:
    """The mage names an element to take, and may name none only if there is none."""
    to_take = [e for e in ELEMENTS if e in state.discard and e not in state.mage.mana]
    return ritual.new in to_take if ritual.new else not to_take


@rules.effect("ritual.transmutation", of=Transmutation)
def transmute(state: Duel, ritual: Transmutation) -> None:
    if ritual.new is None:
        state.tell("no_element")
    else:
        state.discard.remove(ritual.new)
        state.discard.append(ritual.old)
        state.shift(state.mage, ritual.old, state.mage, ritual.new)
        state.tell("transmuted", seat=state.mage.seat, **ritual.parts())


@rules.effect("ritual.reflection", of=Reflection)
def raise_mirror(state: Duel, ritual: Reflection) -> None:
    impure = [element for element in ELEMENTS if state.mage.mana.get(element) == "impure"]
    state.tell("mirror", seat=state.mage.seat, elements=impure)
    state.then(*(("mirror", state.mage.seat, element) for element in impure))


@rules.follows("ritual.reflection", step="mirror")
def reflect_if_possible(state: Duel, seat: int, element: Element) -> None:
    if any(state.allows(move) for move in mana_to_reflect_on(state, seat, element)):
        state.then(("reflect", seat, element))
    else:
        state.tell("spell_stays", seat=seat, element=element)


@rules.offers("reflect", clause="ritual.reflection")
def mana_to_reflect_on(state: Duel, seat: int, element: Element) -> list[Move]:
    rivals = state.rivals(state.mages[seat])
    return [Reflect(element, rival.seat) for rival in rivals if element in rival.mana]


@rules.follows("ritual.reflection", of=Reflect)
def reflect(state: Duel, move: Reflect) -> None:
    state.tell("reflected", caster=state.mage.seat, **move.parts())
    for spell in state.uncover(state.mage, move.target):
        hit(state, state.mages[move.seat], move.target, spell)
