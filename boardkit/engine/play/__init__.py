"""What users hold: a game, a match, a what-if, and the windows that boards and bots get."""
