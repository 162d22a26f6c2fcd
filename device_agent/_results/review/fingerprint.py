"""Identifies the screen that a person saw, so that their decision applies to no other."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation, View
from device_agent._core.result import Result
from device_agent._results.store.evidence_pictures import marks_of
from device_agent._results.store.evidence_request import means_of, region_of
from device_agent_protos.causes import Cause
from device_agent_protos.fingerprint import Edges, blanked, clear_of, digest, ignorable
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import STATE_MARK, Pixels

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
    ignored: tuple[Edges, ...] = ()
    marks: tuple[Edges, ...] = ()
    redacted: tuple[Edges, ...] = ()
    region: Edges | None = None
    context: str = ""
    reusable: bool
    """False where the picture hides what matters: only a run that is waiting takes the answer."""

    @classmethod
    def of(cls, observation: Observation, result: Result, trail: Trail) -> "ScreenFingerprint":
        """Take the fingerprint of the screen that a result was judged on."""
        pixels = observation.view.pixels
        marks = tuple(marks_of(observation, result))
        region = region_of(trail.request)
        ignored = _ignored(observation, result, trail)
        hidden = result.cause in _HIDING_CAUSES or observation.frame.protected
        return cls(
            width=pixels.shape[1],
            height=pixels.shape[0],
            digest=digest(pixels, ignored),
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
        return self._is_close(pixels) and digest(pixels, self.ignored) == self.digest

    def is_alike(self, view: View) -> bool:
        """Say whether the screen is roughly the same, and shows nothing that is now redacted."""
        return set(view.redacted) <= set(self.redacted) and self._is_close(view.pixels)

    def _is_close(self, pixels: Pixels) -> bool:
        if pixels.shape[:2] != (self.height, self.width):
            return False
        then = np.frombuffer(bytes.fromhex(self.thumbnail), np.uint8).astype(int)
        now = np.frombuffer(_thumbnail(pixels, self.ignored), np.uint8)
        return bool(np.abs(then - now).max() <= _ALIKE_LEVELS)


def differs_by_noise_only(one: Pixels, other: Pixels, ignored: Sequence[Edges]) -> bool:
    """Compare two pictures of one size at full resolution, outside the ignored regions."""
    import cv2

    first, second = (cv2.blur(blanked(pixels, ignored), _NOISE_PATCH) for pixels in (one, other))
    return bool(cv2.absdiff(first, second).max() <= _NOISE_LEVELS)


def are_equal(one: Pixels, other: Pixels, ignored: Sequence[Edges]) -> bool:
    """Say whether two pictures are the same outside the ignored regions."""
    return np.array_equal(blanked(one, ignored), blanked(other, ignored))


def question_key(claim: str, trail: Trail) -> str:
    """Hash everything besides the pixels that the answer depends on."""
    request, means = trail.request, means_of(trail.request, claim)
    folded = f"{claim} {means}".casefold()
    context = request.cloud.context if request else ""
    region = region_of(request)
    key = hashlib.sha256(ascii((claim.strip(), context, region and tuple(region))).encode())
    key.update(means.encode())
    for reference in sorted(request.references, key=lambda one: one.name) if request else ():
        if reference.name.partition(STATE_MARK)[0].casefold() in folded:
            key.update(reference.picture.encoded or reference.picture.raw.bgr)
    return key.hexdigest()


def _ignored(observation: Observation, result: Result, trail: Trail) -> tuple[Box, ...]:
    """Return what changes by itself, except where the claim is about it."""
    view, claim = observation.view, f"{result.claim} {result.means or ''}"
    boxes = ignorable(
        view.pixels, claim, masked=view.masked, live=observation.live, clock=trail.clock
    )
    if region := region_of(trail.request):
        boxes = [box for box in boxes if 2 * box.intersection(region).area <= region.area]
    return clear_of(marks_of(observation, result), boxes)


def _thumbnail(pixels: Pixels, ignored: Sequence[Edges]) -> bytes:
    import cv2

    grey = blanked(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8), ignored)
    return cv2.resize(grey, _THUMBNAIL, interpolation=cv2.INTER_AREA).tobytes()
