"""Holds the tools behind `doctor`, `eval`, `triage` and `profile calibrate`."""
