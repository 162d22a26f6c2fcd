"""Steps, and how each is done on a device: locating, input, recovery."""
