"""The balance lab: bots, and many matches played by them to measure a rule."""
