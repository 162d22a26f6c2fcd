"""Says when "not found" does not prove "not there"."""

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.scene import Scene


def frame_doubt(scene: Scene) -> Finding | None:
    """Say why nothing at all can be concluded from this frame, or return None."""
    if scene.protected:
        return Finding.doubt(Cause.PROTECTED_SCREEN, "the device withheld the screen's pixels")
    if is_blank(scene):
        return Finding.doubt(Cause.BLANK_SCREEN, "the screen is blank, which proves nothing absent")
    return None


def absence_doubt(scene: Scene, area: Box) -> Finding | None:
    """Say why a thing that was not found in an area might be there all the same."""
    if scene.unsettled:
        return Finding.doubt(Cause.UNSETTLED, "the screen never stopped moving")
    if scene.memo("black inside", lambda: legibility.is_black_between_bars(scene.grey)):
        return Finding.doubt(Cause.BLANK_SCREEN, "the screen is black between its system bars")
    if defect := scene.memo("defect", lambda: legibility.defect_of(scene.grey)):
        return Finding.doubt(Cause.UNREADABLE, f"the picture is {defect}")
    return covering(scene, area)


def covering(scene: Scene, area: Box) -> Finding | None:
    """Return a doubt if glare or a redaction covers any of an area."""
    area = area.intersection(scene.region)
    for boxes, cause, what in (
        (scene.redacted, Cause.REDACTED, "a redacted region"),
        (scene.unreadable, Cause.UNREADABLE, "an unreadable region"),
    ):
        if box := next((box for box in boxes if box.overlaps(area)), None):
            return Finding.doubt(cause, f"{what} at {scene.where(box)} may hide it", (box,))
    return None


def is_blank(scene: Scene) -> bool:
    """Tell whether the whole frame is blank."""
    photographed = scene.photographed
    return scene.memo(
        ("blank", photographed), lambda: legibility.is_blank(scene.grey, photographed=photographed)
    )
