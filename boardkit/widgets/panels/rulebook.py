"""The rulebook, with the clauses that have just fired lit. Each can show itself and its code."""

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.internal import in_force, runnable
from boardkit.engine.rules.rulebook import Clause, badge_of, chapters_of, house_mark, note_of

from ..part import Action
from ..sitting import HUMAN, Place, seated
from .page import Page


class RulebookPage(Page):
    _source: str | None = None

    def draw(self) -> Html:
        sitting = self.sitting
        fired = {event.clause for event in sitting.scene().events}
        return join(
            [tag("h4", title, hidden=not title), [self._clause(c, c.id in fired) for c in clauses]]
            for title, clauses in chapters_of(sitting.match.game.rulebook, sitting.lang)
        )

    def _clause(self, clause: Clause, fired: bool) -> Html:
        sitting, say, game = self.sitting, self.say, self.sitting.match.game
        mark, note = house_mark(clause, sitting.lang), note_of(clause, sitting.lang)
        showing = self._source == clause.id
        tools = row(
            tag("code", clause.id),
            tag("i", say(f"origin.{badge_of(clause)}"), class_=f"bk-badge bk-{badge_of(clause)}"),
            fired and tag("i", say("rules.fired"), class_="bk-badge"),
            clause.id in in_force(game).rules.examples
            and button(say("rules.show_me"), "rules.example", clause.id),
            button(
                say("rules.source"), "rules.source", clause.id, aria_pressed=str(showing).lower()
            ),
            [
                button(name, "rules.knob", name, class_="bk-cite", title=say("rules.knob"))
                for name in clause.knobs
            ],
        )
        return tag(
            "article",
            tag("p", mark and [tag("mark", mark), " "], clause.text(sitting.lang)),
            note and hint(note),
            tools,
            showing and Html(game.source(clause.id)._repr_html_()),
            class_="bk-clause bk-lit" if fired else "bk-clause",
            data_clause=clause.id,
            data_sought=clause.id == sitting.clause,
        )

    def _on_source(self, action: Action) -> None:
        self._source = None if self._source == action.arg else action.arg

    def _on_knob(self, action: Action) -> None:
        self.sitting.panel, self.sitting.knob = "knobs", action.arg

    def _on_example(self, action: Action) -> None:
        sitting = self.sitting
        home, game = sitting.home, sitting.home.match.game
        match = runnable(game).example(action.arg)
        # With the same luck, an all-seeing example would show the secrets of the match in play.
        viewer: Viewer = (
            EVERYONE if match.seed != home.match.seed or home.viewer == EVERYONE else None
        )
        sitting.clause = action.arg
        sitting.move_to(Place(match, seated(match.game, HUMAN), viewer, visiting=True))
