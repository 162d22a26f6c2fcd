"""Reaches hardware: adb, cameras, and the leases that keep two jobs off one device."""
