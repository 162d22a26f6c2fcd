"""Checks values, with a label or without."""
