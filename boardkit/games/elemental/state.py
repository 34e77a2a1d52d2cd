"""What is on the table, and who may see it."""

from dataclasses import dataclass, field
from typing import Annotated

from boardkit.engine import Secret, State

from .cards import SPELL, SPELLS, TYPED_SPELL, WARD, WARDS_ON, Card, Condition, Element
from .knobs import ElementalKnobs


@dataclass(slots=True)
class Mage:
    hand: Annotated[list[Card], Secret("seat", pool="cards")] = field(default_factory=list)
    mana: dict[Element, Condition] = field(default_factory=dict)
    spells: dict[Element, Card] = field(default_factory=dict)
    """With typed spells, the card that lies on each impure mana."""
    seat: int = 0

    def pure(self) -> list[Element]:
        """The elements that count as pure: warded and sealed ones do."""
        return [element for element, condition in self.mana.items() if condition != "impure"]


@dataclass(slots=True)
class Duel(State[ElementalKnobs]):
    mages: list[Mage] = field(default_factory=list)
    grimoire: Annotated[list[Card], Secret(pool="cards")] = field(default_factory=list)
    """Top card first."""
    discard: list[Card] = field(default_factory=list)
    """Top card last."""
    seen: Annotated[list[Card], Secret("to_move", pool="cards")] = field(default_factory=list)
    """The cards that clairvoyance is showing to the mage to move."""
    bound: bool = False
    """The other mages have lost their hands to a binding, and have not yet drawn again."""
    extra_turn: bool = False

    @property
    def mage(self) -> Mage:
        """The mage to move."""
        return self.mages[self.to_move]  # type: ignore[index]

    def rivals(self, mage: Mage) -> list[Mage]:
        return [other for other in self.mages if other is not mage]

    def spell_for(self, source: Element) -> Card:
        """The card that the mage to move would cast from `source`: one that matches, if held."""
        if not self.knobs.typed_spells:
            return SPELL
        held = [card for card in self.mage.hand if card in SPELLS]
        return held[0] if held and TYPED_SPELL[source] not in held else TYPED_SPELL[source]

    def cards_on(self, mage: Mage, element: Element) -> list[Card]:
        """The wards or the spell that lie on a mana."""
        condition = mage.mana[element]
        if condition == "impure":
            typed = self.knobs.typed_spells
            return [mage.spells.get(element, TYPED_SPELL[element]) if typed else SPELL]
        return [WARD] * WARDS_ON[condition]

    def uncover(self, mage: Mage, element: Element) -> list[Card]:
        """Lift the cards off a mana, which leaves it pure."""
        cards = self.cards_on(mage, element)
        mage.mana[element] = "pure"
        mage.spells.pop(element, None)
        return cards

    def destroy(self, mage: Mage, element: Element) -> None:
        """Discard a mana, if the mage holds it, with all that is on it."""
        if element in mage.mana:
            self.discard += [element, *self.uncover(mage, element)]
            del mage.mana[element]

    def shift(self, giver: Mage, old: Element, taker: Mage, new: Element) -> None:
        """Make one mage's mana another's, or another element, with all that is on it."""
        condition, spell = giver.mana.pop(old), giver.spells.pop(old, None)
        self.destroy(taker, new)
        taker.mana[new] = condition
        if spell:
            taker.spells[new] = spell
