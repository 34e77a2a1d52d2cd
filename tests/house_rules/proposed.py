"""The thirty proposals, and each as a game."""

import tomllib
from importlib import import_module
from pathlib import Path

import boardkit as bk

SENTENCES = tomllib.loads(Path(__file__).with_name("proposals.toml").read_text("utf-8"))
ALL = [(name, rule) for name, rules in SENTENCES.items() for rule in rules]


def code_of(name, rule):
    return getattr(import_module(f"tests.house_rules.{name}"), rule)


def house(name, *rules, **knobs):
    game = bk.load(name, **knobs)
    for rule in rules:
        game = code_of(name, rule)(game, SENTENCES[name][rule])
    return game


def with_all(name, **knobs):
    return house(name, *SENTENCES[name], **knobs)
