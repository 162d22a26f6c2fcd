"""Prepares frames for the judge: normalises them, and says when they are at rest."""
