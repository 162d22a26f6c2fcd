"""Draws whole pages in Chromium, with the exact truth about every element on them."""
