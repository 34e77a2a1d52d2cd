"""The rulebook, with the clauses that have just fired lit. Each can show itself and its code."""

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.inputs.values import bare
from boardkit.engine.internal import in_force, runnable
from boardkit.engine.rules.rulebook import (
    Clause,
    badge_of,
    chapters_of,
    note_of,
    title_of,
)
from boardkit.engine.rules.starter import starter

from ..messages import Action, Actions
from ..players import HUMAN
from ..screen import OpenMatch
from ..wording import clause_text, titled
from .page import Page


class RulebookPage(Page):
    _source: str | None = None
    _changing: str | None = None
    _sought = ""
    _linked: str | None = None

    def draw(self) -> Html:
        screen, label = self.screen, self.say("rules.search")
        if screen.clause != self._linked:  # A link to a clause shows it, whatever was sought.
            self._linked, self._sought = screen.clause, ""
        fired = {event.clause for event in screen.scene().events}
        chapters = [
            [tag("h4", title, hidden=not title), [self._clause(c, c.id in fired) for c in found]]
            for title, clauses in chapters_of(screen.match.game.rulebook, screen.lang)
            if (found := [clause for clause in clauses if self._is_found(clause)])
        ]
        field = tag("input", name="search", value=self._sought, placeholder=label, aria_label=label)
        search = tag("form", field, data_change="rules.search", class_="bk-search")
        return join(search, chapters or hint(self.say("rules.nothing", words=self._sought)))

    def _is_found(self, clause: Clause) -> bool:
        lang = self.screen.lang
        words = bare(
            " ".join([title_of(clause, lang), clause.text(lang), note_of(clause, lang), clause.id])
        )
        return all(word in words for word in bare(self._sought).split())

    def _clause(self, clause: Clause, fired: bool) -> Html:
        screen, say, game = self.screen, self.say, self.screen.match.game
        note, rules = note_of(clause, screen.lang), in_force(game)
        showing, changing = self._source == clause.id, self._changing == clause.id
        added = clause.id in rules.additions and not rules.lacks_code
        has_example = added or clause.id in rules.rules.examples
        tools = row(
            tag("i", say(f"origin.{badge_of(clause)}"), class_=f"bk-badge bk-{badge_of(clause)}"),
            fired and tag("i", say("rules.fired"), class_="bk-badge"),
            has_example and screen.button(say("rules.show_me"), "rules.example", clause.id),
            button(
                say("rules.source"), "rules.source", clause.id, aria_pressed=str(showing).lower()
            ),
            screen.button(
                say("rules.change"), "rules.change", clause.id, aria_pressed=str(changing).lower()
            ),
            [
                screen.button(
                    rules.knob_title(name, screen.lang),
                    "rules.knob",
                    name,
                    class_="bk-cite",
                    title=say("rules.knob"),
                )
                for name in clause.knobs
            ],
        )
        return tag(
            "article",
            tag("h5", titled(game, clause.id, screen.lang)),
            tag("p", clause_text(game, clause.id, screen.lang)),
            note and hint(note),
            tools,
            showing and Html(game.source(clause.id)._repr_html_()),
            changing and self._starter(clause),
            class_="bk-clause bk-lit" if fired else "bk-clause",
            data_clause=clause.id,
            data_sought=clause.id == screen.clause,
        )

    def _starter(self, clause: Clause) -> Html:
        cell, say = starter(in_force(self.screen.match.game), clause.id), self.say
        copy = tag(
            "button",
            say("rules.copy"),
            type="button",
            data_copy=str(cell),
            data_copied=say("share.copied"),
        )
        return join(row(copy, hint(say("rules.change_how"))), Html(cell._repr_html_()))

    def actions(self) -> Actions:
        return super().actions() | {
            "search": self.on_search,
            "source": self.on_source,
            "change": self.on_change,
            "knob": self.on_knob,
            "example": self.on_example,
        }

    def on_search(self, action: Action) -> None:
        self._sought = str(action.arg)[:100]

    def on_source(self, action: Action) -> None:
        self._source = None if self._source == action.arg else action.arg
        self._changing = None

    def on_change(self, action: Action) -> None:
        self._changing = None if self._changing == action.arg else action.arg
        self._source = None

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
