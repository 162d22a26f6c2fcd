"""Letting a model work toward a goal that a claim verifies."""
