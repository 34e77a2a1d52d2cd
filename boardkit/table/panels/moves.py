"""The legal moves as a list, which is the way to play without a pointer, and the bot's hint."""

from functools import partial

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.lab import bots
from boardkit.lab.search import FIRST_CUT, Estimate
from boardkit.lab.stakes import stakes_of

from ..messages import Action, Actions
from .page import Page


class Moves(Page):
    _asked_at: int | None = None
    _estimates: list[Estimate] | None = None

    def draw(self) -> Html:
        scene = self.screen.scene()
        if not scene.moves:
            return hint(self.say("moves.none"))
        moves = {m: button(scene.describe(m), "move", str(m), title=str(m)) for m in scene.moves}
        asked = self._asked_at == self.screen.stamp
        if asked and self._estimates:
            rows = [tag("tr", tag("td", moves[e.move]), self._chance(e)) for e in self._estimates]
            return join(hint(self._about()), tag("table", rows, class_="bk-estimates"))
        label = self.say("moves.thinking" if asked else "moves.hint")
        return row(
            self.screen.button(label, "moves.hint", class_="bk-main", disabled=asked),
            moves.values(),
        )

    def _about(self) -> str:
        stakes = stakes_of(self.screen.match.game)
        if stakes.scores:
            return self.say("moves.estimate_score")
        return self.say("moves.estimate_open" if stakes.is_open else "moves.estimate")

    def _chance(self, estimate: Estimate) -> Html:
        stakes = stakes_of(self.screen.match.game)
        form, lowest = (".2f", stakes.scores[0]) if stakes.scores else (".0%", 0)
        share, error = (estimate.chance - lowest) / stakes.spread, 1.96 * estimate.error
        doubt = f"± {error:{form}}" if estimate.samples >= FIRST_CUT else self.say("moves.rough")
        return join(
            tag("td", tag("progress", value=f"{share:.2f}", aria_hidden="true")),
            tag("td", f"{estimate.chance:{form}}"),
            not stakes.is_open and tag("td", doubt),
        )

    def actions(self) -> Actions:
        return super().actions() | {"hint": self.on_hint}

    def on_hint(self, action: Action) -> None:
        screen, match = self.screen, self.screen.match
        if action.fresh and screen.scene().moves:
            self._asked_at, self._estimates = screen.stamp, None
            state, rng = match.state, bots.chance_for(match.seed, match.step)

            def work() -> list[Estimate]:
                try:
                    return bots.hint(state, rng)
                except Exception:
                    self._asked_at = None
                    raise

            screen.live.think("hint", work, partial(setattr, self, "_estimates"))
