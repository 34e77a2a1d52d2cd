"""The things that stand on tiles and sheets. Each is drawn about the origin, some 40 units wide."""

from functools import cache, lru_cache

from boardkit import draw
from boardkit.draw import Element, circle, group, palette, path

from . import colours

STAR = "M0-20 5.3-7.3 19-6.2 8.6 2.8 11.8 16.2 0 9-11.8 16.2-8.6 2.8-19-6.2-5.3-7.3Z"
HEART = "M0 17C-30-3-14-27 0-10 14-27 30-3 0 17Z"
SWORD = "M18-18 16-8-2 8 3 13 0 16-6 10-14 18-18 14-10 6-16 0-13-3-8 2 8-16Z"
SHIELD = "M0-18Q8-13 16-13C16 3 11 13 0 19-11 13-16 3-16-13Q-8-13 0-18Z"
BOOT = "M-12-17H3V0L17 7Q20 16 14 16H-14Z"
ARROW = "M0-16 16 2H6V16H-6V2H-16Z"
QUESTION = "M-4.4-4a4.5 4.2 0 1 1 6.6 3.4Q0 .8 0 2.6M0 7.8v.1"
ENTRANCE_TYPE = 17


@lru_cache(maxsize=512)
def sign(outline: str, x: float, y: float, width: float, colour: str) -> Element:
    """One of the outlines above, as a plain sign of that width."""
    return path(outline, fill=colour, transform=f"translate({x:g} {y:g}) scale({width / 40:.3g})")


@lru_cache(maxsize=512)
def put(emblem: Element, at: tuple[float, float], scale: float = 1) -> Element:
    """An emblem in its place. A plain group round its shapes is left out, to keep the SVG small."""
    return group(emblem if emblem.attrib else list(emblem), at=at, scale=scale)


def more(x: float, y: float) -> Element:
    """The mark of something that opens on a tap."""
    return path(f"M{x - 2:g} {y - 4:g}l4 4-4 4", fill="none", stroke=palette.DUST, stroke_width=1.6)


@cache
def amber(value: str = "") -> Element:
    """A cut stone, with its value for those who know it."""
    return group(
        path("M0-19 16-10V10L0 19-16 10V-10Z", fill=colours.AMBER, stroke=colours.RESIN,
             stroke_width=2.5),
        draw.text(value, 0, 9, size=26, fill=palette.INK, anchor="middle", bold=True, fit=26)
        if value
        else path("M0-12 10-6 0-2-4 9-10 6V-6Z", fill=colours.HONEY),
    )  # fmt: skip


@cache
def question() -> Element:
    """A question mark that is no text, and so can be of any size."""
    return path(QUESTION, fill="none", stroke=palette.CHALK, stroke_width=3.2,
                stroke_linecap="round")  # fmt: skip


@cache
def mystery() -> Element:
    return group(
        circle(0, 0, 14, fill=palette.PURPLE, stroke=palette.PAPER, stroke_width=2),
        question(),
    )


@cache
def fountain() -> Element:
    return group(
        path("M-9-22H9L22-9V9L9 22H-9L-22 9V-9Z", fill=colours.STONE, stroke=colours.SLATE),
        circle(0, 0, 18, fill=colours.WATER, stroke=colours.MARBLE, stroke_width=1.5),
        path("M0 11V-8M0 0Q-6-18-13 2M0 0Q6-18 13 2M-9 10Q0 16 9 10", fill="none",
             stroke=colours.SPRAY, stroke_width=2.4, stroke_linecap="round"),
    )  # fmt: skip


@cache
def entrance(seat: int, numbered: bool) -> Element:
    """A mosaic in the colour of the hero who starts on it."""
    colour = palette.SEATS[seat]
    number = draw.text(str(seat + 1), 0, 6, size=ENTRANCE_TYPE, fill=colour, anchor="middle",
                       bold=True)  # fmt: skip
    return group(
        circle(0, 0, 20, fill=colours.MARBLE, stroke=colour, stroke_width=2),
        circle(0, 0, 15, fill="none", stroke=colour, stroke_width=4, stroke_dasharray="4.7 3.15"),
        number if numbered else None,
    )


@cache
def temple(colour: str = palette.TEAL) -> Element:
    return group(
        path("M-18-8H18V13H-18Z", fill=colours.SLATE),
        path("M-14-7V13M-4.7-7V13M4.7-7V13M14-7V13", stroke=colours.MARBLE, stroke_width=5),
        path("M-21 13H21V19H-21Z", fill=colours.MARBLE, stroke=colours.SLATE),
        path("M0-21 22-7H-22Z", fill=colour, stroke=colours.MARBLE, stroke_width=2),
    )


@cache
def well() -> Element:
    return group(
        circle(0, 0, 17, fill=colours.STYX, stroke=colours.ABYSS, stroke_width=9),
        circle(0, 0, 17, fill="none", stroke=colours.STONE, stroke_width=6,
               stroke_dasharray="9 1.68"),
        path("M1 1Q-4 3-4-1T2-5 8 2-1 9-9-3", fill="none", stroke=colours.WISP, stroke_width=2,
             stroke_linecap="round"),
    )  # fmt: skip


@cache
def seal(seat: int) -> Element:
    return group(
        circle(0, 0, 17, fill=palette.SEATS[seat], stroke=palette.GOLD, stroke_width=5),
        path("M0 0H4V5H-5V-5H9V10H-10V-10", fill="none", stroke=palette.GOLD, stroke_width=2.4),
    )


_HELMET = (
    ("M-13-6C-15-21 11-23 15-5L9-3C6-13-7-13-8-5Z", colours.MARBLE),
    ("M-10 14-9-2C-8-13 9-13 10-1L11 15 4 12V5L-1 8Z", palette.GOLD),
    ("M-10 0H0L-3 4-7 4-8 14-10 14Z", palette.INK),
)
_LAUREL = (
    ("M-11 14C-18-19 18-19 11 14Z", "#3a2415"),
    ("M-7-4H7C8 8 3 12 0 12S-8 8-7-4Z", colours.SKIN),
    ("M0-5-4-11-6-7-12-9-10-4-15-2-8 0ZM0-5 4-11 6-7 12-9 10-4 15-2 8 0Z", colours.SHOOT),
    ("M-4.5 1h2.5v2.5h-2.5ZM2 1h2.5v2.5H2Z", palette.INK),
)


@cache
def hero(seat: int) -> Element:
    """The first hero wears a helmet and has a round base; the second, laurels and a square one."""
    corner = 9 if seat else 21
    return group(
        draw.rect(-24, -24, 48, 50, rx=corner + 3, fill=palette.INK),
        draw.rect(-21, -21, 42, 42, rx=corner, fill=palette.SEATS[seat], stroke=palette.CHALK,
                  stroke_width=3),
        (path(outline, fill=colour) for outline, colour in (_HELMET, _LAUREL)[seat]),
    )  # fmt: skip
