"""The ten proposals for Garden, as a reader of the manual writes them. TEXT is the sentence."""

from boardkit.games.garden import affect, arrive


def build_over(game, TEXT):
    def old_tiles_too(original, state, seat):
        moves = original(state, seat)
        turns = sorted({move.turn for move in moves})
        bare = [square for square in state.tiles if state.is_bare(square)]
        return moves + [f"place {square} {turn}" for square in bare for turn in turns]

    text = game.rulebook["tile.place"].text() + " " + TEXT
    return game.override("tile.place", offers=old_tiles_too, text=text)


def roll_to_move(game, TEXT):
    def roll(state, seat):
        state.steps = state.luck.roll("pace", 6)
        state.tell(f"The die gives {state.steps} steps.")

    return game.add_rule("move.die", text=TEXT, on="walk_start", effect=roll, dice={"pace": 6})


def rest(game, TEXT):
    def has_not_walked(state, move):
        return state.house["walked_in"] != state.turn

    def note_walk(state, move):
        state.house["walked_in"] = state.turn

    def heal(state, move):
        affect(state, state.hero, heal=1)

    game = game.add_move("rest", text=TEXT, allows=has_not_walked, effect=heal)
    return game.add_rule(
        "rest.lost", text="A step rules out a rest.", on="go", effect=note_walk,
        memory={"walked_in": 0})  # fmt: skip


def pickpocket(game, TEXT):
    def steal(state, move):
        rival = state.rival(state.hero)
        if rival.at == state.hero.at and rival.amber:
            amber = state.luck.pick("pocket", rival.amber)
            rival.amber.remove(amber)
            state.hero.amber.append(amber)

    return game.add_rule("amber.steal", text=TEXT, on="go", effect=steal)


def trophy(game, TEXT):
    def heal(state, seat, foe):
        if foe != "rival":
            state.hero.life = state.knobs.hero_life

    return game.add_rule("combat.trophy", text=TEXT, on="fight_won", effect=heal)


def teleport(game, TEXT):
    def may_jump(state, move):
        return move.square in state.tiles and state.to_move not in state.house["jumped"]

    def jump(state, move):
        arrive(state, state.hero, move.square)
        state.house["jumped"].append(state.to_move)

    return game.add_move(
        "teleport", text=TEXT, allows=may_jump, effect=jump,
        parts={"square": game.knobs.grid.squares}, memory={"jumped": []})  # fmt: skip


def build_nearby(game, TEXT):
    def touches_a_tile(state, move):
        return any(square in state.tiles for square in state.knobs.grid.adjacent[move.square])

    return game.add_rule("tile.nearby", text=TEXT, on="place", allows=touches_a_tile)


def starting_item(game, TEXT):
    def hand_out(state):
        for hero in state.heroes:
            affect(state, hero, item=1)

    return game.add_rule("setup.item", text=TEXT, on="setup", effect=hand_out)


def toll(game, TEXT):
    def rich_enough(state, move):
        return len(state.hero.amber) >= 3

    return game.add_rule("exit.toll", text=TEXT, on="exit", allows=rich_enough)


def spin(game, TEXT):
    def not_yet(state, move):
        return state.house["spun_in"] != state.turn

    def turn_it(state, move):
        state.house["spun_in"] = state.turn
        affect(state, state.hero, turn_tile=move.quarters)

    return game.add_move(
        "spin", text=TEXT, allows=not_yet, effect=turn_it, parts={"quarters": [1, 2, 3]},
        uses_action=False, memory={"spun_in": 0})  # fmt: skip
