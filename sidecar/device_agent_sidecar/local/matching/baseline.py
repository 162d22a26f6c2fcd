"""Whether a screen looks as it did when its baseline was approved."""

from collections.abc import Iterable

import numpy as np

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1.screen_pb2 import Reference
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.matching import difference
from device_agent_sidecar.local.matching.difference import Mask
from device_agent_sidecar.local.matching.template import decode
from device_agent_sidecar.local.snapshot import Snapshot

_NAMED_PLACES = 3


def compare_baseline(snapshot: Snapshot, reference: Reference) -> Finding:
    """Any unmasked difference fails, however small a share of the screen it is."""
    stored, alpha = decode(reference)
    called = f'the baseline "{reference.name.removeprefix(pictures.BASELINES)}"'
    origin = next(
        (b for b in (snapshot.frame, snapshot.region) if stored.shape[:2] == (b.height, b.width)),
        None,
    )
    if origin is None:
        height, width = stored.shape[:2]
        sizes = f"{width}x{height}, not {snapshot.region.width}x{snapshot.region.height}"
        return Finding.doubt(Cause.BAD_INPUT, f"{called} is {sizes}: approve one for this screen")
    region = snapshot.region
    inside = _relative(region, origin).slices
    masked = _painted(map(Box.from_wire, reference.masked), Box(0, 0, origin.width, origin.height))
    if alpha is not None:
        masked |= alpha < 128
    masked = masked[inside] | _painted((*snapshot.masked, *snapshot.redacted), region)
    if masked.all():
        return Finding.doubt(Cause.BAD_INPUT, f"the masks leave nothing of {called} to compare")
    return _compare(snapshot, stored[inside], masked, called)


def _compare(snapshot: Snapshot, expected: Pixels, masked: Mask, called: str) -> Finding:
    region = snapshot.region
    actual, glare = snapshot.pixels[region.slices], _painted(snapshot.unreadable, region) & ~masked
    compare = difference.of_photographs if snapshot.photographed else difference.of_screenshots
    plain, faint = compare(expected, actual, masked | glare)
    if not faint.any():
        return _agreement(snapshot, called, masked, glare)
    places = difference.places(plain if plain.any() else faint)
    drawn = difference.draw(expected, actual, faint, places, masked | glare)
    boxes = tuple(box.mapped((1, 0, region.left, 0, 1, region.top, 0, 0, 1)) for box in places)
    cause = Cause.UNSETTLED if snapshot.unsettled else None if plain.any() else Cause.LOW_CONFIDENCE
    differs = "may differ" if cause else "differs"
    return Finding(
        truth=NO_IDEA if cause else 0.002,
        cause=cause,
        seen=f"the screen {differs} from {called} {_listed(snapshot, boxes)}",
        boxes=boxes,
        difference_png=pictures.encode_png(drawn),
    )


def _agreement(snapshot: Snapshot, called: str, masked: Mask, glare: Mask) -> Finding:
    if glare.any():
        return Finding.doubt(Cause.UNREADABLE, f"part of {called} lies in an unreadable region")
    if snapshot.unsettled:
        return Finding.doubt(Cause.UNSETTLED, "the screen never stopped moving")
    left_out = f", with {max(1, round(100 * masked.mean()))}% masked" if masked.any() else ""
    truth = 0.98 if snapshot.photographed else 0.998
    return Finding(truth=truth, seen=f"the screen matches {called}{left_out}")


def _listed(snapshot: Snapshot, boxes: tuple[Box, ...]) -> str:
    named = [
        f"{snapshot.where(box)} ({box.width}x{box.height} px)" for box in boxes[:_NAMED_PLACES]
    ]
    more = f" and {len(boxes) - len(named)} more" if len(boxes) > len(named) else ""
    moving = all(any(box.overlaps(live) for live in snapshot.live) for box in boxes)
    return f"at {', '.join(named)}{more}{'; mask what keeps changing' if moving else ''}"


def _relative(box: Box, origin: Box) -> Box:
    return box.mapped((1, 0, -origin.left, 0, 1, -origin.top, 0, 0, 1))


def _painted(boxes: Iterable[Box], area: Box) -> Mask:
    mask = np.zeros((area.height, area.width), bool)
    for box in boxes:
        mask[_relative(box, area).slices] = True
    return mask
