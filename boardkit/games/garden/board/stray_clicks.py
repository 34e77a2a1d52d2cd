"""What a player meant by a click that is no gesture: a move for the rules to judge, or a reason."""

from collections.abc import Sequence

from boardkit.engine import Move, Scene

from ..declaration import rules
from ..explaining import Reason
from ..geometry import TILES, Square, least_turn, row_of
from ..moves import Drop, Exit, Go, Lead, Passage, Place
from ..state import Maze
from .from_scene import decision, sample
from .gestures import GATE, MAZE_AS_A_WHOLE, MEANS, RIVALS_GATE, gestures, shears
from .reach import reach, standing, way_to

FIRST_THINGS = {
    "meet": ("combat.ignore", "why.first_meet"),
    "split": ("combat.split", "why.first_split"),
    "drop": ("item.slots", "why.first_drop"),
    "temple": ("temple.trial", "why.first_temple"),
    "reroll": ("seal.offering", "why.first_reroll"),
    "challenge": ("hades.challenge", "why.in_hades"),
    "return": ("hades.return", "why.no_way_back"),
}
"""For each decision in which nobody walks or builds, why a click on the maze does nothing."""
SHEARS = {shears(means): means for means in MEANS}
PLENTY = 99


@rules.means
def meant(scene: Scene, clicks: Sequence[str]) -> Move | Reason | None:
    state, step = sample(scene), decision(scene)[0]
    name, _, turn = clicks[-1].partition("@")
    verb, _, noun = name.partition(" ")
    if name in SHEARS:
        return _why_no_cut(scene, SHEARS[name])
    if verb == "drop":
        return Drop(noun)
    if verb == "try" and step != "temple":
        return _first_things(step) if step == "reroll" else ("temple.trial", "why.no_temple", {})
    if name not in (GATE, RIVALS_GATE, MAZE_AS_A_WHOLE, *state.knobs.grid.squares):
        return None
    if len(clicks) > 1:
        return _cutting_to(state, name, SHEARS[clicks[0]])
    if any(list(gesture.clicks) == list(clicks) for gesture in gestures(scene)):
        return None
    if step in FIRST_THINGS:
        return _first_things(step)
    if name in (GATE, RIVALS_GATE):
        return _at_a_gate(state, step, name)
    if step == "place" and state.drawn:
        return Place(name, least_turn(TILES[state.drawn].shape, int(turn or 0)))
    return _walking_to(scene, name)


def _first_things(step: str) -> Reason:
    return *FIRST_THINGS[step], {}


def _at_a_gate(state: Maze, step: str, gate: str) -> Move | Reason:
    if step == "place":
        return "tile.place", "why.not_on_a_gate", {}
    if step == "lead":
        return "character.move", "why.characters_stay", {}
    if gate == RIVALS_GATE:
        return "exit.first", "why.rivals_gate", {"square": state.way_out(state.hero)}
    return Exit()


def _walking_to(scene: Scene, square: Square) -> Move | Reason:
    """The square is out of reach of the hero, or of the character that is being led."""
    state, (step, _, *led) = sample(scene), decision(scene)
    start, (who, left) = standing(state), led or ("", state.steps)
    values = {"square": square, "start": start, "who": who, "left": left}

    def reason(clause: str, key: str, **more: object) -> Reason:
        return "character.move" if step == "lead" else clause, key, values | more

    if square == start:
        return reason("move.steps", "why.already_there")
    if row_of(square) in state.removed:
        return "zeus.collapse", "why.removed", values
    for direction, beside in state.knobs.grid.neighbours[start].items():
        if beside == square:
            return Lead(direction) if step == "lead" else Go(direction)
    way = way_to(state, square)
    if not way:
        return reason("move.hedge", "why.no_way" if square in state.tiles else "why.no_tile")
    if len(way) > left:
        return reason("move.steps", "why.too_far", n=len(way))
    within = [passed for passed in way if passed in reach(scene).routes]
    return reason("move.contact", "why.stop_on_the_way", first=(within or way[:1])[-1])


def _cutting_to(state: Maze, name: str, means: str) -> Move | Reason:
    for cut in _cuts(state, means):
        if state.beside(state.hero.at, cut.direction) == name:
            return cut
    return "passage.cut", "why.not_beside", {"start": state.hero.at}


def _cuts(state: Maze, means: str) -> list[Passage]:
    beside = state.knobs.grid.neighbours[state.hero.at]
    return [cut for cut in Passage.every() if cut.means == means and cut.direction in beside]


def _why_no_cut(scene: Scene, means: str) -> Move | Reason:
    """That the price cannot be paid tells more than what is wrong with any one hedge."""
    state = sample(scene)
    here, cuts = state.hero.at, _cuts(state, means)
    for cut in cuts:
        if (refusal := state.why_not(cut)) and refusal.clause != "passage.cut":
            return cut
    built = [cut for cut in cuts if state.beside(here, cut.direction) in state.tiles]
    cut = (built or cuts)[0]
    refusal = _with_a_hedge_for(state, cut).why_not(cut)
    if refusal and refusal.clause in ("seal.passage", "passage.life", "passage.last_life"):
        key, values = f"refusal.{refusal.clause}", {"full": state.is_complete()}
        # A house rule's refusal has other words, which only a real move can bring.
        if refusal.text(scene.lang) == scene.say(key, **values):
            return refusal.clause, key, values
    hedged = (cut for cut in built if not state.is_open(here, cut.direction))
    return next(hedged, None) or ("passage.cut", "why.no_hedge", {"start": here})


def _with_a_hedge_for(state: Maze, cut: Passage) -> Maze:
    """A copy in which nothing but its price could stand in the way of this cut."""
    supposed, here = state.copy(), state.hero.at
    supposed.tiles |= {here: "", state.beside(here, cut.direction): "nesw"}
    supposed.passages, supposed.steps = [], PLENTY
    return supposed
