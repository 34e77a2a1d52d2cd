"""Set-up, in its eight steps."""

from collections.abc import Iterator
from typing import Literal, get_args

from boardkit.engine import KnownTo, Move
from boardkit.engine.core.state import Step

from ..cards import BOX
from ..declaration import rules
from ..moves import Continue, Hide, Pack, Role, TakeTrait
from ..state import DECKS, KEEPER, Investigator, Mansion, Monster, SetupStage
from ..story import NOTHING
from .clues import follow_lead
from .hand import draw, hand_limit

STAGES: tuple[SetupStage, ...] = get_args(SetupStage)


@rules.begins
def begin(state: Mansion) -> None:
    state.phase = "setup"
    state.then(*(("setup", stage) for stage in STAGES), ("round",))


@rules.effect("setup.story", step="setup")
def set_up(state: Mansion, stage: SetupStage) -> None:
    state.stage = stage
    state.tell("setup", number=STAGES.index(stage) + 1, stage=stage)
    choices: list[Step] = [("continue", KEEPER)]
    match stage:
        case "story":
            read_prologue(state)
        case "roles":
            choices = [("role", seat) for seat in state.team]
        case "monsters":
            place_monsters_and_locks(state)
        case "traits":
            choices = trait_choices(state)
        case "figures":
            for investigator in state.investigators:
                investigator.space = state.story.start
        case "objective":
            deal_objective(state)
        case "secret":
            choices = secret_choices(state)
        case "decks":
            build_decks(state)
    state.then(*choices)


@rules.follows("setup.story")
def read_prologue(state: Mansion) -> None:
    state.read_out.append(("story", "prologue"))
    state.tell("prologue", story="prologue")


@rules.offers("continue", clause="setup.story")
def offer_to_continue(state: Mansion, seat: int) -> list[Move]:
    """A step of set-up that has no choice in it still waits, so that it can be looked at."""
    return [Continue()]


@rules.follows("setup.story", of=Continue)
def go_on_setting_up(state: Mansion, move: Continue) -> None:
    """The next step is on the agenda already."""


@rules.offers("role", clause="setup.story")
def offer_roles(state: Mansion, seat: int) -> Iterator[Move]:
    return map(Role, BOX.characters)


@rules.requires("setup.story", of=Role)
def role_is_free(state: Mansion, move: Role) -> bool:
    return all(other.character != move.character for other in state.investigators)


@rules.follows("setup.story", of=Role)
def take_role(state: Mansion, move: Role) -> None:
    seat, sheet = len(state.investigators) + 1, BOX.characters[move.character]
    skill = state.knobs.skill_points
    state.investigators.append(
        Investigator(seat, move.character, health=sheet.health, sanity=sheet.sanity, skill=skill)
    )
    state.tell("role", seat=seat, who=move.character)


@rules.follows("setup.story")
def place_monsters_and_locks(state: Mansion) -> None:
    figures = enumerate(state.story.figures, start=1)
    state.monsters = [Monster(figure.kind, figure.space, number) for number, figure in figures]
    state.locks = {name: "face_down" for name, room in state.story.rooms.items() if room.lock}


@rules.follows("setup.traits")
def trait_choices(state: Mansion) -> list[Step]:
    return [("trait", seat, part) for seat in state.team for part in ("body", "mind")]


@rules.offers("trait", clause="setup.traits")
def offer_traits(state: Mansion, seat: int, part: Literal["body", "mind"]) -> Iterator[Move]:
    sheet = BOX.characters[state.investigator(seat).character]
    return map(TakeTrait, sheet.body if part == "body" else sheet.mind)


@rules.effect("setup.traits", of=TakeTrait)
def take_trait(state: Mansion, move: TakeTrait) -> None:
    item = BOX.traits[move.trait].item
    state.mover.traits.append(move.trait)
    state.mover.items += [item] if item else []
    state.tell("trait", who=state.mover.character, trait=move.trait, item=item)


@rules.effect("setup.objective")
def deal_objective(state: Mansion) -> None:
    state.objective = state.luck.pick("objective", state.knobs.objectives)
    state.tell("objective", objective=KnownTo(KEEPER, state.objective))


@rules.follows("setup.secret")
def secret_choices(state: Mansion) -> list[Step]:
    """The keeper goes first and in secret, so neither side sees the other's choice."""
    return [*(("hide", KEEPER, clue.id) for clue in state.story.clues), ("pack", 1)]


@rules.offers("hide", clause="setup.secret")
def offer_hideouts(state: Mansion, seat: int, clue: str) -> list[Move]:
    return [Hide(clue, room) for room in state.story.clue_by_id[clue].rooms]


@rules.effect("setup.secret", of=Hide)
def hide_clue(state: Mansion, move: Hide) -> None:
    state.hideouts[move.clue] = move.room
    state.tell("hides", clue=move.clue, room=KnownTo(KEEPER, move.room))


@rules.offers("pack", clause="setup.secret")
def offer_supplies(state: Mansion, seat: int) -> Iterator[Move]:
    return map(Pack, dict.fromkeys(state.story.supplies))


@rules.follows("setup.secret", of=Pack)
def pack_supply(state: Mansion, move: Pack) -> None:
    state.mover.items.append(move.item)
    state.tell("packs", who=state.mover.character, item=move.item)


@rules.follows("setup.secret")
def draw_starting_hand(state: Mansion) -> None:
    for deck in DECKS:
        for _ in range(min(state.knobs.starting_cards, hand_limit(state, deck))):
            draw(state, deck)


@rules.follows("setup.story")
def build_decks(state: Mansion) -> None:
    state.piles = deal_piles(state)
    state.mythos_deck = state.luck.shuffled("mythos", list(state.knobs.all_mythos))
    state.trauma_deck = state.luck.shuffled("trauma", list(BOX.trauma))
    draw_starting_hand(state)
    follow_lead(state, state.story.clues[0].id)


def deal_piles(state: Mansion) -> dict[str, list[str]]:
    story = state.story
    blanks = [NOTHING] * (len(story.rooms) - len(story.scatter))
    scattered = state.luck.shuffled("scatter", [*story.scatter, *blanks])
    return {
        room: story.pile(room, card, state.hideouts)
        for room, card in zip(story.rooms, scattered, strict=True)
    }
