"""Spells: who may cast on what, and what a hit does."""

from ..cards import SPELL, TYPED_SPELL, WARD, Card, Element
from ..declaration import rules
from ..moves import Cast, Reflect
from ..state import Duel, Mage
from .drawing import play_card


@rules.requires(
    "spell.cast", of=Cast, about=lambda state, cast: {"own": cast.seat == state.to_move}
)
def right_card_at_a_rival(state: Duel, cast: Cast) -> bool:
    card_fits = not state.knobs.typed_spells or TYPED_SPELL[cast.source] in state.mage.hand
    return cast.seat != state.to_move and card_fits


@rules.effect("spell.cast", of=Cast)
def cast_spell(state: Duel, cast: Cast) -> None:
    spell = play_card(state, state.mage, state.spell_for(cast.source))
    state.tell("cast", caster=state.mage.seat, **cast.parts())
    hit(state, state.mages[cast.seat], cast.target, spell)


@rules.requires("spell.source", of=Cast)
def source_is_pure(state: Duel, cast: Cast) -> bool:
    return cast.source in state.mage.pure()


@rules.requires(
    "spell.strength",
    of=Cast,
    fixed=True,
    about=lambda state, cast: {"prey": state.knobs.prey[cast.source]},
)
def source_beats_target(state: Duel, cast: Cast) -> bool:
    return state.knobs.prey[cast.source] == cast.target


def hit(state: Duel, mage: Mage, element: Element, spell: Card) -> None:
    """A spell lands. What it does depends on what lies on the mana."""
    match mage.mana[element]:
        case "pure":
            taint(state, mage, element, spell)
        case "impure":
            destroy_mana(state, mage, element, spell)
        case "warded":
            break_ward(state, mage, element, spell)
        case "sealed":
            crack_seal(state, mage, element, spell)
    state.trigger("spell_hit", state.to_move, mage, element)


@rules.effect("spell.on_pure")
def taint(state: Duel, mage: Mage, element: Element, spell: Card) -> None:
    mage.mana[element] = "impure"
    if spell != SPELL:
        mage.spells[element] = spell
    state.tell("tainted", seat=mage.seat, element=element)


@rules.effect("spell.on_impure")
def destroy_mana(state: Duel, mage: Mage, element: Element, spell: Card) -> None:
    state.destroy(mage, element)
    state.discard.append(spell)
    state.tell("destroyed", seat=mage.seat, element=element)
    state.trigger("mana_destroyed", state.to_move, mage, element)


@rules.effect("spell.on_warded")
def break_ward(state: Duel, mage: Mage, element: Element, spell: Card) -> None:
    mage.mana[element] = "pure"
    state.discard += [WARD, spell]
    state.tell("ward_broken", seat=mage.seat, element=element)


@rules.requires("spell.on_sealed", of=(Cast, Reflect))
def target_is_not_sealed(state: Duel, move: Cast | Reflect) -> bool:
    return state.mages[move.seat].mana[move.target] != "sealed"


@rules.effect("spell.on_sealed")
def crack_seal(state: Duel, mage: Mage, element: Element, spell: Card) -> None:
    """If a house rule lets a spell reach sealed mana, it costs one of the two wards."""
    mage.mana[element] = "warded"
    state.discard += [WARD, spell]
    state.tell("seal_cracked", seat=mage.seat, element=element)
