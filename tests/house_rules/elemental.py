"""The ten proposals for Elemental, as a reader of the manual writes them. TEXT is the sentence."""

from boardkit.games.elemental import draw_cards, play_card


def theft_once(game, TEXT):
    def first_theft(state, move):
        return state.to_move not in state.house["thieves"]

    def note_thief(state, move):
        state.house["thieves"].append(state.to_move)

    return game.add_rule(
        "theft.once", text=TEXT, on="theft", allows=first_theft, effect=note_thief,
        memory={"thieves": []})  # fmt: skip


def new_hand(game, TEXT):
    def throw_away(state, move):
        state.discard += state.mage.hand
        state.mage.hand = []

    return game.add_move("new_hand", text=TEXT, effect=throw_away)


def swap_hands(game, TEXT):
    def may_swap(state, move):
        return move.seat != state.to_move and state.to_move not in state.house["swapped"]

    def swap(state, move):
        other = state.mages[move.seat]
        state.mage.hand, other.hand = other.hand, state.mage.hand
        state.house["swapped"].append(state.to_move)

    return game.add_move(
        "swap", text=TEXT, allows=may_swap, effect=swap, parts={"seat": range(6)},
        uses_action=False, memory={"swapped": []})  # fmt: skip


def spells_can_miss(game, TEXT):
    def roll_first(original, state, cast):
        face = state.luck.roll("aim", 6)
        state.tell(f"The die shows {face}.")
        if face > 1:
            original(state, cast)
        else:
            spell = play_card(state, state.mage, state.spell_for(cast.source))
            state.discard.append(spell)

    text = game.rulebook["spell.cast"].text() + " " + TEXT
    return game.override("spell.cast", effect=roll_first, text=text, dice={"aim": 6})


def catch_up(game, TEXT):
    def extra_card(state, seat):
        if all(len(state.mage.mana) < len(rival.mana) for rival in state.rivals(state.mage)):
            draw_cards(state, state.mage)

    return game.add_rule("turn.catch_up", text=TEXT, on="turn_start", effect=extra_card)


def truce(game, TEXT):
    def truce_is_over(state, cast):
        return state.turn > 2 * len(state.mages)

    return game.add_rule("spell.truce", text=TEXT, on="cast", allows=truce_is_over)


def no_ganging_up(game, TEXT):
    def another_mage(state, cast):
        return state.house["last_target"].get(state.to_move) != cast.seat

    def note_target(state, cast):
        state.house["last_target"][state.to_move] = cast.seat

    return game.add_rule(
        "spell.spread", text=TEXT, on="cast", allows=another_mage, effect=note_target,
        memory={"last_target": {}})  # fmt: skip


def learn_again(game, TEXT):
    def go_again(state, move):
        state.extra_turn = True

    return game.add_rule("learn.again", text=TEXT, on="learn", effect=go_again)


def rummage(game, TEXT):
    def has_discards(state, move):
        return len(state.discard) > 0

    def take_the_top(state, move):
        state.mage.hand.append(state.discard.pop())

    return game.add_move("rummage", text=TEXT, allows=has_discards, effect=take_the_top)


def three_kills(game, TEXT):
    def count_kill(state, seat, victim, element):
        kills = state.house["kills"]
        kills[seat] = kills.get(seat, 0) + 1
        if kills[seat] == 3:
            state.finish("win.kills", seat)

    return game.add_rule(
        "win.kills", text=TEXT, on="mana_destroyed", effect=count_kill, memory={"kills": {}}
    )
