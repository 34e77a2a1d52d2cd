"""Fights: a secret split, one roll of all the dice, and the wounds."""

from dataclasses import replace

from boardkit.engine import KnownTo, Move

from ..cards import RIVAL
from ..declaration import rules
from ..moves import Attack, Ignore, Split
from ..state import Clash, Fight, Hero, Maze, Throw, Values
from .effects import steps_for_effects
from .walking import end_movement


@rules.follows("combat.start", step="encounter")
def encounter(state: Maze, seat: int, foe: str) -> None:
    """What came first on this tile may have taken either of the two away."""
    hero = state.heroes[seat]
    other = state.rival(hero) if foe == RIVAL else state.characters.get(foe)
    if other and other.at == hero.at and hero.in_garden:
        if may_be_ignored(state, foe):
            state.then(("meet", seat, foe))
        else:
            start_fight(state, seat, foe)


@rules.effect("combat.start")
def start_fight(state: Maze, seat: int, foe: str) -> None:
    state.fight, state.clash = Fight(seat, foe), None
    state.tell("fight_started", seat=seat, foe=foe, opponent=1 - seat)
    if state.knobs.fights_stop:
        end_movement(state, seat)
    begin_round(state, state.fight)


@rules.effect("combat.ignore")
def may_be_ignored(state: Maze, foe: str) -> bool:
    """Does the character have DEF only?"""
    card = state.knobs.content.character.get(foe)
    return card is not None and card.combat == 0 and card.attack == 0


@rules.offers("meet", clause="combat.ignore")
def meeting_choices(state: Maze, seat: int, foe: str) -> list[Move]:
    return [Attack(), Ignore()]


@rules.follows("combat.ignore", of=(Attack, Ignore))
def attack_or_ignore(state: Maze, move: Move) -> None:
    _, seat, foe = state.asked
    if move == Attack():
        start_fight(state, seat, foe)
    else:
        state.tell("ignored", seat=seat, foe=foe)


@rules.follows("combat.split")
def begin_round(state: Maze, fight: Fight) -> None:
    """Each side that has yet to split is asked. A foe with no COM dice has nothing to split."""
    seats = [fight.seat] if fight.hero_split is None else []
    if fight.foe_split is None and state.foe_values(fight).combat:
        seats.append(1 - fight.seat)
    state.then(*[("split", seat) for seat in seats], ("roll",), ("end_round",))


@rules.offers("split", clause="combat.split")
def splits(state: Maze, seat: int) -> list[Move]:
    assert state.fight
    own = seat == state.fight.seat
    values = state.values(state.heroes[seat]) if own else state.foe_values(state.fight)
    return [Split(attack) for attack in range(values.combat + 1)]


@rules.effect("combat.split", of=Split)
def split(state: Maze, move: Split) -> None:
    assert state.fight
    if state.to_move == state.fight.seat:
        state.fight.hero_split = move.attack
    else:
        state.fight.foe_split = move.attack
    state.tell("split", seat=state.to_move, attack=KnownTo(state.to_move, move.attack))


@rules.follows("combat.split")
def attack_and_defence_dice(values: Values, split: int) -> tuple[int, int]:
    """`split` of the COM dice join the ATT dice, and the others join the DEF dice."""
    return values.attack + split, values.defence + values.combat - split


@rules.effect("combat.roll", step="roll")
def roll_all_dice(state: Maze) -> None:
    assert state.fight
    fight = state.fight
    ours = throw(state, state.values(state.heroes[fight.seat]), fight.hero_split or 0)
    theirs = throw(state, state.foe_values(fight), fight.foe_split or 0)
    scores = throw_for_log(state, "hero", ours) | throw_for_log(state, "foe", theirs)
    state.tell("rolled", seat=fight.seat, foe=fight.foe, **scores)
    strike(state, fight, ours, theirs)


def throw(state: Maze, values: Values, split: int) -> Throw:
    attack, defence = attack_and_defence_dice(values, split)
    return Throw(split, state.roll("combat", attack), state.roll("combat", defence))


def throw_for_log(state: Maze, side: str, thrown: Throw) -> dict[str, int]:
    """A throw's numbers, for the log."""
    return {
        f"{side}_hits": state.stars(thrown.attack),
        f"{side}_attack": len(thrown.attack),
        f"{side}_blocks": state.stars(thrown.defence),
        f"{side}_defence": len(thrown.defence),
    }


rules.follows("combat.roll")(Maze.stars)  # The method is part of this clause.


@rules.effect("combat.wound")
def wounds(state: Maze, attack_stars: int, defence_stars: int) -> int:
    """The life that an attack costs the defender."""
    unmet = max(0, attack_stars - defence_stars)
    return min(1, unmet) if state.knobs.one_wound else unmet


@rules.follows("combat.wound")
def strike(state: Maze, fight: Fight, ours: Throw, theirs: Throw) -> None:
    """Both sides are wounded at once, so both can fall."""
    hero, foe, stars = state.heroes[fight.seat], state.foe(fight), state.stars
    taken = min(hero.life, wounds(state, stars(theirs.attack), stars(ours.defence)))
    dealt = min(foe.life, wounds(state, stars(ours.attack), stars(theirs.defence)))
    hero.life -= taken
    foe.life -= dealt
    ours, theirs = replace(ours, wounds=taken), replace(theirs, wounds=dealt)
    state.clash = Clash(fight.seat, fight.foe, fight.round, ours, theirs)
    state.tell("wounded", seat=fight.seat, foe=fight.foe, taken=taken, dealt=dealt)


@rules.effect("combat.end", step="end_round")
def end_round(state: Maze) -> None:
    assert state.fight
    fight = state.fight
    hero, foe = state.heroes[fight.seat], state.foe(fight)
    both_stand = hero.life > 0 and foe.life > 0
    if both_stand and fight.round < state.knobs.combat_rounds:
        state.fight = Fight(fight.seat, fight.foe, fight.round + 1)
        begin_round(state, state.fight)
        return
    state.fight = None
    if both_stand:
        state.tell("broke_off", seat=hero.seat, foe=fight.foe)
    elif foe.life <= 0 and fight.foe != RIVAL:
        discard_and_reward(state, hero, fight.foe)
    announce_outcome(state, fight, hero.life > 0, foe.life > 0)


def announce_outcome(state: Maze, fight: Fight, hero_stands: bool, foe_stands: bool) -> None:
    sides = [(fight.seat, hero_stands, foe_stands)]
    sides += [(1 - fight.seat, foe_stands, hero_stands)] if fight.foe == RIVAL else []
    for seat, stands, other_stands in sides:
        if not (stands and other_stands):
            state.trigger("fight_won" if stands else "fight_lost", seat, fight.foe)


def discard_and_reward(state: Maze, hero: Hero, beaten: str) -> None:
    del state.characters[beaten]
    state.discard.append(beaten)
    state.tell("beaten", seat=hero.seat, character=beaten)
    if hero.life > 0:
        state.then(*steps_for_effects(hero, state.knobs.content.character[beaten].reward))
