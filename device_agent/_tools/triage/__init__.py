"""Flake or regression: running two builds many times, and comparing their failure rates."""
