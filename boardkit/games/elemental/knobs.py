"""What can be changed without writing code."""

from functools import cached_property
from typing import Annotated, Literal, Self
from unicodedata import is_normalized

from pydantic import Field, StringConstraints, field_validator, model_validator

from boardkit.engine import Counts, Knobs, knob
from boardkit.engine.core.knobs import Misfit
from boardkit.engine.inputs.content import MAX_KINDS, Printed
from boardkit.engine.inputs.meanings import Caseless
from boardkit.engine.inputs.values import brief, suggest

from .cards import DECK, ELEMENTS, SPELL, SPELLS, TYPED_SPELL, Card, Element

VERBS = ("discard", "learn", "cast", "meditate", "shed", "done", "keep", "reflect", "pass")


class Invention(Printed):
    """A ritual of the reader's own. `game.invent` makes one."""

    name: Annotated[str, Caseless]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
    copies: int = Field(2, ge=1, le=50)
    target: Literal["nobody", "mage", "mana"] = "nobody"

    @field_validator("name")
    @classmethod
    def _is_one_new_word(cls, name: str) -> str:
        typable = name.islower() and is_normalized("NFKC", name)
        if not (name.isidentifier() and typable and len(name) <= 24):
            raise ValueError(f'{brief(name)} must be one short word in lower case, like "flood".')
        if name in (*DECK, *SPELLS, *VERBS, "target"):
            raise ValueError(f'the game already uses the word "{name}". Choose another.')
        return name


class ElementalKnobs(Knobs):
    players: int = knob(2, "How many mages play", low=2, high=6, setup=True, scenario=True)
    hand_size: int = knob(3, "Cards in a full hand", low=1, high=12)
    first: int = knob(0, "The seat that starts, counted from 0", low=0, high=5, setup=True)
    elements_to_win: int = knob(4, "Pure elements needed to win", low=2, high=4)
    cycle: tuple[Element, ...] = knob(
        ELEMENTS, "Each element beats the next, and the last the first"
    )
    forced_meditation: bool = knob(False, "With impure mana, only meditate or reflect")
    typed_spells: bool = knob(False, "Each spell card has an element", setup=True)
    spread_elements: bool = knob(False, "First elements come from sets of all four", setup=True)
    seal_impure: bool = knob(False, "Sealing works on impure mana, and discards its spell")
    clairvoyance_cards: int = knob(3, "Cards seen with clairvoyance", low=1, high=8)
    max_turns: int = knob(2000, "Turns until nobody wins", low=1, high=100_000)
    deck: Counts = knob(DECK, "How many of each card", setup=True)
    inventions: tuple[Invention, ...] = knob((), "Rituals of your own", setup=True, form=False)

    @cached_property
    def prey(self) -> dict[Element, Element]:
        """The element that each one beats."""
        return dict(zip(self.cycle, self.cycle[1:] + self.cycle[:1], strict=True))

    @cached_property
    def cards(self) -> dict[Card, int]:
        """How many of each card there are, with typed spells and inventions."""
        cards = {**self.deck, **{ritual.name: ritual.copies for ritual in self.inventions}}
        if self.typed_spells:
            each, left_over = divmod(cards.pop(SPELL), len(ELEMENTS))
            cards |= {card: each + (n < left_over) for n, card in enumerate(TYPED_SPELL.values())}
        return cards

    @field_validator("cycle")
    @classmethod
    def _has_each_element(cls, cycle: tuple[Element, ...]) -> tuple[Element, ...]:
        if sorted(cycle) != sorted(ELEMENTS):
            raise Misfit(f"must list {', '.join(ELEMENTS)} once each, in any order.", "cycle")
        return cycle

    @field_validator("deck")
    @classmethod
    def _has_known_cards(cls, deck: dict[Card, int]) -> dict[Card, int]:
        for card in deck:
            if card not in DECK:
                raise ValueError(f"there is no card {brief(card)}.{suggest(card, DECK)}")
        return deck

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        counts = [self.deck[element] for element in ELEMENTS]
        needed, there = self.players * (1 + self.hand_size), sum(self.cards.values())
        names = [ritual.name for ritual in self.inventions]
        if self.first >= self.players:
            raise Misfit(
                f"first must be a seat from 0 to {self.players - 1}, not {self.first}.",
                "first",
                last=self.players - 1,
            )
        if sum(counts) < self.players or sum(map(bool, counts)) < min(self.players, len(ELEMENTS)):
            raise Misfit(
                f"the deck has too few elements to start {self.players} mages, the first four with "
                "different ones. Add elements to deck, or lower players.",
                "elements",
            )
        spares = sum(count > 1 for count in counts)
        if self.spread_elements and spares < self.players - len(ELEMENTS):
            raise Misfit(
                "with spread_elements, the fifth and sixth mages need two elements that the deck "
                "has at least twice. Add elements to deck, or lower players.",
                "spares",
            )
        if needed > there:
            raise Misfit(
                f"the deal needs {needed} cards, but the deck has {there}. "
                "Lower hand_size or players, or add cards to deck.",
                "deal",
                needed=needed,
                there=there,
            )
        if len(names) > MAX_KINDS:
            raise ValueError(f"there can be {MAX_KINDS} inventions at most.")
        for place, name in enumerate(names):
            if name in names[:place]:
                raise ValueError(f'there is already a ritual "{name}". Choose another name.')
        return self
