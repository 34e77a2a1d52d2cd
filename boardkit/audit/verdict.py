"""What `bk.check` returns, and how it shows itself."""

import json
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field

from boardkit.draw.markup import Html, tag
from boardkit.engine import Game, Match

WIDTH, ROW, MOVES_SHOWN = 88, 5, 50
LEFT = "text-align: left"


@dataclass(frozen=True)
class Failure:
    """A property that does not hold, and a short match at whose end that shows."""

    name: str
    message: str
    seed: int
    moves: tuple[str, ...]
    _game: Game = field(compare=False)

    @property
    def code(self) -> str:
        """Python that plays that match. It expects the game in `game`."""
        start = f"match = game.start(seed={self.seed})"
        if not self.moves:
            return start
        moves = [json.dumps(move, ensure_ascii=False) for move in self.moves]
        listed = ", ".join(moves)
        if len(listed) > WIDTH - len("for move in []:"):
            rows = (", ".join(moves[at : at + ROW]) for at in range(0, len(moves), ROW))
            listed = "".join(f"\n    {row}," for row in rows) + "\n"
        return f"{start}\nfor move in [{listed}]:\n    match.play(move)"

    @property
    def _shown_code(self) -> str:
        if len(self.moves) <= MOVES_SHOWN:
            return self.code
        return f"# It takes {len(self.moves):,} moves from seed {self.seed}. They are in its .code."

    @property
    def match(self) -> Match:
        """That match, for `bk.Table`. If its last move raises, it stops just before."""
        match = self._game.start(self.seed)
        with suppress(Exception):
            for move in self.moves:
                match.play(move)
        return match

    def __repr__(self) -> str:
        code = textwrap.indent(self._shown_code, "    ")
        return f"{textwrap.fill(self.message, WIDTH)}\n\n{code}"

    def _repr_html_(self) -> Html:
        code = tag("pre", tag("code", self._shown_code), style="margin: 6px 0")
        return tag("div", self.message, code)


@dataclass(frozen=True)
class Verdict:
    """True if every property held, so `assert bk.check(game)` is a test.

    passed, skipped: the names of the properties that held, and of those that a failure kept
        from being tried.
    unreached: the clauses that have events, but told none. The check says little about them.
    notes: what is worth knowing but is no failure, such as that only stubborn play never ends.
    """

    passed: tuple[str, ...]
    failures: tuple[Failure, ...]
    skipped: tuple[str, ...]
    unreached: tuple[str, ...]
    notes: tuple[str, ...]
    _claims: dict[str, str]
    _tried: str
    _title: str

    def __bool__(self) -> bool:
        return not self.failures

    @property
    def _headline(self) -> str:
        total = len(self._claims)
        found = f"fails {len(self.failures)} of {total}" if self.failures else f"passes all {total}"
        return f"{self._title} {found} checks, in {self._tried}."

    @property
    def _remarks(self) -> list[str]:
        remarks = [f"Note: {note}" for note in self.notes]
        if self.skipped:
            remarks.append(f"Not tried until that is mended: {', '.join(self.skipped)}.")
        elif self.unreached:
            remarks.append(f"No match reached {', '.join(self.unreached)}.")
        return remarks

    def __repr__(self) -> str:
        parts = [self._headline]
        for failure in self.failures:
            parts.append(f"FAILED {failure.name}: {self._claims[failure.name]}\n{failure!r}")
        return "\n\n".join([*parts, *(textwrap.fill(remark, WIDTH) for remark in self._remarks)])

    def _repr_html_(self) -> Html:
        failures = [
            tag(
                "div",
                tag("b", f"✗ {failure.name}: {self._claims[failure.name]}"),
                failure._repr_html_(),
                tag("small", "To see it: ", tag("code", f"bk.Table(verdict.failures[{n}].match)")),
                style="margin: 8px 0; padding: 4px 10px; border-left: 4px solid #c8402f",
            )
            for n, failure in enumerate(self.failures)
        ]
        rows = [
            tag(
                "tr",
                tag("td", f"✓ {name}", style=LEFT),
                tag("td", self._claims[name], style=LEFT),
            )
            for name in self.passed
        ]
        summary = tag("summary", f"{len(rows)} passed", style="cursor: pointer")
        return tag(
            "div",
            tag("p", tag("b", "✓ " if self else "", self._headline)),
            failures,
            bool(rows) and tag("details", summary, tag("table", rows, style="margin-left: 0")),
            [tag("p", remark) for remark in self._remarks],
        )
