"""A short cut for speed: what a card may do is asked of the rules once, and noted down.

No rule lives here, only which facts about the mana each card's conditions look at. If you make a
condition in a chapter look at more, add that to `LOOKS_AT`; the tests show what is missing.
House rules need nothing: with a condition of your own, every move is judged afresh.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from boardkit.engine import Move

from .cards import ELEMENTS, SPELL, WARD, Card
from .chapters.turn import PASS
from .declaration import rules
from .knobs import ElementalKnobs
from .moves import Discard, Learn, Meditate
from .offers import on_mana, uses
from .state import Duel

# A mage's mana fit in one number: five facts, each with a bit for each element.
HELD, SEALED, IMPURE, PURE, WARDED = (0b1111 << 4 * fact for fact in range(5))
OWN_WIDTH, RIVAL_WIDTH = WARDED.bit_length(), SEALED.bit_length()
OF_ELEMENT = {element: 0x11111 << bit for bit, element in enumerate(ELEMENTS)}
OF_CONDITION = {
    "pure": HELD | PURE,
    "warded": HELD | PURE | WARDED,
    "sealed": HELD | PURE | WARDED | SEALED,
    "impure": HELD | IMPURE,
}
OWN = {e: {c: OF_ELEMENT[e] & OF_CONDITION[c] for c in OF_CONDITION} for e in ELEMENTS}
RIVAL = {e: {c: OWN[e][c] & (HELD | SEALED) for c in OF_CONDITION} for e in ELEMENTS}

NO_CARD, EMPTY_HAND = "(no card)", "(empty hand)"
LOOKS_AT: dict[Card, tuple[int, int, int]] = {
    # The mage's own mana, each rival's (HELD and SEALED only), and the discarded elements.
    **{element: (HELD & OF_ELEMENT[element], 0, 0) for element in ELEMENTS},
    SPELL: (PURE, HELD | SEALED, 0),
    WARD: (PURE | SEALED, 0, 0),
    "binding": (0, 0, 0),
    "antimagic": (WARDED, HELD, 0),
    "unsealing": (0, SEALED, 0),
    "theft": (HELD, HELD, 0),
    "clairvoyance": (0, 0, 0),
    "sealing": (PURE | SEALED, 0, 0),
    "transmutation": (HELD, 0, HELD),
    "reflection": (IMPURE, 0, 0),
    NO_CARD: (IMPURE, 0, 0),
    EMPTY_HAND: (IMPURE, 0, 0),
}
MAX_NOTES = 8192
"""For a seat's hands, and for each of its cards. A duel needs fewer; a full table has too many."""

Moves = tuple[Move, ...]
Page = tuple[Card, int, dict[int, Moves]]
"""A card, the facts that matter to it, and its legal uses by those facts."""
Hand = tuple[Moves, tuple[Page, ...], bool, bool]
"""The legal discards, the pages, and whether any of those looks at rivals, or at the discards."""


@rules._recalls("act")
def recall_actions(knobs: ElementalKnobs) -> Callable[[Duel], list[Move]] | None:
    if knobs.typed_spells or knobs.forced_meditation or knobs.inventions:
        return None  # Under these, a card's moves depend on more than `LOOKS_AT` says.
    return _notes_for(knobs.model_dump_json()).legal_actions


class Notes:
    def __init__(self) -> None:
        self.pages: dict[tuple[int, Card], Page] = {}
        self.hands: dict[int, dict[tuple[Card, ...], Hand]] = defaultdict(dict)

    def legal_actions(self, state: Duel) -> list[Move]:
        """The same moves as the rules give, in the same order."""
        seat = state.asked[1]
        mage = state.mages[seat]
        hand = self.hands[seat].get(tuple(mage.hand)) or self._new_hand(state)
        discards, pages, looks_abroad, looks_at_discards = hand
        table = 0
        if looks_abroad:
            if looks_at_discards:
                table = sum(HELD & OF_ELEMENT[e] for e in ELEMENTS if e in state.discard)
            for rival in state.mages:
                if rival is not mage:
                    table <<= RIVAL_WIDTH
                    for element, condition in rival.mana.items():
                        table |= RIVAL[element][condition]
            table <<= OWN_WIDTH
        for element, condition in mage.mana.items():
            table |= OWN[element][condition]
        legal = [*discards]
        for card, matters, noted in pages:
            try:
                legal += noted[table & matters]
            except KeyError:
                legal += (moves := _legal(state, _offered(state, card)))
                if len(noted) < MAX_NOTES:
                    noted[table & matters] = moves
        return legal

    def _new_hand(self, state: Duel) -> Hand:
        mage = state.mage
        cards = dict.fromkeys(mage.hand)
        in_order = sorted(cards, key=lambda card: card not in ELEMENTS)
        pages = [self._page(state, card) for card in (*in_order, NO_CARD if cards else EMPTY_HAND)]
        hand = (
            _legal(state, map(Discard, cards)),
            tuple(pages),
            any(matters >> OWN_WIDTH for _, matters, _ in pages),
            any(LOOKS_AT[card][2] for card in cards),
        )
        if len(self.hands[mage.seat]) < MAX_NOTES:
            self.hands[mage.seat][tuple(mage.hand)] = hand
        return hand

    def _page(self, state: Duel, card: Card) -> Page:
        key = state.mage.seat, card
        if key not in self.pages:
            own, theirs, matters = LOOKS_AT[card]
            for _ in state.mages[1:]:
                matters = matters << RIVAL_WIDTH | theirs
            self.pages[key] = card, matters << OWN_WIDTH | own, {}
        return self.pages[key]


@lru_cache(maxsize=4)
def _notes_for(knobs: str) -> Notes:
    """Games with equal knobs share their notes: a worker is sent its game anew for each batch."""
    return Notes()


def _offered(state: Duel, card: Card) -> list[Move]:
    if card in (NO_CARD, EMPTY_HAND):
        return [*on_mana(Meditate, *state.mage.mana), PASS]
    return [Learn(card)] if card in ELEMENTS else uses(state, state.mage, card)


def _legal(state: Duel, moves: Iterable[Move]) -> Moves:
    return tuple(filter(state.allows, moves))
