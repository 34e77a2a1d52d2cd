"""Choosing the next round's games and knobs, without code."""

from collections.abc import Sequence
from functools import partial

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Game, games
from boardkit.engine.internal import in_force
from boardkit.lab.bots import BOTS
from boardkit.links.course import Course
from boardkit.table.draft import drafted_game
from boardkit.table.live_match import LiveMatch
from boardkit.table.messages import Action, Actions
from boardkit.table.panels.knobs import KnobsForm
from boardkit.table.players import HUMAN
from boardkit.table.scheduler import Scheduler
from boardkit.table.screen import Screen
from boardkit.web.picker import game_title, house_rules

from ..rule_sets import rule_sets_of
from .tab import DeskTab


class Draft:
    """One rule set as it is being chosen. The Table's own form of knobs does the work."""

    def __init__(self, name: str, course: Course) -> None:
        self.name, self._course = name, course
        self.screen = Screen(LiveMatch(course.game(name).start(0), HUMAN, Scheduler()), None)

    @property
    def game(self) -> Game:
        return drafted_game(self.screen)

    @property
    def title(self) -> str:
        """The game's, and each knob that the teacher has turned."""
        base, rules, lang = self.screen.match.game, in_force(self.game), self.screen.lang
        turned = [k for k, value in rules.values.items() if value != in_force(base).values[k]]
        return ", ".join(
            [game_title(base, self._course, lang), *(rules.setting(k, lang) for k in turned)]
        )

    def name_among(self, drafts: Sequence["Draft"]) -> str:
        """Two halves that play one game are named by the knobs in which they differ."""
        rules = in_force(self.game)
        others = [in_force(draft.game).values for draft in drafts if draft.name == self.name]
        differing = [k for k, value in rules.values.items() if any(o[k] != value for o in others)]
        return ", ".join(rules.setting(knob, self.screen.lang) for knob in differing) or self.title


class ChoosingTab(DeskTab):
    _drafts: tuple[Draft, ...] = ()
    _bots = "greedy"

    def _games(self) -> dict[str, str]:
        course, lang = self.server.course, self.desk.lang
        names = dict.fromkeys([*course.games, *games()])
        return {name: game_title(course.game(name), course, lang) for name in names}

    def opened(self) -> None:
        self._titles = self._games()
        self._drafts = self._drafts or (Draft(next(iter(self._titles)), self.server.course),)

    def draw(self) -> Html:
        say, round, is_split = self.say, self.room.round, len(self._drafts) > 1
        bots = {name: say(f"play.{name}") for name in BOTS}
        unfinished = round and round.unfinished
        return join(
            row(
                button(say("play.start"), "play.start", class_="bk-main"),
                button(say("play.join" if is_split else "play.split"), "play.split"),
                tag("label", say("play.bots"), select(bots, self._bots, data_change="play.bots")),
            ),
            hint(say("play.ends", count=unfinished) if unfinished else say("play.how")),
            tag("div", map(self._form, range(len(self._drafts))), class_="bk-drafts"),
        )

    def _form(self, place: int) -> Html:
        draft, say = self._drafts[place], self.say
        draft.screen.lang = self.desk.lang
        try:
            said = join(tag("p", tag("b", draft.title)), house_rules(draft.game, self.desk.lang))
        except BoardkitError as fault:
            said = tag("p", str(fault), class_="bk-alert", role="alert")
        label = say(f"play.half_{place}" if len(self._drafts) > 1 else "play.game")
        choice = select(self._titles, draft.name, data_change=f"play.game_{place}")
        fields = KnobsForm(draft.screen).fields()
        form = tag("form", fields, data_change=f"play.knobs_{place}", data_name=draft.name)
        return tag(
            "div",
            row(tag("label", label, choice)),
            tag("div", said),
            tag("details", tag("summary", say("play.knobs")), form),
            class_="bk-card",
        )

    def actions(self) -> Actions:
        own: Actions = {"start": self.on_start, "split": self.on_split, "bots": self.on_bots}
        for place in range(len(self._drafts)):
            own[f"game_{place}"] = partial(self.on_game, place)
            own[f"knobs_{place}"] = partial(self.on_knobs, place)
        return own

    def on_game(self, place: int, action: Action) -> None:
        new = Draft(str(action.arg), self.server.course)
        self._drafts = (*self._drafts[:place], new, *self._drafts[place + 1 :])

    def on_knobs(self, place: int, action: Action) -> None:
        self._drafts[place].screen.home.typed_knobs.update(action.form)

    def on_bots(self, action: Action) -> None:
        self._bots = action.arg if action.arg in BOTS else self._bots

    def on_split(self, action: Action) -> None:
        first, second = self._drafts[0], Draft(self._drafts[0].name, self.server.course)
        second.screen.home.typed_knobs.update(first.screen.home.typed_knobs)
        self._drafts = (first,) if len(self._drafts) > 1 else (first, second)

    def on_start(self, action: Action) -> None:
        for draft in self._drafts:
            draft.screen.lang = self.desk.lang
        named = {draft.name_among(self._drafts): draft.game for draft in self._drafts}
        if len(named) < len(self._drafts):
            raise BoardkitError(self.say("play.same"))
        self.room.play(rule_sets_of(named), self._bots)
        self.desk.tab = "tables"
