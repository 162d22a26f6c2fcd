"""Checks dialogs, keyboards and messages."""
