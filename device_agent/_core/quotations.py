"""Notices an empty quotation in a claim.

An unset variable leaves one, and any model would confirm its absence.
"""

from device_agent_protos.common.quotations import quotation_spans

EMPTY_QUOTATION = "quotes no text; set its variable, or say in words that something is empty"


def has_empty_quotation(claim: str) -> bool:
    """Tell whether any quotation holds nothing but spaces."""
    return any(
        not claim[start + 1 : stop - 1].strip()
        for start, stop in quotation_spans(claim)
        # Two closing marks end a nested quotation: “Search “Paris””.
        if not (claim[start] == "”" and "“" in claim[:start])
    )
