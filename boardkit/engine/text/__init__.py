"""Sentences by key, in each language."""
