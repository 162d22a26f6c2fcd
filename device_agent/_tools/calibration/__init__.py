"""Measuring a camera rig once, and writing what was found into a profile."""
