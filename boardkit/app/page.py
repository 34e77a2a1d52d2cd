"""The page that a link opens. Voilà runs it in a kernel of its own for each visitor."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import ipywidgets
from babel import Locale

from boardkit.draw.markup import Html, button, hint, join, tag
from boardkit.engine import games, load
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import languages, say
from boardkit.links.knobs import own_content
from boardkit.links.reading import Visit, read_query
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.panels.files import Files
from boardkit.table.part import Part
from boardkit.table.screen import Screen
from boardkit.widgets import Table
from boardkit.widgets.shell import Shell, screen_of

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
FAULTS_SHOWN = 3


def page(query: str | None = None) -> Any:
    """The Table that the query asks for, or else the games to pick from."""
    visit = read_query(os.environ.get("QUERY_STRING", "") if query is None else query)
    if visit.match:
        table = Table(visit.match, visit.seats, visit.lang)
        screen = screen_of(table)
        screen.parts["header"] = Header(screen, visit)
        parts = [_HeaderWidget(screen, ["header"]), table]
    else:
        parts = [ipywidgets.HTML(join(tag("style", Html(STYLE)), _picker(visit)))]
    return ipywidgets.Box(parts, _dom_classes=["bk-page"])


def _faults(visit: Visit) -> Html | None:
    lines, more = visit.messages[:FAULTS_SHOWN], len(visit.faults) - FAULTS_SHOWN
    lines += [say("page.more", visit.lang, count=more)] * (more > 0)
    paragraphs = [tag("p", line) for line in lines]
    return tag("div", paragraphs, class_="bk-faults", role="alert") if lines else None


def _address(**fields: str) -> str:
    return "?" + urlencode({key: text for key, text in fields.items() if text})


def _picker(visit: Visit) -> Html:
    lang, cards = visit.lang, []
    for name in games():
        match = load(name).start(seed=1)
        picture = tag("img", src=f"data:image/svg+xml,{quote(match.svg(0, lang))}", alt="")
        address = _address(game=name, task=visit.task, lang=lang)
        cards.append(tag("a", picture, in_force(match.game).texts.say("title", lang), href=address))
    tongues = [
        tag(
            "a",
            str(Locale(other).display_name).capitalize(),
            href=_address(task=visit.task, lang=other),
            lang=other,
            aria_current=other == lang and "page",
        )
        for other in languages()
    ]
    return tag(
        "div",
        tag("h1", say("page.pick", lang)),
        tag("p", say("page.about", lang)),
        _faults(visit),
        tag("div", cards, class_="bk-games"),
        tag("p", tongues, class_="bk-tongues"),
        class_="bk-picker",
        lang=lang,
    )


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
            tag("a", say("page.others", lang), href=_address(lang=lang), target="_blank"),
            hint(say("page.forgets", lang)),
            button(say("page.download", lang), "download"),
            class_="bk-bar",
        )
        html = join(
            bar,
            _faults(self._visit),
            task and tag("p", tag("b", say("page.task", lang)), " ", task, class_="bk-task"),
            self._changes(),
            tag("p", say("page.turn", lang), class_="bk-hint bk-turn"),
        )
        return {"html": tag("div", html, class_="bk-header", lang=lang)}

    def _changes(self) -> Html | None:
        game, lang = self.screen.home.match.game, self.screen.lang
        changes = []
        for name, value in in_force(game).differences.items():
            if name in own_content(game):
                value = "…"
            elif isinstance(value, dict):
                value = [f"{n} × {key}" for key, n in value.items()]
            elif isinstance(value, bool):
                value = say("page.truth", lang, value=value).lower()
            label, shown = (
                in_force(game).texts.say(f"knob.{name}", lang),
                in_force(game).texts.name(value, "", lang),
            )
            changes.append(tag("span", label, ": ", tag("b", shown)))
        line = tag("p", say("page.changed", lang), changes, class_="bk-changes", tabindex=0)
        return line if changes else None

    def actions(self) -> Actions:
        return super().actions() | {"download": self.on_download}

    def on_download(self, action: Action) -> Download:
        return Files(self.screen).on_save(action)
