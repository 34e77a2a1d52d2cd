"""A plan: which matches are to be played. Each follows from the plan and its number alone."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any

import numpy as np

from boardkit.engine import BoardkitError, Game
from boardkit.engine.core.luck import number
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import in_force
from boardkit.engine.play.game import FRESH_SEEDS
from boardkit.engine.rules.house import check_takes, name_of

from .bots import Bot, bot

Bots = str | Bot | Sequence[str | Bot]
Measure = Callable[[Any], float | None]
Measures = Measure | Sequence[Measure] | Mapping[str, Measure]
Side = tuple[int, ...]

COLUMNS = ("seed", "bots", "winners", "turns", "decisions", "clause", "choices")
OUR_NAMES = re.compile(
    r"rules|choices per turn|(seat \d+|bot .*|nobody) wins|shared win|ends by .*"
)
HOPELESS = 5
"""When this many matches fail from the start, the rest are not tried."""
SECONDS = 30.0
"""A move that takes longer is taken for an endless loop."""


@dataclass(frozen=True)
class Variant:
    """One version of the rules, with its sides and each way in which the bots are seated."""

    game: Game
    sides: tuple[Side, ...]
    seatings: tuple[tuple[str, ...], ...]

    @property
    def teams(self) -> int:
        return sum(len(side) > 1 for side in self.sides)

    def seating(self, match: int) -> tuple[str, ...]:
        return self.seatings[match % len(self.seatings)]


@dataclass(frozen=True)
class Plan:
    """`games` matches of each variant. Those with the same number have the same seed."""

    variants: tuple[Variant, ...]
    bots: dict[str, Bot]
    games: int
    seed: int
    measures: dict[str, Measure]
    seconds: float | None = SECONDS
    play: "Callable[[Plan, Variant, int], tuple[Any, ...]] | None" = None
    """Plays a deal in a way of its own, and gives its row."""

    def seed_of(self, match: int) -> int:
        # Counting on from the seed itself would make seeds 1 and 2 play nearly the same matches.
        return number("lab", self.seed) % 1_000_000_000 + match


def make_plan(
    variants: Sequence[Game],
    bots: Bots,
    games: int,
    seed: int | None,
    rotate: bool = True,
    measures: Measures = (),
    seconds: float | None = SECONDS,
) -> Plan:
    """A plan from a user's arguments, each of them checked."""
    if (games := whole(games, "games")) < 1:
        raise BoardkitError(f"games is how many matches to play: at least 1, not {games}.")
    if not isinstance(rotate, bool | np.bool_):
        raise BoardkitError(f"rotate must be True or False, not {brief(rotate)}.")
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if seconds is not None and not (is_number and seconds > 0):
        raise BoardkitError(
            f"seconds is how long a move may take: a number above 0, or None for no limit, "
            f"not {brief(seconds)}."
        )
    lineup, players = _named_bots(bots)
    return Plan(
        tuple(_variant(check_game(game), lineup, rotate) for game in variants),
        players,
        games,
        secrets.randbelow(FRESH_SEEDS) if seed is None else whole(seed, "The seed"),
        _named_measures(measures),
        None if seconds in (None, inf) else seconds,
    )


def inert(text: str) -> str:
    """Text for a frame. Saved as CSV, it does not become a spreadsheet's formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text  # noqa: RUF001


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise BoardkitError(f'Give a game, such as bk.load("…") or match.game, not {brief(game)}.')
    if in_force(game).lacks_code:
        raise BoardkitError(
            "This game comes from a record, which keeps no code for its house rules. "
            "Make it again with game.override(...)."
        )
    return game


def _named_bots(bots: Any) -> tuple[list[str], dict[str, Bot]]:
    """The names in the order given, and the bot behind each. Namesakes are numbered."""
    lineup, players = [], dict[str, Bot]()
    bots = bots.tolist() if hasattr(bots, "tolist") else bots
    for given in bots if isinstance(bots, list | tuple) else [bots]:
        player = bot(given)
        name = stem = name_of(player) if callable(given) else given.strip().lower()
        copies = 1
        while players.setdefault(name, player) != player:
            copies += 1
            name = f"{stem} {copies}"
        lineup.append(name)
    return lineup, players


def _named_measures(measures: Any) -> dict[str, Measure]:
    if isinstance(measures, Mapping):
        pairs = list(measures.items())
    else:
        listed = measures if isinstance(measures, list | tuple) else [measures]
        pairs = [(name_of(measure), measure) for measure in listed]
    named: dict[str, Measure] = {}
    for name, measure in pairs:
        check_takes(measure, "A measure", "state")
        if not isinstance(name, str) or name in (*COLUMNS, *named) or OUR_NAMES.fullmatch(name):
            raise BoardkitError(
                f"A measure cannot be called {brief(name)}. Give each a new name of its own: "
                'measures={"my name": function}.'
            )
        if not name.strip() or inert(name) != name:
            raise BoardkitError(
                f"A measure cannot be called {brief(name)}. Start its name with a letter: a "
                "spreadsheet takes what starts with =, +, - or @ for a formula."
            )
        named[name] = measure
    return named


def _sides(game: Game) -> tuple[Side, ...]:
    """The teams, and the seats that play alone."""
    for seed in range(HOPELESS):
        with suppress(Exception):  # A set-up that fails is reported when its match is played.
            state = deal(game, seed)
            return tuple(dict.fromkeys(tuple(state.side(seat)) for seat in range(game.seats)))
    return tuple((seat,) for seat in range(game.seats))


def _variant(game: Game, lineup: list[str], rotate: bool) -> Variant:
    sides, seats = _sides(game), range(game.seats)
    if len(lineup) in (1, game.seats):
        places = [seat % len(lineup) for seat in seats]
    elif len(lineup) == len(sides):
        places = [next(n for n, side in enumerate(sides) if seat in side) for seat in seats]
    else:
        teams = f", or one for each of the {len(sides)} sides" * (len(sides) < game.seats)
        raise BoardkitError(
            f"bots lists {len(lineup)}, but {game!r} has {game.seats} seats. "
            f"Give one bot for all, or one for each seat{teams}."
        )
    shifts = range(len(lineup) if rotate else 1)
    seatings = (tuple(lineup[(p - shift) % len(lineup)] for p in places) for shift in shifts)
    return Variant(game, sides, tuple(dict.fromkeys(seatings)))
