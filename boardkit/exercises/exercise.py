"""What the kinds of exercise share: a position that never changes, and a task in words."""

from typing import Any

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError, Game, Match, Scene
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.history.steps import playable
from boardkit.engine.inputs.values import as_text, brief
from boardkit.engine.internal import called, checked_viewer, in_force, match_at
from boardkit.engine.text.texts import check_language

from .feedback import picture, say


class Exercise:
    """game: the rules in force. text: the task."""

    _kind: str

    def __init__(self, match: Match, text: str, viewer: Viewer | str, lang: str) -> None:
        if not isinstance(match, Match):
            raise BoardkitError(
                f"Give a match, such as game.start() or table.match, not {brief(match)}."
            )
        if match.to_move is None:
            raise BoardkitError("This match is over. Go back to a step with match.goto first.")
        self._start, self._seat = playable(match.state), match.to_move
        self._viewer = self._seat if viewer == "auto" else checked_viewer(self._start, viewer)
        self._lang = check_language(lang)
        self.game: Game = match.game
        self.text = as_text(text, "The text")

    @property
    def match(self) -> Match:
        """A new match at the exercise's position, to try things on."""
        return match_at(self._start)

    def _say(self, key: str, /, **values: Any) -> str:
        return say(key, self._lang, **values)

    def _scene(self, match: Match | None = None, layout: str = "wide") -> Scene:
        return Scene(match or self.match, self._viewer, self._lang, layout=layout)

    def _name(self, *seats: int, scene: Scene | None = None) -> str:
        """Seats as they stand in mid-sentence: by their characters, if they play any."""
        scene = scene or self._scene()
        return in_force(self.game).texts.name(
            [called(scene, seat) for seat in seats], "seat", self._lang
        )

    def _task(self) -> Html:
        return tag("p", tag("b", self._say(f"kind.{self._kind}"), "."), " ", self.text)

    def __repr__(self) -> str:
        return f"{self._say(f'kind.{self._kind}')}. {self.text}"

    def _repr_html_(self) -> str:
        return join(self._task(), picture(self._scene()))
