"""The user's reference pictures and baselines."""

from device_agent._references.library import reference_named, reference_names, references_for

__all__ = ["reference_named", "reference_names", "references_for"]
