"""Any game for the AI toolkits: `pettingzoo.env(game)` and `openspiel.game(game)`.

Both modules import without their toolkit, and say how to install it when it is first needed.
"""

from . import openspiel, pettingzoo

__all__ = ["openspiel", "pettingzoo"]
