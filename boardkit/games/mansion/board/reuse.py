"""Most of a picture was in the last one too, so its parts are kept and used again."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

MOST_KEPT = 1000
Kept = dict[Hashable, Any]


class Keeping(Protocol):
    kept: Kept


P = ParamSpec("P")
S = TypeVar("S", bound=Keeping)
T = TypeVar("T")


class Same:
    """A key for knobs or a story, which never change but have no hash."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing


@lru_cache(maxsize=8)
def kept_for(knobs: Same, lang: str, layout: str) -> Kept:
    return {}


def reused(
    depends_on: Callable[..., Hashable],
) -> Callable[[Callable[Concatenate[S, P], T]], Callable[Concatenate[S, P], T]]:
    """Keep what a function of a sight returns. `depends_on` takes the same arguments, and must
    give all that the result depends on besides the knobs, the language and the layout."""

    def keeping(draw: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
        @wraps(draw)
        def once(sight: S, /, *args: P.args, **more: P.kwargs) -> T:
            key = draw, depends_on(sight, *args, **more)
            drawn: T | None = sight.kept.get(key)
            if drawn is None:
                if len(sight.kept) >= MOST_KEPT:
                    sight.kept.clear()
                drawn = sight.kept[key] = draw(sight, *args, **more)
            return drawn

        return once

    return keeping
