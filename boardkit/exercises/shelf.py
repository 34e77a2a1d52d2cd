"""The exercises that come with a game, in a package `exercises` inside the game's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from boardkit.engine import BoardkitError, ContentError, Game, load
from boardkit.engine.inputs.files import read_toml
from boardkit.engine.inputs.shapes import checked
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import in_force
from boardkit.engine.play.examples import staged
from boardkit.engine.rules.declaration import Example
from boardkit.engine.text.texts import check_language

from .feedback import say
from .houserule import HouseRule
from .puzzle import Puzzle
from .ruling import Ruling


@dataclass(frozen=True)
class StockExercise(Example):
    """An exercise in exercises.toml. It holds no answer. Its words are in the game's texts.toml,
    and a house rule's property is the package's function of the same name."""

    kind: Literal["ruling", "puzzle", "house_rule"] = "ruling"
    viewer: Literal["auto", "all"] = "auto"
    choices: tuple[str, ...] = ()
    within: int = 0
    clause: str = ""
    given: str = ""


class Missing(BoardkitError, KeyError):
    __str__ = BoardkitError.__str__


class Shelf(Mapping[str, Any]):
    """Exercises by name. Each is set up when it is first asked for."""

    def __init__(self, game: Game, lang: str) -> None:
        rules = in_force(game)
        folder = rules.declared.folder and rules.declared.folder / "exercises"
        if not (folder and (folder / "exercises.toml").exists()):
            raise BoardkitError(
                f"{rules.title} comes with no exercises. Make a Ruling, Puzzle or HouseRule."
            )
        file = folder / "exercises.toml"
        table = read_toml(file, ContentError)
        self._entries = checked(
            dict[str, StockExercise], table, error=ContentError, where=str(file)
        )
        self._game, self._lang, self._texts = game, lang, rules.texts
        self._made: dict[str, Ruling | Puzzle | HouseRule] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise Missing(f"There is no exercise {brief(name)}.{suggest(name, self)}")
        if name not in self._made:
            self._made[name] = self._make(name, self._entries[name])
            self._made[name]._stock = name
        return self._made[name]

    def _make(self, name: str, entry: StockExercise) -> Ruling | Puzzle | HouseRule:
        match, lang = staged(self._game.tweak(**entry.knobs), entry), self._lang
        text = self._texts.say(f"exercise.{name}.text", lang)
        if entry.kind == "puzzle":
            return Puzzle(match, within=entry.within, text=text, viewer=entry.viewer, lang=lang)
        if entry.kind == "house_rule":
            package = in_force(self._game).declared.state.__module__.rpartition(".")[0]
            must = getattr(import_module(f"{package}.exercises"), name)
            task = HouseRule(match, entry.clause, text=text, must=must, lang=lang)
            shelf = f'"{self._game.name}"' + f', lang="{lang}"' * (lang != "en")
            task._opening = (
                f'from boardkit import exercises\n\nexercise = exercises.stock({shelf})["{name}"]\n'
            )
            task._given = entry.given
            return task
        numbered = enumerate(entry.choices, 1)
        choices = {claim: self._texts.say(f"exercise.{name}.{n}", lang) for n, claim in numbered}
        return Ruling(match, entry.move, text=text, choices=choices, viewer=entry.viewer, lang=lang)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        width = max(map(len, self))
        return "\n".join(
            f"{name:{width}}  {say(f'kind.{entry.kind}', self._lang)}: "
            f"{self._texts.say(f'exercise.{name}.title', self._lang)}"
            for name, entry in self._entries.items()
        )


def stock(game: str, *, lang: str = "en") -> Mapping[str, Any]:
    """The exercises that come with the game of that name, by their names."""
    if isinstance(game, Game):
        raise BoardkitError(f'Stock exercises bring their own rules. Give the name, "{game.name}".')
    return Shelf(load(game), check_language(lang))
