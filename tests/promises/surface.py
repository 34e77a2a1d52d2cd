"""The public names, a line to each. python -m tests.promises.surface adds the new ones to api.txt.

A parameter has a line of its own, so that a compatible change only ever adds lines.
"""

import inspect
import json
import re
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import get_args

import boardkit as bk
from boardkit import exercises
from boardkit.adapters import openspiel, pettingzoo
from boardkit.app.command import _parser
from boardkit.app.page import page
from boardkit.draw import Box
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.examples import kuhn, pig, tictactoe
from boardkit.games import elemental, garden, mansion

API = Path(__file__).with_name("api.txt")
ROOT = Path(__file__).parents[2]
TAUGHT_IN = [
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("notebooks/*.ipynb"),
    *ROOT.glob("tests/lessons/claims/*.toml"),
]
MODULES = ["", ".draw", ".exercises", ".widgets", ".adapters.openspiel", ".adapters.pettingzoo"]
HELPERS = [
    *(elemental.draw_cards, elemental.play_card),
    *(garden.affect, garden.arrive),
    *(mansion.arrive, mansion.lose, mansion.regain),
]
"""What a house rule can import from a game."""
MADE_BY_US = {"Case", "Event", "Feedback", "Game", "Match", "Refusal", "Scene", "Seat", "State"}
"""Their constructors are not public."""
PLUMBING = {"frame", "layout", "model_config", "model_id", "open", "board", "timeline"}
"""What a widget or a model has only for its library, or for our tests."""


def parameters(name, function):
    takes = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, p in enumerate(takes):
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        at = "" if stars or p.kind is p.KEYWORD_ONLY else f"{place}: "
        default = "" if p.default is p.empty else f"={getattr(p.default, '__name__', p.default)!r}"
        if not p.name.startswith("_"):
            yield f"{name}({at}{stars}{p.name}{default})"


def is_plumbed(kind):
    return "lab" not in kind.__module__ and kind not in (bk.Scene, bk.Rules)


def members(name, kind, example=None):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("boardkit")]
    declared = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
    own = {key for key in getattr(example, "__dict__", ()) if key not in dir(kind)}
    for key in sorted(declared | own):
        if not key.startswith("_") and (key not in PLUMBING or not is_plumbed(kind)):
            yield f"{name}.{key}"
            part = inspect.getattr_static(kind, key, None)
            if inspect.isfunction(part) or isinstance(part, classmethod):
                yield from parameters(f"{name}.{key}", getattr(kind, key))


def returned():
    """One of each thing that our functions hand out."""
    game, few = bk.load("elemental"), {"games": 2, "seed": 1, "jobs": 1, "progress": False}
    match, stock = game.start(1), exercises.stock("elemental")
    yield from (game, match, match.branches[0], match.what_if(game))
    yield from (game.rulebook, game.rulebook["spell.cast"], bk.Scene(match, 0, "en"))
    yield from (bk.Table(match), bk.link(game, repo="owner/name"), bk.check(game, games=1))
    yield from (bk.simulate(game, **few), bk.compare(game, game, **few))
    yield bk.sweep(game, {"hand_size": [2, 3]}, **few)
    yield from (bk.impact(game, **few), bk.tune(game, {"hand_size": [2]}, **few))
    played = bk.simulate(game, **few).match(0)
    yield from (bk.review(played, 0, jobs=1, progress=False), bk.summarize([played]), game.triggers)
    yield bk.tournament(game, ["greedy", "random"], **few)
    yield from (stock["ward"], stock["ward"].check("a"), stock["which_first"], stock["safe_seal"])
    yield from (bk.load(name).odds for name in OURS)
    yield bk.check(game, games=1, conserved=lambda state: state.turn).failures[0]


def state_fields(shape):
    if isinstance(shape, type) and is_dataclass(shape):
        for field in fields(shape):
            yield f"field {shape.__name__}.{field.name}"
            yield from state_fields(field.type)
    for part in get_args(shape):
        yield from state_fields(part)


def vocabulary(game):
    """What house rules, saved files and links name. Rule sets and links hold only changed knobs."""
    rules = in_force(game).rules
    yield from (f"knob {knob}={json.dumps(value)}" for knob, value in in_force(game).values.items())
    yield from (f"clause {clause.id}" for clause in game.rulebook)
    yield from {f"move {' '.join([move.verb, *move.parts()])}" for move in game.all_moves()}
    yield from (f"event {key}" for key in rules.events)
    yield from (f"luck {name}" for name in (*rules.dice, *rules.piles))
    yield from (f"exercise {name}" for name in exercises.stock(game.name))
    yield from state_fields(rules.state)
    for rule in rules.functions:
        if rule.step:
            yield f"step {rule.step}"
        if rule.role == "effect":
            yield f"effect {rule.clause} takes {len(inspect.signature(rule.function).parameters)}"
    taught = " ".join(file.read_text("utf-8") for file in TAUGHT_IN)
    for name in set(re.findall(r"\bstate\.([a-z]\w*)", taught)) & vars(rules.state).keys():
        yield f"state.{name}"


def surface():
    for module in (import_module(f"boardkit{name}") for name in MODULES):
        for key in module.__all__:
            thing, name = getattr(module, key), f"{module.__name__}.{key}"
            yield name
            if inspect.isclass(thing):
                yield from members(name, thing)
                home = getattr(thing.__init__, "__module__", "")
                if home.startswith("boardkit") and key not in MADE_BY_US:
                    yield from parameters(name, thing.__init__)
            elif inspect.isfunction(inspect.unwrap(thing)):
                yield from parameters(name, thing)
            elif inspect.ismodule(thing):
                yield from (f"{name}.{word}" for word in vars(thing) if word.isupper())
    for helper in HELPERS:
        package = ".".join(helper.__module__.split(".")[:3])
        yield from parameters(f"{package}.{helper.__name__}", helper)
    yield "boardkit.app.page.page"  # Teachers' copies of binder/play.ipynb import it.
    yield from parameters("boardkit.app.page.page", page)
    for thing in returned():
        kind, home = type(thing), type(thing).__module__.split(".")
        if kind.__name__ in bk.__all__:
            yield from members(f"boardkit.{kind.__name__}", kind, thing)
        elif kind.__name__ in exercises.__all__:
            yield from members(f"boardkit.exercises.{kind.__name__}", kind, thing)
        else:
            yield from members(home[2] + " odds" if "games" in home else kind.__name__, kind, thing)
    game = bk.load("elemental")
    for label, adapter in [("env", pettingzoo.env(game)), ("game", openspiel.game(game))]:
        yield from (
            f"{label}.{key}" for key in ("moves", "features", "match") if hasattr(adapter, key)
        )
    yield from (f"boardkit.IllegalMove.{key}" for key in vars(bk.IllegalMove("", "")))
    for key in ("roll", "pick", "shuffled"):
        yield from parameters(f"Luck.{key}", getattr(game.start(1).state.luck, key))
    yield from parameters("boardkit.Gesture", bk.Gesture)
    yield from parameters("boardkit.draw.Box", Box)
    for game in map(bk.load, OURS):
        yield from (f"{game.name} {line}" for line in vocabulary(game))
    for example in (kuhn, pig, tictactoe):
        yield from (
            f"{example.__name__}.{key}" for key in ("game", "rules") if key in vars(example)
        )
    for command, parser in _parser()._subparsers._group_actions[0].choices.items():
        for action in parser._actions:
            yield f"command {command} {(action.option_strings or [action.metavar])[-1]}"


def promised():
    return set(API.read_text("utf-8").splitlines())


if __name__ == "__main__":
    API.write_text("".join(f"{line}\n" for line in sorted(promised() | set(surface()))), "utf-8")
