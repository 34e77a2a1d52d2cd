"""An example of a course: your own games and exercises, behind links.

    boardkit app --with binder/course.py        and open ?game=leaky or ?exercise=seals

On Binder, the page reads this file by itself.
"""

import boardkit as bk
from boardkit import exercises

elemental = bk.load("elemental")


def water_seeps_in(original, state, cast):
    return cast.source == "water" or original(state, cast)


def rain_washes(state, ritual):
    for element, condition in list(state.mage.mana.items()):
        if condition == "impure":
            state.discard += state.uncover(state.mage, element)


leaky = elemental.override(
    "spell.on_sealed",
    allows=water_seeps_in,
    text="No spell may be aimed at sealed mana, unless it is cast from water.",
)
rainy = elemental.invent("rain", text="All your impure mana turns pure.", effect=rain_washes)

sealed_fire = [
    {"hand": ["spell", "ward", "air"], "mana": {"water": "pure"}},
    {"hand": ["earth", "ward", "spell"], "mana": {"fire": "sealed"}},
]

GAMES = {"leaky": leaky, "rainy": rainy}
EXERCISES = {
    "seals": exercises.Ruling(elemental.start(1, {"mages": sealed_fire}), "cast water 1 fire"),
}
