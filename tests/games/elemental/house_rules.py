"""House rules and inventions that several tests use."""

import boardkit as bk

GAME = bk.load("elemental")


def anything_goes(original, state, move):
    return True


def spells_destroy_at_once(original, state, mage, element, spell):
    state.destroy(mage, element)
    state.discard.append(spell)


def flood(state, ritual):
    for rival in state.rivals(state.mage):
        state.destroy(rival, "fire")


def shatter(state, ritual):
    state.destroy(state.mages[ritual.seat], ritual.element)


def only_if_warded(state, ritual):
    return state.mages[ritual.seat].mana[ritual.element] == "warded"


def plunder(state, ritual):
    victim = state.mages[ritual.seat]
    state.discard += victim.hand
    victim.hand = []


NO_SAFE_SEALS = GAME.override("spell.on_sealed", allows=anything_goes, text="Seals can crack.")
DEADLY = GAME.override("spell.on_pure", effect=spells_destroy_at_once)
INVENTED = (
    GAME.invent("flood", text="Every rival loses their fire.", effect=flood)
    .invent(
        "shatter", text="Destroy warded mana.", target="mana", effect=shatter, allows=only_if_warded
    )
    .invent("plunder", text="A mage loses their hand.", target="mage", effect=plunder, copies=3)
)
