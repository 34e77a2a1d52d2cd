"""The files that keep a match or a rule set."""
