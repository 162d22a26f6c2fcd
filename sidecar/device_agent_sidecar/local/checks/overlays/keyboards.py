"""Claims about a keyboard of some kind."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.overlays.keys import digit_keys, letter_keys
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.scene import Scene


def check_kind_of_keyboard(scene: Scene, words: str) -> Finding | None:
    """Check for a keyboard of letters or of digits. Return None if words name neither."""
    if not (wanted := lexicon().meaning("KEYS", words)):
        return None
    pads = {"letters": letter_keys(scene), "digits": digit_keys(scene)}
    if box := pads.pop(wanted):
        seen = f"a keyboard of {wanted} is showing at {scene.where(box)}"
        return Finding(truth=GOOD, seen=seen, boxes=(box,))
    other, box = pads.popitem()
    if box and not absence_doubt(scene, scene.region):
        return Finding(truth=1 - FAIR, seen=f"the keyboard has {other}", fails_only=True)
    shown = showing(scene, Overlay.KEYBOARD)
    if shown.truth < NEGLIGIBLE and not shown.cause:
        # A pad of digits may be taken for a part of the page.
        return absence_doubt(scene, scene.region) or replace(shown, fails_only=True)
    return Finding.doubt(Cause.LOW_CONFIDENCE, f"no keyboard of {wanted} was made out")
