"""Searches the whole screen for a text or a thing."""
