"""A match beside its replay under other rules: two boards at one step, and how they differ."""

import json
from collections.abc import Iterator
from typing import Any

from boardkit import draw
from boardkit.draw.markup import Html, button, cite, join, tag
from boardkit.draw.svg import canvas
from boardkit.draw.svgtext import svg_text
from boardkit.engine import Match, Scene
from boardkit.engine.history.changes import differences
from boardkit.engine.internal import board_of, changes_of, history_of, svg_of

from .screen import Screen

DIFFERENCES_SHOWN = 4
TITLE_HEIGHT, GAP = 44, 16


def _sides(screen: Screen) -> Iterator[tuple[str, Match, Scene]]:
    """Each side's title, match and scene. A replay that stopped short stays at its last step."""
    what_if = screen.shown.what_if
    assert what_if
    what_if.match.goto(min(screen.match.step, what_if.match.last_step))
    yield screen.say("compare.played"), screen.match, screen.scene()
    changed = screen.say("compare.other", changes=", ".join(changes_of(what_if)) or "–")
    viewer = screen.viewer
    seated = not isinstance(viewer, int) or viewer < what_if.match.game.seats
    yield changed, what_if.match, Scene(what_if.match, viewer if seated else None, screen.lang)


def _events(screen: Screen, match: Match, scene: Scene) -> Html:
    what_if, lang = screen.shown.what_if, screen.lang
    assert what_if
    if match.step == screen.match.step:
        return tag("ul", [tag("li", e.text(lang), " ", cite(e.clause)) for e in scene.events])
    move = history_of(screen.match).line[match.step + 1].cause.as_seen(scene.seat)
    stopped = screen.say("compare.stopped", step=match.step + 1, move=move)
    refusal = what_if.refusal if "?" not in move else None
    reason = refusal and join(" ", refusal.text(lang), " ", cite(refusal.clause))
    return tag("p", stopped, reason, class_="bk-alert")


def _shown(value: Any) -> str:
    if isinstance(value, list) and len(value) > 8:
        return f"[{len(value)}]"
    return "–" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")[:60]


def both_boards(screen: Screen) -> Html:
    sides = list(_sides(screen))
    views = [
        {k: v for k, v in scene.view.items() if k not in ("unseen", "agenda")}
        for *_, scene in sides
    ]
    in_step = sides[1][1].step == screen.match.step
    found = list(differences(views[0], views[1]))[:DIFFERENCES_SHOWN] if in_step else []
    columns = [
        tag(
            "figure",
            tag("figcaption", title),
            tag(
                "div",
                Html(svg_of(scene)),
                class_="bk-still",
                tabindex=0,
                title=screen.say("compare.enlarge"),
            ),
            _events(screen, match, scene),
            tag(
                "ul",
                [tag("li", tag("code", f"{at}: {_shown(pair[n])}")) for at, *pair in found],
                class_="bk-differences",
            ),
        )
        for n, (title, match, scene) in enumerate(sides)
    ]
    return tag("div", columns, class_="bk-pair")


def verdict(screen: Screen) -> Html:
    what_if, say = screen.shown.what_if, screen.say
    assert what_if
    if what_if.step is not None:
        found = join(
            button(say("compare.part", step=what_if.step), "goto", what_if.step, class_="bk-link"),
            " ",
            cite(what_if.clause or ""),
        )
    else:
        more = what_if.choice is not None and say("compare.choice", step=what_if.choice)
        found = join(tag("b", say("compare.same")), " ", more)
    leave = [button(say("compare.adopt"), "adopt"), button(say("caption.back"), "home")]
    return join(tag("span", found), leave if screen.earlier else None)


def still_picture(screen: Screen) -> str:
    """Both boards as one SVG."""
    columns, width, height = [], 0.0, 0.0
    for title, _, scene in _sides(screen):
        board = board_of(scene)
        wide, high = float(board.get("width", draw.WIDTH)), float(board.get("height", draw.HEIGHT))
        heading = draw.text(title, 8, 30, size=26, bold=True, fit=wide - 16)
        columns.append(draw.group(heading, draw.group(board, at=(0, TITLE_HEIGHT)), at=(width, 0)))
        width, height = width + wide + GAP, max(height, high + TITLE_HEIGHT)
    picture = canvas(width - GAP, height, columns, fill=draw.palette.PANEL)
    picture.attrib |= {
        "width": str(draw.WIDTH),
        "height": f"{height * draw.WIDTH / (width - GAP):.2f}",
    }
    return svg_text(picture)
