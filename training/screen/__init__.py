"""Trains the two networks of the screen model on drawn pages."""
