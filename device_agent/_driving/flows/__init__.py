"""Flows: tests written in YAML."""
