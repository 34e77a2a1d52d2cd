"""Under the house: the story's latest words, and the latest roll of the die."""

from boardkit.draw import Box, Element, group, palette, paragraph, path, rect, text, tooltip

from ..state import Rolled
from . import art, figures
from .sight import Sight

PASSED = "#8fe0a0"


def page(sight: Sight, box: Box) -> Element:
    """The latest clue or event, or else the prologue, and the lead that is still to follow.

    A revealed objective is on the keeper's mat, where it stays.
    """
    state = sight.state
    passages = [read for read in state.read_out if read[0] in ("story", "clue", "story_event")]
    kind, name = passages[-1] if passages else ("story", "prologue")
    title, words = sight.name(name, kind), sight.name(name, f"{kind}.text")
    open_leads = [room for clue, room in state.leads.items() if clue not in state.clues]
    lead = " ".join(sight.name(room, "lead.text") for room in open_leads[:1])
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


def last_roll(sight: Sight, roll: Rolled, box: Box) -> Element:
    (x, _), top = box.centre, box.y
    ink, who = PASSED if roll.passed else art.ROSE, sight.state.investigator(roll.seat)
    outcome = sight.label("passed" if roll.passed else "failed")
    test = f"{sight.name(roll.attribute, 'attribute')} {roll.needed}"
    return group(
        tooltip(f"{sight.who(who)} · {test} · {roll.face} · {outcome}"),
        rect(*box, rx=6, fill=art.PANEL),
        art.placed(figures.portrait(who.character, figures.colour_of(who.seat)),
                       box.x + 17, top + 24, 12),
        group(
            path("M0-20 20-4V5L0 20-20 5V-4Z", fill=ink, opacity=0.55),
            path("M0-20 14 6 0 14-14 6Z", fill=ink),
            text(str(roll.face), 0, 7, size=17, fill=art.NIGHT, anchor="middle", bold=True),
            at=(box.right - 27, top + 24),
        ),
        text(test, x, top + 57, size=11.5, anchor="middle", fit=box.width - 6),
        text(outcome, x, top + 71, size=12, fill=ink, anchor="middle", bold=True,
             fit=box.width - 6),
    )  # fmt: skip
