"""The panels' pages, in the order of their tabs."""

from .files import Files
from .inspector import Inspector
from .knobs import KnobsForm
from .lab import RunIt
from .log import Log
from .moves import Moves
from .page import Page
from .review import ReviewPage
from .rulebook import RulebookPage
from .scene import SceneSetting
from .seats import Seats
from .share import Share

PAGES: dict[str, type[Page]] = {
    "log": Log,
    "rules": RulebookPage,
    "review": ReviewPage,
    "knobs": KnobsForm,
    "lab": RunIt,
    "state": Inspector,
    "seats": Seats,
    "moves": Moves,
    "scene": SceneSetting,
    "files": Files,
    "share": Share,
}
