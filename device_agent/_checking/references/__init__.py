"""The user's reference pictures and baselines."""

from device_agent._checking.references.library import (
    reference_named,
    reference_names,
    references_for,
)

__all__ = ["reference_named", "reference_names", "references_for"]
