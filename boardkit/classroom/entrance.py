"""What a device shows until it has joined: a form for the room's code and a name."""

from dataclasses import dataclass

from boardkit.draw.markup import Html, button, hint, select, tag
from boardkit.engine.text.texts import language_names, say
from boardkit.web.frames import Frame

from .roster import LONGEST_NAME, Student


def header_frame(html: Html, lang: str, gone: str = "class.gone") -> Frame:
    """The one part that every page has."""
    return {"header": {"html": html, "lang": lang, "layout": "wide", "gone": say(gone, lang)}}


def language_choice(lang: str, act: str) -> Html:
    return select(language_names(), lang, data_change=act, aria_label=say("tab.language", lang))


@dataclass
class Entrance:
    """code: the one in the address, unless it has turned out wrong.
    known: the student who has used this browser, and is still here in another tab.
    """

    lang: str = "en"
    code: str = ""
    known: Student | None = None
    message: str = ""

    def frame(self) -> Frame:
        lang, plain = self.lang, {"autocomplete": "off", "spellcheck": "false"}
        code = tag("input", name="code", value=self.code, autocapitalize="characters", **plain)
        name = tag("input", name="name", maxlength=LONGEST_NAME, **plain)
        form = tag(
            "form",
            tag("label", say("class.join.code", lang), code, hidden=bool(self.code)),
            tag("label", say("class.join.name", lang), name),
            button(say("class.join.go", lang), "join", class_="bk-main"),
        )
        known = self.known and say("class.join.go_on", lang, name=self.known.name)
        html = tag(
            "div",
            tag("h1", say("class.join.title", lang)),
            tag("div", known and [button(known, "go_on"), hint(say("class.join.or", lang))]),
            form,
            tag("p", self.message, class_="bk-alert", role="alert", hidden=not self.message),
            language_choice(lang, "language"),
            class_="bk-entrance",
        )
        return header_frame(html, lang)
