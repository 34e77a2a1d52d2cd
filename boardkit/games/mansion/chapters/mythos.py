"""The windows in which the keeper may play a Mythos card."""

from typing import Literal, get_args

from boardkit.engine import Move
from boardkit.engine.core.state import Step

from ..declaration import rules
from ..moves import MythosMove, Pass, playing
from ..state import KEEPER, Investigator, Mansion

Moment = Literal["start", "move", "action"]

rules.window("mythos", passing=Pass(), moments=get_args(Moment), seats=[KEEPER])


@rules.effect("mythos.window", step="window")
def open_window(state: Mansion, seat: int, moment: Moment, played: int = 0) -> None:
    """Only public facts decide whether the keeper is asked, or asking would show the hand."""
    may_play = state.mythos_hand and played < state.knobs.mythos_per_window
    might_hold = state.mythos_hand + state.mythos_deck
    if may_play and any(state.allows(playing(card)) for card in might_hold):
        state.then(("mythos", KEEPER, moment, played))


def _mythos_needs(state: Mansion, move: MythosMove) -> dict[str, object]:
    card = state.knobs.all_mythos[move.card]
    return {"why": "threat" if card.cost > state.threat else card.needs, "cost": card.cost}


@rules.requires("mythos.window", of=MythosMove, about=_mythos_needs)
def mythos_can_be_paid_and_fits(state: Mansion, move: MythosMove) -> bool:
    card = state.knobs.all_mythos[move.card]
    return card.cost <= state.threat and is_exposed(state, state.victim, card.needs)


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


@rules.follows("mythos.window")
def window_unless_running(state: Mansion) -> list[Step]:
    running = state.extra_steps > 0 and state.steps <= state.extra_steps
    return [] if running else [("window", state.mover.seat, "move")]


@rules.offers("mythos", clause="mythos.window")
def offer_mythos(state: Mansion, seat: int, moment: Moment, played: int) -> list[Move]:
    return [*map(playing, state.mythos_hand), Pass()]


@rules.requires("mythos.not_own_turn", of=MythosMove)
def not_the_keepers_turn(state: Mansion, move: MythosMove) -> bool:
    return state.phase != "keeper"


@rules.follows("mythos.window", of=Pass)
def let_the_window_close(state: Mansion, move: Pass) -> None:
    """The turn goes on from the agenda."""
