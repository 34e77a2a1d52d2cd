"""What the projector shows beside the board: the clauses that apply to this step."""

from boardkit.draw.markup import Html, tag
from boardkit.engine import Refusal
from boardkit.engine.internal import history_of
from boardkit.engine.rules.rulebook import house_mark

from .screen import Screen


def current_clauses(screen: Screen) -> Html | None:
    """The clause that has just refused a move, or else those behind the latest events."""
    if not screen.projector:
        return None
    rulebook, refusal = screen.match.game.rulebook, screen.message
    if isinstance(refusal, Refusal) and refusal.clause:
        cited = [refusal.clause]
    else:
        match, seat = screen.match, screen.scene().seat
        told = (history_of(match).events(step, seat) for step in range(match.step, -1, -1))
        cited = [event.clause for event in next(filter(None, told), [])]
    known = {clause.id: clause for clause in rulebook}
    articles = [
        tag(
            "article",
            tag("code", name),
            tag(
                "p",
                (mark := house_mark(known[name], screen.lang)) and [tag("mark", mark), " "],
                known[name].text(screen.lang).replace(" × ", "\xa0×\xa0"),
            ),
        )
        for name in dict.fromkeys(cited)
        if name in known  # A record may cite a clause that today's rules lack.
    ]
    title = screen.say("projector.clauses")
    return tag("section", articles, class_="bk-current", aria_label=title, tabindex=0)
