"""The keeper's cards: drawing, the hand limit, Mythos windows and Trauma."""

from collections.abc import Iterator
from typing import Literal, get_args

from boardkit.engine import KnownTo, Move

from ..cards import BOX
from ..declaration import rules
from ..moves import Discard, MythosMove, Pass, PlayMythos, PlayTrauma, playing
from ..state import KEEPER, Deck, Investigator, Loss, Mansion
from .effects import resolve_card

Moment = Literal["start", "move", "action"]

rules.window("mythos", passing=Pass(), moments=get_args(Moment))
rules.window("trauma", passing=Pass(), moments=get_args(Loss), stops=get_args(Loss))


@rules.follows("deck.reshuffle")
def draw(state: Mansion, deck: Deck) -> None:
    hand, pile, discards = state.cards(deck)
    if discards and not pile:
        reshuffle(state, deck)
    if pile:
        hand.append(pile.pop(0))
        state.tell(f"draws_{deck}", card=KnownTo(KEEPER, hand[-1]))


@rules.effect("deck.reshuffle")
def reshuffle(state: Mansion, deck: Deck) -> None:
    _, pile, discards = state.cards(deck)
    pile += state.luck.shuffled(deck, discards)
    discards.clear()
    state.tell("reshuffled", deck=deck)


@rules.effect("keeper.hand_limit", step="hand_limit")
def keep_to_the_limit(state: Mansion, deck: Deck) -> None:
    hand, _, _ = state.cards(deck)
    limit = hand_limit(state, deck)
    if len(hand) > limit:
        state.tell("over_limit", deck=deck, limit=limit)
        state.then(("discard", KEEPER, deck), ("hand_limit", deck))


@rules.follows("keeper.hand_limit")
def hand_limit(state: Mansion, deck: Deck) -> int:
    return state.knobs.mythos_limit if deck == "mythos" else state.knobs.trauma_limit


@rules.offers("discard", clause="keeper.hand_limit")
def offer_discards(state: Mansion, seat: int, deck: Deck) -> Iterator[Move]:
    hand, _, _ = state.cards(deck)
    return map(Discard, hand)


@rules.follows("keeper.hand_limit", of=Discard)
def discard(state: Mansion, move: Discard) -> None:
    _, _, deck = state.asked
    hand, _, discards = state.cards(deck)
    hand.remove(move.card)
    discards.append(move.card)
    state.tell("discards", card=move.card)


@rules.effect("mythos.window", step="window")
def open_window(state: Mansion, seat: int, moment: Moment, played: int = 0) -> None:
    """Only public facts decide whether the keeper is asked, or asking would show the hand."""
    may_play = state.mythos_hand and played < state.knobs.mythos_per_window
    might_hold = state.mythos_hand + state.mythos_deck
    if may_play and any(state.allows(playing(card)) for card in might_hold):
        state.then(("mythos", KEEPER, moment, played))


@rules.offers("mythos", clause="mythos.window")
def offer_mythos(state: Mansion, seat: int, moment: Moment, played: int) -> list[Move]:
    return [*map(playing, state.mythos_hand), Pass()]


@rules.follows("mythos.window")
def is_exposed(state: Mansion, victim: Investigator, needs: str | None) -> bool:
    """Whether an investigator is in the plight that a card needs."""
    match needs:
        case "alone":
            return len(state.investigators_in(state.room(victim))) == 1
        case "monster":
            return bool(state.monsters_in(state.room(victim)))
        case "insane":
            return victim.insane
    return not victim.eliminated


def _mythos_needs(state: Mansion, move: MythosMove) -> dict[str, object]:
    card = state.knobs.all_mythos[move.card]
    return {"why": "threat" if card.cost > state.threat else card.needs, "cost": card.cost}


@rules.requires("mythos.window", of=MythosMove, about=_mythos_needs)
def mythos_can_be_paid_and_fits(state: Mansion, move: MythosMove) -> bool:
    card = state.knobs.all_mythos[move.card]
    return card.cost <= state.threat and is_exposed(state, state.victim, card.needs)


@rules.requires("mythos.not_own_turn", of=MythosMove)
def not_the_keepers_turn(state: Mansion, move: MythosMove) -> bool:
    return state.phase != "keeper"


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


@rules.follows("mythos.window", of=Pass)
def let_the_window_close(state: Mansion, move: Pass) -> None:
    """The turn goes on from the agenda."""


@rules.follows("trauma.play", step="harmed")
def open_trauma_window(state: Mansion, seat: int, loss: Loss) -> None:
    """As with Mythos cards, what the keeper could hold decides, and not what is held."""
    might_hold = [BOX.trauma[card] for card in (*state.trauma_hand, *state.trauma_deck)]
    if state.trauma_hand and any(card.after == loss for card in might_hold):
        state.then(("trauma", KEEPER, loss, seat))


@rules.offers("trauma", clause="trauma.play")
def offer_trauma(state: Mansion, seat: int, loss: Loss, victim: int) -> list[Move]:
    return [*map(PlayTrauma, state.trauma_hand), Pass()]


def _trauma_needs(state: Mansion, move: PlayTrauma) -> dict[str, object]:
    card = BOX.trauma[move.card]
    return {"why": card.after if card.after != state.asked[2] else card.needs}


@rules.requires("trauma.play", of=PlayTrauma, about=_trauma_needs)
def trauma_fits_the_loss(state: Mansion, move: PlayTrauma) -> bool:
    _, _, loss, victim = state.asked
    card = BOX.trauma[move.card]
    return card.after == loss and is_exposed(state, state.investigator(victim), card.needs)


@rules.effect("trauma.play", of=PlayTrauma)
def play_trauma(state: Mansion, move: PlayTrauma) -> None:
    *_, seat = state.asked
    victim = state.investigator(seat)
    state.trauma_hand.remove(move.card)
    if BOX.trauma[move.card].bonus:
        victim.traumas.append(move.card)
    else:
        state.trauma_discard.append(move.card)
    state.tell("trauma", card=move.card, who=victim.character)
    resolve_card(state, "trauma", move.card, [victim])
