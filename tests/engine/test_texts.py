import pytest

from boardkit.engine.text.texts import starting_texts


@pytest.mark.parametrize(
    ("template", "values", "expected"),
    [
        ("{n:plural:a card|{n} cards}", {"n": 1}, "A card"),
        ("{n:plural:a card|{n} cards}", {"n": 0}, "0 cards"),
        ("{x:plural:it|they}", {"x": [4, 5]}, "They"),
        ("go{fast:if: fast}", {"fast": False}, "Go"),
        ("{a:if:{b:if:both|one}|none}", {"a": True, "b": False}, "One"),
        ("{how:case:a=this|b=that|else}", {"how": "b"}, "That"),
        ("{how:case:a=this|{n:case:1=one}}", {"how": "c", "n": 1}, "One"),
        ("{seats:seat}", {"seats": [0, 1, 2]}, "Player 1, Player 2 and Player 3"),
        ("{cards:card}", {"cards": []}, "Nothing"),
        ("{ok:if:{name}|no}", {"ok": 1, "name": "{ok}|x"}, "{ok}|x"),
    ],
)
def test_templates(template, values, expected):
    texts = starting_texts().copy()
    texts.add({"t": template}, None)
    assert texts.say("t", "en", **values) == expected


def test_a_translation_of_other_english_is_not_used():
    texts = starting_texts().copy()
    assert texts.say("engine.over", "it") == "La partita è finita."
    texts.add({"engine.over": "Done."}, None)
    assert texts.say("engine.over", "it") == "Done."
