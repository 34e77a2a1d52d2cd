"""Data from outside: reading it, checking it, and saying what is wrong with it."""
