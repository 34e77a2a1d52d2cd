"""Rule sets: a game's name and the knobs that differ from its defaults, as short TOML."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

import tomli_w

from ..errors import KnobError
from ..inputs.files import MAX_TYPED, check_size, parse_toml
from ..inputs.meanings import as_meant
from ..inputs.shapes import check_format, checked
from ..rules.in_force import RulesInForce

FORMAT = 1


@dataclass(frozen=True)
class RuleSet:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    game: str
    format: int = 1
    knobs: dict[str, Any] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)


def _without_none(value: Any) -> Any:
    """TOML has no null. A key that is left out reads back as its default, which is often None."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def rule_set_text(in_force: RulesInForce) -> str:
    coded = [o.clause for o in in_force.overrides if o.changes_play]
    if coded:
        raise KnobError(
            f"A rule set holds no code, so it cannot keep the house rule for {', '.join(coded)}. "
            "Save the game as it was before the override, and keep the function in a notebook."
        )
    texts = {override.clause: override.text for override in in_force.overrides}
    parts = {
        "format": FORMAT,
        "game": in_force.rules.name,
        "knobs": in_force.differences,
        "texts": texts,
    }
    text = tomli_w.dumps(_without_none({key: part for key, part in parts.items() if part}))
    check_size(len(text.encode()), MAX_TYPED, "Not saved: the rule set", KnobError)
    reread = RulesInForce(in_force.declared, {}, tomllib.loads(text).get("knobs", {})).values
    if lost := [knob for knob, value in in_force.values.items() if reread[knob] != value]:
        raise KnobError(
            f"Not saved: a rule set cannot hold None for {', '.join(lost)}. Let None be the "
            "knob's default, or save a match, which keeps every knob."
        )
    return text


def read_rule_set(text: str, where: str) -> RuleSet:
    table = as_meant(parse_toml(text, where, KnobError), RuleSet, where, KnobError)
    check_format(table, FORMAT, where, KnobError)
    if not {"game", "knobs"} & set(table):
        raise KnobError(
            f'{where} is not a rule set: the key "game" is missing. A story or a deck of your own '
            "is a knob of bk.load."
        )
    return checked(RuleSet, table, error=KnobError, where=where)
