"""What is on a screen, and where."""

from device_agent_sidecar.local.perception.perception import Perception

__all__ = ["Perception"]
