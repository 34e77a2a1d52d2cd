"""The cell that "Change this rule" gives: a house rule for one clause that changes nothing yet."""

import inspect
import json
import re
from dataclasses import replace

from .declaration import Rule
from .in_force import RulesInForce
from .registry import games
from .signposts import WIDTH, comment, how_often, replaceable, takes
from .source import Source


def starter(in_force: RulesInForce, clause: str) -> Source:
    rules = replaceable(in_force, clause)
    # Where a clause has a condition or an effect, its candidates are seldom what is meant.
    roles = dict.fromkeys(str(rule.role) for rule in rules if rule.role != "offers") or ["offers"]
    parts, keywords = ["import boardkit as bk\n"], []
    for role in roles:
        if chosen := [rule for rule in rules if rule.role == role]:
            parts.append(_function(in_force, chosen))
            keywords.append(f"{role}=my_{role}")
            keywords += [f'step="{chosen[0].step}"'] * (role == "offers")
    lines = _in_pieces(in_force.rulebook[clause].text(), WIDTH - 12)
    text = "\n    ".join(json.dumps(line, ensure_ascii=False) for line in lines)
    given = "".join(f"    {part},\n" for part in (json.dumps(clause), *keywords, f"text={text}"))
    parts.append(f"{_loading(in_force, clause)}house = game.override(\n{given})\nbk.Table(house)\n")
    return Source("\n\n".join(parts))


def _in_pieces(text: str, width: int) -> list[str]:
    """Cut after spaces, so that the pieces join up as the very same text."""
    return re.findall(rf".{{1,{width}}}(?:\s|\Z)|\S+\s?|\s", text, re.S) or [""]


def _function(in_force: RulesInForce, rules: list[Rule]) -> str:
    first = rules[0]
    if first.role != "offers":  # One function stands in for all of a clause's conditions.
        first = replace(first, kinds=tuple(kind for rule in rules for kind in rule.kinds))
    call = f"original({takes(first).removeprefix('original, ')})"
    returns = inspect.signature(first.function).return_annotation
    acts = first.role == "effect" and returns in (None, inspect.Signature.empty)
    acts &= returns is None or any((first.kinds, first.step, first.watches, first.triggers))
    note = comment(how_often(in_force, first), "    ")
    body = f"    {'' if acts else 'return '}{call}"
    return "\n".join([f"def my_{first.role}({takes(first)}):", note, body]) + "\n"


def _loading(in_force: RulesInForce, clause: str) -> str:
    """The line that gives `game`. Code, and content of one's own, cannot be written out here."""
    specs = in_force.knob_specs
    knobs = {k: v for k, v in in_force.differences.items() if in_force.in_short[k] != "(own)"}
    knobs = {name: value for name, value in knobs.items() if specs[name].form}
    if clause not in in_force.declared.clauses or in_force.declared.name not in games():
        return "# `game` is your own game, with this rule.\n"
    given = [json.dumps(in_force.declared.name), *(f"{k}={v!r}" for k, v in knobs.items())]
    lost = in_force.overrides or len(knobs) < len(in_force.differences)
    note = "# To keep your other changes, use your own game here.\n" if lost else ""
    return f"{note}game = bk.load({', '.join(given)})\n"
