"""Reads a line again where its box took in an icon, or left out a character."""

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import FAIR, POSSIBLE
from device_agent_sidecar.local.reading.match import TextMatch, matches_in
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# In heights of the line: how much further than the missing characters a box is widened.
_MARGIN = 1


def reframed(scene: Scene, match: TextMatch, wanted: str) -> TextMatch:
    """Return the match in a better box, if there is one, and else the match itself."""
    if match.line.parts:
        return match
    box = _with_its_start(match, wanted) if match.edits else _after_its_icon(scene, match)
    line = box and scene.text.read(box.intersection(scene.frame))
    again = (one for one in matches_in(line, wanted) if not one.edits) if line else iter(())
    return next(again, match)


def _with_its_start(match: TextMatch, wanted: str) -> Box | None:
    """The detector may miss the first character of a faint label."""
    if match.before or match.edits != 1 or fold(wanted)[1:] != fold(match.text):
        return None
    if any(map(str.isdigit, wanted)):
        # A wider box would hide a sign that is set apart.
        return None
    box = match.line.box
    return box._replace(left=box.left - (1 + _MARGIN) * box.height)


def _after_its_icon(scene: Scene, match: TextMatch) -> Box | None:
    """A magnifier before a hint reads as a Q."""
    if len(match.before) != 1 or not match.before.isalpha():
        return None
    icon = scene.page.at(match.line.span_box(0, 1), Kind.ICON)
    text = scene.page.at(match.box, Kind.TEXT)
    if not (icon and text) or icon.chance(Kind.TEXT) > POSSIBLE or icon.box.overlaps(text.box):
        return None
    is_a_magnifier = name_carefully(scene, icon.box).chance("search") > FAIR
    return match.line.box._replace(left=text.box.left) if is_a_magnifier else None
