from collections import Counter
from hashlib import blake2b

from boardkit.engine.core.luck import Luck


def test_a_roll_is_a_pure_function_of_seed_stream_and_counter():
    luck = Luck(7)
    luck.roll("other")
    expected = [
        int.from_bytes(blake2b(f"7/combat/{n}".encode(), digest_size=6).digest()) % 6 + 1
        for n in range(20)
    ]
    assert [luck.roll("combat") for _ in range(20)] == expected


def test_adding_a_card_leaves_the_others_in_order():
    cards = [*"abcdefgh", *"aaabbb"]
    more = Luck(3).shuffled("deck", ["new", *cards])
    more.remove("new")
    assert more == Luck(3).shuffled("deck", cards) != Luck(4).shuffled("deck", cards)


def test_each_order_is_about_as_likely():
    luck = Luck(1)
    orders = Counter("".join(luck.shuffled("deck", "aab")) for _ in range(3000))
    assert len(orders) == 3 and all(900 < count < 1100 for count in orders.values())


def test_rigged_rolls_leave_the_later_ones_as_they_were():
    fair, rigged = Luck(5), Luck(5, rigged={"die": (6, 6)})
    assert [rigged.roll("die") for _ in range(9)] == [
        6,
        6,
        *[fair.roll("die") for _ in range(9)][2:],
    ]


def test_a_pick_from_a_table_or_a_set_is_one_of_its_keys():
    for seed in range(10):
        picks = [Luck(seed).pick("mine", of) for of in ([1, 2], {1: "a", 2: "b"}, {2, 1})]
        assert len(set(picks)) == 1 and picks[0] in (1, 2)
