"""What an answer gets back: a verdict, its reasons, and the clause behind it."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any, NamedTuple

from boardkit.draw import palette
from boardkit.draw.markup import Html, join, tag
from boardkit.engine import Match, Scene
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.internal import history_of, svg_of
from boardkit.engine.rules.rulebook import is_outdated, title_of
from boardkit.engine.text.texts import kit_texts

RIGHT, WRONG = palette.GREEN, palette.RED


def say(key: str, lang: str, /, **values: Any) -> str:
    return kit_texts().say(f"exercise.{key}", lang, **values)


def picture(scene: Scene) -> Html:
    """A board as an image, which a notebook shows even when it is not trusted."""
    source = f"data:image/svg+xml;base64,{b64encode(svg_of(scene).encode()).decode()}"
    return tag("p", tag("img", src=source, alt=scene.status, width=720))


class Line(NamedTuple):
    text: str
    clause: str = ""
    heads: bool = False
    """It starts a paragraph."""


def events_at(match: Match, step: int, viewer: Viewer, lang: str) -> list[Line]:
    return [
        Line(event.text(lang), event.clause) for event in history_of(match).events(step, viewer)
    ]


class Feedback:
    """True if the answer is right.

    clause: the id of the clause that decides.
    text: the verdict and its reasons.
    match: the position that the verdict is about, for `bk.Table`.
    """

    def __init__(
        self,
        correct: bool,
        clause: str,
        match: Match,
        lang: str,
        lines: Iterable[Line],
        board: Scene | None = None,
    ) -> None:
        self.correct, self.clause, self.match = correct, clause, match
        self._lang, self._lines, self._board = lang, list(lines), board
        self._verdict = say("verdict.right" if correct else "verdict.wrong", lang)
        self.text = " ".join([self._verdict, *(line.text for line in self._lines)])

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.text} ({self.clause})"

    def _html(self, *, with_verdict: bool = True) -> Html:
        colour, mark = (RIGHT, "✓") if self.correct else (WRONG, "✗")
        reasons = [
            [tag("br"), tag("b", text)] if heads else [" ", tag("span", text, title=clause or None)]
            for text, clause, heads in self._lines
        ]
        clause = self.match.game.rulebook[self.clause]
        title = title_of(clause, self._lang)
        before = is_outdated(clause) and [say("verdict.before", self._lang), " "]
        return tag(
            "div",
            tag("div", with_verdict and tag("b", f"{mark} {self._verdict}"), reasons),
            tag(
                "div",
                tag("b", title != self.clause and f"{title}."),
                " ",
                before,
                clause.text(self._lang),
                " ",
                tag("code", self.clause),
            ),
            class_="bk-feedback",
            data_correct=str(self.correct).lower(),
            style=f"padding:4px 10px;border-left:4px solid {colour};background:{colour}22",
        )

    def _repr_html_(self) -> str:
        return join(self._html(), self._board and picture(self._board))
