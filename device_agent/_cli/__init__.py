"""The `device_agent` command: one module for each sub-command."""
