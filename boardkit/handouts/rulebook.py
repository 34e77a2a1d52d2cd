"""The rulebook as a page, with each clause's example as its picture."""

from functools import partial

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError, Game, Scene
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import called, history_of, in_force, runnable, svg_of
from boardkit.engine.rules.rulebook import Clause
from boardkit.engine.text.texts import check_language

from .page import chapters, document, heading, say, told


def rulebook_page(game: Game, lang: str = "en") -> str:
    subtitle = say("rules", check_language(lang))
    # A record keeps no code, so its house rules cannot be shown at work.
    unplayable = {override.clause for override in in_force(game).overrides if override.lacks_code}
    picture = partial(_picture, runnable(game), unplayable, set(), lang)
    return document(
        f"{in_force(game).texts.say('title', lang)}: {subtitle}",
        lang,
        heading(game, subtitle, lang),
        tag(
            "main",
            bool(in_force(game).rules.examples)
            and tag("p", say("example.about", lang), class_="about"),
            chapters(game, lang, "h2", picture),
            class_="book",
        ),
    )


def _picture(game: Game, skip: set[str], shown: set[str], lang: str, clause: Clause) -> Html | None:
    """The position before the example's move, and in words what the rules make of that move."""
    if clause.id in skip or clause.id not in in_force(game).rules.examples:
        return None
    try:
        match = game.example(clause.id)
        scene, move = Scene(match, EVERYONE, lang), match.suggested
        board = svg_of(scene)
        if move is None:
            if board in shown:  # Set-up clauses share one deal.
                return None
            shown.add(board)
            words = told((e for e in match.log if e.clause == clause.id), game, lang)
        else:
            name = in_force(game).texts.name(called(scene, match.to_move), "seat", lang)
            meant = in_force(match.game).referee.judge(match.state, move)[0]
            tries = say(
                "example.move", lang, name=name, move=scene.describe(meant) if meant else move
            )
            if refusal := match.why_not(move):
                outcome = tag("p", tag("b", say("example.refused", lang)), " ", refusal.text(lang))
            else:
                match.play(move)
                outcome = told(history_of(match).events(match.step, EVERYONE), game, lang)
            words = join(tag("p", tag("b", tries), " ", tag("code", move)), outcome)
    except BoardkitError:  # These knobs or house rules cannot reach the example.
        return None
    standard = bool(match.notices) and tag("p", tag("i", say("example.standard", lang)))
    return join(tag("div", words, standard, class_="example"), tag("figure", Html(board)))
