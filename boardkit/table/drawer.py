"""The panels under the board. Only the open one is drawn and sent."""

from collections.abc import Collection
from typing import Any

from boardkit.draw.markup import Html, button, join, row, select, tag
from boardkit.engine import BoardkitError, Refusal
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.text.texts import check_language, language_names

from .messages import Action, Actions
from .panels import PAGES
from .part import Part
from .screen import Screen
from .timeline import unit_choice
from .wording import refused

MORE = "more"
IN_SIGHT = ("log", "rules")
BEHIND_MORE = {
    "playing": ("moves", "seats", "files"),
    "changing": ("knobs", "lab", "state"),
    "teaching": ("scene", "share"),
}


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

    def _page(self, name: str) -> Html:
        return self.pages[name].draw()

    def _body(self) -> Html | None:
        name, screen = self._open(), self.screen
        if not name:
            return None
        try:
            body = self._page(name)
        except BoardkitError as fault:
            body = tag("p", str(fault), class_="bk-alert", role="alert")
        title = screen.say(f"tab.{name}")
        return tag("section", body, class_="bk-panel", data_name=name, aria_label=title, tabindex=0)

    def draw(self) -> dict[str, Any]:
        message = self.screen.message
        if isinstance(message, Refusal):
            message = refused(self.screen.match.game, message, self.screen.lang)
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
    """The panels that a player needs, each behind a tab, and the others behind More."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, "log")

    def _open(self) -> str | None:
        return self.screen.panel

    @property
    def _in_sight(self) -> list[str]:
        return [*IN_SIGHT, *(name for name, page in self.pages.items() if page.is_timely)]

    def _page(self, name: str) -> Html:
        if name == MORE:
            return self._more()
        if name in self._in_sight:
            return super()._page(name)
        back = button(["← ", self.screen.say("tab.more")], "tab", MORE, class_="bk-link")
        top = tag("div", back, tag("h3", self.screen.say(f"tab.{name}")), class_="bk-title")
        return join(top, super()._page(name))

    def _more(self) -> Html:
        say = self.screen.say

        def entry(name: str) -> Html:
            return button(
                [tag("b", say(f"tab.{name}")), tag("small", say(f"about.{name}"))], "tab", name
            )

        groups = {
            title: [name for name in names if name in self.pages]
            for title, names in BEHIND_MORE.items()
        }
        return join(
            [
                [tag("h4", say(f"group.{title}")), tag("div", map(entry, names), class_="bk-tools")]
                for title, names in groups.items()
                if names
            ],
            row(tag("label", say("timeline.unit"), unit_choice(self.screen))),
        )

    def draw(self) -> dict[str, Any]:
        screen = self.screen
        in_sight = self._in_sight
        lit = screen.panel if screen.panel in (None, *in_sight) else MORE
        tabs = [
            # The lit tab closes whatever is open.
            button(screen.say(f"tab.{name}"), "tab", screen.panel if name == lit else name,
                   aria_pressed=str(name == lit).lower(), data_tab=name)
            for name in (*in_sight, MORE)
        ]  # fmt: skip
        label = screen.say("tab.language")
        language = select(language_names(), screen.lang, data_change="language", aria_label=label)
        html = join(tag("div", tabs, language, class_="bk-tabs"), self._body())
        return {"html": html, "stamp": screen.stamp if screen.panel else None}

    def actions(self) -> Actions:
        return super().actions() | {"tab": self.on_tab, "language": self.on_language}

    def on_tab(self, action: Action) -> None:
        self.screen.panel = (
            None
            if self.screen.panel == action.arg
            else check_panel(action.arg, [*self.pages, MORE])
        )
        if self.screen.panel in self.pages:
            self.pages[self.screen.panel].opened()

    def on_language(self, action: Action) -> None:
        self.screen.lang = check_language(action.arg)
