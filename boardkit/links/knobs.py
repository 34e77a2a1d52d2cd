"""Knobs as the fields of a query: `knob.hand_size=4`, `knob.deck.fire=2`, `knob.cycle=a,b,c`."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from boardkit.engine import BoardkitError, Game, KnobError
from boardkit.engine.inputs.meanings import as_meant, spelt_as
from boardkit.engine.inputs.values import THOUSANDS, brief, suggest
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import say

PREFIX = "knob."
_SCALAR = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,20})?(e-?[0-9]{1,2})?")


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_written, value))
    return value if isinstance(value, str) else json.dumps(value)


def unquoted(text: str) -> str:
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip()).strip()


def _read(text: str, usual: Any) -> Any:
    """Text, a number, a truth value or a list of those. The knob's own checks do the rest."""
    if isinstance(usual, list):
        return [_read(word, usual[0] if usual else None) for word in text.split(",") if word]
    word = unquoted(text).lower()
    if isinstance(usual, str):
        return text
    if THOUSANDS.fullmatch(word) and word.endswith("000"):
        return word  # What it means depends on the knob.
    return json.loads(word) if _SCALAR.fullmatch(word) else unquoted(text)


def own_content(game: Game) -> list[str]:
    """The knobs that hold something of the reader's own, such as a story or an invented card."""
    known = in_force(game).knob_specs
    return [
        name
        for name, value in in_force(game).differences.items()
        if not known[name].form or isinstance(value, dict) != isinstance(known[name].default, dict)
    ]


def knob_fields(game: Game, base: Game) -> Iterator[tuple[str, str]]:
    """A field for each knob, or entry of a table, in which the game differs from `base`."""
    rules, usual = in_force(game), in_force(base).values
    for name, value in rules.values.items():
        if isinstance(rules.knob_specs[name].default, dict):
            changed = {key: n for key, n in value.items() if usual[name].get(key) != n}
            yield from ((f"{PREFIX}{name}.{key}", _written(n)) for key, n in changed.items())
        elif value != usual[name]:
            yield PREFIX + name, _written(value)


def _with(base: Game, fields: Mapping[str, str], lang: str) -> Game:
    rules, changes, seen = in_force(base), dict[str, Any](), set[tuple[str, str]]()
    known = rules.knob_specs
    for key, text in fields.items():
        name, dot, entry = key.removeprefix(PREFIX).partition(".")
        if (name := spelt_as(name, known)) not in known:
            hint = suggest(name, [other for other in known if known[other].form])
            raise KnobError(say("fault.knob", lang, name=brief(name)) + hint)
        spec = known[name]
        if not spec.form:
            raise KnobError(say("fault.content", lang, name=name))
        if isinstance(spec.default, dict) != bool(dot):
            raise KnobError(say("fault.entry", lang, name=name, table=not dot))
        entry = spelt_as(entry, spec.default) if dot else ""
        if (name, entry) in seen:
            raise KnobError(say("fault.twice", lang))
        seen.add((name, entry))
        if dot:
            changes.setdefault(name, {})[entry] = _read(text, spec.default.get(entry))
            continue
        changes[name] = spelt_as(_read(text, spec.default), spec.choices)
        if spec.choices and changes[name] not in (*spec.choices, spec.default):
            hint = suggest(text, spec.choices)
            raise KnobError(say("fault.choice", lang, value=brief(text)) + hint)
    if not changes:
        return base
    changes = as_meant(changes, rules.declared.knobs, f"{rules.title}'s knobs", KnobError)
    return Game(rules.declared, rules.values, changes, rules.overrides, files=False)


def game_from(base: Game, fields: Mapping[str, str], lang: str) -> tuple[Game, dict[str, str]]:
    """The game with as many of these knobs as fit together, and why each other one does not."""
    try:
        return _with(base, fields, lang), {}
    except BoardkitError:
        game, kept = _with(base, {}, lang), dict[str, str]()
    faults: dict[str, str] = {}
    for _ in range(2):  # A knob may fit only after a later one, as `first` after `players`.
        faults = {}
        for key in [key for key in fields if key not in kept]:
            try:
                game = _with(base, {**kept, key: fields[key]}, lang)
                kept[key] = fields[key]
            except BoardkitError as fault:
                faults[key] = str(fault)
    return game, faults
