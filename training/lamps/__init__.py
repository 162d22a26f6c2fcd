"""Trains the network that names tell-tales."""
