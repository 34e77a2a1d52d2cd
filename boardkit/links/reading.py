"""Reading a link's query. Anyone may have written it: a bad value gives a message and a default."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.shapes import check_format
from boardkit.engine.inputs.values import THOUSANDS, brief, number_advice, suggest
from boardkit.engine.internal import history_of, in_force
from boardkit.engine.text.texts import check_language, languages, say
from boardkit.lab.bots import BOTS

from .course import NO_COURSE, Course
from .knobs import PREFIX, game_from, unquoted
from .packing import unpack

FORMAT = 1
KEYS = (
    "format",
    "game",
    "exercise",
    "seed",
    "seats",
    "side",
    "opponents",
    "position",
    "task",
    "tour",
    "lang",
)
NOT_OURS = ("token", "theme", "template")
"""Binder adds its server's token, which no message may repeat. Voilà reads the other two."""
PLAYERS = ("human", *BOTS)
MAX_QUERY = 8_000
MAX_FIELDS = 120
MAX_TASK = 300
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass
class Visit:
    """What a link asks for. With no `match` and no `exercise`, the visitor picks a game.

    faults: for each part of the link that was ignored, the reason.
    """

    lang: str = "en"
    match: Match | None = None
    seats: list[str] = field(default_factory=list)
    task: str = ""
    tour: bool = False
    exercise: str = ""
    faults: list[tuple[str, str]] = field(default_factory=list)

    @property
    def messages(self) -> list[str]:
        return [
            say("fault.left_out", self.lang, key=one_line(brief(key)), why=one_line(why))
            if key
            else one_line(why)
            for key, why in self.faults
        ]

    @contextmanager
    def _reading(self, key: str) -> Iterator[None]:
        try:
            yield
        except BoardkitError as fault:
            self.faults.append((key, str(fault)))
        except Exception as fault:  # A game's own checks may trip over a position.
            self.faults.append((key, say("fault.other", self.lang, error=type(fault).__name__)))


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def read_query(query: str, course: Course = NO_COURSE) -> Visit:
    """Never raises, and opens no file and runs no code that the query names."""
    visit = Visit()
    if len(query) > MAX_QUERY or query.count("&") >= MAX_FIELDS:
        early = re.search(r"(?:^|&)lang=(\w+)", query.lower())
        visit.lang = early[1] if early and early[1] in languages() else visit.lang
        visit.faults.append(("", say("fault.long", visit.lang)))
        return visit
    fields = _fields(query, visit)
    with visit._reading(""):
        check_format(
            {"format": _whole(fields.get("format", "1"), visit)}, FORMAT, "The link", BoardkitError
        )
        _set_out(fields, visit, course)
    return visit


def _key(typed: str) -> str:
    """Ours are in small letters. A knob's name is the game's own affair."""
    first, dot, rest = typed.partition(".")
    return first.strip().lower() + dot + rest.strip()


def _fields(query: str, visit: Visit) -> dict[str, str]:
    """The fields that we know. The language is read first, as the messages are in it."""
    fields: dict[str, str] = {}
    pairs = [(_key(key), text.strip()) for key, text in parse_qsl(query, keep_blank_values=True)]
    with visit._reading("lang"):
        asked = next((text for key, text in pairs if key == "lang" and text), visit.lang)
        visit.lang = check_language(asked.lower())
    for key, text in pairs:
        if key in fields:
            visit.faults.append((key, say("fault.twice", visit.lang)))
        elif key.startswith(PREFIX) or (key in KEYS and text):
            fields[key] = text
        elif key not in (*KEYS, *NOT_OURS):
            visit.faults.append((key or "=", say("fault.key", visit.lang, keys=KEYS)))
    return fields


def _whole(text: str, visit: Visit) -> int:
    word = unquoted(text)
    if THOUSANDS.fullmatch(word) or not re.fullmatch(r"-?[0-9]{1,40}(\.0+)?", word):
        problem = say("fault.number", visit.lang, value=brief(text))
        raise BoardkitError(problem + number_advice(word))
    return int(word.partition(".")[0])


def _set_out(fields: dict[str, str], visit: Visit, course: Course) -> None:
    with visit._reading("task"):
        task = one_line(fields.get("task", ""))
        if len(task) > MAX_TASK:
            raise BoardkitError(say("fault.task", visit.lang, most=MAX_TASK))
        visit.task = task
    if "game" in fields and "exercise" in fields:
        visit.faults.append(("exercise", say("fault.not_both", visit.lang)))
    if "game" not in fields:
        visit.exercise = fields.get("exercise", "").casefold()
        if fields.keys() - {"format", "lang", "task", "exercise"}:
            why = "fault.beside_exercise" if visit.exercise else "fault.no_game"
            visit.faults.append(("", say(why, visit.lang)))
        return
    with visit._reading("game"):
        visit.match = match = _match(course.game(fields["game"]), fields, visit)
        own, opponents = _usual_side(match), "greedy"
        with visit._reading("side"):
            own = _side(fields["side"], match, visit) if "side" in fields else own
        with visit._reading("opponents"):
            [opponents] = _seats(fields.get("opponents", opponents), 1, visit.lang)
        visit.seats = ["human" if seat in own else opponents for seat in range(match.game.seats)]
        with visit._reading("tour"):
            visit.tour = _wants_tour(fields.get("tour", "false"), match, visit.lang)
        with visit._reading("seats"):
            if "seats" in fields:
                visit.seats = _seats(fields["seats"], match.game.seats, visit.lang)


def _match(base: Game, fields: dict[str, str], visit: Visit) -> Match:
    knobs = {key: text for key, text in fields.items() if key.startswith(PREFIX)}
    game, faults = game_from(base, knobs, visit.lang)
    visit.faults += faults.items()
    dealt = None
    with visit._reading("seed"):
        dealt = game.start(_whole(fields["seed"], visit)) if "seed" in fields else None
    with visit._reading("position"):
        if "position" in fields:
            position = unpack(fields["position"], visit.lang)
            if position is None:
                raise BoardkitError(say("fault.damaged", visit.lang))
            return game.start(dealt.seed if dealt else None, position)
    return dealt or game.start()


def _usual_side(match: Match) -> Sequence[int]:
    """The visitor has the first seat of a deal, or the side that is to move in a position."""
    return [0] if history_of(match).dealt else list(match.state.side(match.to_move or 0))


def _side(text: str, match: Match, visit: Visit) -> Sequence[int]:
    """That seat and its teammates."""
    if not 0 <= (seat := _whole(text, visit)) < match.game.seats:
        raise BoardkitError(say("fault.side", visit.lang, last=match.game.seats - 1))
    return list(match.state.side(seat))


def _wants_tour(text: str, match: Match, lang: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise BoardkitError(say("fault.truth", lang, value=brief(text)))
    if text.lower() == "true" and not in_force(match.game).rules.tour:
        raise BoardkitError(say("fault.no_tour", lang))
    return text.lower() == "true"


def _seats(text: str, count: int, lang: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in PLAYERS:
            raise BoardkitError(
                say("fault.player", lang, name=brief(name)) + suggest(name, PLAYERS)
            )
    if len(names) not in (1, count):
        raise BoardkitError(say("fault.seats", lang, given=len(names), count=count))
    return names * (count // len(names))
