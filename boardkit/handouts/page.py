"""What every handout has: its frame, its heading and the way it shows clauses and events."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from boardkit.draw.markup import Html, join, tag
from boardkit.draw.svgtext import printable
from boardkit.engine import Event, Game
from boardkit.engine.internal import in_force
from boardkit.engine.rules.rulebook import Clause, chapters_of, clause_html
from boardkit.engine.text.texts import kit_texts


def say(key: str, lang: str, /, **values: Any) -> str:
    return kit_texts().say(f"handout.{key}", lang, **values)


def static(name: str) -> Html:
    return Html((Path(__file__).with_name("static") / name).read_text(encoding="utf-8"))


def document(title: str, lang: str, *body: Any, script: Html | None = None) -> str:
    """A whole page. Its policy lets the browser fetch nothing, and run no script but `script`."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    if script:
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    head = Html(
        '<meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="data:,">'
    )
    page = tag(
        "html",
        tag("head", head, tag("title", title), tag("style", static("handout.css"))),
        tag("body", body, script and tag("script", script)),
        lang=lang,
    )
    return printable(f"<!doctype html>\n{page}\n")


def heading(game: Game, subtitle: str, lang: str) -> Html:
    """The game's name, and how these rules differ from the standard ones."""
    changes = [f"{knob} = {value}" for knob, value in in_force(game).in_short.items()]
    changes += dict.fromkeys(override.clause for override in in_force(game).overrides)
    return tag(
        "header",
        tag("h1", in_force(game).texts.say("title", lang)),
        tag("p", subtitle),
        bool(changes) and tag("p", tag("mark", say("changed", lang, changes=", ".join(changes)))),
    )


def cite(clause: str, game: Game) -> Html | None:
    """A link to a clause on this page. An old record may name one that is gone."""
    if clause not in game.rulebook:
        return tag("code", clause) if clause else None
    return tag("a", tag("code", clause), href=f"#{clause}")


def told(events: Iterable[Event], game: Game, lang: str) -> Html:
    return join(
        tag("p", event.text(lang), " ", cite(event.clause, game), data_clause=event.clause or None)
        for event in events
    )


def chapters(
    game: Game, lang: str, level: str, picture: Callable[[Clause], Html | None] = lambda _: None
) -> Html:
    """Every clause with its note, under chapter headings of that level."""
    return join(
        [
            bool(title) and tag(level, title),
            [tag("article", Html(clause_html(c, lang)), picture(c), id=c.id) for c in clauses],
        ]
        for title, clauses in chapters_of(game.rulebook, lang)
    )
