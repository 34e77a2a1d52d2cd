"""Play, step through and change the rules of tabletop games in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Python binds a subpackage to its parent's name on first import. Importing `games` here, ahead of
# the function of that name, keeps it from replacing the function later.
import_module(".games", __name__)

from .engine import (  # noqa: E402
    BoardkitError,
    ContentError,
    Counts,
    Event,
    Game,
    Gesture,
    IllegalMove,
    KnobError,
    Knobs,
    KnownTo,
    Match,
    Move,
    PositionError,
    Private,
    RecordError,
    Refusal,
    Result,
    RuleError,
    Rules,
    Scene,
    Seat,
    Secret,
    State,
    games,
    knob,
    load,
    open_match,
    open_position,
    open_rules,
    register,
)
from .engine import internal as _internal  # noqa: E402
from .lab.bots import bot  # noqa: E402

if TYPE_CHECKING:
    from .audit import check
    from .classroom import Classroom
    from .handouts import export_html, export_svg
    from .lab.comparison import compare
    from .lab.impacts import impact
    from .lab.report import simulate
    from .lab.reviewing import review
    from .lab.summaries import summarize
    from .lab.sweeping import sweep
    from .lab.tournaments import tournament
    from .lab.tuning import tune
    from .links import link
    from .widgets import Table

__all__ = [
    "BoardkitError",
    "Classroom",
    "ContentError",
    "Counts",
    "Event",
    "Game",
    "Gesture",
    "IllegalMove",
    "KnobError",
    "Knobs",
    "KnownTo",
    "Match",
    "Move",
    "PositionError",
    "Private",
    "RecordError",
    "Refusal",
    "Result",
    "RuleError",
    "Rules",
    "Scene",
    "Seat",
    "Secret",
    "State",
    "Table",
    "bot",
    "check",
    "compare",
    "export_html",
    "export_svg",
    "games",
    "impact",
    "knob",
    "link",
    "load",
    "open_match",
    "open_position",
    "open_rules",
    "register",
    "review",
    "simulate",
    "summarize",
    "sweep",
    "tournament",
    "tune",
]
_LATE = {
    "Classroom": ".classroom",
    "Table": ".widgets",
    "check": ".audit",
    "compare": ".lab.comparison",
    "export_html": ".handouts",
    "export_svg": ".handouts",
    "impact": ".lab.impacts",
    "link": ".links",
    "review": ".lab.reviewing",
    "simulate": ".lab.report",
    "summarize": ".lab.summaries",
    "sweep": ".lab.sweeping",
    "tournament": ".lab.tournaments",
    "tune": ".lab.tuning",
}


def __getattr__(name: str) -> Any:
    """Load widgets, pandas and plots only when they are asked for: a plain match needs none."""
    if name in _LATE:
        return getattr(import_module(_LATE[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATE})


def _side_by_side(what_if: Any, **options: Any) -> Any:
    from .widgets import SideBySide

    return SideBySide(what_if)._repr_mimebundle_(**options)


_internal.show_what_ifs_with(_side_by_side)
