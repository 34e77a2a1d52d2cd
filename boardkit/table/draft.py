"""The draft: what has been typed into the Knobs form, as a game or as what is wrong with it."""

from typing import Any

from pydantic_core import ErrorDetails

from boardkit.engine import Game, KnobError
from boardkit.engine.core.knobs import Misfit, findings
from boardkit.engine.inputs.values import THOUSANDS
from boardkit.engine.internal import in_force, runnable

from .screen import Screen

BOUNDS = {
    "greater_than_equal": ("knobs.at_least", "ge"),
    "less_than_equal": ("knobs.at_most", "le"),
}


def read_field(text: Any, like: Any) -> Any:
    """A field's text as a value of the same kind as `like`. The knob's own checks do the rest."""
    if not isinstance(text, str):
        return text
    if isinstance(like, list):
        return [
            read_field(word, like[0] if like else None) for word in text.replace(",", " ").split()
        ]
    text = text.strip()
    if isinstance(like, str):
        return text
    if isinstance(like, int) and THOUSANDS.fullmatch(text):
        return text  # Two, or two thousand? The knob's check refuses it.
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return text or None


def drafted_changes(screen: Screen) -> dict[str, Any]:
    """The knobs whose fields differ from the match's."""
    rules, changes = in_force(screen.home.match.game), dict[str, Any]()
    for field, text in screen.home.typed_knobs.items():
        name, _, key = field.partition(":")
        if not name:
            continue
        now, usual = rules.values[name], rules.knob_specs[name].default
        now = now[key] if key else now
        if isinstance(now, dict) and not key and not text:
            continue  # Content from a file is in force, and has been left alone.
        if (value := read_field(text, now if key or usual is None else usual)) != now:
            changes[name] = {**changes.get(name, {}), key: value} if key else value
    return changes


def drafted_game(screen: Screen) -> Game:
    game, changes = screen.home.match.game, drafted_changes(screen)
    try:
        return runnable(game, **changes)
    except KnobError:
        rules = in_force(game)
        for finding in findings(rules.declared.knobs, rules.values, changes):
            raise KnobError(_in_words(screen, finding)) from None
        raise


def _in_words(screen: Screen, finding: ErrorDetails) -> str:
    rules, lang = in_force(screen.home.match.game), screen.lang
    facts, kind = finding.get("ctx", {}), finding["type"]
    if isinstance(misfit := facts.get("error"), Misfit):
        return rules.texts.say(f"misfit.{misfit.key}", lang, **misfit.values)
    if not finding["loc"] or kind == "value_error":  # A game of one's own has only its message.
        return str(facts.get("error", finding["msg"]))
    title = rules.knob_title(str(finding["loc"][0]), lang)
    if kind in BOUNDS:
        key, bound = BOUNDS[kind]
        return screen.say(key, knob=title, bound=facts[bound])
    key = "knobs.whole" if kind.startswith("int_") else "knobs.not_that"
    return screen.say(key, knob=title, value=str(finding["input"])[:40])
