"""Types and helpers that every other part of the agent builds on."""
