"""Checks whether something is on, selected, enabled, lit or empty."""
