"""Helpers that the agent and the sidecar share, so that both treat a text alike."""
