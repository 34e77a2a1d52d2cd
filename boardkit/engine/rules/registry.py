"""The games that can be loaded by name: ours, installed ones and those registered in this run."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from ..errors import BoardkitError, RuleError
from ..inputs.values import brief, suggest
from .declaration import Rules

GROUP = "boardkit.games"
OURS = ("elemental", "garden", "mansion")
_registered: dict[str, Rules] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    ours = {name: EntryPoint(name, f"boardkit.games.{name}:rules", GROUP) for name in OURS}
    return ours | {
        entry.name: entry for entry in entry_points(group=GROUP) if entry.name not in ours
    }


def games() -> list[str]:
    """The name of every game that `load` knows."""
    return list(_installed() | _registered)


def register(rules: Rules) -> None:
    """Make a game of your own loadable by its name. Registering the name again replaces it."""
    if not isinstance(rules, Rules):
        raise RuleError(f"register takes a bk.Rules, not {brief(rules)}.")
    entry = _installed().get(rules.name)
    if entry and not _comes_from(entry, rules):
        raise RuleError(f'The name "{rules.name}" belongs to an installed game. Choose another.')
    _registered[rules.name] = rules


def _comes_from(entry: EntryPoint, rules: Rules) -> bool:
    """Is this the installed game itself? Its package may be only half imported when it asks."""
    package, home = (name.partition(".")[0] for name in (entry.module, rules.state.__module__))
    return rules.name not in OURS and package == home


def rules_of(name: str | Rules) -> Rules:
    """The rules of that name. Rules that are at hand need no name, and so no registering."""
    if isinstance(name, Rules):
        return name
    known = {game.casefold(): game for game in games()}
    meant = known.get(name.strip().casefold()) if isinstance(name, str) else None
    if meant is None:
        raise BoardkitError(f"There is no game {brief(name)}.{suggest(name, games())}")
    if meant in _registered:
        return _registered[meant]
    entry = _installed()[meant]
    named = entry.load()  # It may name just a module, which registers the game as it is imported.
    rules = named if isinstance(named, Rules) else _registered.get(meant)
    if rules is None:
        raise RuleError(
            f'The entry point "{entry.name} = {entry.value}" gives no game of that name. Make it '
            f'name a bk.Rules, as in "{entry.module}:rules".'
        )
    return rules


def is_loadable(rules: Rules) -> bool:
    """Does their name load these very rules?"""
    return rules.name in games() and rules_of(rules.name) is rules


def is_installed(rules: Rules) -> bool:
    return rules.name in _installed() and rules_of(rules.name) is rules


def for_pickle(rules: Rules) -> object:
    """Installed rules travel by name, and others whole."""
    return _ByName(rules.name) if is_installed(rules) else rules


class _ByName:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return rules_of, (self.name,)
