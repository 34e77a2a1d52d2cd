"""Finding the match that a row of a frame stands for, however the frame has been handled."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from hashlib import blake2b
from typing import Any

import pandas as pd

from boardkit.engine import BoardkitError, Game
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import in_force
from boardkit.engine.storage.record_format import house_rules

MARK = "boardkit rules"
"""In a frame's `attrs`, which pandas hands on to its rows: the rules of the matches in it."""


def rules_mark(game: Game) -> str:
    """The same for a game and for a saved match of it, which keeps no code."""
    rules = in_force(game)
    facts = (game.name, rules.values, list(map(asdict, house_rules(rules))))
    text = json.dumps(facts, sort_keys=True, default=repr)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def number_of(row: Any, rows: pd.DataFrame, marks: Mapping[int, str]) -> int:
    """The label in `rows` of a row, which is known by what it holds and never by its own label.

    marks: the `rules_mark` of each of `rows`.
    """
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise BoardkitError(f"Give one row, such as frame.iloc[0]. This has {len(row):,}.")
        row = row.iloc[0]
    row = row._asdict() if hasattr(row, "_asdict") else row
    if not isinstance(row, pd.Series | Mapping):
        if (number := whole(row, "A row's number")) not in rows.index:
            known = f"they go from 0 to {rows.index.max()}" if len(rows) else "there are none"
            raise BoardkitError(f"There is no row {brief(number)}: {known}.")
        return number
    given: dict[Any, Any] = {name: row[name] for name in rows.columns if name in row}
    its_rules = getattr(row, "attrs", {}).get(MARK)
    for name in sorted(given, key=lambda name: name != "seed"):
        rows = rows.loc[[_same(value, given[name]) for value in rows[name]]]
    found = [n for n in rows.index if its_rules is None or marks[n] in its_rules]
    if not found:
        raise BoardkitError(
            "That row is not one of these matches: it comes from another report, or its values "
            "were changed. Give it to the report that it came from."
        )
    if len(found) > 1:
        raise BoardkitError(
            f"That row fits {len(found):,} matches. Give the whole row, with all its columns."
        )
    return int(found[0])


def _same(ours: Any, theirs: Any) -> bool:
    """A row that has been through a CSV file has text for tuples."""
    if pd.isna(ours) is True or pd.isna(theirs) is True:
        return pd.isna(ours) is pd.isna(theirs) or "" in (str(ours), str(theirs))
    if isinstance(ours, tuple) or isinstance(theirs, tuple):
        return str(ours) == str(tuple(theirs) if isinstance(theirs, list) else theirs)
    return bool(ours == theirs) or str(ours) == str(theirs)
