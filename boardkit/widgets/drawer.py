"""The panels under the board. Only the open one is drawn and sent."""

from typing import Any

from babel import Locale

from boardkit.draw.markup import Html, button, join, select, tag
from boardkit.engine import BoardkitError, Match
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.text.texts import check_language, languages

from .panels import PAGES
from .part import Action, Part
from .sitting import Sitting


def check_panel(name: str) -> str:
    if not isinstance(name, str) or name not in PAGES:
        raise BoardkitError(f"There is no panel {brief(name)}.{suggest(name, PAGES)}")
    return name


class Panel(Part):
    """`Panel(match, "log")`: one of the Table's panels, alone."""

    def __init__(
        self, match: Match | Sitting, name: str, *, viewer: Viewer = None, lang: str = "en"
    ) -> None:
        self._name = check_panel(name)
        self._pages: dict[str, Any] = {}
        super().__init__(match, viewer=viewer, lang=lang)

    def _open(self) -> str | None:
        return self._name

    def _page(self, name: str) -> Any:
        if name not in self._pages:
            self._pages[name] = PAGES[name](self.sitting)
        return self._pages[name]

    def _body(self) -> Html | None:
        name, sitting = self._open(), self.sitting
        if not name:
            return None
        try:
            body = self._page(name).draw()
        except BoardkitError as fault:
            body = tag("p", str(fault), class_="bk-alert", role="alert")
        title = sitting.say(f"tab.{name}")
        return tag("section", body, class_="bk-panel", data_name=name, aria_label=title, tabindex=0)

    def _draw(self) -> dict[str, Any]:
        message = self.sitting.message
        alert = tag("p", message, class_="bk-alert", role="alert", hidden=not message)
        return {"html": join(alert, self._body()), "stamp": self.sitting.stamp}

    def _disconnect(self) -> None:
        for page in self._pages.values():
            page.leave()
        super()._disconnect()

    def _handler(self, act: str) -> Any:
        page, _, own = act.rpartition(".")
        return getattr(self._page(page) if page else self, f"_on_{own}")


class Drawer(Panel):
    """Every panel, behind a row of tabs."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting, "log")

    def _open(self) -> str | None:
        return self.sitting.panel

    def _draw(self) -> dict[str, Any]:
        sitting = self.sitting
        tabs = [
            button(
                sitting.say(f"tab.{name}"),
                "tab",
                name,
                aria_pressed=str(name == sitting.panel).lower(),
            )
            for name in PAGES
        ]
        names = {lang: str(Locale(lang).display_name).capitalize() for lang in languages()}
        language = select(
            names, sitting.lang, data_change="language", aria_label=sitting.say("tab.language")
        )
        html = join(tag("div", tabs, language, class_="bk-tabs"), self._body())
        return {"html": html, "stamp": sitting.stamp if sitting.panel else None}

    def _on_tab(self, action: Action) -> None:
        self.sitting.panel = None if self.sitting.panel == action.arg else check_panel(action.arg)

    def _on_language(self, action: Action) -> None:
        self.sitting.lang = check_language(action.arg)
