"""Drives a device: the Python API, goals, flows and the actions under them."""
