"""A program written against a release keeps working: no line of api.txt is ever changed or cut."""

from functools import cache

from tests.promises.surface import promised, surface


@cache
def today():
    return set(surface())


def test_every_promised_name_and_parameter_is_still_there():
    assert sorted(promised() - today()) == []


def test_nothing_becomes_public_by_accident():
    advice = "Give it an underscore, or promise it for good: python -m tests.promises.surface"
    assert sorted(today() - promised()) == [], advice
