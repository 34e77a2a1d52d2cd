"""What the projector shows beside the board: the clauses that apply to this step."""

from boardkit.draw.icons import icon
from boardkit.draw.markup import Html, join, tag
from boardkit.engine import Refusal
from boardkit.engine.internal import history_of

from .screen import Screen
from .wording import clause_text, titled


def current_clauses(screen: Screen) -> Html | None:
    """The clause that has just refused a move, or else those behind the latest events."""
    if not screen.projector or screen.shown.what_if:
        return None
    game, refusal = screen.match.game, screen.message
    if isinstance(refusal, Refusal) and refusal.clause:
        cited = [refusal.clause]
    else:
        match, seat = screen.match, screen.scene().seat
        told = (history_of(match).events(step, seat) for step in range(match.step, -1, -1))
        cited = [event.clause for event in next(filter(None, told), [])]
    articles = [
        tag(
            "article",
            tag("h4", titled(game, id, screen.lang)),
            tag("p", clause_text(game, id, screen.lang)),
        )
        for id in dict.fromkeys(cited)
        if id in game.rulebook  # A record may cite a clause that today's rules lack.
    ]
    title = screen.say("projector.clauses")
    return tag("section", articles, class_="bk-current", aria_label=title, tabindex=0)


def projector_buttons(screen: Screen) -> Html:
    """The way onto the projector and the way off it. The style shows the one that applies."""
    say = screen.say
    label = [icon("present"), tag("span", say("projector.open"))]
    about = {"title": say("projector.help"), "aria_label": say("projector.open")}
    on = screen.button(label, "present", class_="bk-present", **about)
    return join(on, screen.button(say("projector.leave"), "leave", class_="bk-leave"))
