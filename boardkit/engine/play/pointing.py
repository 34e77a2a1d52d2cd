"""Which shapes of the kit's board stand for a move's parts."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import chain, islice, permutations, product
from typing import Any, NamedTuple

from boardkit.draw.fields import PART_OPTIONS, Grid, Hand, Pile, named, parts_for
from boardkit.draw.spots import Laid, Slot, mat_name

from ..core.move import Move

MOST_WAYS = 120
"""Equal cards, and the orders in which several can be picked, multiply the ways to one move."""
_NOT_JUST_ONE = re.compile(r"\b([Tt]uple|Optional|None)\b")
"""In a part's annotation, which may be text. A button ends a short pick, or leaves the part out."""


class Click(NamedTuple):
    """The shape that is clicked, and the part that this chooses."""

    name: str
    part: str


class Way(NamedTuple):
    """One way to make a move: clicks on the board, and then parts to be chosen from buttons."""

    move: Move
    clicks: tuple[Click, ...]
    parts: tuple[str, ...]


Runs = list[tuple[Click, ...]]
"""Runs of clicks, of which any one will do."""


def from_buttons(move: Move) -> Way:
    return Way(move, (), tuple(move.parts()))


class Pointer:
    """Finds the ways to make the moves of the seat that is to move."""

    def __init__(
        self, laid: Sequence[Laid], view: Mapping[str, Any], seats: int, seat_parts: frozenset[str]
    ) -> None:
        self.laid = [one for one in laid if one.kind]
        self.mover, self.seats, self.seat_parts = view["to_move"], seats, seat_parts
        seen = (
            card
            for one in self.laid
            if isinstance(one.kind, Hand | Pile)
            for card in (one.value if isinstance(one.value, list) else [one.value])
        )
        self.cards = set(map(_as_verb, chain(seen, *view["unseen"].values())))

    def ways(self, moves: Sequence[Move], legal: set[Move]) -> Iterator[Way]:
        """For moves of one verb. A part is picked on the board if every legal move finds it there.

        A forbidden move that is not there, such as a card that is not in hand, is left out.
        """
        starts = self._starts(moves[0].verb)
        if not starts and moves[0].verb in self.cards and legal.isdisjoint(moves):
            return
        missing = {part for move in moves if move in legal for part in self._find(move, set())[2]}
        for move in moves:
            steps, parts, lost = self._find(move, missing)
            if lost:
                continue
            if starts and not steps and not parts and not self._is_held(move.verb):
                yield from_buttons(move)  # A pile or a die does not say what a click on it does.
            for runs in islice(product(*([starts] if starts else []), *steps), MOST_WAYS):
                yield Way(move, tuple(chain(*runs)), parts)

    def needs_buttons(self, kinds: Collection[type[Move]]) -> bool:
        """It does not if there is one kind of move, and each part always takes one click."""
        parts = [part for kind in kinds for part in fields(kind)]
        return (
            len(kinds) != 1
            or not parts
            or any(
                _NOT_JUST_ONE.search(str(part.type))
                or not (
                    part.name in self.seat_parts
                    or any(_option_for(o, part.name) for o in self.laid)
                )
                for part in parts
            )
        )

    def _is_held(self, verb: str) -> list[Slot]:
        hands = (one for one in self.laid if isinstance(one.kind, Hand) and one.seat == self.mover)
        return [spot for one in hands for spot in one.spots if _as_verb(spot.value) == verb]

    def _starts(self, verb: str) -> Runs:
        """A card in hand that is named like the verb, or a pile or dice that make this move."""
        if held := self._is_held(verb):
            return [(Click(spot.name, "card"),) for spot in held]
        return [
            (Click(spot.name, ""),)
            for one in self.laid
            if one.kind and verb in named(one.kind, "move") and one.seat in (None, self.mover)
            for spot in one.spots
        ]

    def _find(
        self, move: Move, by_button: set[str]
    ) -> tuple[list[Runs], tuple[str, ...], list[str]]:
        """The runs for each part that is on the board; the parts that are not meant to be; and
        those that are meant to be but are not. After a seat, a part means that seat's thing."""
        values = move.parts()
        steps: dict[str, Runs] = {}
        parts, lost, paired = [], [], set[str]()
        whose: str | None = None
        for part, value in values.items():
            options = [(one, o) for one in self.laid if (o := _option_for(one, part))]
            is_seat = not options and part in self.seat_parts and type(value) is int
            if part in paired or (value in (None, ()) and (options or part in self.seat_parts)):
                continue
            if part in by_button or not (options or is_seat):
                parts.append(part)
            elif is_seat and 0 <= value < self.seats:
                steps[whose := part] = [(Click(mat_name(value), part),)]
            else:
                owners = [*([values[whose]] if whose else []), self.mover, None]
                found = (
                    (one, *_runs(one, option, part, values))
                    for owner in (*owners, *(s for s in range(self.seats) if s not in owners))
                    for one, option in options
                    if one.seat == owner and (owner in owners or not isinstance(one.kind, Hand))
                )
                one, runs, partner = next((each for each in found if each[1]), (None, [], ""))
                if one is None:
                    lost.append(part)
                    continue
                if whose and one.seat == values[whose]:
                    steps.pop(whose, None)  # One click says both whose it is and which.
                steps[part] = runs
                paired.add(partner)
        return list(steps.values()), tuple(parts), lost


def _as_verb(card: Any) -> str:
    return str(card).casefold().replace(" ", "_")


def _option_for(laid: Laid, part: str) -> str | None:
    kind = laid.kind
    return next((o for o in PART_OPTIONS if kind and part in parts_for(kind, o)), None)


def _runs(laid: Laid, option: str, part: str, values: Mapping[str, Any]) -> tuple[Runs, str]:
    """With the other part that the same click gives, as a cell gives both row and column."""
    value = values[part]
    if isinstance(laid.kind, Grid) and option != "cell":
        name, partner = _on_axes(laid, laid.kind, option, part, values)
        return [(Click(name, "square" if partner else part),)] if name else [], partner
    if whole := _matching(laid, option, value):
        return [(Click(name, part),) for name in whole], ""
    if not isinstance(value, tuple):
        return [], ""
    in_any_order = not isinstance(laid.kind, Grid) and len(value) <= 5
    orders = dict.fromkeys(permutations(value)) if in_any_order else [value]
    runs = (
        run for order in orders for run in product(*(_matching(laid, option, v) for v in order))
    )
    apart = (run for run in runs if len(set(run)) == len(run))
    return [tuple(Click(name, part) for name in run) for run in islice(apart, MOST_WAYS)], ""


def _matching(laid: Laid, option: str, value: Any) -> list[str]:
    if isinstance(laid.kind, Grid):
        first = laid.kind.first
        return [
            spot.name
            for spot in laid.spots
            if value in (spot.place, (spot.row + first, spot.column + first), spot.square)
        ]
    if option == "place":
        return [spot.name for spot in laid.spots if spot.place == value]
    wanted = list(value) if isinstance(value, tuple) else value
    return [spot.name for spot in laid.spots if spot.value == wanted]


def _on_axes(
    laid: Laid, grid: Grid, option: str, part: str, values: Mapping[str, Any]
) -> tuple[str, str]:
    """The name of a cell and the part for its other axis, or of a whole row or column."""
    other = "column" if option == "row" else "row"
    mine, theirs = ([n for n in parts_for(grid, o) if n in values] for o in (option, other))
    partner = "".join(theirs[mine.index(part) :][:1])
    for spot in laid.spots:
        at = {"row": spot.row + grid.first, "column": spot.column + grid.first}
        if at[option] == values[part] and not partner:
            return laid.shape_name(f"{option} {getattr(spot, option)}"), ""
        if at[option] == values[part] and at[other] == values[partner]:
            return spot.name, partner
    return "", partner
