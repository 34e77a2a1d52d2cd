"""The page that steps through a match. It is built from one viewer's scenes and nothing else."""

import json

from boardkit.draw.icons import ICONS
from boardkit.draw.markup import Html, join, tag
from boardkit.engine import Match, Scene
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.internal import history_of, in_force, seen_at, svg_of

from .page import chapters, document, heading, say, static, told
from .reel import Reel


def match_page(match: Match, seat: Viewer = None, lang: str = "en") -> str:
    """The match's current branch, from its start to its end, as `seat` saw it."""
    game, reel, boards, entries = match.game, Reel(), [], []
    changed_at = history_of(match).rules_changed_at
    for step in range(match.last_step + 1):
        then = seen_at(match, step)
        scene = Scene(then, seat, lang)
        boards.append(reel.add(svg_of(scene)))
        entries.append(_entry(then, scene, changed_at))
    first = Scene(seen_at(match, 0), seat, lang)
    if first.seat is None or first.seat == EVERYONE:
        seen_by = say("seen.all" if first.seat else "seen.public", lang)
    else:
        seen_by = say("seen.seat", lang, name=in_force(game).texts.name(first.seat, "seat", lang))
    stage = tag(
        "div",
        tag("div", Html(svg_of(first)), id="bk-board"),
        tag("noscript", tag("p", say("no_script", lang))),
        _controls(match.last_step, lang),
        tag("div", id="bk-now", role="status"),
    )
    side = tag(
        "div",
        _box("bk-clauses", say("clauses", lang), tag("div"), class_="live"),
        _box("bk-log", say("log", lang), tag("ol", entries)),
        class_="side",
    )
    rules = tag("section", tag("h2", say("rules", lang)), chapters(game, lang, "h3"), id="bk-rules")
    film = json.dumps({"shapes": reel.shapes, "boards": boards}, separators=(",", ":"))
    return document(
        f"{in_force(game).texts.say('title', lang)}: {seen_by}",
        lang,
        heading(game, seen_by, lang),
        tag("main", tag("div", stage, side, class_="replay"), rules),
        # Nothing in here may look like the end of the script.
        tag("script", Html(film.replace("</", "<\\/")), type="application/json", id="bk-film"),
        script=static("replay.js"),
    )


def _entry(match: Match, scene: Scene, rules_changed_at: int) -> Html:
    """A step of the log: its move, its events and the teacher's words on it."""
    lang = scene.lang
    moment, step = history_of(match).now, match.step
    move = moment.cause.move is not None and moment.cause.as_seen(scene.seat)
    words = join(
        bool(moment.bookmark) and tag("p", tag("b", moment.bookmark), class_="note"),
        told(scene.events, match.game, lang) or tag("p", tag("code", move)),
        bool(moment.note) and tag("p", moment.note, class_="note"),
        0 < step == rules_changed_at and tag("p", scene.say("engine.rules_change"), class_="note"),
    )
    earlier = f" ({scene.say('engine.earlier_rules')})" if step < rules_changed_at else ""
    return tag(
        "li",
        tag("a", step, href=f"#{step}", title=move, aria_label=say("step", lang, step=step)),
        tag("div", words),
        data_status=scene.status + earlier,
        data_noted=bool(moment.note or moment.bookmark),
    )


def _box(name: str, title: str, body: Html, **attributes: str) -> Html:
    return tag(
        "section", tag("h2", title), body, id=name, aria_label=title, tabindex=0, **attributes
    )


def _controls(last: int, lang: str) -> Html:
    def control(name: str) -> Html:
        shape = tag("path", d=ICONS[name], fill="currentColor")
        icon = tag("svg", shape, viewBox="0 0 16 16", width=18, height=18, aria_hidden="true")
        label = say(f"go.{name}", lang)
        return tag("button", icon, type="button", data_go=name, title=label, aria_label=label)

    return tag(
        "nav",
        map(control, ("first", "back", "forward", "last")),
        tag("input", type="range", min=0, max=last, value=0, aria_label=say("go.slider", lang)),
        tag("span", tag("b", 0, id="bk-step"), f" / {last}"),
        tag("button", say("go.note", lang), type="button", data_go="note"),
        aria_label=say("go.slider", lang),
        class_="live",
    )
