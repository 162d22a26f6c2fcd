"""Identifies the screen that a person saw, so that their decision applies to no other."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation, View
from device_agent._core.result import Result
from device_agent._results.store.evidence_pictures import marks_of
from device_agent._results.store.evidence_request import region_of
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_Edges = tuple[int, int, int, int]
# The measured extent of a spinner differs a little from one look to the next.
_LIVE_MARGIN = 8
# When most of a screen moves, what is left cannot identify it.
_MAX_LIVE_SHARE = 0.5
_THUMBNAIL = (24, 24)
_ALIKE_LEVELS = 10
# Averaged over a patch, a camera's noise stays under this, and a changed stroke of text does not.
_NOISE_PATCH = (5, 5)
_NOISE_LEVELS = 20
# Such a picture hides what the claim is about, so an equal one may hide something else.
_HIDING_CAUSES = (Cause.REDACTED, Cause.PROTECTED_SCREEN)


@dataclass(frozen=True, kw_only=True)
class ScreenFingerprint:
    """The size, digest and thumbnail of a screen, without the regions that move."""

    width: int
    height: int
    digest: str
    thumbnail: str
    ignored: tuple[_Edges, ...] = ()
    marks: tuple[_Edges, ...] = ()
    redacted: tuple[_Edges, ...] = ()
    region: _Edges | None = None
    context: str = ""
    reusable: bool
    """False where the picture hides what matters: only a run that is waiting takes the answer."""

    @classmethod
    def of(cls, observation: Observation, result: Result, trail: Trail) -> "ScreenFingerprint":
        """Take the fingerprint of the screen that a result was judged on."""
        pixels = observation.view.pixels
        marks = tuple(marks_of(observation, result))
        region = region_of(trail.request)
        ignored = _ignorable(observation, (*marks, region) if region else marks)
        hidden = result.cause in _HIDING_CAUSES or observation.frame.protected
        return cls(
            width=pixels.shape[1],
            height=pixels.shape[0],
            digest=_digest(pixels, ignored),
            thumbnail=_thumbnail(pixels, ignored).hex(),
            ignored=ignored,
            marks=marks,
            redacted=observation.view.redacted,
            region=region,
            context=trail.request.cloud.context if trail.request else "",
            reusable=not hidden,
        )

    def is_identical(self, pixels: Pixels) -> bool:
        """Say whether the pixels are the same, outside the ignored regions."""
        return self._is_close(pixels) and _digest(pixels, self.ignored) == self.digest

    def is_alike(self, view: View) -> bool:
        """Say whether the screen is roughly the same, and shows nothing that is now redacted."""
        return set(view.redacted) <= set(self.redacted) and self._is_close(view.pixels)

    def _is_close(self, pixels: Pixels) -> bool:
        if pixels.shape[:2] != (self.height, self.width):
            return False
        then = np.frombuffer(bytes.fromhex(self.thumbnail), np.uint8).astype(int)
        now = np.frombuffer(_thumbnail(pixels, self.ignored), np.uint8)
        return bool(np.abs(then - now).max() <= _ALIKE_LEVELS)


def differs_by_noise_only(one: Pixels, other: Pixels, ignored: Sequence[_Edges]) -> bool:
    """Compare two pictures of one size at full resolution, outside the ignored regions."""
    import cv2

    first, second = (cv2.blur(_blanked(pixels, ignored), _NOISE_PATCH) for pixels in (one, other))
    return bool(cv2.absdiff(first, second).max() <= _NOISE_LEVELS)


def are_equal(one: Pixels, other: Pixels, ignored: Sequence[_Edges]) -> bool:
    """Say whether two pictures are the same outside the ignored regions."""
    return np.array_equal(_blanked(one, ignored), _blanked(other, ignored))


def question_key(claim: str, trail: Trail) -> str:
    """Hash everything besides the pixels that the answer depends on."""
    request, folded = trail.request, claim.casefold()
    context = request.cloud.context if request else ""
    region = region_of(request)
    key = hashlib.sha256(ascii((claim.strip(), context, region and tuple(region))).encode())
    for reference in sorted(request.references, key=lambda one: one.name) if request else ():
        if reference.name.casefold() in folded:
            key.update(reference.picture.encoded or reference.picture.raw.bgr)
    return key.hexdigest()


def _ignorable(observation: Observation, marks: Sequence[Box]) -> tuple[Box, ...]:
    """Masked and live regions, except those that the claim is about."""
    height, width = observation.view.pixels.shape[:2]
    live = [box.grown(_LIVE_MARGIN, _LIVE_MARGIN) for box in observation.live]
    if sum(box.area for box in live) > _MAX_LIVE_SHARE * width * height:
        live = []
    return tuple(
        box
        for box in (*observation.view.masked, *live)
        if not any(2 * box.intersection(mark).area > mark.area for mark in marks)
    )


def _digest(pixels: Pixels, ignored: Sequence[_Edges]) -> str:
    return hashlib.blake2b(_blanked(pixels, ignored).data, digest_size=32).hexdigest()


def _thumbnail(pixels: Pixels, ignored: Sequence[_Edges]) -> bytes:
    import cv2

    grey = _blanked(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8), ignored)
    return cv2.resize(grey, _THUMBNAIL, interpolation=cv2.INTER_AREA).tobytes()


def _blanked(pixels: Pixels, ignored: Iterable[_Edges]) -> Pixels:
    copy = pixels.copy()
    for edges in ignored:
        copy[Box(*edges).slices] = 0
    return copy
