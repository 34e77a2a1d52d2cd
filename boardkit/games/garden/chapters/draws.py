"""Drawing a card at a ?, and what each kind of card brings."""

from boardkit.engine.core.state import Step

from ..declaration import rules
from ..geometry import Square
from ..state import Character, Hero, Maze
from .effects import steps_for_effects
from .items import gain_item
from .walking import end_movement


@rules.effect("card.draw", step="draw_card")
def draw_card(state: Maze, seat: int, square: Square) -> None:
    hero = state.heroes[seat]
    if hero.at != square or square not in state.mysteries:
        return
    if not state.knobs.mysteries_stay:
        state.mysteries.remove(square)
    if not state.deck:
        renew_deck(state)
    if state.deck:
        state.card, state.card_seat = state.deck.pop(0), seat
        state.tell("card_drawn", seat=seat, square=square, card=state.card)
        resolve_card(state, hero, state.card)
        if state.knobs.cards_stop:
            end_movement(state, seat)
        state.trigger("card_drawn", seat, state.card)


@rules.follows("card.draw")
def renew_deck(state: Maze) -> None:
    state.deck, state.discard = state.luck.shuffled("cards", state.discard), []
    state.tell("reshuffled", count=len(state.deck))


@rules.follows("card.draw")
def resolve_card(state: Maze, hero: Hero, name: str) -> None:
    match state.knobs.content.cards[name].kind:
        case "event":
            resolve_event(state, hero, name)
        case "character":
            place_character(state, hero, name)
        case "deity" | "well":
            place_temple_or_well(state, hero, name)
        case "item":
            state.then(*steps_for_card(state, hero, name))
            gain_item(state, hero, name)


def steps_for_card(state: Maze, hero: Hero, name: str) -> list[Step]:
    """The steps for what a card `does`. An invented card has a clause of its own for that."""
    if name in state.knobs.inventions.cards:
        return [(f"card.{name}", hero.seat)]
    return steps_for_effects(hero, state.knobs.content.cards[name].does)


@rules.effect("card.event")
def resolve_event(state: Maze, hero: Hero, name: str) -> None:
    state.discard.append(name)
    state.tell("happened", card=name)
    state.then(*steps_for_card(state, hero, name))


@rules.effect("card.character")
def place_character(state: Maze, hero: Hero, name: str) -> None:
    state.characters[name] = Character(hero.at, state.knobs.content.character[name].life)
    state.tell("appeared", card=name, square=hero.at)
    event, fight = steps_for_card(state, hero, name), ("encounter", hero.seat, name)
    has_event = any(state.knobs.content.cards[name].does.values())
    state.then(*event, *([fight] if state.knobs.event_and_fight or not has_event else []))


@rules.effect("card.deity")
def place_temple_or_well(state: Maze, hero: Hero, name: str) -> None:
    if hero.at in state.mysteries:  # A ? that has stayed gives way.
        state.mysteries.remove(hero.at)
    if name in state.knobs.content.well:
        state.well = hero.at
        state.tell("well_dug", card=name, square=hero.at)
    else:
        state.temples[hero.at] = name
        state.tell("temple_raised", card=name, square=hero.at)
        state.then(("enter_temple", hero.seat, hero.at, state.knobs.trial_attempts))
    state.then(*steps_for_card(state, hero, name))
