"""The clauses or triggers nearest to an unknown one, by their words as well as their id."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from math import log

from ..inputs.values import bare, suggest

SHOWN = 3
STEM = 4
"""Words are alike if they begin with so many letters in common: "steal" and "steals"."""
SLIP = 0.85
"""An id that is spelt so nearly alike is taken to be the one that was meant."""


def _stems(text: str) -> set[str]:
    return {word.rstrip("s")[:STEM] for word in re.findall(r"[^\W_]{3,}", bare(text))}


def _weights(*texts: tuple[str, float]) -> dict[str, float]:
    lightest_first = sorted(texts, key=lambda pair: pair[1])
    return {stem: weight for text, weight in lightest_first for stem in _stems(text)}


def nearest(given: object, about: Mapping[str, str], more: Mapping[str, str], worth: float) -> str:
    """Sentences to add to an error. `about` has each id's text, and `more` further words for it,
    each of which is `worth` so many of the text's.

    >>> nearest("stealing", {"ritual.theft": "Steal a mana.", "turn.pass": "Wait."}, {}, 1)
    ' Did you mean "ritual.theft"? It says: Steal a mana.'
    """
    if not isinstance(given, str) or bare(given) in map(bare, about):
        return suggest(given, about)
    typed, wanted = bare(given[:100]), _stems(given[:100])
    weights = {id: _weights((more.get(id, ""), worth), (about[id], 1), (id, 2)) for id in about}
    uses = Counter(stem for stems in weights.values() for stem in stems)
    spellings = {id: SequenceMatcher(None, typed, id).ratio() for id in about}

    def score(id: str) -> float:
        """A rare word counts for more than a common one, and a slip in the id for most."""
        spelling, shared = spellings[id], sorted(wanted & weights[id].keys())
        meaning = sum(weights[id][stem] * log(1 + len(about) / uses[stem]) for stem in shared)
        return meaning + 2 * spelling * (meaning > 0 or spelling >= 0.6) + 20 * (spelling >= SLIP)

    scores = {id: score(id) for id in about}
    found = sorted(filter(scores.get, about), key=lambda id: -scores[id])[:SHOWN]
    if not found:
        return suggest(given, about)
    best, *others = [id for id in found if spellings[id] >= SLIP] or found
    listed = " or ".join(f'"{id}" ({_first_sentence(about[id]).rstrip(".")})' for id in others)
    return f' Did you mean "{best}"? It says: {_first_sentence(about[best])}' + (
        listed and f" Or try {listed}."
    )


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?])\s+(?=[A-Z])", text, maxsplit=1)[0]
