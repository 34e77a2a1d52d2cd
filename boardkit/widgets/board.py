"""The board, with a caption: what is asked, what has just happened, and why a click was refused."""

import inspect
from typing import Any

from boardkit.draw.markup import Html, button, cite, join, tag
from boardkit.engine import Event, Refusal, Scene
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import gestures_of, history_of, in_force, svg_of

from .comparison import both_boards, verdict
from .part import Action, Part
from .projector import current_clauses

RECENT_EVENTS = 8


class Board(Part):
    """`Board(match, viewer=0)`: the picture, on which that seat can play by clicking."""

    def _draw(self) -> dict[str, Any]:
        sitting = self.sitting
        if sitting.place.what_if:
            return self._with(both_boards(sitting), self._caption(verdict(sitting), None))
        return self._with_picture(sitting.scene())

    def _with(self, *html: Html) -> dict[str, Any]:
        sitting = self.sitting
        return {
            "html": join(html, current_clauses(sitting)),
            "stamp": sitting.stamp,
            "place": sitting.places_shown,
            "projector": sitting.projection("board"),
        }

    def _with_picture(self, scene: Scene) -> dict[str, Any]:
        legal = set(scene.moves)
        gestures = [
            [list(clicks), [str(move) for move in moves], moves[0] in legal]
            for clicks, moves in gestures_of(scene)
        ]
        caption = self._caption(self._status(scene), self._recent(scene))
        return self._with(self._curtain(), caption) | {
            "svg": svg_of(scene),
            "gestures": gestures,
            "busy": self.sitting.dealer.busy,
            "step": self.sitting.match.step,
        }

    def _broken(self) -> dict[str, Any]:
        """A house rule that fails while the moves are listed still leaves a picture to show."""
        sitting = self.sitting
        try:
            return self._with_picture(Scene(sitting.match, sitting.place.viewer, sitting.lang))
        except Exception:
            return super()._broken()

    def _caption(self, status: Html, recent: Html | None) -> Html:
        message, sitting = self.sitting.message, self.sitting
        if isinstance(message, Refusal):
            recent = join(message.text(sitting.lang), " ", cite(message.clause))
        elif message:
            recent = join(message, self._details())
        elif sitting.remark:
            recent = tag("span", sitting.remark, class_="bk-new")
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

    def _status(self, scene: Scene) -> Html:
        sitting, match, say = self.sitting, self.sitting.match, self.sitting.say
        buttons = []
        if match.suggested and scene.moves:
            buttons.append(
                button(
                    say("caption.try", move=match.suggested),
                    "move",
                    match.suggested,
                    class_="bk-main",
                )
            )
        if sitting.awaited is not None and sitting.place.viewer is not None:
            buttons.append(button(say("caption.hand_over"), "hand_over"))
        if match.result and not sitting.place.visiting and not in_force(match.game).lacks_code:
            buttons.append(button(say("caption.rematch"), "rematch", class_="bk-main"))
        if sitting.place.visiting and sitting.earlier:
            buttons.append(button(say("caption.back"), "back"))
        dealer = sitting.dealer
        if dealer.serves and dealer.windows and dealer.shared_screen and not match.result:
            pressed = str(sitting.dealer.interrupting).lower()
            buttons.append(
                button(
                    say("caption.interrupt"),
                    "interrupt",
                    aria_pressed=pressed,
                    title=say("caption.interrupt_help"),
                )
            )
        ask = _prompt(scene) if scene.moves else ""
        put_down = bool(ask) and tag("i", say("caption.put_down"), class_="bk-hint bk-put-down")
        seeing = sitting.place.viewer == EVERYONE and tag("i", say("viewer.all"), class_="bk-badge")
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
        match, lang = self.sitting.match, self.sitting.lang
        history = history_of(match)
        events: list[Event] = []
        for step in range(match.step, -1, -1):
            events[:0] = history_of(match).events(step, scene.seat)
            own = history.line[step].cause.seat in self.sitting.humans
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
        sitting = self.sitting
        if sitting.awaited is None or sitting.place.viewer is not None:
            return tag("div", hidden=True)
        name = in_force(sitting.match.game).texts.name(sitting.awaited, "seat", sitting.lang)
        return tag(
            "div",
            tag("p", sitting.say("curtain.pass", name=name)),
            button(sitting.say("curtain.show", name=name), "reveal", class_="bk-main"),
            class_="bk-curtain",
        )

    def _on_tell(self, action: Action) -> None:
        """A click on something that makes no move says what it is."""
        self.sitting.remark = str(action.arg) if action.fresh else ""

    def _on_reveal(self, action: Action) -> None:
        if action.fresh and self.sitting.awaited is not None:
            self.sitting.look_as(self.sitting.awaited)

    def _on_hand_over(self, action: Action) -> None:
        self.sitting.look_as(None)

    def _on_interrupt(self, action: Action) -> None:
        self.sitting.dealer.interrupting = not self.sitting.dealer.interrupting

    def _on_rematch(self, action: Action) -> None:
        if action.fresh:
            self.sitting.open(self.sitting.match.rematch())

    def _on_back(self, action: Action) -> None:
        if self.sitting.place.visiting:
            self.sitting.move_to(self.sitting.earlier[-1])

    def _on_adopt(self, action: Action) -> None:
        if what_if := self.sitting.place.what_if:
            what_if.match.goto(min(self.sitting.match.step, what_if.match.last_step))
            self.sitting.open(what_if.match)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_picture(super()._repr_mimebundle_(**options), svg_of(self.sitting.scene()))


def _prompt(scene: Scene) -> str:
    """The text "ask.<step>", which may use the decision's arguments by name."""
    game, (name, *args) = scene._match.game, scene._state.asked
    if f"ask.{name}" not in in_force(game).texts:
        return ""
    names = list(inspect.signature(in_force(game).referee.offers[name]).parameters)[1:]
    return scene.say(f"ask.{name}", **dict(zip(names, args, strict=False)))


def with_picture(bundle: Any, svg: str) -> Any:
    """Add a still picture to a widget's output, for pages that have no kernel behind them."""
    (bundle[0] if isinstance(bundle, tuple) else bundle)["image/svg+xml"] = svg
    return bundle
