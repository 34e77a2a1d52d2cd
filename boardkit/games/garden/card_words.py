"""The words on a card. They come from its data, so they are true in every language."""

from collections.abc import Callable

from .cards import (
    EFFECT_NAMES,
    CharacterCard,
    DeityCard,
    Effects,
    GardenCard,
    ItemCard,
    TempleTrial,
)

Say = Callable[..., str]
"""`say(key, **values)` gives a text, as `scene.say` does."""
VALUES = ("combat", "attack", "defence", "life", "move", "trial_dice")


def effects_text(effects: Effects, say: Say) -> str:
    """Such as "+1 VIT, +1 amber"."""
    names = [name for name in EFFECT_NAMES if effects.get(name)]
    return ", ".join(say(f"effect.{name}", n=effects[name]) for name in names)


def values_text(card: GardenCard, say: Say) -> str:
    """Such as "COM 4 · VIT 3" for a character, or "ATT +1" for an item."""
    sign = "+" if isinstance(card, ItemCard) else ""
    shown = [(name, n) for name in VALUES if (n := getattr(card, name, 0))]
    return " · ".join(f"{say(f'value.{name}')} {sign}{n}" for name, n in shown)


def trial_lines(name: str, trial: TempleTrial, say: Say) -> list[str]:
    """What a trial needs, then its reward and any penalty."""
    lines = [say("face.trial", trial=name, stars=trial.stars, dice=trial.dice)]
    for key, effects in (("face.reward", trial.reward), ("face.penalty", trial.penalty)):
        if text := effects_text(effects, say):
            lines.append(say(key, effects=text))
    return lines


def face_lines(card: GardenCard, say: Say) -> list[str]:
    """All that a card says under its title, in short lines."""
    lines = [values_text(card, say), card.text or effects_text(card.does, say)]
    if isinstance(card, CharacterCard) and (reward := effects_text(card.reward, say)):
        lines.append(say("face.reward", effects=reward))
    if isinstance(card, DeityCard):
        lines += [line for name, t in card.trial.items() for line in trial_lines(name, t, say)]
    if card.kind == "well":
        lines.append(say("face.well"))
    return [line for line in lines if line]
