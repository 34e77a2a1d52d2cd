"""The rulebook as readers see it: clauses worded for the knobs and house rules in force."""

import textwrap
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .in_force import RulesInForce


class Clause:
    """One rule of the rulebook.

    origin: of its main rule: "printed" (the original says so), "reading" (it is unclear, and we
        chose) or "added". The `note` names any details that are ours.
    knobs: the names of the knobs that change it.
    """

    def __init__(self, in_force: "RulesInForce", id: str) -> None:
        entry = in_force.rules._declared(id)
        overrides = [override for override in in_force.overrides if override.clause == id]
        self.id, self.origin, self.knobs = id, entry.origin, entry.knobs
        self.overridden = bool(overrides)
        self._in_force = in_force
        self._house_text = next((o.text for o in reversed(overrides) if o.text), "")

    @property
    def note(self) -> str:
        """Each part of the clause that is our choice, not the original's."""
        return note_of(self, "en")

    def text(self, lang: str = "en") -> str:
        standard = self._standard(lang)
        return self._house_text or standard

    def _standard(self, lang: str) -> str:
        return self._in_force.texts.say(f"clause.{self.id}", lang)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clause) and (self.id, self._in_force) == (
            other.id,
            other._in_force,
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        mark = house_mark(self, "en")
        return f"{self.id} ({self.origin}): {self.text()}" + (f" [{mark}]" if mark else "")

    def _repr_html_(self) -> str:
        return clause_html(self, "en")


class Rulebook:
    """Every clause of a game, in order. `rulebook["spell.strength"]` is one of them."""

    def __init__(self, in_force: "RulesInForce") -> None:
        self._in_force = in_force

    def __getitem__(self, id: str | Clause) -> Clause:
        return Clause(self._in_force, id.id if isinstance(id, Clause) else id)

    def __iter__(self) -> Iterator[Clause]:
        return (self[id] for id in self._in_force.rules.clauses)

    def __len__(self) -> int:
        return len(self._in_force.rules.clauses)

    def __contains__(self, id: object) -> bool:
        return (id.id if isinstance(id, Clause) else id) in self._in_force.rules.clauses

    def text(self, lang: str = "en") -> str:
        """The whole rulebook as plain text, with house rules marked."""
        lines = [self._in_force.texts.say("title", lang).upper()]
        for title, clauses in chapters_of(self, lang):
            lines += ["", title] if title else [""]
            for clause in clauses:
                mark = house_mark(clause, lang)
                text = f"{f'[{mark}] ' if mark else ''}{clause.text(lang)} ({clause.id})"
                lines += textwrap.wrap(text, 96, initial_indent="- ", subsequent_indent="  ")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        parts = [f"<h3>{escape(self._in_force.texts.say('title', 'en'))}</h3>"]
        for title, clauses in chapters_of(self, "en"):
            parts += [
                f"<h4>{escape(title)}</h4>",
                *(clause_html(clause, "en") for clause in clauses),
            ]
        return "\n".join(parts)


def title_of(clause: Clause, lang: str) -> str:
    """A few words that name it. A clause with no title goes by its id."""
    key, texts = f"heading.{clause.id}", clause._in_force.texts
    return texts.say(key, lang) if key in texts else clause.id


def note_of(clause: Clause, lang: str) -> str:
    key, texts = f"note.{clause.id}", clause._in_force.texts
    return texts.say(key, lang) if key in texts else ""


def badge_of(clause: Clause) -> str:
    """The origin as readers are told it: a note on a printed clause names details of ours."""
    return "mixed" if clause.origin == "printed" and clause.note else clause.origin


def house_mark(clause: Clause, lang: str, *, by_title: bool = False) -> str:
    """How this clause differs from the standard game, or nothing. Picking a scenario changes none.

    A knob goes by its name, as in Python, or `by_title`.
    """
    in_force = clause._in_force
    changed = [
        in_force.setting(name, lang) if by_title else f"{name} = {value}"
        for name, value in in_force.in_short.items()
        if name in clause.knobs and not in_force.knob_specs[name].scenario
    ]
    if not (changed or clause.overridden):
        return ""
    mark = in_force.texts.say("engine.house_rule", lang)
    listed = ", ".join(changed)
    return (f"{mark} ({listed})" if by_title else f"{mark}: {listed}") if changed else mark


def clause_html(clause: Clause, lang: str) -> str:
    origin = clause._in_force.texts.word(f"origin.{badge_of(clause)}", lang)
    title, mark, note = title_of(clause, lang), house_mark(clause, lang), note_of(clause, lang)
    return (
        "<p>"
        + (f"<b>{escape(title)}.</b> " if title != clause.id else "")
        + (f"<mark>{escape(mark)}</mark> " if mark else "")
        + f"{escape(clause.text(lang))} <small><code>{escape(clause.id)}</code> {escape(origin)}"
        + (f". <i>{escape(note)}</i>" if note else "")
        + "</small></p>"
    )


def chapters_of(rulebook: Rulebook, lang: str) -> Iterator[tuple[str, list[Clause]]]:
    """A chapter starts at each id prefix that has a text "chapter.<prefix>". Added clauses have
    the last to themselves."""
    texts, titles = rulebook._in_force.texts, {}
    title = ""
    for clause in rulebook:
        key = f"chapter.{clause.id.partition('.')[0]}"
        key = "engine.added_rules" if clause.id in rulebook._in_force.additions else key
        title = titles[clause.id] = texts.say(key, lang) if key in texts else title
    for title, clauses in groupby(rulebook, lambda clause: titles[clause.id]):
        yield title, list(clauses)


def is_outdated(clause: Clause) -> bool:
    """Has a house rule replaced it, and left it the old wording?"""
    return clause.overridden and not clause._house_text
