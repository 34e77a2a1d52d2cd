"""The list of properties, and the run that tries them."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any

from boardkit.engine import BoardkitError, Game, Rules
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import in_force
from boardkit.engine.rules.house import check_takes

from . import leaks, memory, soundness
from .shrinking import shrunk
from .trials import STYLES, Property, Style, Trial, goes_on, has_own_bot, walk
from .verdict import Failure, Verdict

EARLY = 200
"""The moves of each match at which the slower properties are tried."""
DEPTHS = (120, 20, 60, 90)
"""The steps at which the first matches are rewound, saved and replayed, unless they end sooner."""
PATIENCE, PATIENCE_TIMES = 2_000, 10
"""A stubborn player's match is given up after so many moves, or so many times the longest other."""


def _own_bot_is_blind(trial: Trial) -> None:
    if has_own_bot(in_force(trial.game).hooks):
        leaks.bot_is_blind(trial)


_secret = partial(Property, needs="samples")
PROPERTIES = (
    Property("runs", "No rule raises, and there is always a move.", soundness.runs, vital=True),
    Property("data", "The state is plain data.", soundness.plain_data, 5, vital=True),
    Property("looking", "Listing moves changes nothing.", soundness.only_looks, 1, vital=True),
    Property("luck", "The same seed gives the same match.", soundness.repeats, 1, vital=True),
    Property("promises", "fixed= and when= are true.", soundness.keeps_promises, 3, vital=True),
    Property("ending", "Every match ends, with a proper result.", soundness.ends),
    Property("possible", "@rules.checks accepts all that play reaches.", soundness.possible),
    Property("listing", "Every move on offer is in all_moves(), once.", soundness.listed, 1),
    Property("refusals", "moves() and why_not() agree.", soundness.explains_refusals, 1),
    Property(
        "words", "Every clause and event can be put into words.", soundness.everything_has_words, 1
    ),
    Property("positions", "A position starts the same state.", memory.restarts, 5),
    Property("samples", "A sample is a valid state that fits the view.", leaks.samples_fit, 15),
    _secret("choices", "The list of moves gives no secret away.", leaks.choices_are_blind, 3),
    _secret("log", "The log gives no secret away.", leaks.log_is_discreet, 7),
    _secret("board", "The board draws, and gives no secret away.", leaks.board_is_blind, 25),
    _secret("bot", "The greedy bot plays legally, from its view.", _own_bot_is_blind, 15),
    Property("undo", "Undo restores each position.", memory.undoes, None),
    Property("records", "A saved match opens as it was.", memory.reopens, None),
    Property("what-if", "The same rules replay the same match.", memory.replays, None),
)


def check(
    game: Game,
    *,
    games: int = 24,
    seed: int = 0,
    conserved: Callable[[Any], object] | None = None,
) -> Verdict:
    """Play seeded matches of a game, and try on them the properties that every game must have.

    conserved: a function of the state that no move may change, such as the count of all cards.
    """
    if not isinstance(game, Game):
        given = (
            "rules" if isinstance(game, Rules) else brief(game if isinstance(game, str) else "...")
        )
        raise BoardkitError(
            f"check takes a game, not {brief(game)}. Call bk.check(bk.load({given}))."
        )
    if (games := whole(games, "games")) < 1:
        raise BoardkitError(f"games must be at least 1, not {games}.")
    properties = list(PROPERTIES)
    if conserved is not None:
        check_takes(conserved, "conserved=", "state")
        claim = "No move changes what is conserved."
        after_ending = [one.name for one in properties].index("ending") + 1
        properties.insert(after_ending, Property("pieces", claim, soundness.conserves(conserved)))
    run, first_seed = _Run(properties), whole(seed, "The seed")
    for number, style in zip(range(games), cycle(STYLES)):
        if run.live:
            run.play(game, first_seed + number, style)
    return run.verdict(game)


class _Run:
    """Tries each property until it fails."""

    def __init__(self, properties: list[Property]) -> None:
        self.properties, self.live = properties, list(properties)
        self.faults: dict[str, tuple[Trial, str]] = {}
        self.seen: set[Hashable] = set()
        self.fired: set[str] = set()
        self.matches = self.moves = self.longest = 0
        self.unended: dict[str, int] = {}
        """For each stubborn habit, after how many moves its match was given up."""

    def play(self, game: Game, seed: int, style: Style) -> None:
        self.matches += 1
        patience = None
        if style.habit:
            is_known = style.habit in self.unended
            patience = style.watched if is_known else max(PATIENCE, PATIENCE_TIMES * self.longest)
        for trial in walk(game, seed, style, patience):
            trial.thorough = self.is_new(trial)
            self.examine(trial)
            if not self.live or (trial.step > EARLY and "ending" in self.faults):
                break
        else:
            if not style.habit:
                self.longest = max(self.longest, trial.step)
            elif goes_on(trial):
                self.unended.setdefault(style.habit, trial.step)
        self.moves += trial.step

    def examine(self, trial: Trial) -> None:
        for property in self.live:
            if self._is_due(property, trial) and (message := property.fault(trial)):
                self._fail(property, trial, message)
                return self.examine(trial)
        return None

    def _fail(self, failed: Property, trial: Trial, message: str) -> None:
        """Note a fault, and give up the properties that would only repeat it."""
        is_known = any(message == other for _, other in self.faults.values())
        for property in self.properties:
            if failed.vital or property is failed or property.needs == failed.name:
                self.live = [one for one in self.live if one is not property]
                self.faults.pop(property.name, None)
        if failed.vital or not is_known:
            self.faults[failed.name] = trial, message

    def is_new(self, trial: Trial) -> bool:
        """Is this the first time for a kind of move, decision, event or ending?"""
        before = len(self.seen)
        with suppress(Exception):  # "runs" is about to report it.
            state = trial.state
            self.fired.update(event.clause for event in trial.events)
            self.seen.update(event.key for event in trial.events)
            self.seen.add((state.asked[:1], state.result and state.result.clause))
            self.seen.add(type(trial.move) if trial.step else None)
        return len(self.seen) > before

    def _is_due(self, property: Property, trial: Trial) -> bool:
        if property.every is None:
            depth = DEPTHS[self.matches - 1] if self.matches <= len(DEPTHS) else -1
            return trial.step == depth or (trial.step < depth and not trial.legal)
        if not property.every or trial.thorough:
            return True
        # Each match starts counting at another move, so that short matches are covered too.
        return trial.step <= EARLY and (trial.step + 1 - self.matches) % property.every == 0

    def verdict(self, game: Game) -> Verdict:
        failures = []
        for property in self.properties:
            if property.name in self.faults:
                trial, message = shrunk(property, *self.faults[property.name])
                moves = tuple(map(str, trial.moves))
                failures.append(Failure(property.name, message, trial.seed, moves, game))
        claims = {property.name: property.claim for property in self.properties}
        passed = tuple(property.name for property in self.live)
        skipped = tuple(name for name in claims if name not in (*passed, *self.faults))
        entries = in_force(game).rules.clauses
        unreached = tuple(id for id in entries if entries[id].events and id not in self.fired)
        tried = f"{self.matches} match{'es' * (self.matches > 1)} ({self.moves:,} moves)"
        notes = self._notes() if "ending" in passed else ()
        return Verdict(
            passed, tuple(failures), skipped, unreached, notes, claims, tried, in_force(game).title
        )

    def _notes(self) -> tuple[str, ...]:
        if not self.unended:
            return ()
        return (
            f"When everyone always picks the {' or always the '.join(self.unended)} legal move, "
            f"the match has not ended after {min(self.unended.values()):,} moves. Other play ends, "
            "so this matters only for bots that are as stubborn. Without a limit on turns, "
            "they may never finish.",
        )
