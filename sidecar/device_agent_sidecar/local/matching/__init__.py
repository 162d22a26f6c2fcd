"""Compares pixels with pixels: reference pictures and baselines."""

from device_agent_sidecar.local.matching.baseline import compare_baseline
from device_agent_sidecar.local.matching.search import find_reference

__all__ = ["compare_baseline", "find_reference"]
