"""Making a link. Each is read back before it is given out, so it opens what was asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from boardkit.draw.markup import join, tag
from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import is_installed
from boardkit.engine.text.texts import check_language, say
from boardkit.lab.bots import BOTS

from .addresses import on_binder, on_server, own_repo
from .course import NO_COURSE, Course
from .knobs import knob_fields, own_content
from .packing import pack
from .reading import FORMAT, Visit, one_line, read_query

if TYPE_CHECKING:
    from segno import QRCode

MAX_LINK = 7_000
"""Web servers commonly refuse a request line of 8 kB."""
MAX_QR = 2_953
"""What the largest QR code holds."""


class Link(str):
    """A web address. In a notebook it shows its QR code."""

    @cached_property
    def _code(self) -> "QRCode | None":
        import segno

        return segno.make_qr(str(self), error="L") if len(self) <= MAX_QR else None

    def qr(self) -> str:
        """The QR code, as an SVG that scales to any size."""
        if not self._code:
            raise BoardkitError(say("share.no_qr", "en"))
        return self._code.svg_inline(light="#fff", omitsize=True).replace(
            "<svg", '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges"', 1
        )

    @cached_property
    def _png(self) -> str | None:
        return self._code.png_data_uri(scale=8) if self._code else None

    def _repr_html_(self) -> str:
        shown = self if len(self) <= 200 else f"{self[:150]}…"
        address = tag("a", shown, href=self, target="_blank", style="overflow-wrap: anywhere")
        picture = qr_picture(self, "en", width=420, style="max-width: 100%")
        return str(join(tag("p", address), picture or tag("p", say("share.no_qr", "en"))))


def qr_picture(link: Link, lang: str, **attributes: object) -> str | None:
    """None if the link is too long for a QR code."""
    return link._png and tag("img", src=link._png, alt=say("share.qr", lang), **attributes)


def link(
    what: Any,
    /,
    repo: str | None = None,
    *,
    ref: str | None = None,
    server: str | None = None,
    seed: int | None = None,
    seats: str | Sequence[str] | None = None,
    lang: str = "en",
    task: str = "",
    tour: bool = False,
    name: str | None = None,
) -> Link:
    """A link that opens a Table in the browser, with nothing to install and no code in sight.

    what: a game, or a match, whose present position the link then holds, secrets included.
        With `name`, it may also be an exercise.
    repo, ref: your public copy of boardkit on GitHub, as "owner/name", and its branch, tag or
        commit, for Binder. Left out, the copy that is running, if that can be told.
    server: in place of Binder, the address of `boardkit app`, or of a `boardkit site`.
    seed: for a game, the deal that everyone gets. Left out, each visitor gets another.
    seats: for each seat "human" or a bot's name. Left out, the visitor plays greedy bots.
    task: a sentence or two to show above the Table.
    tour: start with "Learn to play".
    name: what the game or exercise is called in your course file, or a stock exercise's name,
        such as "elemental.ward".
    """
    check_language(lang)
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise BoardkitError(
            f'name is a word of your course file, such as "leaky", not {brief(name)}.'
        )
    if name and not isinstance(what, Game | Match) and hasattr(what, "check"):
        return addressed(exercise_query(name, lang, task), repo, ref, server, lang)
    if not isinstance(what, Game | Match):
        raise BoardkitError(f"Give a game, a match, or an exercise with name=, not {brief(what)}.")
    game = what if isinstance(what, Game) else what.game
    course = Course({name.strip().casefold(): game}) if name else NO_COURSE
    query = game_query(what, course, seed=seed, seats=seats, lang=lang, task=task, tour=tour)
    return addressed(query, repo, ref, server, lang)


def addressed(query: str, repo: str | None, ref: str | None, server: str | None, lang: str) -> Link:
    if server is not None:
        if repo is not None or ref is not None:
            raise BoardkitError("Give repo= for Binder or server= for your own page, not both.")
        address = on_server(query, server)
    else:
        repo, usual = own_repo() if repo is None else (repo, "HEAD")
        if repo == "":
            raise BoardkitError(
                'Name your public copy of boardkit on GitHub, as repo="owner/name". To try the '
                'link under `boardkit app`, give server="http://localhost:8866" instead.'
            )
        address = on_binder(query, repo, usual if ref is None else ref, lang)
    _check_length(address, lang)
    return Link(address)


def _check_length(text: str, lang: str) -> None:
    if len(text) > MAX_LINK:
        raise BoardkitError(say("refusal.long", lang, most=MAX_LINK))


def _written(lang: str, fields: Sequence[tuple[str, str]], task: object) -> str:
    """The language comes first, so that a link which is cut short keeps it."""
    if not isinstance(task, str):
        raise BoardkitError(f"task must be text, not {brief(task)}.")
    query = urlencode(
        [("lang", lang), *fields, *[("task", one_line(task))] * bool(one_line(task))], safe=","
    )
    if not query[-1].isalnum():  # Mail and chat programs drop a link's final full stop or dash.
        query += f"&format={FORMAT}"
    _check_length(query, lang)
    return query


def _read_back(query: str, course: Course) -> Visit:
    visit = read_query(query, course)
    for _, why in visit.faults:
        raise BoardkitError(why)
    return visit


def exercise_query(name: str, lang: str, task: object) -> str:
    query = _written(lang, [("exercise", name.strip().casefold())], task)
    _read_back(query, NO_COURSE)
    return query


def game_query(
    what: Game | Match,
    course: Course,
    *,
    seed: int | None,
    seats: Any,
    lang: str,
    task: object,
    tour: object = False,
) -> str:
    if tour not in (True, False):
        raise BoardkitError(f"tour is True or False, not {brief(tour)}.")
    game, position = what if isinstance(what, Game) else what.game, ""
    name = name_in_links(game, course, lang)
    if isinstance(what, Match):
        if seed is not None:
            raise BoardkitError("A match has its seed already. Leave seed= out, or give a game.")
        if is_as_dealt(what):
            seed = what.seed
        else:
            position = pack(what.position())
    optional = {
        "seed": "" if seed is None else str(whole(seed, "The seed")),
        "seats": "" if seats is None else _seats(seats, game, lang),
        "tour": "true" if tour else "",
        "position": position,
    }
    given = [(key, text) for key, text in optional.items() if text]
    query = _written(lang, [("game", name), *knob_fields(game, course.game(name)), *given], task)
    visit = _read_back(query, course)
    if not visit.match or visit.match.game != game:
        raise BoardkitError(say("refusal.content", lang, names=list(in_force(game).differences)))
    return query


def is_as_dealt(match: Match) -> bool:
    """Does the seed alone give this position? Not if the match was dealt under other rules."""
    return match.step == 0 and match.position() == match.game.start(match.seed).position()


def name_in_links(game: Game, course: Course, lang: str) -> str:
    """A game that needs code or content, which a link never carries, must be in the course."""
    name = course.name_of(game)
    is_standard = is_installed(in_force(game).declared) and not (
        in_force(game).overrides or own_content(game)
    )
    if name and (course.games[name] == game or not is_standard or game.name in course.games):
        return name
    if not is_installed(in_force(game).declared):
        raise BoardkitError(say("refusal.game", lang, title=in_force(game).title))
    if in_force(game).overrides:
        clauses = list(dict.fromkeys(override.clause for override in in_force(game).overrides))
        raise BoardkitError(say("refusal.override", lang, clauses=clauses))
    if own := own_content(game):
        raise BoardkitError(say("refusal.content", lang, names=own))
    return game.name


def _seats(seats: Any, game: Game, lang: str) -> str:
    single = isinstance(seats, str) or not isinstance(seats, Sequence)
    if not single and len(seats) != game.seats:
        raise BoardkitError(say("fault.seats", lang, given=len(seats), count=game.seats))
    return ",".join(player_names([seats] if single else seats, lang))


def player_names(players: Sequence[Any], lang: str) -> list[str]:
    """Each player by name, also where it was given as `bk.bot("search")`."""
    names = [next((n for n, bot in BOTS.items() if bot is player), player) for player in players]
    for name in names:
        if callable(name):
            raise BoardkitError(say("refusal.bot", lang))
        if not isinstance(name, str) or not name.strip():
            raise BoardkitError(say("fault.player", lang, name=brief(name)))
    return [name.strip().lower() for name in names]
