"""The rules, a file for each chapter of the rulebook.

A step that belongs to one investigator has that seat as its first argument, so that all such
steps can be struck from the agenda when the investigator is eliminated.
"""
