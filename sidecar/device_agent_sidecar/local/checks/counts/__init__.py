"""Checks counts, and the order of a list."""
