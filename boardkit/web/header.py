"""Above the Table on a page: the task, the rules that differ, and keeping or leaving the match."""

from collections.abc import Callable
from typing import Any

from boardkit.draw.markup import Html, button, hint, join, tag
from boardkit.engine import Game
from boardkit.engine.text.texts import say
from boardkit.links.reading import Visit
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.panels.files import Files
from boardkit.table.part import Part
from boardkit.table.screen import Screen

from .picker import address, changed_knobs, faults_of, game_title, house_rules


class Header(Part):
    """`afresh` starts the link's match anew, on a page whose browser keeps the match."""

    def __init__(
        self, screen: Screen, visit: Visit, afresh: Callable[[], None] | None = None
    ) -> None:
        super().__init__(screen)
        self._visit, self._afresh = visit, afresh
        self._shows_source = False

    def draw(self) -> dict[str, Any]:
        lang, task, game = self.screen.lang, self._visit.task, self.screen.home.match.game
        is_match = not self._visit.exercise
        if self._afresh:
            keeping = button(say("page.afresh", lang), "afresh", title=say("page.keeps", lang))
        else:
            keeping = hint(say("page.forgets", lang))
        bar = tag(
            "div",
            tag("h1", game_title(game, self.screen.course, lang)),
            tag(
                "a",
                say("page.others", lang),
                href=address(lang=lang),
                target=not self._afresh and "_blank",
            ),
            is_match and [keeping, button(say("page.download", lang), "download")],
            class_="bk-bar",
        )
        html = join(
            bar,
            faults_of(self._visit),
            task and tag("p", tag("b", say("page.task", lang)), " ", task, class_="bk-task"),
            is_match and changed_knobs(game, lang),
            self._house_rules(game),
        )
        return {"html": tag("div", html, class_="bk-header", lang=lang), "stamp": self.screen.stamp}

    def _house_rules(self, game: Game) -> Html | None:
        if not (rules := house_rules(game, self.screen.lang, with_source=self._shows_source)):
            return None
        pressed = str(self._shows_source).lower()
        source = button(self.screen.say("rules.source"), "house_source", aria_pressed=pressed)
        return tag("div", tag("div", rules), source, class_="bk-house")

    def actions(self) -> Actions:
        own: Actions = {"download": self.on_download, "house_source": self.on_house_source}
        return super().actions() | own | {"afresh": self.on_afresh}

    def on_download(self, action: Action) -> Download:
        return Files(self.screen).on_save(action)

    def on_house_source(self, action: Action) -> None:
        self._shows_source = not self._shows_source

    def on_afresh(self, action: Action) -> None:
        if self._afresh:
            self._afresh()
