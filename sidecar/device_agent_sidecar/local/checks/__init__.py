"""Answers each kind of statement from what is on the screen."""
