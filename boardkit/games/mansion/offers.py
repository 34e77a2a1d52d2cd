"""Every move that a game can ever offer, and the candidates that the chapters share with it."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product

from boardkit.engine import Move

from .cards import BOX
from .declaration import rules
from .knobs import MansionKnobs
from .moves import (
    Attack,
    Chant,
    Continue,
    Discard,
    Done,
    Draw,
    Drop,
    Explore,
    Give,
    Hide,
    Next,
    Pack,
    Pass,
    PlayTrauma,
    Press,
    Prowl,
    Role,
    Roll,
    Rouse,
    Run,
    Strike,
    Summon,
    TakeTrait,
    Use,
    Walk,
    playing,
)
from .puzzles import SOLVED
from .story import HANDS, Story


def weapons_among(story: Story, items: Iterable[str]) -> list[str]:
    """The items that can attack: weapons and attack spells."""
    return [item for item in items if story.all_items[item].attack]


def summonings(story: Story) -> list[Summon]:
    """Each kind of monster that the keeper may summon, at each lair."""
    lairs = dict.fromkeys(story.keeper.lairs)
    return [Summon(kind, lair) for kind in story.keeper.summon for lair in lairs]


@rules.lists
def every_move(knobs: MansionKnobs) -> Iterator[Move]:
    story, seats = knobs.chosen_story, range(1, knobs.investigators + 1)
    spaces, items, numbers = story.plan.room_of, story.all_items, knobs.monster_numbers
    yield from (Continue(), Explore(), Run(), Done(), Roll(), Roll("skill"), Chant(), Pass())
    yield from map(Role, BOX.characters)
    yield from map(TakeTrait, BOX.traits)
    yield from (Hide(clue.id, room) for clue in story.clues for room in clue.rooms)
    yield from map(Pack, dict.fromkeys(story.supplies))
    yield from map(Next, seats)
    yield from map(Walk, spaces)
    yield from map(Use, items)
    yield from map(Drop, items)
    yield from (Attack(*parts) for parts in product(numbers, [HANDS, *weapons_among(story, items)]))
    yield from map(Press, range(1, len(SOLVED["lamps"]) + 1))
    yield from (Give(item, *pair) for item in items for pair in permutations(seats, 2))
    yield from summonings(story)
    yield from map(Rouse, numbers)
    yield from (Prowl(*parts) for parts in product(numbers, spaces))
    yield from (Draw("mythos"), Draw("trauma"))
    yield from map(Strike, seats)
    yield from map(playing, knobs.all_mythos)
    yield from map(PlayTrauma, BOX.trauma)
    yield from map(Discard, [*knobs.all_mythos, *BOX.trauma])


@rules.lists_more
def anything_anywhere(knobs: MansionKnobs) -> Iterator[Move]:
    story = knobs.chosen_story
    yield from (Summon(*parts) for parts in product(story.keeper.summon, story.plan.room_of))
    yield from map(Pack, story.all_items)
