"""A course: a teacher's own games and exercises, which links pick by name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine import BoardkitError, Game, games, load
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import in_force

from .knobs import own_content


@dataclass(frozen=True)
class Course:
    """Names are in lower case. With none, links reach only what is installed."""

    games: Mapping[str, Game] = field(default_factory=dict)
    exercises: Mapping[str, Any] = field(default_factory=dict)

    def game(self, name: str) -> Game:
        """The course's game of that name, or else the installed one."""
        meant = name.strip().casefold()
        if meant not in (*self.games, *map(str.casefold, games())):
            hint = suggest(name, [*self.games, *games()])
            raise BoardkitError(f"There is no game {brief(name)}.{hint}")
        return self.games[meant] if meant in self.games else load(meant)

    def name_of(self, game: Game) -> str | None:
        """The course's game that this one is, but for knobs that a link can set."""
        kin = [name for name, own in self.games.items() if _code(own) == _code(game)]
        return min(kin, key=lambda name: self.games[name] != game, default=None)


def exercise_titles(game: Game, course: Course, lang: str) -> dict[str, str]:
    """The exercises on a game, by their names in links: the course's, and then the stock ones."""
    own = {
        name: title_from(name)
        for name, each in course.exercises.items()
        if each.game.name == game.name
    }
    texts = in_force(game).texts
    found = filter(None, (re.fullmatch(r"exercise\.(\w+)\.title", key) for key in texts.english))
    return own | {f"{game.name}.{key[1]}": texts.say(key[0], lang) for key in found}


def title_from(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def _code(game: Game) -> object:
    """All of a game that no link can carry."""
    rules = in_force(game)
    content = {name: rules.values[name] for name in own_content(game)}
    return rules.declared, rules.overrides, content


NO_COURSE = Course()
