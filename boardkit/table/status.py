"""The lines around the board: the goal above it, and under it who is asked to do what."""

import inspect
from collections.abc import Iterator

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import Scene
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import history_of, in_force

from .screen import Screen
from .tour import steps_of


def goal(screen: Screen, scene: Scene) -> Html | None:
    """With the way into the tour beside it."""
    game, seat = screen.match.game, scene.seat if isinstance(scene.seat, int) else None
    if "goal" not in in_force(game).texts:
        return None
    offers_tour = bool(steps_of(game)) and screen.live.serves and not screen.shown.visiting
    learn = offers_tour and screen.button(screen.say("tour.start"), "tour", class_="bk-quiet")
    words = tag("p", tag("b", screen.say("caption.goal")), " ", scene.say("goal", seat=seat))
    return tag("div", words, learn, class_="bk-goal")


def status(screen: Screen, scene: Scene) -> Html:
    match, say = screen.match, screen.say
    ask = _prompt(screen, scene) if scene.moves else _why_nobody_moves(screen)
    put_down = tag("button", say("caption.put_down"), type="button", class_="bk-put-down")
    earlier = match.step < history_of(match).rules_changed_at and scene.say("engine.earlier_rules")
    badges = [earlier, screen.viewer == EVERYONE and say("viewer.all")]
    return join(
        tag("span", tag("b", scene.status), " ", ask),
        bool(scene.moves) and put_down,
        [tag("i", badge, class_="bk-badge") for badge in badges if badge],
        _buttons(screen, scene),
    )


def _prompt(screen: Screen, scene: Scene) -> str:
    """The text "ask.<step>", which may use the decision's arguments by name."""
    rules, (name, *args) = in_force(screen.match.game), history_of(screen.match).now.state.asked
    if f"ask.{name}" not in rules.texts:
        return ""
    names = list(inspect.signature(rules.referee.offers[name]).parameters)[1:]
    return scene.say(f"ask.{name}", **dict(zip(names, args, strict=False)))


def _bots_are_waiting(screen: Screen) -> bool:
    live = screen.live
    return live.serves and live.may_play and live.has_a_bot_to_move and not live.busy


def _why_nobody_moves(screen: Screen) -> str:
    if screen.match.step < screen.match.last_step and not screen.live.busy:
        return screen.say("caption.past")
    return screen.say("caption.waiting") if _bots_are_waiting(screen) else ""


def _buttons(screen: Screen, scene: Scene) -> Iterator[Html | None]:
    match, say, button, live = screen.match, screen.say, screen.button, screen.live
    if match.suggested and scene.moves:
        move = in_force(match.game).moves_by_notation.get(match.suggested)
        words = scene.describe(move) if move else match.suggested
        yield button(say("caption.try", move=words), "move", match.suggested, class_="bk-main")
    if match.step == match.last_step and _bots_are_waiting(screen) and "timeline" in screen.parts:
        yield button(say("timeline.play"), "play", class_="bk-main")
    if screen.awaited is not None and screen.viewer is not None:
        yield button(say("caption.hand_over"), "hand_over")
    if match.result and not screen.shown.visiting and "review.start" in screen.actions():
        yield button(say("tab.review"), "review.start") if screen.panel != "review" else None
    if match.result and not screen.shown.visiting and not in_force(match.game).lacks_code:
        yield button(say("caption.rematch"), "rematch", class_="bk-main")
    if screen.shown.visiting and screen.earlier:
        yield button(say("caption.back"), "home")
    if live.serves and screen.can_interrupt and not match.result:
        pressed, about = str(screen.interrupting).lower(), say("caption.interrupt_help")
        yield button(say("caption.interrupt"), "interrupt", aria_pressed=pressed, title=about)
