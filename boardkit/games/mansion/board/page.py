"""Under the house: the story's latest words, and the latest roll of the die."""

from boardkit.draw import (
    Box,
    Element,
    group,
    lines_in,
    palette,
    paragraph,
    path,
    rect,
    text,
    tooltip,
)

from ..state import KEEPER, Rolled
from . import art, figures
from .reuse import reused
from .sight import Sight

PASSED = "#8fe0a0"


def _latest(sight: Sight) -> tuple[str, str]:
    """The title and the words of the latest clue or event, or else of the prologue."""
    kinds = ("story", "clue", "story_event")
    passages = [read for read in sight.state.read_out if read[0] in kinds]
    kind, name = passages[-1] if passages else ("story", "prologue")
    return sight.name(name, kind), sight.name(name, f"{kind}.text")


def note(sight: Sight, box: Box) -> Element:
    """For want of room for the page: the lead to follow, or else the objective."""
    if sight.objective and (sight.scene.seat == KEEPER or not sight.lead):
        words = sight.name(sight.objective, "objective.text")
        return _slip(words, box, art.PARCHMENT, 5)
    if not sight.lead:
        return _slip(_latest(sight)[1], box, art.PARCHMENT, 5)
    lens = art.mark("clue", box.x + 14, box.centre[1], 9)
    return group(_slip(sight.lead, box, palette.GOLD, 28), lens, font_style="italic")


def _slip(words: str, box: Box, fill: str, indent: float) -> Element:
    inner = Box(box.x + indent, box.y, box.width - indent - 3, box.height)
    return group(rect(*box, rx=5, fill=fill), lines_in([words], inner, size=13, fill=palette.INK))


@reused(lambda sight, box: (_latest(sight), sight.lead, box))
def page(sight: Sight, box: Box) -> Element:
    """The latest passage, and the lead that is still to follow.

    A revealed objective is on the keeper's mat, where it stays.
    """
    (title, words), lead = _latest(sight), sight.lead
    x, width, foot = box.x + 9, box.width - 18, 17 if lead else 0
    return group(
        tooltip(f"{title}: {words} {lead}".strip()),
        rect(*box, rx=5, fill=art.PARCHMENT),
        text(title, x, box.y + 17, size=15, fill=art.TRAUMA, bold=True, fit=width),
        paragraph(words, x, box.y + 21, width, box.height - 24 - foot, size=17, fill=palette.INK),
        [
            rect(box.x + 3, box.bottom - 19, box.width - 6, 16, rx=3, fill=palette.GOLD),
            art.mark("clue", x + 3, box.bottom - 11, 6.5),
            text(lead, x + 14, box.bottom - 6.5, size=13, fill=palette.INK, fit=width - 14,
                 font_style="italic"),
        ]
        if lead
        else None,
        font_family=art.SERIF,
    )  # fmt: skip


@reused(lambda sight, roll, box: (roll, sight.state.investigator(roll.seat).character, box))
def last_roll(sight: Sight, roll: Rolled, box: Box) -> Element:
    """The die, with the words under it, or beside it in a low box."""
    ink, who = PASSED if roll.passed else art.ROSE, sight.state.investigator(roll.seat)
    outcome = sight.label("passed" if roll.passed else "failed")
    test = f"{sight.name(roll.attribute, 'attribute')} {roll.needed}"
    die = group(
        path("M0-20 20-4V5L0 20-20 5V-4Z", fill=ink, opacity=0.55),
        path("M0-20 14 6 0 14-14 6Z", fill=ink),
        text(str(roll.face), 0, 7, size=17, fill=art.NIGHT, anchor="middle", bold=True),
    )
    if sight.tall:
        pictures = [group(die, at=(box.x + 20, box.centre[1]), scale=0.85)]
        words = Box(box.x + 37, box.y + 17, box.width - 39, 0)
    else:
        face = figures.portrait(who.character, figures.colour_of(who.seat))
        y = box.y + 24
        pictures = [art.placed(face, box.x + 17, y, 12), group(die, at=(box.right - 27, y))]
        words = Box(box.x + 3, box.y + 57, box.width - 6, 0)
    x, y = words.centre
    return group(
        tooltip(f"{sight.who(who)} · {test} · {roll.face} · {outcome}"),
        rect(*box, rx=6, fill=art.PANEL),
        pictures,
        text(test, x, y, size=11.5, anchor="middle", fit=words.width),
        text(outcome, x, y + 14, size=12, fill=ink, anchor="middle", bold=True, fit=words.width),
    )
