"""What every part of a Table is: HTML made in Python, and the actions that come back from it."""

from typing import Any

from boardkit.draw.markup import Html, tag
from boardkit.engine.play.scene import check_layout

from . import tour
from .messages import Action, Actions
from .screen import Screen


class Part:
    """A subclass has `draw`, and lists in `actions` each act that its HTML names."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def draw(self) -> dict[str, Any]:
        """What the browser is sent: `html`, and whatever else this part's script reads."""
        raise NotImplementedError

    def frame(self) -> dict[str, Any]:
        try:
            return self.draw()
        except Exception as fault:
            self.screen.report(fault)
            return self.draw_broken()

    def draw_broken(self) -> dict[str, Any]:
        alert = tag("p", self.screen.message, self.details(), class_="bk-alert", role="alert")
        return {"html": alert}

    def details(self) -> Html | None:
        details, title = self.screen.details, self.screen.say("caption.details")
        return tag("details", tag("summary", title), tag("pre", details)) if details else None

    def actions(self) -> Actions:
        """Those that any part may have a button for."""
        return {
            "clause": self.on_clause,
            "move": self.on_move,
            "goto": self.on_goto,
            "layout": self.on_layout,
            "present": self.on_present,
            "leave": self.on_leave,
        }

    def leave(self) -> None:
        """The part is gone from the page: stop any work in the background."""

    def on_clause(self, action: Action) -> None:
        """Where there is no rulebook to turn to, the clause is read out."""
        screen = self.screen
        screen.panel, screen.clause = "rules", action.arg
        if "drawer" not in screen.parts and not screen.shown.what_if:
            screen.remark = screen.match.game.rulebook[action.arg].text(screen.lang)

    def on_move(self, action: Action) -> None:
        if action.fresh:
            self.play(action.arg if isinstance(action.arg, list) else [action.arg])

    def play(self, moves: list[str]) -> None:
        if self.screen.shown.tour_step is None:
            self.screen.play(moves)
        else:
            tour.try_move(self.screen, moves)

    def on_layout(self, action: Action) -> None:
        self.screen.layout = check_layout(action.arg)

    def on_present(self, action: Action) -> None:
        self.screen.project()

    def on_leave(self, action: Action) -> None:
        self.screen.projector = None

    def on_goto(self, action: Action) -> None:
        self.screen.goto(max(0, min(int(action.arg), self.screen.match.last_step)))
