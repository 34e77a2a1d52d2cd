"""Clauses and moves as a reader sees them: by their titles, in the Screen's language."""

from boardkit.draw.markup import Html, button, join, tag
from boardkit.engine import Game, Match, Refusal
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.history.tree import Moment
from boardkit.engine.internal import in_force
from boardkit.engine.rules.rulebook import house_mark, title_of


def clause_title(game: Game, clause: str, lang: str) -> str:
    """A record may cite a clause that today's rules lack."""
    return title_of(game.rulebook[clause], lang) if clause in game.rulebook else clause


def titled(game: Game, clause: str, lang: str) -> Html:
    """The clause's title, with its id as a detail."""
    title = clause_title(game, clause, lang)
    return join(title != clause and [title, " "], tag("code", clause))


def cite(game: Game, clause: str | None, lang: str, *, with_id: bool = False) -> Html | None:
    """A link to the clause."""
    if not clause:
        return None
    label = titled(game, clause, lang) if with_id else clause_title(game, clause, lang)
    return button(label, "clause", clause, class_="bk-cite", title=clause)


def refused(game: Game, refusal: Refusal, lang: str) -> Html:
    return join(refusal.text(lang), " ", cite(game, refusal.clause, lang, with_id=True))


def clause_text(game: Game, clause: str, lang: str) -> Html:
    """Its wording, marked if it is not the standard one."""
    mark = house_mark(game.rulebook[clause], lang, by_title=True)
    text = game.rulebook[clause].text(lang).replace(" × ", "\xa0×\xa0")
    return join(mark and [tag("mark", mark), " "], text)


def move_words(match: Match, moment: Moment, viewer: Viewer, lang: str) -> str | None:
    """The move that led to a moment, if there was one and the viewer saw all of it."""
    rules, notation = in_force(match.game), moment.cause.as_seen(viewer)
    if notation != moment.cause.move:
        return None
    move = rules.moves_by_notation.get(notation)
    return rules.referee.describe(move, lang) if move else notation
