"""From a captured frame to the picture that is judged."""

from device_agent._frames.normalise.normaliser import Normaliser

__all__ = ["Normaliser"]
