"""The panels' pages, in the order of their tabs."""

from .files import Files
from .inspector import Inspector
from .knobs import KnobsForm
from .log import Log, Moves
from .page import Page
from .rulebook import RulebookPage
from .scene import SceneSetting
from .seats import Seats

PAGES: dict[str, type[Page]] = {
    "log": Log,
    "rules": RulebookPage,
    "knobs": KnobsForm,
    "state": Inspector,
    "seats": Seats,
    "moves": Moves,
    "scene": SceneSetting,
    "files": Files,
}
