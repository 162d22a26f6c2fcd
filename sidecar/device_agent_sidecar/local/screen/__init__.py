"""Describes what is on a screen."""
