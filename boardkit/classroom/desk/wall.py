"""Every table as an onlooker sees it, who is stuck, and which clauses refuse the most moves."""

import time
from collections import Counter

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine.text.texts import say
from boardkit.table.messages import Action, Actions
from boardkit.table.players import HUMAN
from boardkit.table.wording import clause_title

from ..room import LiveRoom
from ..rounds import Round
from ..student_page import player_name
from ..tables import ClassTable
from .tab import DeskTab

STUCK_SECONDS, STUCK_REFUSALS, AWAY_SECONDS = 60, 3, 10
CLAUSES_SHOWN = 5


def seats_of(room: LiveRoom, table: ClassTable, lang: str) -> Html:
    """Who has each seat, with the winners or the one to move in bold."""
    match = table.live and table.live.match
    lit = match and (match.result.winners if match.result else (match.to_move,))
    return join(
        tag(
            "b" if seat in (lit or ()) else "span", tag("bdi", player_name(room, table, seat, lang))
        )
        for seat in range(len(table.row.students))
    )


class WallTab(DeskTab):
    _warned: Round | None = None

    def draw(self) -> Html:
        round, say = self.room.round, self.say
        if not round:
            play = button(say("students.next"), "desk.tab", "play", class_="bk-main")
            return join(hint(say("tables.none")), row(play))
        over = sum(table.is_over for table in round.tables)
        lacking = [name for name, rules in round.rule_sets.items() if not rules.can_play]
        again = button(
            say("tables.swap" if len(round.rule_sets) > 1 else "tables.again"),
            "tables.again",
            class_=over == len(round.tables) and "bk-main",
            hidden=bool(lacking) or not round.has_begun,
        )
        title = say("tables.round", number=round.id, over=over, count=len(round.tables))
        return join(
            row(tag("h2", title), again),
            tag("p", say("tables.no_code", names=lacking), class_="bk-alert", hidden=not lacking),
            tag("div", not round.tables and hint(say("tables.empty"))),
            tag("div", self._stuck(round), self._refusals(round), class_="bk-notes"),
            tag("div", map(self._tile, round.tables), class_="bk-wall"),
        )

    def _tile(self, table: ClassTable) -> Html:
        lang, live = self.desk.lang, table.live
        picture = live and tag(
            "img",
            src=f"/wall/{self.server.wall_key}/{table.id}/{lang}.svg?step={live.match.step}",
            alt=say("class.table", lang, number=table.number),
            loading="lazy",
            width=840,
            height=440,
        )
        rules = len(table.round.rule_sets) > 1 and table.row.rules
        fault = table.fault and tag(
            "details", tag("summary", self.say("tables.fault")), table.fault, class_="bk-alert"
        )
        return tag(
            "figure",
            tag(
                "figcaption",
                tag("b", table.number),
                tag("span", rules, title=rules),
                live and button(say("projector.open", lang), "tables.project", table.id),
            ),
            button(picture, "tables.watch", table.id, hidden=not live),
            tag("p", seats_of(self.room, table, lang), class_="bk-seats"),
            table.is_over and hint(self._outcome(table)),
            fault,
            class_=table.is_over and "bk-over",
        )

    def _outcome(self, table: ClassTable) -> str:
        result = table.live and table.live.match.result
        assert result
        names = [player_name(self.room, table, seat, self.desk.lang) for seat in result.winners]
        return self.say("tables.won", names=names) if names else self.say("tables.drawn")

    def _stuck(self, round: Round) -> Html:
        lines = [line for table in round.tables if (line := self._trouble_at(table))]
        listed = tag("ul", lines) if lines else hint(self.say("tables.nobody"))
        return tag("div", tag("h3", self.say("tables.stuck")), listed)

    def _trouble_at(self, table: ClassTable) -> Html | None:
        live, now = table.live, time.monotonic()
        seat = live.match.to_move if live and live.may_play else None
        if not live or seat is None or live.players[seat] != HUMAN:
            return None
        student = self.room.roster.by_id[table.row.students[seat] or 0]
        if student.left_at is not None and now - student.left_at > AWAY_SECONDS:
            why = self.say("tables.away")
        elif len(table.refused) >= STUCK_REFUSALS:
            why = self.say("tables.refused", count=len(table.refused))
        elif now - table.moved_at > STUCK_SECONDS and not self.room.question:
            why = self.say("tables.slow", minutes=int(now - table.moved_at) // 60)
        else:
            return None
        place = say("class.table", self.desk.lang, number=table.number)
        bot = button(
            self.say("students.stand_in"), "students.stand_in", student.id, class_="bk-link"
        )
        return tag("li", tag("b", tag("bdi", student.name)), f" ({place}). {why} ", bot)

    def _refusals(self, round: Round) -> Html:
        counts = Counter[str]()
        for (rules, clause), refusals in round.refusals.items():
            game = round.rule_sets[rules].game
            counts[clause_title(game, clause, self.desk.lang) if game else clause] += refusals.count
        lines = [
            tag("li", tag("b", n), " × ", title) for title, n in counts.most_common(CLAUSES_SHOWN)
        ]
        listed = tag("ul", lines) if lines else hint(self.say("tables.no_refusals"))
        return tag("div", tag("h3", self.say("tables.refusals")), listed)

    def actions(self) -> Actions:
        return {"watch": self.on_watch, "project": self.on_project, "again": self.on_again}

    def on_watch(self, action: Action, *, projected: bool = False) -> None:
        for table in self.room.round.tables if self.room.round else ():
            if str(table.id) == str(action.arg) and table.live:
                self.desk.watch(table, projected=projected)

    def on_project(self, action: Action) -> None:
        self.on_watch(action, projected=True)

    def on_again(self, action: Action) -> None:
        """It takes a second press to stop matches that are under way."""
        round = self.room.round
        if not (round and all(rules.can_play for rules in round.rule_sets.values())):
            return
        if (unfinished := round.unfinished) and self._warned is not round:
            self._warned = round
            self.desk.message = (
                f"{self.say('play.ends', count=unfinished)} {self.say('tables.sure')}"
            )
        else:
            self.room.play(list(round.rule_sets.values()), round.bot)
