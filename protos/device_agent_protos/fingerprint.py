"""Says when two screens count as one, for reusing a model's verdict or a person's decision."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

Edges = tuple[int, int, int, int]

# The measured extent of a spinner differs a little from one look to the next.
LIVE_MARGIN = 8
# When most of a screen moves, what is left cannot identify it.
_MAX_LIVE_SHARE = 0.5
# Wide on purpose: one word too many costs a question, and one too few a stale answer.
_ABOUT_THE_TIME = re.compile(
    r"\d:\d\d|\b(clock|time|hours?|minutes?|[ap]\.?m|h?eures?|horloge|horas?|reloj|ora|orologio)\b"
    r"|uhr|zeit|时间|時間|时钟|時計|時刻|시간|시계|врем|час",
    re.IGNORECASE,
)


def ignorable(
    pixels: Pixels, claim: str, *, masked: Iterable[Box], live: Iterable[Box], clock: Iterable[Box]
) -> list[Box]:
    """Return the regions that change by themselves, and say nothing about a claim."""
    moving = [box.grown(LIVE_MARGIN, LIVE_MARGIN) for box in live]
    if sum(box.area for box in moving) > _MAX_LIVE_SHARE * pixels.shape[0] * pixels.shape[1]:
        moving = []
    clock, regions = list(clock), [*masked, *moving]
    if _ABOUT_THE_TIME.search(claim):
        return [box for box in regions if not any(map(box.overlaps, clock))]
    return [*regions, *clock]


def clear_of(marks: Sequence[Box], regions: Iterable[Box]) -> tuple[Box, ...]:
    """Return the regions that nothing touches of what a verdict relied on."""
    return tuple(box for box in regions if not any(map(box.overlaps, marks)))


def digest(pixels: Pixels, ignored: Iterable[Edges]) -> str:
    """Hash a picture without some of its regions."""
    return hashlib.blake2b(blanked(pixels, ignored).data, digest_size=32).hexdigest()


def blanked(pixels: Pixels, ignored: Iterable[Edges]) -> Pixels:
    """Return a copy with some regions painted black."""
    copy = pixels.copy()
    for edges in ignored:
        copy[Box(*edges).slices] = 0
    return copy
