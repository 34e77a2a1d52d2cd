"""Why a position is impossible, if it is."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from boardkit.engine.inputs.content import unknown_names
from boardkit.engine.inputs.values import brief

from .cards import HADES, RIVAL
from .chapters.ending import row_to_fall
from .chapters.items import has_a_free_slot
from .declaration import rules
from .geometry import TILES, row_of
from .state import OUT, Maze

MOST = 1000
"""A bound on what is drawn or rolled one by one, far above anything that play reaches."""


def cards_in_play(state: Maze) -> list[str]:
    """Every card, wherever it lies."""
    carried = [item for hero in state.heroes for item in hero.items]
    laid = [*state.characters, *state.temples.values()]
    well = list(state.knobs.content.well) if state.well else []
    found = [state.found] if state.found else []
    return [*state.deck, *state.discard, *carried, *laid, *well, *found]


def amber_in_play(state: Maze) -> list[int]:
    """Every amber, lost ones included."""
    owned = [value for hero in state.heroes for value in (*hero.amber, *hero.lost)]
    return [*state.reserve, *state.amber.values(), *state.buried, *owned]


@rules.checks
def impossibilities(state: Maze) -> Iterator[str]:
    """Only the first reason is read, so each check may rely on those before it."""
    for check in (misplaced, _crowded, _heroes, _collapse, _turn, _agenda):
        yield from check(state)


def _given(name: str | None) -> list[str]:
    return [] if name is None else [name]


def misplaced(state: Maze) -> Iterator[str]:
    """Names, seats and squares that do not exist."""
    content, fight, attempt = state.knobs.content, state.fight, state.attempt
    yield from unknown_names("pile", state.pile, TILES, "tile")
    yield from unknown_names("drawn", _given(state.drawn), TILES, "tile")
    yield from unknown_names("deck", state.deck, content.cards, "card")
    yield from unknown_names("discard", state.discard, content.cards, "card")
    yield from unknown_names("card", _given(state.card), content.cards, "card")
    yield from unknown_names("found", _given(state.found), content.item, "item")
    yield from unknown_names("characters", state.characters, content.character, "character")
    yield from unknown_names("temples", state.temples.values(), content.deity, "deity")
    for seat, hero in enumerate(state.heroes):
        yield from unknown_names(f"heroes[{seat}].items", hero.items, content.item, "item")
        yield from unknown_names(f"heroes[{seat}].passed", hero.passed, content.trials, "trial")
        yield from unknown_names(
            f"heroes[{seat}].altar", _given(hero.altar), content.deity, "deity"
        )
    if state.clash:
        yield from unknown_names("clash.foe", [state.clash.foe], [RIVAL, *content.character], "foe")
    if attempt:
        yield from unknown_names(
            "attempt.trial", [attempt.trial], [HADES, *content.trials], "trial"
        )
    if fight and fight.foe not in (RIVAL, *state.characters):
        yield f'fight.foe: {brief(fight.foe)} is not in the garden. List it under "characters".'
    seats = {"zeus": state.zeus, "card_seat": state.card_seat}
    for key, part in (("fight", fight), ("clash", state.clash), ("attempt", attempt)):
        seats[f"{key}.seat"] = part.seat if part else None
    for key, number in seats.items():
        if number not in (None, 0, 1):
            yield f"{key}: there is no seat {number}. They are 0 and 1."
    if state.well and not content.well:
        yield "well: this deck has no Well of Hades."
    yield from _off_the_tiles(state)


def _off_the_tiles(state: Maze) -> Iterator[str]:
    grid = state.knobs.grid
    things = [("tiles", square) for square in state.tiles]
    things += [(f"heroes[{hero.seat}].at", hero.at) for hero in state.heroes if hero.in_garden]
    things += [(f"characters.{name}.at", one.at) for name, one in state.characters.items()]
    for key in ("amber", "mysteries", "temples"):
        things += [(key, square) for square in getattr(state, key)]
    things += [("well", state.well)] if state.well is not None else []
    for key, square in things:
        if square not in grid.neighbours:
            other = ', or "hades" or "out"' if key.startswith("heroes") else ""
            yield f"{key}: {brief(square)} is not a square from a1 to {grid.squares[-1]}{other}."
        elif row_of(square) in state.removed:
            if not (state.result and key.startswith("heroes")):
                yield f"{key}: {square} is on a row that has been removed."
        elif square not in state.tiles:
            yield f'{key}: there is no tile on {square}. Add one: "tiles": {{"{square}": "nesw"}}.'
    for square, openings in grid.fixed.items():
        if state.tiles.get(square, openings) != openings:
            yield f"tiles: {square} has a fixed tile, an entrance or a fountain. Leave it out."
    for passage in state.passages:
        one, _, other = passage.partition("-")
        if other not in grid.adjacent.get(one, ()) or not {one, other} <= state.tiles.keys():
            yield f'passages: {brief(passage)} must join two tiles side by side, as "d1-d2" would.'


def _crowded(state: Maze) -> Iterator[str]:
    cards = state.knobs.content.cards
    for name, count in Counter(cards_in_play(state)).items():
        if count > 1 and cards[name].kind not in ("event", "item"):
            yield f'"{name}" has one marker, so it can be in only one place.'
    features = [*state.mysteries, *state.temples, *([state.well] if state.well else [])]
    for square, count in Counter(features).items():
        if count > 1:
            yield f"{square} can hold only one ?, temple or Well."
    if min(amber_in_play(state), default=0) < 0:
        yield "no amber is worth less than 0."
    for name, character in state.characters.items():
        most = state.knobs.content.character[name].life
        # A hero's fall can end the match before the foe who fell too has left the board.
        least = 0 if state.result and state.fight and state.fight.foe == name else 1
        if not least <= character.life <= most:
            yield f"characters.{name}.life must be from {least} to {most}."


def _heroes(state: Maze) -> Iterator[str]:
    knobs = state.knobs
    for seat, hero in enumerate(state.heroes):
        key = f"heroes[{seat}]"
        if hero.life > knobs.hero_life:
            yield f"{key}.life is at most {knobs.hero_life}. For more, raise the knob hero_life."
        if (hero.life == 0) != (hero.at == HADES):
            yield f'{key}: a hero has no life if, and only if, "at" is "hades".'
        if hero.items and not has_a_free_slot(state, replace(hero, items=hero.items[:-1])):
            yield f"{key} has {len(hero.items)} items for {knobs.slots} slots. Take some away."
        if hero.seal == "amber" and hero.at != OUT:
            yield f"{key}.seal becomes amber only when the hero is out."
        if knobs.hades_mercy and hero.failures > MOST:  # Each then brings more dice.
            yield f"{key}.failures is at most {MOST}."


def _collapse(state: Maze) -> Iterator[str]:
    if state.zeus is None:
        if state.removed or state.next_row or state.respite:
            yield 'the collapse starts only when a hero has left. Give one "at": "out".'
        return
    rows = list(state.knobs.grid.rows_from(state.zeus))
    if state.heroes[state.zeus].at != OUT:
        yield f'zeus is the seat that left first, so heroes[{state.zeus}].at must be "out".'
    if sorted(state.removed) != sorted(rows[: len(state.removed)]):
        yield f"removed: with seat {state.zeus} out, rows fall in the order {rows}."
    if state.next_row != row_to_fall(state):
        yield f"next_row must be {row_to_fall(state)}. Leave it out."


def _turn(state: Maze) -> Iterator[str]:
    if state.steps > MOST:
        yield f"steps is at most {MOST}."
    if state.drawn and state.is_complete():
        yield "drawn: there is no empty square for the tile."
    if fight := state.fight:
        hero = state.heroes[fight.seat]
        if not state.result and (not hero.in_garden or hero.at != state.foe(fight).at):
            yield f"fight: heroes[{fight.seat}] and {fight.foe} must be on the same tile."
        if fight.round < 1:
            yield "fight.round starts at 1."
        for key, values in (("hero", state.values(hero)), ("foe", state.foe_values(fight))):
            if not 0 <= (getattr(fight, f"{key}_split") or 0) <= values.combat:
                yield f"fight.{key}_split must be from 0 to {values.combat}."


def _agenda(state: Maze) -> Iterator[str]:
    """Steps that would find nothing to work on, and things that no step would work on."""
    names = [step[0] for step in reversed(state.agenda)]
    needs = {
        "drawn": ("place",),
        "found": ("drop",),
        "fight": ("end_round", "roll", "split"),
        "attempt": ("may_reroll", "reroll", "judge_trial", "judge_challenge"),
    }
    for key, steps in needs.items():
        for name in steps:
            if name in names and not getattr(state, key):
                yield f'the agenda has the step "{name}", which needs "{key}".'
        if key != "attempt" and getattr(state, key) and steps[0] not in names and not state.result:
            yield f'"{key}" needs the step "{steps[0]}" on the agenda. Leave one of them out.'
    for name in ("place", "drop", "walk", "meet", "temple", "lead", "reroll", "return"):
        if name in names[1:]:
            yield f'the decision "{name}" can only be first on the agenda.'
    in_fight = [name for name in names if name in ("split", "roll", "end_round")]
    if in_fight and in_fight != ["split", "split", "roll", "end_round"][-len(in_fight) :]:
        yield 'a round of a fight is any "split" steps, then "roll", then "end_round".'
    if "judge_trial" in names and state.attempt and state.attempt.trial == HADES:
        yield 'the step "judge_trial" needs an attempt at a temple\'s trial.'
    if state.agenda and not state.result:
        yield from _decision(state, *state.agenda[-1])
        if names[-1] not in ("turn", "end_turn", "judgement"):
            yield 'the agenda must end with "end_turn" or "turn". Leave it out to start a turn.'


def _decision(state: Maze, name: str, seat: int = 0, about: str = "", *_: object) -> Iterator[str]:
    at = state.heroes[seat].at
    if name == "walk" and at in (HADES, OUT):
        yield f'heroes[{seat}] is not in the garden, so cannot "walk".'
    if name in ("challenge", "return") and at != HADES:
        yield f'heroes[{seat}] is not in Hades, so cannot "{name}".'
    if name == "temple" and not (at == about and at in state.temples):
        yield f"heroes[{seat}] is not in a temple on {about}."
    if name in ("meet", "lead") and about not in state.characters:
        yield f'the agenda names {brief(about)}, which is not among the "characters".'
    elif name == "meet" and state.characters[about].at != at:
        yield f"heroes[{seat}] can meet {about} only on the same tile."
