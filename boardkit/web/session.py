"""One visitor on the page, under the server or in their own browser.

The page sends `{"open": ...}` first, and after that the messages of a Screen. It gets back any of:

    html    the first page, when the link names no game
    frame   for each part of the Screen, the keys of its frame that have changed
    keep    what is new in the match, for the browser to keep (see `Journal`)
    file    a download
"""

import json
from base64 import b64decode
from collections.abc import Callable, Mapping
from typing import Any

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of, in_force
from boardkit.engine.play.opening import parse_record
from boardkit.engine.storage.journal import Journal
from boardkit.engine.text.texts import languages
from boardkit.links.course import Course
from boardkit.links.reading import Visit, read_query
from boardkit.table.assembly import first_viewer, table_on
from boardkit.table.live_match import LiveMatch
from boardkit.table.pacing import PACE
from boardkit.table.players import saved_players
from boardkit.table.scheduler import Scheduler
from boardkit.table.screen import OpenMatch, Screen
from boardkit.table.tour import show_step

from .frames import Frame, news_in
from .header import Header
from .picker import picker


def _with_seeds(kept: Any, kind: type[int] | type[str]) -> Any:
    """JavaScript would round a large seed, such as a class's match has, so it travels as text."""

    def converted(table: dict[str, Any]) -> dict[str, Any]:
        seed = str(table.get("seed"))
        is_large = len(seed) > 15 and seed.removeprefix("-").isdecimal()
        return table | {"seed": kind(seed)} if is_large else table

    return json.loads(json.dumps(kept), object_hook=converted)


class Session:
    """`send` takes each message for the page, as JSON."""

    def __init__(self, course: Course, scheduler: Scheduler, send: Callable[[str], None]) -> None:
        self.course, self.scheduler, self._send = course, scheduler, send
        self.screen: Screen | None = None
        self._query = ""
        self._sent: Frame = {}
        self._journal: Journal | None = None

    def receive(self, text: str) -> None:
        """Raises ValueError for what the page would never send."""
        message = json.loads(text)
        if not isinstance(message, dict):
            raise ValueError(f"A message is a table, not {brief(message)}.")
        if isinstance(message.get("open"), dict):
            self._open(message["open"])
        elif self.screen:
            file = b64decode(str(message.get("file", "")))
            if download := self.screen.act(message, file):
                self._tell({"file": {"name": download.name, "text": download.text}})

    def close(self) -> None:
        if self.screen:
            self.screen.close()
        self.screen, self._journal, self._sent = None, None, {}

    def _open(self, asked: Mapping[str, Any]) -> None:
        """`asked` has the link's `query`, the page's `address` and `layout`, and whatever `record`
        and `lang` the browser has kept for this link."""
        self.close()
        self._query = str(asked.get("query", ""))
        visit = read_query(self._query, self.course)
        visit.lang = asked["lang"] if asked.get("lang") in languages() else visit.lang
        if visit.exercise:
            # It takes a quarter of a second to load, which a match need not wait for.
            from .exercise_page import exercise_screen

            screen = exercise_screen(visit, self.course, self.scheduler)
        else:
            screen = self._table(visit, asked.get("record")) if visit.match else None
        if not screen:
            return self._tell({"html": picker(visit, self.course), "lang": visit.lang})
        screen.course, screen.address = self.course, str(asked.get("address", ""))[:300]
        screen.layout = "tall" if asked.get("layout") == "tall" else "wide"
        screen.if_gone = "gone.kept"
        screen.parts["header"] = Header(screen, visit, self._start_afresh)
        screen.on_redraw.append(self._redraw)
        self.screen = screen
        with screen.acting():
            if visit.tour and not screen.match.last_step:
                show_step(screen, 0)
            elif visit.match:
                screen.live.begin()
        return None

    def _table(self, visit: Visit, record: object) -> Screen:
        assert visit.match
        try:
            kept, fault = self._kept(visit.match.game, record), ""
        except BoardkitError as error:
            kept, fault = None, str(error)
        players = kept and saved_players(kept)
        live = LiveMatch(kept or visit.match, players or visit.seats, self.scheduler, PACE)
        screen = table_on(live, first_viewer(live), visit.lang)
        if kept and kept.last_step:
            screen.shown.viewer = None if screen.is_shared else screen.viewer
            screen.remark = screen.say("page.goes_on", step=kept.step)
        if fault:
            screen.message = screen.say("page.not_kept", why=fault)
        return screen

    def _kept(self, game: Game, record: object) -> Match | None:
        """The link's game brings the code of any house rules. The visitor may also have opened a
        file of another game."""
        if not isinstance(record, dict):
            return None
        rules, text = in_force(game), json.dumps(_with_seeds(record, int))
        is_the_links = record.get("game") == game.name and bool(record.get("house_rules")) == bool(
            rules.overrides
        )
        return parse_record(text, "The kept match", game if is_the_links else None)

    def _start_afresh(self) -> None:
        """The match that is left stays under "Save and open"."""
        visit, screen = read_query(self._query, self.course), self.screen
        if screen and visit.match:
            live = screen.live_for(visit.match, visit.seats)
            screen.show(OpenMatch(live, first_viewer(live)))

    def _redraw(self) -> None:
        assert self.screen
        frame = self.screen.frame()
        changed, self._sent = news_in(frame, self._sent), frame
        message = {"frame": changed, "keep": self._to_keep(self.screen)}
        if any(message.values()):
            self._tell(message)

    def _to_keep(self, screen: Screen) -> dict[str, Any] | None:
        if "board" not in screen.parts:
            return None
        history = history_of(screen.home.match)
        if not self._journal or self._journal.history is not history:
            self._journal = Journal(history)
        news = self._journal.news()
        return _with_seeds(news, str) if news and news["is_whole"] else news

    def _tell(self, message: Mapping[str, Any]) -> None:
        self._send(json.dumps(message, separators=(",", ":")))
