"""The rulebook, with the clauses that have just fired lit. Each can show itself and its code."""

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.internal import in_force, runnable
from boardkit.engine.rules.rulebook import Clause, badge_of, chapters_of, house_mark, note_of

from ..messages import Action, Actions
from ..players import HUMAN
from ..screen import OpenMatch
from .page import Page


class RulebookPage(Page):
    _source: str | None = None

    def draw(self) -> Html:
        screen = self.screen
        fired = {event.clause for event in screen.scene().events}
        return join(
            [tag("h4", title, hidden=not title), [self._clause(c, c.id in fired) for c in clauses]]
            for title, clauses in chapters_of(screen.match.game.rulebook, screen.lang)
        )

    def _clause(self, clause: Clause, fired: bool) -> Html:
        screen, say, game = self.screen, self.say, self.screen.match.game
        mark, note = house_mark(clause, screen.lang), note_of(clause, screen.lang)
        showing = self._source == clause.id
        tools = row(
            tag("code", clause.id),
            tag("i", say(f"origin.{badge_of(clause)}"), class_=f"bk-badge bk-{badge_of(clause)}"),
            fired and tag("i", say("rules.fired"), class_="bk-badge"),
            clause.id in in_force(game).rules.examples
            and screen.button(say("rules.show_me"), "rules.example", clause.id),
            button(
                say("rules.source"), "rules.source", clause.id, aria_pressed=str(showing).lower()
            ),
            [
                screen.button(name, "rules.knob", name, class_="bk-cite", title=say("rules.knob"))
                for name in clause.knobs
            ],
        )
        return tag(
            "article",
            tag("p", mark and [tag("mark", mark), " "], clause.text(screen.lang)),
            note and hint(note),
            tools,
            showing and Html(game.source(clause.id)._repr_html_()),
            class_="bk-clause bk-lit" if fired else "bk-clause",
            data_clause=clause.id,
            data_sought=clause.id == screen.clause,
        )

    def actions(self) -> Actions:
        return super().actions() | {
            "source": self.on_source,
            "knob": self.on_knob,
            "example": self.on_example,
        }

    def on_source(self, action: Action) -> None:
        self._source = None if self._source == action.arg else action.arg

    def on_knob(self, action: Action) -> None:
        self.screen.panel, self.screen.knob = "knobs", action.arg

    def on_example(self, action: Action) -> None:
        screen = self.screen
        home, game = screen.home, screen.home.match.game
        match = runnable(game).example(action.arg)
        # With the same luck, an all-seeing example would show the secrets of the match in play.
        viewer: Viewer = (
            EVERYONE if match.seed != home.match.seed or home.viewer == EVERYONE else None
        )
        screen.clause = action.arg
        screen.show(OpenMatch(screen.live_for(match, HUMAN), viewer, visiting=True))
