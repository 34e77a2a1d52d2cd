"""The properties that every game must have."""
