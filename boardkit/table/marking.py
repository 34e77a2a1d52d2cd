"""The review's better move, marked on the board."""

from html import escape

from boardkit.engine import Scene
from boardkit.engine.internal import gestures_of, history_of, svg_of

from .screen import Screen


def marked_svg(screen: Screen, scene: Scene) -> str:
    """The picture, with `data-better` on each shape that the move's shortest gesture clicks."""
    svg, (moment, move) = svg_of(scene), screen.shown.better or (None, None)
    if moment is not history_of(screen.match).now:
        return svg
    ways = [gesture for gesture in gestures_of(scene) if gesture.moves[0] == move]
    clicks = min(ways, key=lambda way: (len(way.moves), len(way.clicks))).clicks if ways else ()
    # A click's name may end in the setting of the dial.
    for name in {part for click in clicks for part in (click, click.partition("@")[0])}:
        pick = f'data-pick="{escape(name)}"'
        svg = svg.replace(pick, f'{pick} data-better=""')
    return svg
