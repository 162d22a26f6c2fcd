"""Finds a checkbox that the detector took for a letter of its label, or for a text."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, graded
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import Kind
from device_agent_sidecar.local.screen.toggles import Toggle

# These characters are drawn as a box.
_BOXY_CHARACTERS = "口囗回日田"
_SQUARE = 1.2
# So sure must the namer be. What it names so is seldom anything else.
_LIKELY = 0.9


def merged_checkbox(scene: Scene, label: Element) -> Toggle | None:
    """Return the one such checkbox of a label. Only one network sees it, so it passes nothing."""
    line, words = label.box, scene.text.read(label.box).text
    start = line._replace(left=line.left - 2 * line.height, right=line.left + line.height)
    boxes = [] if words[:1] in _BOXY_CHARACTERS else icon_shapes(scene, start)
    owned = [one for one, own in scene.page.belongings(label) if own > FAIR]
    boxes += [one.box for one in owned if one.kind is Kind.TEXT]
    boxes = [box for box in boxes if _is_square(box) and box.height > LEANING * line.height]
    named = {box: name_carefully(scene, box) for box in boxes}
    sure = {
        on: box
        for box, glyph in named.items()
        for on in (True, False)
        if glyph.chance(f"checkbox_{'on' if on else 'off'}") > _LIKELY
    }
    if len(sure) != 1:
        return None
    on, box = sure.popitem()
    return Toggle(replace(label, box=box), Kind.CHECKBOX, GOOD, graded(on, FAIR))


def _is_square(box: Box) -> bool:
    return max(box.width, box.height) < _SQUARE * min(box.width, box.height)
