"""From the ways to make moves to the clicks that tell them apart, and the buttons for those."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from boardkit.draw.tray import Menu, Picks, TrayButton

from ..core.move import Move
from .pointing import Way

K = TypeVar("K", bound=Hashable)
FEW = 4
"""So many moves get a button each. More are chosen part by part."""
MANY = 12
"""Among more values than this, forbidden ones get no button."""
LIST = "kit:list"


class Wording(Protocol):
    def move(self, move: Move) -> str: ...
    def verb(self, move: Move) -> str: ...
    def value(self, move: Move, part: str) -> str: ...
    def choose(self, parts: Iterable[str]) -> str: ...
    def listing(self) -> str: ...


def _grouped(ways: Iterable[Way], key: Callable[[Way], K]) -> dict[K, list[Way]]:
    groups: dict[K, list[Way]] = {}
    for way in ways:
        groups.setdefault(key(way), []).append(way)
    return groups


class Choosing:
    """`ends` has the move that each finished run of clicks makes, and `menus` every other run.

    shapes: given for a tray under a game's own board: the names of the shapes that take clicks
        there. Each verb then has a button, and a value can be picked by the shape of its name.
    """

    def __init__(
        self,
        ways: Sequence[Way],
        legal: set[Move],
        words: Wording,
        shapes: Collection[str] | None = None,
    ) -> None:
        self.legal, self.words, self.shapes = legal, words, shapes
        self.ends: dict[Picks, Move] = {}
        self.menus: dict[Picks, Menu] = {}
        if ways:
            self._after((), ways)

    def _can(self, ways: Iterable[Way]) -> bool:
        return any(way.move in self.legal for way in ways)

    def _after(self, picks: Picks, ways: Sequence[Way]) -> None:
        """A click that leads to no legal move ends there, so that it shows the clause at once."""
        here = list({way.move: way for way in ways if not way.clicks}.values())
        is_settled = len({way.move for way in ways}) == 1 and here and not _open_parts(here)
        if picks and (is_settled or not self._can(ways)):
            self.ends[picks] = ways[0].move
            return
        onward = [way for way in ways if way.clicks]
        for name, group in _grouped(onward, lambda way: way.clicks[0].name).items():
            self._after((*picks, name), [way._replace(clicks=way.clicks[1:]) for way in group])
        asked = [way.clicks[0].part for way in onward if way.move in self.legal]
        verbs = _grouped(here, lambda way: way.move.verb)
        is_strip = self.shapes is not None
        if len(here) <= (1 if is_strip else FEW) and (not picks or len(verbs) > 1):
            buttons = [self._whole(picks, way) for way in here]
        elif len(verbs) == 1 and _open_parts(here) and (picks or not (is_strip or onward)):
            asked.append(_open_parts(here)[0])
            buttons = self._values(picks, here, asked[-1])
        else:
            buttons = [self._verb(picks, group) for group in verbs.values()]
        self.menus[picks] = Menu(
            self.words.choose(asked) if picks or any(asked) else "", tuple(buttons)
        )

    def _whole(self, picks: Picks, way: Way) -> TrayButton:
        name = f"kit:{way.move}" if picks else str(way.move)
        self.ends[*picks, name] = way.move
        return TrayButton(name, self.words.move(way.move), way.move in self.legal)

    def _verb(self, picks: Picks, ways: list[Way]) -> TrayButton:
        if len(ways) == 1:
            return self._whole(picks, ways[0])
        name = f"kit:{ways[0].move.verb}…"
        self._after((*picks, name), ways)
        return TrayButton(name, f"{self.words.verb(ways[0].move)}…", self._can(ways))

    def _values(self, picks: Picks, ways: list[Way], part: str) -> list[TrayButton]:
        left = (w._replace(parts=tuple(p for p in w.parts if p != part)) for w in ways)
        groups: dict[Any, list[Way]] = _grouped(left, lambda way: getattr(way.move, part))
        shown = {v: group for v, group in groups.items() if len(groups) <= MANY or self._can(group)}
        on_board = [v for v in groups if isinstance(v, str) and v in (self.shapes or ())]
        for value in on_board:
            self._after((*picks, value), groups[value])
        is_listed = bool(on_board) and len(shown) > FEW  # So many buttons would cover the board.
        path, buttons = (*picks, LIST) if is_listed else picks, []
        for value, group in shown.items():
            is_whole = not picks and len(group) == 1 and not _open_parts(group)
            name = str(group[0].move) if is_whole else f"kit:{part}={value}"
            self._after((*path, name), group)
            buttons.append(
                TrayButton(name, self.words.value(group[0].move, part), self._can(group))
            )
        if not is_listed:
            return buttons
        self.menus[path] = Menu(self.words.choose([part]), tuple(buttons))
        return [TrayButton(LIST, self.words.listing(), True)]


def _open_parts(ways: Sequence[Way]) -> list[str]:
    """The parts still to be chosen from buttons, less those that all these moves leave out."""
    parts = dict.fromkeys(part for way in ways for part in way.parts)
    return [p for p in parts if any(getattr(way.move, p, None) is not None for way in ways)]
