"""What the agent and the sidecar must agree on.

The messages and RPCs in `v1` are a public contract. The other modules are internal.
"""
