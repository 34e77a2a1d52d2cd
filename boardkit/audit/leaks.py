"""Properties of secrets: states that differ only in what a seat cannot see are the same to it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, islice
from typing import Any

from boardkit.engine import Move, PositionError, Scene, State
from boardkit.engine.core.events import as_seen
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.changes import differences
from boardkit.engine.history.position import check_possible, to_position
from boardkit.engine.history.shown import PEEKS
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import (
    gestures_of,
    in_force,
    journal_of,
    match_from,
    private_parts,
    svg_of,
)
from boardkit.engine.text.texts import HIDDEN
from boardkit.lab import bots

from .soundness import read_back
from .trials import Fault, Trial, after, difference

GLANCE, PROOF = 5, 40
"""Worlds in which to look for a value that follows a secret, and in which it must then do so."""
Place = tuple[int | str, ...]


def _who(seat: int | None) -> str:
    return "an onlooker" if seat is None else f"seat {seat}"


def samples_fit(trial: Trial) -> None:
    state = trial.state
    for seat in trial.viewers():
        other = state.sample(seat, trial.salt)
        try:
            read_back(other)
            check_possible(other.copy(), "It")
        except PositionError as fault:
            raise Fault(
                f"A sample for {_who(seat)} is not a valid state. {fault} "
                "Mend the secret's guess, or @rules.samples."
            ) from None
        if other.view(seat) != state.view(seat):
            raise Fault(
                f"A sample for {_who(seat)} has another view than the real state: "
                f"{difference(state.view(seat), other.view(seat))}. A guess must keep a list's "
                "length and a table's keys, and a secret's owner must follow from public facts."
            )
        if other.sample(seat, 1) != state.sample(seat, 1):
            raise Fault(
                f"A sample for {_who(seat)} depends on more than its view and seed. "
                "Take a guess's luck from its rng."
            )


def choices_are_blind(trial: Trial) -> None:
    seat = trial.state.to_move
    if seat is None:
        return
    for seed in range(GLANCE if trial.thorough else 1):
        other = trial.state.sample(seat, trial.salt + seed)
        offered = in_force(trial.game).referee.candidates(other.copy())
        for real, guessed in ((trial.legal, other.moves()), (trial.offered, offered)):
            if real != guessed:
                odd = [move for move in (*real, *guessed) if (move in real) != (move in guessed)]
                what = f'Whether seat {seat} has the move "{odd[0]}"' if odd else "The moves' order"
                raise Fault(
                    f"{what} depends on something that the seat cannot see, and so gives it away. "
                    "Offers and conditions may look only at what the mover knows."
                )


def board_is_blind(trial: Trial) -> None:
    def picture(state: State[Any], seat: int | None) -> object:
        scene = Scene(match_from(state), seat, "en", live=True, layout=layout)
        return svg_of(scene), list(gestures_of(scene))

    layout = trial.rng().choice(["wide", "tall"])
    for seat in dict.fromkeys([trial.state.to_move, trial.rng().choice(trial.viewers())]):
        if picture(trial.state, seat) != picture(trial.state.sample(seat, trial.salt), seat):
            raise Fault(
                f"The board of {_who(seat)} changes with something that is not in its view. "
                "Draw from the scene alone."
            )


def bot_is_blind(trial: Trial) -> None:
    seat = trial.state.to_move
    if seat is None:
        return
    one = bots.choose(bots.greedy, trial.state.copy(), trial.rng())
    for seed in range(GLANCE if trial.step == 0 else 1):
        other = bots.choose(bots.greedy, trial.state.sample(seat, trial.salt + seed), trial.rng())
        if one != other:
            raise Fault(
                f'With the same view and the same rng, greedy plays "{one}" and then "{other}". '
                "It may use only its seat and its rng."
            )


def _leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*place, key))
    else:
        yield place, value


class _Outcome:
    """One way that a step could go: `move` made in `world`, or with no move, `world` as dealt."""

    def __init__(self, world: State[Any], move: Move | None, seat: int | None) -> None:
        self.world, self.move, self.seat = world, move, seat
        self.state = after(world, move) if move else world

    @cached_property
    def told(self) -> dict[Place, Any]:
        """What the seat learns from the agenda, the log and the list of moves."""
        told = dict(_leaves(self.state.agenda, ("agenda",)))
        for number, event in enumerate(journal_of(self.state)):
            args = as_seen(event, self.seat, 0, in_force(self.state.game).texts).args
            told |= [(("log", number), event.key), *_leaves(args, ("log", number, event.key))]
        if move := self.move:
            shown = {
                name: part for name, part in move.parts().items() if name not in private_parts(move)
            }
            told |= _leaves(shown, ("move", type(move).__name__))
        return told

    @cached_property
    def view(self) -> dict[str, Any]:
        return self.state.view(self.seat) | {"agenda": None}

    @cached_property
    def midway(self) -> dict[str, Any]:
        """The view before any later step runs. A card shown then is no secret, wherever it goes."""
        state = self.world.copy()
        for effect in in_force(state.game).referee.effects[type(self.move)] if self.move else ():
            effect(state, self.move)
        return state.view(self.seat) | {"agenda": None}

    @cached_property
    def hidden(self) -> dict[Place, Any]:
        whole = dict(_leaves(self.state.view(EVERYONE)))
        return {place: whole.get(place) for place, seen in _leaves(self.view) if seen == HIDDEN}


def _outcomes(trial: Trial, seat: int | None) -> Iterator[_Outcome]:
    """The last step with other luck, other secrets and, if it was not the seat's, other parts."""
    before, rng = trial.before, trial.rng()
    for _ in range(PROOF):
        seed = rng.randrange(1 << 30)
        if before is None:
            yield _Outcome(deal(trial.game, seed, logged=True), None, seat)
            continue
        world, is_own = before.sample(seat, seed), seat in before.side(before.asked[1])
        alike = [move for move in world.moves() if type(move) is type(trial.move)]
        if alike := [move for move in alike if move is trial.move or not is_own]:
            yield _Outcome(world, rng.choice(alike), seat)


def _echoes(outcomes: list[_Outcome]) -> Iterator[tuple[Place, Place]]:
    """Each told value that equals one secret in all these outcomes, though their views agree."""
    for told in outcomes[0].told:
        pairs = [
            (one, other)
            for one, other in combinations(outcomes, 2)
            if one.told.get(told) != other.told.get(told) and one.view == other.view
        ]
        for secret in outcomes[0].hidden if pairs else ():
            follows = all(one.told.get(told) == one.hidden.get(secret) for one in outcomes)
            if follows and any(one.midway == other.midway for one, other in pairs):
                yield told, secret


def _blame(told: Place, secret: Place, seat: int | None) -> str:
    name = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in secret)
    what = f"state{name}, which is hidden from {_who(seat)}"
    if told[0] == "move":
        return f"The move {told[1]} shows {what}. Mark its part {told[2]} as bk.Private[...]."
    if told[0] == "agenda":
        return f"A step's argument shows {what}. Steps are public: read it from the state."
    if len(told) == 2:
        return f"The key of an event shows {what}. Tell one event, with bk.KnownTo(seat, value)."
    return f'The event "{told[2]}" shows {what}. Give {told[3]} as bk.KnownTo(seat, value).'


def log_is_discreet(trial: Trial) -> None:
    for seat in trial.viewers():
        more = _outcomes(trial, seat)
        outcomes = list(islice(more, GLANCE))
        if outcomes and any(_echoes(outcomes)):
            outcomes += more
            for told, secret in _echoes(outcomes) if len(outcomes) > PROOF // 2 else ():
                raise Fault(_blame(told, secret, seat))
        if trial.before:
            _tells_no_more_than_the_view(trial, trial.before, seat)


def _tells_no_more_than_the_view(trial: Trial, before: State[Any], seat: int | None) -> None:
    """Make one move, with the same luck, in two worlds that a seat cannot tell apart. If it still
    cannot by its view, then it must not by the log or the list of moves either."""
    other = before.sample(seat, trial.salt)
    other.luck = before.luck.copy()
    theirs = other.moves()
    both = [move for move in before.copy().moves() if move in theirs]
    if not both:
        return
    move = trial.move if trial.move in both else trial.rng().choice(both)
    one, two = (match_from(world) for world in (before, other))
    for world in (one, two):
        world.play(move)
    heard = [(world.log_for(seat), world.played(seat)) for world in (one, two)]
    if heard[0] == heard[1] or one.view(seat) != two.view(seat):
        return
    secrets = [path for path, _, _ in differences(to_position(before), to_position(other))]
    secrets = [path for path in secrets if not path.startswith(PEEKS)]  # A sample drops some.
    still = [path for path, _, _ in differences(one.position(), two.position())]
    if set(secrets) <= set(still):  # Else a secret has been spent, and the log may show it.
        logs = [" ".join(map(str, log)) for log, _ in heard]
        raise Fault(
            f'After "{move}", {_who(seat)} reads "{logs[0]}" or "{logs[1]}", depending on what '
            f"its view still hides ({', '.join(secrets)}). "
            "Use bk.KnownTo(seat, value), or let the seat go on knowing it with state.show."
        )
