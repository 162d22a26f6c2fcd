"""Renders the training pictures for the widget classifier, trains it and exports it."""
