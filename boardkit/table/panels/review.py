"""The page "Review": where a match was won or lost, and a way back to each mistake."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from time import monotonic

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Match, Move
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.replay import line_under
from boardkit.engine.internal import history_of, in_force
from boardkit.lab.blunders import Mistake
from boardkit.lab.readings import LISTED, Reader, Reading, Swing, mistakes_in

from ..messages import Action, Actions
from ..players import HUMAN
from ..screen import OpenMatch
from ..wording import move_words
from .chances import chart, colour_of
from .page import Page

SLICE_SECONDS, PAUSE_SECONDS = 0.4, 0.02
"""Where Python has no threads, clicks are answered between the slices."""


@dataclass(eq=False)
class _Study:
    """The review of one line of a match, as far as it has got."""

    of: OpenMatch
    reader: Reader
    readings: list[Reading] = field(default_factory=list)
    is_running: bool = False
    retry: OpenMatch | None = None
    """A copy of the match, on which a decision is being tried again."""

    @property
    def is_done(self) -> bool:
        return len(self.readings) == len(self.reader.line)

    def next_slice(self) -> list[Reading]:
        until, readings = monotonic() + SLICE_SECONDS, []
        for step in range(len(self.readings), len(self.reader.line)):
            readings.append(self.reader.read(step))
            if monotonic() > until:
                break
        return readings


class ReviewPage(Page):
    _latest: _Study | None = None

    @property
    def _study(self) -> _Study | None:
        """The latest review, while the Screen is still on its match."""
        study = self._latest
        return study if study and self.screen.shown in (study.of, study.retry) else None

    @property
    def _is_over(self) -> bool:
        shown = self.screen.shown
        has_ended = bool(history_of(shown.match).line[-1].state.result and shown.match.last_step)
        return has_ended and not shown.visiting and not in_force(shown.match.game).lacks_code

    @property
    def _is_new(self) -> bool:
        """Has a line ended that is not the one reviewed?"""
        study, last = self._study, history_of(self.screen.shown.match).line[-1]
        return self._is_over and not (study and study.reader.line[-1] is last)

    @property
    def is_timely(self) -> bool:
        return self._is_over or self._study is not None

    # Working.

    def actions(self) -> Actions:
        own = {"start": self.on_start, "seat": self.on_seat, "show": self.on_show}
        return super().actions() | own | {"goto": self.on_goto}

    def on_start(self, action: Action) -> None:
        screen, viewer = self.screen, self.screen.viewer
        if not self.is_timely:
            raise BoardkitError(self.say("review.not_over"))
        screen.panel = "review"
        if self._is_new:
            seat = viewer if isinstance(viewer, int) else next(iter(screen.humans), 0)
            self._latest = _Study(screen.shown, Reader(screen.shown.match, seat, 0))
        self._go_on()

    def opened(self) -> None:
        if self.is_timely and not self._study:
            self.on_start(Action())

    def on_seat(self, action: Action) -> None:
        if (study := self._study) and str(action.arg) in map(str, self._seats(study.reader)):
            self._return(study)
            self._latest = _Study(study.of, Reader(study.of.match, int(action.arg), 0))
            self._go_on()

    def _seats(self, reader: Reader) -> list[int]:
        """Those whose eyes this Screen may look through: one for each side."""
        return reader.speakers if self.screen.role.leads else [reader.seat]

    def _go_on(self) -> None:
        study, scheduler = self._study, self.screen.live.scheduler
        if not study or study.is_running or study.is_done:
            return

        def work() -> None:
            study.is_running = self._study is study
            if study.is_running:
                scheduler.slowly(study.next_slice, done)

        def done(outcome: Future[list[Reading]]) -> None:
            with self.screen.acting():
                study.is_running = False
                study.readings += outcome.result()
                self._go_on()

        study.is_running = True
        scheduler.later(PAUSE_SECONDS, work)

    def leave(self) -> None:
        self._latest = None

    # Going back into the match.

    def _return(self, study: _Study) -> None:
        """To the line that was reviewed, from wherever trying again has led."""
        screen, history = self.screen, history_of(study.of.match)
        if screen.shown is not study.of:
            screen.show(study.of)
        if study.reader.line[-1] not in history.line and screen.role.leads:
            holds_it = [study.reader.line[-1] in line for _, line in history.lines()]
            study.of.match.switch(holds_it.index(True))

    def on_goto(self, action: Action) -> None:
        if study := self._study:
            self._return(study)
            self.screen.goto(max(0, min(int(action.arg), len(study.reader.line) - 1)))

    def on_show(self, action: Action) -> None:
        """A seat that is not played here, or a match that others share, is tried on a copy. So is
        a file whose players have not been named."""
        screen, study = self.screen, self._study
        listed = {str(step): found for step, found in mistakes_in(study.readings if study else [])}
        if not study or not (mistake := listed.get(str(action.arg))):
            return
        self.on_goto(action)
        moment = study.reader.line[int(action.arg)]
        mover = moment.state.asked[1]
        if study.of.asks_who or not (screen.role.leads and mover in screen.humans):
            study.retry = self._copy(study, mover)
            screen.show(study.retry)
        elif screen.viewer not in (EVERYONE, *screen.side(mover)):
            screen.choose_viewer(mover)
        screen.shown.better = history_of(screen.match).now, mistake.better
        screen.remark = self.say("review.marked", move=self._described(mistake.better))
        if screen.layout == "tall":  # The panel is under the board, which would be out of sight.
            screen.panel = None

    def _copy(self, study: _Study, mover: int) -> OpenMatch:
        screen = self.screen
        players = [
            HUMAN if seat in screen.side(mover) else "greedy" if player == HUMAN else player
            for seat, player in enumerate(study.of.live.players)
        ]
        copy = Match(line_under(screen.match.game, history_of(screen.match), screen.match.step))
        return OpenMatch(screen.live_for(copy, players), mover, visiting=True)

    # Drawing.

    def draw(self) -> Html:
        say, study = self.say, self._study
        start = row(button(say("review.start"), "review.start", class_="bk-main"))
        if not study:
            return start if self._is_over else tag("p", say("review.not_over"), class_="bk-row")
        is_stalled = not (study.is_running or study.is_done)
        units = not study.reader.judge.stakes.scores and say("review.units")
        is_rough = any(reading.is_rough for reading in study.readings)
        parts = [
            (self._is_new or is_stalled) and start,
            self._picture(study),
            study.is_running and self._progress(study),
            self._mistakes(study),
            self._swings(study),
            is_rough and hint(say("review.rough")),
            hint(say("review.about"), " ", units),
        ]
        return tag("div", parts, class_="bk-review")

    def _name(self, reader: Reader, side: int) -> str:
        seats = reader.sides[side]
        name = self.screen.seat_name(seats[0])
        is_the_only_team = sum(len(each) > 1 for each in reader.sides) == 1
        if len(seats) == 1:
            return name
        return self.say("review.team" if is_the_only_team else "review.team_of", name=name)

    def _picture(self, study: _Study) -> Html:
        reader, history = study.reader, history_of(self.screen.match)
        title = self.say("review.score" if reader.judge.stakes.scores else "review.chance")
        names = {seat: self._name(reader, side) for side, seat in enumerate(reader.speakers)}
        allowed = self._seats(reader) if self.screen.may("review.seat") else [reader.seat]
        whose = select({s: names[s] for s in allowed}, reader.seat, data_change="review.seat")
        legend = [
            tag("span", tag("i", style=f"background:{colour_of(side)}"), name)
            for side, name in enumerate(names.values())
        ]
        legend += [
            tag("span", tag("i", class_=f"bk-by-{cause}"), self.say(f"review.{cause}"))
            for cause in sorted({swing.cause for swing in reader.big_swings(study.readings)})
        ]
        now = history.step if history.now in reader.line else None
        return join(
            row(tag("b", title), tag("label", self.say("review.seat"), whose)),
            chart(reader, study.readings, now, title),
            tag("p", legend, class_="bk-legend"),
        )

    def _progress(self, study: _Study) -> Html:
        done, steps = len(study.readings), len(study.reader.line) - 1
        count = self.say("review.progress", done=done, steps=steps)
        return row(tag("progress", value=done, max=steps, aria_label=count), tag("span", count))

    def _mistakes(self, study: _Study) -> Html | None:
        worst = mistakes_in(study.readings)[:LISTED]
        if not (worst or study.is_done):
            return None
        entries = [self._mistake(study.reader, step, mistake) for step, mistake in worst]
        listing = tag("ol", entries) if worst else tag("p", self.say("review.no_mistakes"))
        return join(tag("h4", self.say("review.mistakes")), listing)

    def _mistake(self, reader: Reader, step: int, mistake: Mistake) -> Html:
        screen, better = self.screen, mistake.better
        is_shown = screen.shown.better == (history_of(screen.match).now, better)
        is_shown = is_shown and screen.match.step == step and better in screen.scene().moves
        words = tag("small", self.say("review.better", move=self._described(better)))
        loss = tag("b", self._amount(reader, -mistake.loss), class_="bk-loss")
        entry = button([self._move(reader, step, words), loss], "review.show", step)
        play = is_shown and button(self.say("review.play"), "move", str(better), class_="bk-link")
        return tag("li", entry, play, class_=is_shown and "bk-lit")

    def _swings(self, study: _Study) -> Html | None:
        entries = [self._swing(study.reader, s) for s in study.reader.big_swings(study.readings)]
        return join(tag("h4", self.say("review.swings")), tag("ol", entries)) if entries else None

    def _swing(self, reader: Reader, swing: Swing) -> Html:
        # Luck is what is left after rounding, so that the parts add up to the total as shown.
        rest = _rounded(reader, swing.size) - _rounded(reader, swing.choice)
        luck, choice = self._amount(reader, rest), self._amount(reader, swing.choice)
        parts = tag("small", self.say("review.parts", luck=luck, choice=choice))
        total = [tag("small", self.say("review.total")), self._amount(reader, swing.size)]
        size = tag("b", total, class_=f"bk-total bk-by-{swing.cause}")
        label = [self._move(reader, swing.step, parts, named=True), size]
        return tag("li", button(label, "review.goto", swing.step + 1))

    def _move(self, reader: Reader, step: int, more: Html, *, named: bool = False) -> Html:
        """The move that was made from this step."""
        screen, moment = self.screen, reader.line[step + 1]
        words = move_words(screen.match, moment, reader.seat, screen.lang) or reader.move_at(step)
        who = f" · {screen.seat_name(moment.cause.seat)}" * named
        return tag("span", tag("small", self.say("review.at", step=step), who), words, more)

    def _described(self, move: Move) -> str:
        return self.screen.scene().describe(move)

    def _amount(self, reader: Reader, amount: float) -> str:
        figure = _rounded(reader, amount) * (1 if reader.judge.stakes.scores else 100)
        return f"{figure:+g}".replace("-", "−") if figure else "0"


def _rounded(reader: Reader, amount: float) -> float:
    """To a tenth of a score, or to a whole percentage point."""
    return round(amount, 1 if reader.judge.stakes.scores else 2)
