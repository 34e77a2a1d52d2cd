"""A game's rules: how they are declared, replaced, run and read."""
