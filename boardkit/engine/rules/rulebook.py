"""The rulebook as readers see it: clauses worded for the knobs and house rules in force."""

import textwrap
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..play.game import Game


class Clause:
    """One rule of the rulebook.

    origin: of its main rule: "printed" (the original says so), "reading" (it is unclear, and we
        chose) or "added". The `note` names any details that are ours.
    knobs: the names of the knobs that change it.
    """

    def __init__(self, game: "Game", id: str) -> None:
        entry = game._rules._entry(id)
        overrides = [override for override in game._overrides if override.clause == id]
        self.id, self.origin, self.knobs = id, entry.origin, entry.knobs
        self.overridden = bool(overrides)
        self._game = game
        self._house_text = next((o.text for o in reversed(overrides) if o.text), "")

    @property
    def note(self) -> str:
        """Each part of the clause that is our choice, not the original's."""
        return self._note("en")

    def text(self, lang: str = "en") -> str:
        standard = self._standard(lang)
        return self._house_text or standard

    def _standard(self, lang: str) -> str:
        return self._game._texts.say(f"clause.{self.id}", lang)

    def _note(self, lang: str) -> str:
        key, texts = f"note.{self.id}", self._game._texts
        return texts.say(key, lang) if key in texts else ""

    @property
    def _badge(self) -> str:
        """The origin as readers are told it: a note on a printed clause names details of ours."""
        return "mixed" if self.origin == "printed" and self.note else self.origin

    def _house_mark(self, lang: str) -> str:
        """How this clause differs from the standard game, or nothing."""
        game = self._game
        changed = [f"{k} = {v}" for k, v in game._in_short.items() if k in self.knobs]
        if not (changed or self.overridden):
            return ""
        mark = game._texts.say("engine.house_rule", lang)
        return f"{mark}: {', '.join(changed)}" if changed else mark

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clause) and (self.id, self._game) == (other.id, other._game)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        mark = self._house_mark("en")
        return f"{self.id} ({self.origin}): {self.text()}" + (f" [{mark}]" if mark else "")

    def _html(self, lang: str) -> str:
        origin = self._game._texts.word(f"origin.{self._badge}", lang)
        mark, note = self._house_mark(lang), self._note(lang)
        return (
            "<p>"
            + (f"<mark>{escape(mark)}</mark> " if mark else "")
            + f"{escape(self.text(lang))} <small><code>{escape(self.id)}</code> {escape(origin)}"
            + (f". <i>{escape(note)}</i>" if note else "")
            + "</small></p>"
        )

    def _repr_html_(self) -> str:
        return self._html("en")


class Rulebook:
    """Every clause of a game, in order. `rulebook["spell.strength"]` is one of them."""

    def __init__(self, game: "Game") -> None:
        self._game = game

    def __getitem__(self, id: str | Clause) -> Clause:
        return Clause(self._game, id.id if isinstance(id, Clause) else id)

    def __iter__(self) -> Iterator[Clause]:
        return (self[id] for id in self._game._rules.entries)

    def __len__(self) -> int:
        return len(self._game._rules.entries)

    def __contains__(self, id: object) -> bool:
        return (id.id if isinstance(id, Clause) else id) in self._game._rules.entries

    def _chapters(self, lang: str) -> Iterator[tuple[str, list[Clause]]]:
        """A chapter starts at each id prefix that has a text "chapter.<prefix>"."""
        texts, titles = self._game._texts, {}
        title = ""
        for clause in self:
            key = f"chapter.{clause.id.partition('.')[0]}"
            title = titles[clause.id] = texts.say(key, lang) if key in texts else title
        for title, clauses in groupby(self, lambda clause: titles[clause.id]):
            yield title, list(clauses)

    def text(self, lang: str = "en") -> str:
        """The whole rulebook as plain text, with house rules marked."""
        lines = [self._game._texts.say("title", lang).upper()]
        for title, clauses in self._chapters(lang):
            lines += ["", title] if title else [""]
            for clause in clauses:
                mark = clause._house_mark(lang)
                text = f"{f'[{mark}] ' if mark else ''}{clause.text(lang)} ({clause.id})"
                lines += textwrap.wrap(text, 96, initial_indent="- ", subsequent_indent="  ")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        parts = [f"<h3>{escape(self._game._texts.say('title', 'en'))}</h3>"]
        for title, clauses in self._chapters("en"):
            parts += [f"<h4>{escape(title)}</h4>", *(clause._html("en") for clause in clauses)]
        return "\n".join(parts)
