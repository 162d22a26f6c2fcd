"""Finds what a claim is about, in the places that it gives."""
