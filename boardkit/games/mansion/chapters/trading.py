"""Trading, the first step of the keeper's turn."""

from collections.abc import Iterator
from itertools import permutations

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Done, Give
from ..state import Mansion
from .turn import count_and_ask_again


@rules.follows("keeper.trade", step="may_trade")
def ask_if_any_share_a_space(state: Mansion) -> None:
    """As with the order of turns, the lowest living seat speaks for the team."""
    if any(one.items and len(state.investigators_at(one.space)) > 1 for one in state.living):
        state.then(("trade", state.living[0].seat))


@rules.offers("trade", clause="keeper.trade")
def offer_gifts(state: Mansion, seat: int) -> Iterator[Move]:
    for giver, taker in permutations(state.living, 2):
        yield from [Give(item, giver.seat, taker.seat) for item in dict.fromkeys(giver.items)]
    yield Done()


def share_a_space(state: Mansion, move: Give) -> bool:
    return state.investigator(move.giver).space == state.investigator(move.seat).space


def _what_forbids(state: Mansion, move: Give) -> dict[str, bool]:
    return {"together": share_a_space(state, move)}


@rules.requires("keeper.trade", of=Give, about=_what_forbids)
def in_one_space_and_not_yet_traded(state: Mansion, move: Give) -> bool:
    held = state.investigator(move.giver).items.count(move.item)
    just_received = state.traded.count((move.giver, move.item))
    return share_a_space(state, move) and held > just_received


@rules.effect("keeper.trade", of=Give)
def give(state: Mansion, move: Give) -> None:
    giver, taker = state.investigator(move.giver), state.investigator(move.seat)
    giver.items.remove(move.item)
    taker.items.append(move.item)
    state.traded.append((taker.seat, move.item))
    state.tell("gives", who=giver.character, item=move.item, taker=taker.character)
    count_and_ask_again(state, ("may_trade",))
