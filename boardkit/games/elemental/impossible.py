"""The reasons why a position that someone has typed cannot be played."""

from collections.abc import Iterator

from boardkit.engine.inputs.values import brief, suggest

from .cards import TYPED_SPELL
from .declaration import rules
from .positions import all_cards
from .state import Duel


@rules.checks
def impossibilities(state: Duel) -> Iterator[str]:
    knobs, mages = state.knobs, len(state.mages)
    if mages != knobs.players:
        fix = f"Use game.tweak(players={mages})." if 2 <= mages <= 6 else "List each mage."
        yield f'"mages" lists {mages}, but the game has {knobs.players} players. {fix}'
    for card in all_cards(state):
        if card not in knobs.cards:
            yield f"there is no card {brief(card)}.{suggest(card, knobs.cards)}"
    for seat, mage in enumerate(state.mages):
        if mage.seat != seat:
            yield f"mages[{seat}].seat must be {seat}."
        for element, spell in mage.spells.items():
            if mage.mana.get(element) != "impure" or spell not in TYPED_SPELL.values():
                yield f'mages[{seat}].spells: "{spell}" is not a typed spell on impure mana.'
    if state.seen and state.asked[:1] != ("keep",):
        yield '"seen" holds cards only while a mage chooses one to keep.'
    for name, *_ in state.agenda[:-1]:
        if name in ("act", "keep", "shed", "reflect"):
            yield f'the decision "{name}" can only be first on the agenda.'
    for name, seat, *args in state.agenda:
        if name in ("mirror", "reflect") and state.mages[seat].mana.get(args[0]) != "impure":
            yield f"the agenda reflects a spell from {args[0]}, which is not impure."
    if state.agenda and state.agenda[0][0] not in ("end_turn", "turn"):
        yield 'the agenda must end with "end_turn" or "turn". Leave it out to start a turn.'
