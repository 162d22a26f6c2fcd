"""Telling a screen at rest from one in transition."""
