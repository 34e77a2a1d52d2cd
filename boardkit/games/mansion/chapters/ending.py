"""Events, and the ways in which a match ends."""

from ..declaration import rules
from ..state import KEEPER, Mansion
from ..story import KeeperGoal, TeamGoal
from .clues import reveal_objective
from .effects import resolve_card


@rules.follows("keeper.time", step="event")
def resolve_top_event_if_due(state: Mansion) -> None:
    deck = state.story.events[state.events_resolved :]
    if not deck or state.time < deck[0].time:
        return
    state.time -= deck[0].time
    state.events_resolved += 1
    state.read_out.append(("story_event", str(state.events_resolved)))
    state.tell("event", card=state.events_resolved)
    if len(deck) == 1:
        state.then(("no_events_left",))
    if deck[0].reveals:
        reveal_objective(state)
    resolve_card(state, "event", str(state.events_resolved), state.living)


@rules.effect("event.no_reshuffle", step="no_events_left")
def end_with_the_last_event(state: Mansion) -> None:
    state.tell("no_events_left")
    if state.objective and state.story.objectives[state.objective].last_event_decides:
        last_event_names_the_winner(state)
    else:
        everybody_loses(state)


@rules.effect("end.last_event")
def everybody_loses(state: Mansion) -> None:
    state.tell("all_lose")
    finish(state, "end.last_event")


@rules.effect("end.objective_at_last_event")
def last_event_names_the_winner(state: Mansion) -> None:
    assert state.objective
    won = team_goal_is_met(state, state.story.objectives[state.objective].investigators)
    state.tell("last_event_decides", won=won)
    finish(state, "end.objective_at_last_event", *(state.team if won else [KEEPER]))


@rules.follows("win.investigators")
def team_goal_is_met(state: Mansion, goal: TeamGoal) -> bool:
    return (
        len(state.clues) == len(state.story.clues)
        and (not goal.slay or goal.slay in state.slain)
        and (not goal.gather or state.investigators_in(goal.gather) == state.living)
        and (not goal.to or any(goal.bring in one.items for one in state.investigators_in(goal.to)))
    )


@rules.follows("win.keeper")
def keeper_goal_is_met(state: Mansion, goal: KeeperGoal) -> bool:
    return (
        bool(goal.omens or goal.insane or goal.eliminated)
        and (not goal.omens or state.omens >= goal.omens)
        and (not goal.insane or percent_insane(state) >= goal.insane)
        and (not goal.eliminated or percent_eliminated(state) >= goal.eliminated)
    )


def percent_insane(state: Mansion) -> float:
    """The eliminated count too."""
    return 100 * sum(one.insane or one.eliminated for one in state.investigators) / len(state.team)


def percent_eliminated(state: Mansion) -> float:
    return 100 * sum(one.eliminated for one in state.investigators) / len(state.team)


@rules.effect("win.investigators")
def investigators_have_won(state: Mansion) -> bool:
    if not (state.revealed and state.objective):
        return False
    objective = state.story.objectives[state.objective]
    return not objective.last_event_decides and team_goal_is_met(state, objective.investigators)


@rules.effect("win.keeper")
def keeper_has_won(state: Mansion) -> bool:
    assert state.objective
    goal = state.story.objectives[state.objective].keeper
    return not state.living or keeper_goal_is_met(state, goal)


@rules.effect("win.immediate", watches=True)
def first_to_get_there_wins(state: Mansion) -> None:
    if state.phase == "setup":
        return
    if keeper_has_won(state):
        if state.living and investigators_have_won(state):
            state.tell("tie")
        state.tell("keeper_wins", objective=state.objective, wiped_out=not state.living)
        finish(state, "win.keeper", KEEPER)
    elif investigators_have_won(state):
        state.tell("investigators_win", objective=state.objective)
        finish(state, "win.investigators", *state.team)


def finish(state: Mansion, clause: str, *winners: int) -> None:
    """End the match, and turn the objective face up for all to see."""
    state.revealed = True
    state.finish(clause, *winners)
