"""The small things that lie in a room: its lock, its obstacle, a lead, items and its pile."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardkit.draw import Element, circle, group, palette
from boardkit.engine.text.texts import HIDDEN

from ..story import NOTHING, OBSTACLE, Barrier
from . import art, figures
from .reuse import reused
from .sight import Sight


class Marker(NamedTuple):
    """`cards` is the size of a pile, and 0 for any other marker."""

    picture: Element
    words: str
    cards: int = 0


def of_room(sight: Sight, room: str) -> list[Marker]:
    return [*_barriers(sight, room), *_signs(sight, room), *_cards(sight, room)]


def in_words(sight: Sight, room: str, markers: list[Marker]) -> str:
    return " · ".join([sight.name(room, "room"), *(marker.words for marker in markers)])


@lru_cache(maxsize=4)
def lead(colour: str = palette.GOLD) -> Element:
    return group(circle(0, 0, 52, fill=colour), art.mark("clue", 0, 0, 38))


def _barriers(sight: Sight, room: str) -> Iterator[Marker]:
    state, printed = sight.state, sight.story.rooms[room]
    if state.locks.get(room) == "face_up" and printed.lock:
        yield _barrier(sight, "lock", printed.lock)
    elif room in state.locks:
        yield Marker(art.picture("mark", "lock"), sight.label("lock.face_down"))
    if room in state.obstacles and printed.obstacle:
        yield _barrier(sight, "obstacle", printed.obstacle)


@reused(lambda _, kind, barrier: (kind, barrier.key, barrier.test))
def _barrier(sight: Sight, kind: str, barrier: Barrier) -> Marker:
    """A lock or an obstacle that is face up, with what it asks for."""
    if barrier.key:
        asks = figures.item_picture(sight, barrier.key)
        words = sight.label(f"{kind}.key", item=barrier.key)
    elif barrier.test:
        asks = art.picture("mark", "die")
        words = sight.label(f"{kind}.test", attribute=barrier.test)
    else:
        asks, words = art.picture("mark", "puzzle"), sight.label(f"{kind}.puzzle")
    badge = [art.disc(24, 22, 34), art.placed(asks, 24, 22, 28)]
    return Marker(group(art.mark(kind, -10, -8, 46), badge), words)


def _signs(sight: Sight, room: str) -> Iterator[Marker]:
    state = sight.state
    for clue, hideout in (sight.view["hideouts"] | state.leads).items():
        if hideout == room and clue not in state.clues:
            if clue in state.leads:
                yield Marker(lead(), sight.label("lead"))
            else:
                yield Marker(lead(art.MYTHOS), sight.label("hideout", clue=clue))
    if sight.objective:
        goal = sight.story.objectives[sight.objective].investigators
        if room in (goal.gather, goal.to):
            flag = group(circle(0, 0, 52, fill=palette.GREEN), art.mark("flag", 0, 0, 38))
            yield Marker(flag, sight.label("goal"))


def _cards(sight: Sight, room: str) -> Iterator[Marker]:
    if dropped := sight.state.dropped.get(room):
        newest = art.placed(figures.item_picture(sight, dropped[-1]), 0, 0, 42)
        yield Marker(
            group(art.disc(0, 0, 52), newest), sight.label("dropped", items=tuple(dropped))
        )
    if cards := sight.view["piles"].get(room):
        words = sight.label("pile", count=len(cards))
        if HIDDEN not in cards:
            words += f" ({', '.join(_card_name(sight, card) for card in cards)})"
        yield Marker(figures.pile(len(cards)), words, len(cards))


def _card_name(sight: Sight, card: str) -> str:
    if card in (NOTHING, OBSTACLE):
        return sight.label(f"card.{card}")
    return sight.name(card, "clue" if card in sight.story.clue_by_id else "item")
