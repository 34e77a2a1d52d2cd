"""Sharing: a link with its QR code, and handouts for the present viewer."""

import re
from typing import Any

from boardkit.draw.markup import Html, button, hint, join, row, select, tag
from boardkit.engine import BoardkitError, Match
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import bare
from boardkit.engine.internal import in_force
from boardkit.engine.text.texts import say
from boardkit.handouts import match_page, rulebook_page
from boardkit.links import Link
from boardkit.links.addresses import is_server, own_repo
from boardkit.links.course import exercise_titles
from boardkit.links.making import (
    addressed,
    exercise_query,
    game_query,
    is_as_dealt,
    name_in_links,
    player_names,
    qr_picture,
)
from boardkit.links.reading import MAX_TASK

from ..draft import drafted_changes
from ..messages import Action, Actions, Download
from ..screen import Screen
from .page import Page

EXERCISE = "exercise:"


class Share(Page):
    """A link can hold secrets, so none reaches the browser until the reader asks for it. It then
    stays as it is while the match goes on, for a class may be scanning it."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._own_repo = own_repo()
        self._typed = {"host": "binder", "repo": self._own_repo[0], "server": "", "task": ""}
        self._seen_by: str | None = None
        """Whose view the handouts hold, once that has been chosen."""
        self._match: Match | None = None
        self._made: tuple[Link, list[str]] | None = None
        """The link, and the sentences that say what it holds."""
        self._fault = ""

    def _say(self, key: str, /, **values: Any) -> str:
        return say(f"share.{key}", self.screen.lang, **values)

    def _starts(self) -> dict[str, str]:
        """Where a link can start, the likeliest first."""
        match = self.screen.match
        here = {} if is_as_dealt(match) else {"position": self._say("position", step=match.step)}
        deals = {"deal": self._say("deal", seed=match.seed), "fresh": self._say("fresh")}
        exercises = exercise_titles(match.game, self.screen.course, self.screen.lang)
        return (
            here
            | deals
            | {
                EXERCISE + name: self._say("exercise", title=title)
                for name, title in exercises.items()
            }
        )

    def _start(self, starts: dict[str, str]) -> str:
        chosen = self._typed.get("start", "")
        return chosen if chosen in starts else next(iter(starts))

    def draw(self) -> Html:
        if self._match is None and self.screen.address:
            self._typed |= {"host": "server", "server": self.screen.address}
        if self._match is not self.screen.match:
            self._match, self._made, self._fault = self.screen.match, None, ""
            self._typed.pop("start", None)
        handouts = [button(self._say(a), f"share.{a}") for a in ("match", "rulebook", "board")]
        return join(
            tag("h4", self._say("link")),
            self._form(),
            tag("h4", self._say("handouts")),
            row(
                tag(
                    "label",
                    self._say("seen_by"),
                    " ",
                    select(self.viewers(), self._viewer, data_change="share.viewer"),
                )
            ),
            row(handouts),
        )

    def _form(self) -> Html:
        try:
            name_in_links(self.screen.match.game, self.screen.course, self.screen.lang)
        except BoardkitError as fault:
            return hint(str(fault))
        typed, starts = self._typed, self._starts()
        start = self._start(starts)
        hosts = {host: self._say(f"host_{host}") for host in ("binder", "server")}
        where = "server" if typed["host"] == "server" else "repo"
        fields = {
            "host": select(hosts, typed["host"], name="host"),
            where: tag(
                "input",
                name=where,
                value=typed[where],
                placeholder=self._say(f"{where}_like").lower(),
            ),
            "start": select(starts, start, name="start"),
            "task": tag("input", name="task", value=typed["task"], maxlength=MAX_TASK),
        }
        form = tag(
            "form",
            row(tag("label", self._say(name), field) for name, field in fields.items()),
            row(button(self._say("make"), "share.make", class_="bk-main", data_enter=True)),
            tag("p", self._fault, class_="bk-alert", role="alert", hidden=not self._fault),
            class_="bk-share",
            data_change="share.edit",
        )
        return join(form, self._result(*self._made) if self._made else tag("div"))

    def _result(self, made: Link, holds: list[str]) -> Html:
        lang, name = self.screen.lang, f"bk-poster-{id(self)}"
        picture = qr_picture(made, lang)
        close = tag("button", self._say("close"), type="button", popovertarget=name)
        poster = [
            tag("button", self._say("enlarge"), type="button", popovertarget=name),
            tag("div", picture, close, id=name, popover=True, class_="bk-poster"),
        ]
        controls = row(
            tag("input", readonly=True, value=made, aria_label=self._say("address")),
            tag(
                "button",
                self._say("copy"),
                type="button",
                data_copy=made,
                data_copied=self._say("copied"),
            ),
            poster if picture else self._say("no_qr"),
        )
        return tag("div", picture, tag("div", controls, hint(" ".join(holds))), class_="bk-made")

    def actions(self) -> Actions:
        return super().actions() | {
            "edit": self.on_edit,
            "make": self.on_make,
            "match": self.on_match,
            "rulebook": self.on_rulebook,
            "board": self.on_board,
        }

    def on_edit(self, action: Action) -> None:
        """Take the link away, or it could be copied without what has just been typed."""
        if any(self._typed.get(name, text) != text for name, text in action.form.items()):
            self._made = None
        self._typed.update(action.form)

    def _query(self, start: str) -> str:
        screen, match, task = self.screen, self.screen.match, self._typed["task"]
        if start.startswith(EXERCISE):
            return exercise_query(start.removeprefix(EXERCISE), screen.lang, task)
        return game_query(
            match if start == "position" else match.game,
            screen.course,
            seed=match.seed if start == "deal" else None,
            seats=screen.live.players,
            lang=screen.lang,
            task=task,
        )

    def on_make(self, action: Action) -> None:
        screen, match, starts = self.screen, self.screen.match, self._starts()
        self._typed.update(action.form)
        self._made, self._fault = None, ""
        start = self._typed["start"] = self._start(starts)
        on_server = self._typed["host"] == "server"
        repo = self._typed["server" if on_server else "repo"].strip()
        repo = re.sub(r"^(?=[\w.-]+:\d+(/|$))", "http://", repo)
        if not repo or (on_server and not is_server(repo)):
            self._fault = self._say("no_server" if on_server else "no_repo")
            return
        players: list[Any] = screen.live.players
        try:
            server = repo if is_server(repo) else None
            ref = self._own_repo[1] if repo == self._own_repo[0] else None
            made = addressed(self._query(start), None if server else repo, ref, server, screen.lang)
        except BoardkitError as fault:
            self._fault = str(fault)
            return
        local = [self._say("local")] * bool(re.match(r"https?://(localhost|127\.)", made))
        if start.startswith(EXERCISE):
            self._made = made, [f"{starts[start]}.", *local]
            return
        rules, waiting = in_force(match.game), drafted_changes(screen)
        titles = [f"“{rules.knob_title(name, screen.lang)}”" for name in waiting]
        warnings = [self._say("draft", names=titles)] * bool(waiting)
        warnings += [self._say("no_human")] * (not screen.live.humans)
        self._fault = " ".join(warnings)
        names = [self.say(f"player.{name}") for name in player_names(players, screen.lang)]
        knobs = [rules.setting(name, screen.lang) for name in rules.differences]
        holds = [
            f"{starts[start]}.",
            self._say("rules", knobs=knobs),
            self._say("seats", seats=names),
        ]
        self._made = made, holds + local + [self._say("secrets")] * (start != "fresh")

    @property
    def _viewer(self) -> Viewer:
        chosen = [viewer for viewer in self.viewers() if str(viewer) == self._seen_by]
        return chosen[0] if chosen else self.screen.viewer

    def on_viewer(self, action: Action) -> None:
        """The live board stays as it is."""
        self._seen_by = str(self.viewer_named(action.arg))

    def _file(self, what: str, ending: str) -> str:
        """It says whose view the file holds. The seed would give every secret away."""
        screen, viewer = self.screen, self._viewer
        whose = (
            screen.seat_name(viewer)
            if isinstance(viewer, int)
            else self._say("file_all" if viewer else "file_public")
        )
        return "-".join([screen.match.game.name, what, *re.findall(r"\w+", bare(whose))]) + ending

    def on_match(self, action: Action) -> Download:
        screen = self.screen
        page = match_page(screen.match, self._viewer, screen.lang)
        return Download(self._file("match", ".html"), page)

    def on_rulebook(self, action: Action) -> Download:
        page = rulebook_page(self.screen.match.game, self.screen.lang)
        return Download(f"{self.screen.match.game.name}-rulebook.html", page)

    def on_board(self, action: Action) -> Download:
        screen, match = self.screen, self.screen.match
        picture = match.svg(self._viewer, screen.lang)
        return Download(self._file(f"step-{match.step}", ".svg"), picture)
