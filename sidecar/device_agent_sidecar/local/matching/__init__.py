"""Comparing pixels with pixels: reference pictures, baselines, and one frame with the next."""

from device_agent_sidecar.local.matching.baseline import compare_baseline
from device_agent_sidecar.local.matching.blinking import check_blinking
from device_agent_sidecar.local.matching.search import find_reference

__all__ = ["check_blinking", "compare_baseline", "find_reference"]
