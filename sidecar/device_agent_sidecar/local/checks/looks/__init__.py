"""Checks that something is there, and how it looks."""
