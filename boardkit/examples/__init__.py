"""Short games to copy: `from boardkit.examples import pig`, and `pig.game` is ready to play."""
