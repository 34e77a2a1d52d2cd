"""What a match is made of: the state, moves, luck, secrets, events and knobs."""
