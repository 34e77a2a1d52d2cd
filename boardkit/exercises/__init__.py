"""Exercises that the engine checks."""
