"""Says whether a spinner is turning."""

from device_agent_protos.causes import Cause
from device_agent_sidecar.evidence.calibration import pooled
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CONFIRMED, FAIR, UNCLEAR
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind


def spinner_on(scene: Scene) -> Finding:
    """Check whether a spinner is showing."""
    # At one angle, a spinner is the letter C.
    letters = [one for one in scene.page.of_kind(Kind.TEXT) if one.box.width < 1.5 * one.box.height]
    chances = {
        one.box: pooled(one.chance(Kind.SPINNER), name_carefully(scene, one.box).chance("spinner"))
        for one in (*scene.page.of_kind(Kind.SPINNER, Kind.ICON, Kind.RADIO), *letters)
    }
    box = max(chances, key=chances.__getitem__, default=None)
    chance = chances[box] if box else 0.0
    bars = [bounds(n) for n in scene.nodes if n.visible and n.class_name.endswith("ProgressBar")]
    if box and chance >= UNCLEAR:
        listed = any(box.overlaps(bar) for bar in bars)
        truth = CONFIRMED if listed or any(box.overlaps(live) for live in scene.live) else chance
        seen = f"a spinner is showing at {scene.where(box)}"
        return Finding(truth=truth, seen=seen, boxes=(box,), by_hierarchy=listed)
    if round_ones := [b for b in (*scene.live, *bars) if b.height / 2 < b.width < 2 * b.height]:
        seen = f"something at {scene.where(round_ones[0])} may be a spinner"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, tuple(round_ones))
    truth = max(chance / 2, (1 - FAIR) * bool(scene.photographed or scene.live))
    return Finding(truth=truth, seen="no spinner is showing", from_absence=True)
