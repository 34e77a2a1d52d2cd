"""The ten proposals for Mansion, as a reader of the manual writes them. TEXT is the sentence."""

from boardkit.games.mansion import lose, regain


def rest(game, TEXT):
    def calm_down(state, move):
        regain(state, state.mover, "sanity", 1)

    return game.add_move("rest", text=TEXT, effect=calm_down)


def roll_to_move(game, TEXT):
    def roll(state, seat):
        face = state.luck.roll("pace", 6)
        state.tell(f"The die shows {face}.")
        if face >= 5:
            state.steps += 1

    return game.add_rule(
        "turn.die", text=TEXT, on="investigator_turn", effect=roll, dice={"pace": 6}
    )


def kill_reward(game, TEXT):
    def reward(state, seat, kind):
        state.investigator(seat).skill += 1

    return game.add_rule("attack.reward", text=TEXT, on="monster_slain", effect=reward)


def no_early_monsters(game, TEXT):
    def late_enough(state, move):
        return state.round > 2

    return game.add_rule("keeper.wait", text=TEXT, on="summon", allows=late_enough)


def first_aid(game, TEXT):
    def can_help(state, move):
        beside = [one.seat for one in state.investigators_at(state.mover.space)]
        return move.seat != state.to_move and move.seat in beside

    def give_health(state, move):
        regain(state, state.investigator(move.seat), "health", 1)
        lose(state, state.mover, "health", 1)

    return game.add_move(
        "first_aid", text=TEXT, allows=can_help, effect=give_health, parts={"seat": range(1, 5)}
    )


def second_life(game, TEXT):
    def get_back_up(original, state, victim):
        if victim.health == 0 and victim.seat not in state.house["risen"]:
            victim.health = 1
            state.house["risen"].append(victim.seat)
            state.tell(f"The {victim.character} gets back up.")
        original(state, victim)

    text = game.rulebook["harm.limit"].text() + " " + TEXT
    return game.override("harm.limit", effect=get_back_up, text=text, memory={"risen": []})


def clue_calms(game, TEXT):
    def calm_everyone(state, seat, clue):
        for investigator in state.living:
            regain(state, investigator, "sanity", 1)

    return game.add_rule("clue.calm", text=TEXT, on="clue_found", effect=calm_everyone)


def one_mythos(game, TEXT):
    def first_this_round(state, move):
        return state.house["mythos_round"] != state.round

    def note_round(state, move):
        state.house["mythos_round"] = state.round

    return game.add_rule(
        "mythos.once", text=TEXT, on="mythos", allows=first_this_round, effect=note_round,
        memory={"mythos_round": 0})  # fmt: skip


def no_double_run(game, TEXT):
    def rested(state, move):
        return state.house["ran_in"].get(state.to_move) != state.round - 1

    def note_run(state, move):
        state.house["ran_in"][state.to_move] = state.round

    return game.add_rule(
        "run.rest", text=TEXT, on="run", allows=rested, effect=note_run, memory={"ran_in": {}}
    )


def keeper_gamble(game, TEXT):
    def may_bet(state, move):
        return state.threat > 0 and state.house["bet_in"] != state.round

    def bet(state, move):
        state.house["bet_in"] = state.round
        face = state.luck.roll("bet", 6)
        state.threat += 2 if face >= 4 else -1
        state.tell(f"The keeper rolls {face}, and has {state.threat} threat.")

    return game.add_move(
        "gamble", text=TEXT, allows=may_bet, effect=bet, step="spend", memory={"bet_in": 0},
        dice={"bet": 6})  # fmt: skip
