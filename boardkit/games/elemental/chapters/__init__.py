"""The rules, a file to a chapter of the rulebook."""
