"""Checks which page is open, and its title."""
