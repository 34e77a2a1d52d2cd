"""The tour, "Learn to play": a few positions, each with a sentence and a move to make."""

from boardkit.draw.markup import Html, button, join, tag
from boardkit.engine import BoardkitError, Game
from boardkit.engine.internal import in_force, match_at
from boardkit.engine.play.examples import staged
from boardkit.engine.rules.declaration import TourStep

from .live_match import LiveMatch
from .players import HUMAN
from .screen import OpenMatch, Screen


def steps_of(game: Game) -> list[tuple[str, TourStep]]:
    return list(in_force(game).rules.tour.items())


def show_step(screen: Screen, place: int) -> None:
    """The tour teaches the standard rules, whatever the reader's own match is played by."""
    game = screen.home.match.game
    if not steps_of(game):
        raise BoardkitError(f"{in_force(game).title} has no tour. Leave tour= out.")
    _, step = steps_of(game)[place]
    match = match_at(staged(Game(in_force(game).declared, {}, step.knobs), step).state)
    live = LiveMatch(match, HUMAN, screen.live.scheduler)
    screen.panel = None
    screen.show(OpenMatch(live, match.to_move, visiting=True, tour_step=place))


def _current(screen: Screen) -> tuple[str, TourStep]:
    return steps_of(screen.match.game)[screen.shown.tour_step or 0]


def wanted_moves(screen: Screen) -> list[str]:
    _, step = _current(screen)
    return [step.move, *step.more]


def try_move(screen: Screen, moves: list[str]) -> None:
    """Any move is refused as in a match, but only the step's own is made."""
    match, wanted = screen.match, wanted_moves(screen)
    if screen.live.frozen or match.step:
        return
    if refused := match.why_not(moves[0]):
        screen.play(moves)
    if moves not in (wanted, wanted[:1]):
        screen.remark = "" if refused else screen.say("tour.other")
        return
    for move in [] if refused else [*wanted, *_current(screen)[1].then]:
        match.play(move)
    screen.live.frozen, screen.stamp = True, screen.stamp + 1


def go_on(screen: Screen) -> None:
    following = (screen.shown.tour_step or 0) + 1
    if following < len(steps_of(screen.match.game)):
        show_step(screen, following)
    else:
        screen.show(screen.home)


def status(screen: Screen) -> Html:
    """The step's sentence, and once its move is made, the way on."""
    place, count = (screen.shown.tour_step or 0) + 1, len(steps_of(screen.match.game))
    number = tag("b", f"{place}/{count}", class_="bk-count")
    if not screen.live.frozen:
        sentence = screen.scene().say(f"tour.{_current(screen)[0]}")
        # The way out is at the other end from the way on, where one click too many cannot hit it.
        leave = button(screen.say("tour.leave"), "home", class_="bk-quiet")
        return join(leave, tag("span", number, " ", sentence, class_="bk-tour"))
    last = place == count
    done = screen.say("tour.over" if last else "tour.refused" if screen.message else "tour.done")
    on = button(screen.say("tour.play" if last else "tour.next"), "tour_on", class_="bk-main")
    return join(tag("span", number, " ", done, class_="bk-tour"), on)
