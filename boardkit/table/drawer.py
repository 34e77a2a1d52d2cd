"""The panels under the board. Only the open one is drawn and sent."""

from collections.abc import Collection
from typing import Any

from babel import Locale

from boardkit.draw.markup import Html, button, join, select, tag
from boardkit.engine import BoardkitError
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.text.texts import check_language, languages

from .messages import Action, Actions
from .panels import PAGES
from .part import Part
from .screen import Screen


def check_panel(name: str, among: Collection[str] = PAGES) -> str:
    if not isinstance(name, str) or name not in among:
        raise BoardkitError(f"There is no panel {brief(name)}.{suggest(name, among)}")
    return name


class PanelPart(Part):
    """One of the Table's panels, alone."""

    def __init__(self, screen: Screen, name: str) -> None:
        super().__init__(screen)
        self._name = check_panel(name)
        self.pages = {name: PAGES[name](screen) for name in screen.role.panels or PAGES}

    def _open(self) -> str | None:
        return self._name

    def _body(self) -> Html | None:
        name, screen = self._open(), self.screen
        if not name:
            return None
        try:
            body = self.pages[name].draw()
        except BoardkitError as fault:
            body = tag("p", str(fault), class_="bk-alert", role="alert")
        title = screen.say(f"tab.{name}")
        return tag("section", body, class_="bk-panel", data_name=name, aria_label=title, tabindex=0)

    def draw(self) -> dict[str, Any]:
        message = self.screen.message
        alert = tag("p", message, class_="bk-alert", role="alert", hidden=not message)
        return {"html": join(alert, self._body()), "stamp": self.screen.stamp}

    def actions(self) -> Actions:
        """A page's act has the page's name in front: "knobs.restart"."""
        own = super().actions()
        for name, page in self.pages.items():
            own |= {f"{name}.{act}": handler for act, handler in page.actions().items()}
        return own

    def leave(self) -> None:
        for page in self.pages.values():
            page.leave()


class Drawer(PanelPart):
    """Every panel, behind a row of tabs."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, "log")

    def _open(self) -> str | None:
        return self.screen.panel

    def draw(self) -> dict[str, Any]:
        screen = self.screen
        tabs = [
            button(
                screen.say(f"tab.{name}"),
                "tab",
                name,
                aria_pressed=str(name == screen.panel).lower(),
            )
            for name in self.pages
        ]
        names = {lang: str(Locale(lang).display_name).capitalize() for lang in languages()}
        language = select(
            names, screen.lang, data_change="language", aria_label=screen.say("tab.language")
        )
        html = join(tag("div", tabs, language, class_="bk-tabs"), self._body())
        return {"html": html, "stamp": screen.stamp if screen.panel else None}

    def actions(self) -> Actions:
        return super().actions() | {"tab": self.on_tab, "language": self.on_language}

    def on_tab(self, action: Action) -> None:
        self.screen.panel = (
            None if self.screen.panel == action.arg else check_panel(action.arg, self.pages)
        )

    def on_language(self, action: Action) -> None:
        self.screen.lang = check_language(action.arg)
