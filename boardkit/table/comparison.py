"""A match beside its replay under other rules: two boards at one step, and how they differ."""

import json
from collections.abc import Iterator
from typing import Any

from boardkit import draw
from boardkit.draw.markup import Html, button, join, tag
from boardkit.draw.svg import canvas
from boardkit.draw.svgtext import svg_text
from boardkit.engine import Match, Scene
from boardkit.engine.history.changes import differences
from boardkit.engine.internal import board_of, changes_of, history_of, svg_of
from boardkit.engine.play.clicking import refusal_for_player

from .screen import Screen
from .wording import cite, clause_text, clause_title, move_words, refused, titled

DIFFERENCES_SHOWN = 4
TITLE_HEIGHT, GAP = 44, 16


def _sides(screen: Screen) -> Iterator[tuple[str, Match, Scene]]:
    """Each side's title, match and scene. A replay that stopped short stays at its last step."""
    what_if = screen.shown.what_if
    assert what_if
    what_if.match.goto(min(screen.match.step, what_if.match.last_step))
    yield screen.say("compare.played"), screen.match, screen.scene()
    changed = screen.say(
        "compare.other", changes=", ".join(changes_of(what_if, screen.lang)) or "–"
    )
    viewer = screen.viewer
    seated = not isinstance(viewer, int) or viewer < what_if.match.game.seats
    yield (
        changed,
        what_if.match,
        Scene(what_if.match, viewer if seated else None, screen.lang, layout=screen.layout),
    )


def _events(screen: Screen, match: Match, scene: Scene) -> Html:
    what_if, lang, game = screen.shown.what_if, screen.lang, match.game
    assert what_if
    if match.step == screen.match.step:
        told = [tag("li", e.text(lang), " ", cite(game, e.clause, lang)) for e in scene.events]
        return tag("ul", told)
    moment = history_of(screen.match).line[match.step + 1]
    move = move_words(screen.match, moment, scene.seat, lang)
    stopped = screen.say("compare.stopped", step=match.step + 1, move=move or "")
    notation = move and what_if.refusal and moment.cause.move
    refusal = refusal_for_player(scene, notation) if notation else None
    return tag("p", stopped, refusal and [" ", refused(game, refusal, lang)], class_="bk-alert")


def parting(screen: Screen) -> Html:
    """The clause at which the matches part, or another that was asked for, in both wordings."""
    what_if, lang, say = screen.shown.what_if, screen.lang, screen.say
    assert what_if
    games = {"compare.played": screen.match.game, "compare.changed": what_if.match.game}
    clause = screen.clause or what_if.clause or ""
    having = {side: game for side, game in games.items() if clause in game.rulebook}
    if not having:
        return tag("div", hidden=True)
    wordings = [
        tag("p", tag("b", say(side), ":"), " ", clause_text(game, clause, lang))
        for side, game in having.items()
    ]
    lead = clause == what_if.clause and [say("compare.at_clause"), " "]
    title = tag("h4", lead, titled([*having.values()][-1], clause, lang))
    return tag("div", title, tag("div", wordings), class_="bk-parting")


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
            cite(what_if.match.game, what_if.clause, screen.lang, with_id=True),
        )
    else:
        more = what_if.choice is not None and say("compare.choice", step=what_if.choice)
        found = join(tag("b", say("compare.same")), " ", more)
    leave = [button(say("compare.adopt"), "adopt"), button(say("caption.back"), "home")]
    return join(tag("span", found), leave if screen.earlier else None)


def still_picture(screen: Screen) -> str:
    """Both boards as one SVG, under the clause at which they part."""
    columns, width, height = [], 0.0, 0.0
    for title, _, scene in _sides(screen):
        board = board_of(scene)
        wide, high = float(board.get("width", draw.WIDTH)), float(board.get("height", draw.HEIGHT))
        heading = draw.text(title, 8, 30, size=26, bold=True, fit=wide - 16)
        columns.append(
            draw.group(heading, draw.group(board, at=(0, TITLE_HEIGHT)), at=(width, TITLE_HEIGHT))
        )
        width, height = width + wide + GAP, max(height, high + 2 * TITLE_HEIGHT)
    what_if, lead = screen.shown.what_if, screen.say("compare.same")
    if what_if and what_if.step is not None:
        title = clause_title(what_if.match.game, what_if.clause or "", screen.lang)
        lead = f"{screen.say('compare.part', step=what_if.step)} {title}"
    columns.append(
        draw.text(lead, 8, 34, size=30, fill=draw.palette.GOLD, bold=True, fit=width - 32)
    )
    picture = canvas(width - GAP, height, columns, fill=draw.palette.PANEL)
    picture.attrib |= {
        "width": str(draw.WIDTH),
        "height": f"{height * draw.WIDTH / (width - GAP):.2f}",
    }
    return svg_text(picture)
