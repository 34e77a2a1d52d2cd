"""Files to hand out: a match to step through, a rulebook."""
