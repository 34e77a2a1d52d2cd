"""The page that a link opens. Voilà runs it in a kernel of its own for each visitor."""

import os
from pathlib import Path
from typing import Any

import ipywidgets

from boardkit.draw.markup import Html, button, hint, join, tag
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import say
from boardkit.links.reading import Visit, read_query
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.panels.files import Files
from boardkit.table.part import Part
from boardkit.table.screen import Screen
from boardkit.widgets import Table
from boardkit.widgets.shell import Shell, screen_of

from .picker import address, faults_of, picker

STYLE = "\n".join(
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("page.css", "picker.css")
)


def page(query: str | None = None) -> Any:
    """The Table that the query asks for, or else the games to pick from."""
    visit = read_query(os.environ.get("QUERY_STRING", "") if query is None else query)
    if visit.match:
        table = Table(visit.match, visit.seats, visit.lang, tour=visit.tour)
        screen = screen_of(table)
        screen.if_gone = "gone.page"
        screen.parts["header"] = Header(screen, visit)
        parts = [_HeaderWidget(screen, ["header"]), table]
    else:
        parts = [ipywidgets.HTML(join(tag("style", Html(STYLE)), picker(visit)))]
    return ipywidgets.Box(parts, _dom_classes=["bk-page"])


class _HeaderWidget(Shell):
    _css = STYLE


class Header(Part):
    """Above the Table: the task, the rules that differ, and a way to keep the match."""

    def __init__(self, screen: Screen, visit: Visit) -> None:
        self._visit = visit
        super().__init__(screen)

    def draw(self) -> dict[str, Any]:
        lang, task = self.screen.lang, self._visit.task
        bar = tag(
            "div",
            tag("h1", in_force(self.screen.home.match.game).texts.say("title", lang)),
            tag("a", say("page.others", lang), href=address(lang=lang), target="_blank"),
            hint(say("page.forgets", lang)),
            button(say("page.download", lang), "download"),
            class_="bk-bar",
        )
        html = join(
            bar,
            faults_of(self._visit),
            task and tag("p", tag("b", say("page.task", lang)), " ", task, class_="bk-task"),
            self._changes(),
        )
        return {"html": tag("div", html, class_="bk-header", lang=lang)}

    def _changes(self) -> Html | None:
        """A story or a number of players is no change of the rules."""
        rules, lang = in_force(self.screen.home.match.game), self.screen.lang
        names = [name for name in rules.differences if not rules.knob_specs[name].scenario]
        changes = [tag("span", rules.setting(name, lang)) for name in names]
        line = tag("p", say("page.changed", lang), changes, class_="bk-changes", tabindex=0)
        return line if changes else None

    def actions(self) -> Actions:
        return super().actions() | {"download": self.on_download}

    def on_download(self, action: Action) -> Download:
        return Files(self.screen).on_save(action)
