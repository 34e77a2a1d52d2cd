"""What the kinds of exercise share: a position that never changes, and a task in words."""

import json
from copy import copy
from hashlib import blake2b
from typing import Any, Self

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError, Game, Match, Scene
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.history.steps import playable
from boardkit.engine.inputs.values import as_text, brief
from boardkit.engine.internal import called, checked_viewer, in_force, match_at
from boardkit.engine.text.texts import check_language

from .feedback import picture, say


class Exercise:
    """game: the rules in force. text: the task.

    answer: the latest that was given by clicking, as `check` takes it. None until there is one.
    """

    _kind: str
    _stock = ""
    """A stock exercise's name, under which its game has its words in each language."""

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
        self.text = self._given_text = as_text(text, "The text")
        self.answer: Any = None

    def _in(self, lang: str) -> Self:
        """The same exercise for another reader. A teacher's own words stay as they are."""
        twin = copy(self)
        twin._lang, twin.answer = lang, None
        if self._stock:
            twin._given_text = self._stock_words("text", lang)
        twin._word()
        return twin

    def _stock_words(self, key: str, lang: str) -> str:
        return in_force(self.game).texts.say(f"exercise.{self._stock}.{key}", lang)

    def _word(self) -> None:
        """Put the task into words."""
        self.text = self._given_text

    def _terms(self) -> dict[str, Any]:
        """What is asked, apart from the position and the words."""
        return {}

    @property
    def _identity(self) -> str:
        """Tells an answer to this exercise from one to another, in whatever language."""
        if self._stock:
            return f"{self.game.name}.{self._stock}"
        rules, position = in_force(self.game), self.match.position() | {"luck": None}
        changed = [override.clause for override in rules.overrides]
        asked = [self.game.name, rules.differences, changed, position, self._terms()]
        return blake2b(json.dumps(asked, sort_keys=True).encode(), digest_size=6).hexdigest()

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
