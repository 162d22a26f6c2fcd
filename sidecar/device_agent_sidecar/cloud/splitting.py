"""Cutting a compound claim into simple ones, where that cannot change its meaning."""

import re
from dataclasses import dataclass

from device_agent_protos.common.quotations import mask_quotations

_MAX_PARTS = 4
_AND = re.compile(r",?\s+(?:and|but)\s+|;\s*|，?(?:并且|而且|同时|且|但是)|；", re.IGNORECASE)
_OR = re.compile(r",?\s+or\s+|，?或者", re.IGNORECASE)
_VERB = re.compile(
    r"\b(is|are|isn't|aren't|has|have|shows?|reads?|displays?|appears?|contains?|looks?)\b"
    r"|是|显示|有|已|处于|为|可见|出现",
    re.IGNORECASE,
)
# These can reach across the joint: "it is not true that A and B".
_WIDE_SCOPE = re.compile(
    r"\b(that|if|unless|whether|either|neither|nor|both|when|which|where|while|says?|between"
    r"|true|false|case)\b|如果|除非|并非|不是|要么",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Split:
    parts: tuple[str, ...]
    settled_by: str
    """One part with this verdict decides the whole: `fail` under "and", `pass` under "or"."""


def split(claim: str) -> Split | None:
    """None unless the claim is whole clauses joined by one kind of conjunction."""
    bare = mask_quotations(claim, "_")
    ands, ors = list(_AND.finditer(bare)), list(_OR.finditer(bare))
    if bool(ands) == bool(ors) or _WIDE_SCOPE.search(bare):
        return None
    edges = [0, *(edge for joint in ands or ors for edge in joint.span()), len(claim)]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    if len(spans) > _MAX_PARTS or not all(_VERB.search(bare[start:end]) for start, end in spans):
        return None
    return Split(
        tuple(claim[start:end].strip() for start, end in spans), "fail" if ands else "pass"
    )
