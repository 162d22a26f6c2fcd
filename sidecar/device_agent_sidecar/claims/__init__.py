"""Turning a sentence into a typed claim."""
