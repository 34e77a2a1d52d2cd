"""The board, with a caption: what is asked, what has just happened, and why a click was refused."""

import inspect
from typing import Any

from boardkit.draw.markup import Html, cite, join, tag
from boardkit.engine import Event, Match, Refusal, Scene
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import gestures_of, history_of, in_force, svg_of

from .comparison import both_boards, verdict
from .messages import Action, Actions
from .part import Part
from .projector import current_clauses

RECENT_EVENTS = 8


class BoardPart(Part):
    """The picture, on which the viewer can play by clicking."""

    def draw(self) -> dict[str, Any]:
        screen = self.screen
        if screen.shown.what_if:
            return self._with(both_boards(screen), self.caption(verdict(screen), None))
        return self._with_picture(screen.scene())

    def _with(self, *html: Html) -> dict[str, Any]:
        screen = self.screen
        return {
            "html": join(html, current_clauses(screen)),
            "stamp": screen.stamp,
            "place": screen.matches_shown,
            "projector": screen.projection("board"),
        }

    def _with_picture(self, scene: Scene) -> dict[str, Any]:
        legal = set(scene.moves)
        gestures = [
            [list(clicks), [str(move) for move in moves], moves[0] in legal]
            for clicks, moves in gestures_of(scene)
        ]
        caption = self.caption(self.status(scene), self._recent(scene))
        return self._with(self._curtain(), caption) | {
            "svg": svg_of(scene),
            "gestures": gestures,
            "busy": self.screen.live.busy,
            "step": self.screen.match.step,
        }

    def draw_broken(self) -> dict[str, Any]:
        """A house rule that fails while the moves are listed still leaves a picture to show."""
        screen = self.screen
        try:
            return self._with_picture(Scene(screen.match, screen.viewer, screen.lang))
        except Exception:
            return super().draw_broken()

    def caption(self, status: Html, recent: Html | None) -> Html:
        message, screen = self.screen.message, self.screen
        if isinstance(message, Refusal):
            recent = join(message.text(screen.lang), " ", cite(message.clause))
        elif message:
            recent = join(message, self.details())
        elif screen.remark:
            recent = tag("span", screen.remark, class_="bk-new")
        return tag(
            "div",
            tag("div", status, class_="bk-status"),
            tag(
                "div",
                tag("div", recent),
                class_="bk-alert" if message else "bk-recent",
                role="alert" if message else "log",
                tabindex=0,
            ),
            class_="bk-caption",
        )

    def status(self, scene: Scene) -> Html:
        screen, match, say = self.screen, self.screen.match, self.screen.say
        buttons = []
        if match.suggested and scene.moves:
            buttons.append(
                screen.button(
                    say("caption.try", move=match.suggested),
                    "move",
                    match.suggested,
                    class_="bk-main",
                )
            )
        if screen.awaited is not None and screen.viewer is not None:
            buttons.append(screen.button(say("caption.hand_over"), "hand_over"))
        if match.result and not screen.shown.visiting and not in_force(match.game).lacks_code:
            buttons.append(screen.button(say("caption.rematch"), "rematch", class_="bk-main"))
        if screen.shown.visiting and screen.earlier:
            buttons.append(screen.button(say("caption.back"), "home"))
        live = screen.live
        if live.serves and live.windows and screen.is_shared and not match.result:
            pressed = str(screen.interrupting).lower()
            buttons.append(
                screen.button(
                    say("caption.interrupt"),
                    "interrupt",
                    aria_pressed=pressed,
                    title=say("caption.interrupt_help"),
                )
            )
        ask = _prompt(match, scene) if scene.moves else ""
        put_down = bool(ask) and tag("i", say("caption.put_down"), class_="bk-hint bk-put-down")
        seeing = screen.viewer == EVERYONE and tag("i", say("viewer.all"), class_="bk-badge")
        earlier = match.step < history_of(match).rules_changed_at and scene.say(
            "engine.earlier_rules"
        )
        return join(
            tag("span", tag("b", scene.status), " ", ask, title=ask or None),
            put_down,
            earlier and tag("i", earlier, class_="bk-badge"),
            seeing,
            buttons,
        )

    def _recent(self, scene: Scene) -> Html:
        """This step's events and, in live play, all since the viewer last moved."""
        match, lang = self.screen.match, self.screen.lang
        history = history_of(match)
        events: list[Event] = []
        for step in range(match.step, -1, -1):
            events[:0] = history_of(match).events(step, scene.seat)
            own = history.line[step].cause.seat in self.screen.humans
            if len(events) >= RECENT_EVENTS or (events and (own or match.step < match.last_step)):
                break
        lines = [
            tag(
                "span",
                event.text(lang),
                " ",
                class_="bk-new" if event.step == events[-1].step else None,
                data_act="clause" if event.clause else None,
                data_arg=event.clause,
                title=event.clause,
            )
            for event in events[-RECENT_EVENTS:]
        ]
        return join(lines, history.now.note and tag("mark", history.now.note))

    def _curtain(self) -> Html:
        screen = self.screen
        if screen.awaited is None or screen.viewer is not None:
            return tag("div", hidden=True)
        name = in_force(screen.match.game).texts.name(screen.awaited, "seat", screen.lang)
        return tag(
            "div",
            tag("p", screen.say("curtain.pass", name=name)),
            screen.button(screen.say("curtain.show", name=name), "reveal", class_="bk-main"),
            class_="bk-curtain",
        )

    def actions(self) -> Actions:
        return super().actions() | {
            "tell": self.on_tell,
            "reveal": self.on_reveal,
            "hand_over": self.on_hand_over,
            "interrupt": self.on_interrupt,
            "rematch": self.on_rematch,
            "home": self.on_home,
            "adopt": self.on_adopt,
        }

    def on_tell(self, action: Action) -> None:
        """A click on something that makes no move says what it is."""
        self.screen.remark = str(action.arg) if action.fresh else ""

    def on_reveal(self, action: Action) -> None:
        if action.fresh and self.screen.awaited is not None:
            self.screen.look_as(self.screen.awaited)

    def on_hand_over(self, action: Action) -> None:
        self.screen.look_as(None)

    def on_interrupt(self, action: Action) -> None:
        self.screen.interrupting = not self.screen.interrupting

    def on_rematch(self, action: Action) -> None:
        if action.fresh:
            self.screen.open(self.screen.match.rematch())

    def on_home(self, action: Action) -> None:
        if self.screen.shown.visiting:
            self.screen.show(self.screen.earlier[-1])

    def on_adopt(self, action: Action) -> None:
        if what_if := self.screen.shown.what_if:
            what_if.match.goto(min(self.screen.match.step, what_if.match.last_step))
            self.screen.open(what_if.match)


def _prompt(match: Match, scene: Scene) -> str:
    """The text "ask.<step>", which may use the decision's arguments by name."""
    game, (name, *args) = match.game, history_of(match).now.state.asked
    if f"ask.{name}" not in in_force(game).texts:
        return ""
    names = list(inspect.signature(in_force(game).referee.offers[name]).parameters)[1:]
    return scene.say(f"ask.{name}", **dict(zip(names, args, strict=False)))
