"""Reaching a device through an adb server: commands, displays, frames and hierarchies."""
