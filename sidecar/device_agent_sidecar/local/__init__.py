"""Decides claims on this machine, and says when it cannot: the pre-check."""
