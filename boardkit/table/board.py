"""The board, and under it what is asked, what has happened, and why a click was refused."""

from typing import Any

from boardkit.draw.markup import Html, button, join, tag
from boardkit.engine import Refusal, Scene
from boardkit.engine.internal import gestures_of, in_force
from boardkit.engine.play.clicking import answer

from . import tour
from .account import account
from .comparison import both_boards, parting, verdict
from .marking import marked_svg
from .messages import Action, Actions
from .opening import open_on
from .part import Part
from .projector import current_clauses
from .seating import player_choices, reseat
from .status import goal, status
from .wording import refused


class BoardPart(Part):
    """The picture, on which the viewer can play by clicking."""

    def draw(self) -> dict[str, Any]:
        screen = self.screen
        if screen.shown.what_if:
            return self._with(
                parting(screen), both_boards(screen), self.caption(verdict(screen), None)
            )
        return self._with_picture(screen.scene())

    def _with(self, *html: Html | None) -> dict[str, Any]:
        screen = self.screen
        return {
            "html": join(html, current_clauses(screen)),
            "stamp": screen.stamp,
            "place": screen.matches_shown,
            "projector": screen.projection("board"),
        }

    def _with_picture(self, scene: Scene) -> dict[str, Any]:
        caption = self.caption(self.status(scene), account(self.screen, scene.seat))
        return self._with(self.heading(scene), self._curtain(), caption) | {
            "svg": marked_svg(self.screen, scene),
            "gestures": self._gestures(scene),
            "busy": self.screen.live.busy,
            "step": self.screen.match.step,
        }

    def _gestures(self, scene: Scene) -> list[list[Any]]:
        """Each as its clicks, its moves, and whether it is lit."""
        legal, listed = set(scene.moves), []
        wanted = None if self.screen.shown.tour_step is None else tour.wanted_moves(self.screen)
        for clicks, moves in gestures_of(scene):
            written = [str(move) for move in moves]
            listed.append(
                [list(clicks), written, written == wanted if wanted else moves[0] in legal]
            )
        return listed

    def draw_broken(self) -> dict[str, Any]:
        """A house rule that fails while the moves are listed still leaves a picture to show."""
        screen = self.screen
        try:
            return self._with_picture(
                Scene(screen.match, screen.viewer, screen.lang, layout=screen.layout)
            )
        except Exception:
            return super().draw_broken()

    def heading(self, scene: Scene) -> Html | None:
        return goal(self.screen, scene)

    def status(self, scene: Scene) -> Html:
        screen = self.screen
        return status(screen, scene) if screen.shown.tour_step is None else tour.status(screen)

    def caption(self, status: Html, told: Html | None) -> Html:
        """An answer to a click goes above the account, which stays."""
        screen, message = self.screen, self.screen.message
        if isinstance(message, Refusal):
            message = refused(screen.match.game, message, screen.lang)
        if message:
            said = tag("div", message, self.details(), class_="bk-alert", role="alert", tabindex=0)
        else:
            said = tag(
                "div", screen.remark, class_="bk-remark", role="status", hidden=not screen.remark
            )
        title = screen.say("caption.account")
        recent = tag("div", told, class_="bk-recent", role="log", tabindex=0, aria_label=title)
        unfold = tag(
            "button", screen.say("caption.all"), type="button", class_="bk-unfold bk-quiet"
        )
        news = told is not None and tag("div", recent, unfold, class_="bk-account")
        return tag("div", tag("div", status, class_="bk-status"), said, news, class_="bk-caption")

    def _curtain(self) -> Html:
        screen, say = self.screen, self.screen.say
        if screen.shown.asks_who:
            go_on = button(say("curtain.go_on"), "seat", class_="bk-main")
            inside = tag("form", tag("p", say("curtain.who")), player_choices(screen), go_on)
        elif screen.awaited is not None and screen.viewer is None:
            name = in_force(screen.match.game).texts.name(screen.awaited, "seat", screen.lang)
            reveal = screen.button(say("curtain.show", name=name), "reveal", class_="bk-main")
            inside = join(tag("p", say("curtain.pass", name=name)), reveal)
        else:
            return tag("div", hidden=True)
        return tag("div", inside, class_="bk-curtain")

    def actions(self) -> Actions:
        return super().actions() | {
            "ask": self.on_ask,
            "tell": self.on_tell,
            "reveal": self.on_reveal,
            "seat": self.on_seat,
            "hand_over": self.on_hand_over,
            "interrupt": self.on_interrupt,
            "rematch": self.on_rematch,
            "home": self.on_home,
            "adopt": self.on_adopt,
            "tour": self.on_tour,
            "tour_on": self.on_tour_on,
        }

    def on_ask(self, action: Action) -> None:
        """Clicks that are no gesture. `arg` has their names, and the form the last one's label."""
        if not action.fresh:
            return
        *picked, name = map(str, action.arg)
        given = answer(self.screen.scene(), picked, name)
        if given.moves:
            self.play([str(move) for move in given.moves])
        elif given.refusal:
            self.screen.message = given.refusal
        else:
            self.screen.remark = str(action.form.get("label", ""))

    def on_tell(self, action: Action) -> None:
        """A tap shows what a hover would."""
        self.screen.remark = str(action.arg) if action.fresh else ""

    def on_seat(self, action: Action) -> None:
        if action.fresh and self.screen.shown.asks_who:
            reseat(self.screen, action.form, waiting=True)

    def on_tour(self, action: Action) -> None:
        if action.fresh:
            tour.show_step(self.screen, 0)

    def on_tour_on(self, action: Action) -> None:
        if action.fresh and self.screen.shown.tour_step is not None:
            tour.go_on(self.screen)

    def on_reveal(self, action: Action) -> None:
        if action.fresh and self.screen.awaited is not None:
            self.screen.look_as(self.screen.awaited)

    def on_hand_over(self, action: Action) -> None:
        self.screen.look_as(None)

    def on_interrupt(self, action: Action) -> None:
        self.screen.interrupting = not self.screen.interrupting

    def on_rematch(self, action: Action) -> None:
        if action.fresh:
            open_on(self.screen, self.screen.match.rematch())

    def on_home(self, action: Action) -> None:
        if self.screen.shown.visiting:
            self.screen.show(self.screen.earlier[-1])

    def on_adopt(self, action: Action) -> None:
        if what_if := self.screen.shown.what_if:
            what_if.match.goto(min(self.screen.match.step, what_if.match.last_step))
            open_on(self.screen, what_if.match)
