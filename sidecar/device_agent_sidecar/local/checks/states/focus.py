"""Says which text field has the focus."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import (
    GOOD,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.structure.fields import field_named_by
from device_agent_sidecar.local.screen.ink import Bgr
from device_agent_sidecar.local.screen.inputs import Input
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.text_fields import drawn_fields

# Levels between the channels of a colour that is no grey, and the place of blue among them.
_VIVID, _BLUE = 50, 0


def by_its_caret(scene: Scene, box: Box) -> Finding | None:
    """Tell whether the field at a box has the focus. A caret blinks, so none proves nothing."""
    own = field_named_by(scene, box)
    typing = [one for one, chance in drawn_fields(scene) if chance >= GOOD and one.caret]
    typing = typing or _outlined_in_colour(scene)
    if own is None or len(typing) != 1:
        return None
    seen = f"the caret or the coloured outline is on the field at {scene.where(typing[0].box)}"
    truth = GOOD if own.input.box == typing[0].box else 1 - GOOD
    return Finding(truth=truth, seen=seen, boxes=(own.input.box, typing[0].box))


def _outlined_in_colour(scene: Scene) -> list[Input]:
    """Return the fields whose edge has a colour, where another's is grey."""
    edges = {one: _edge_of(one) for one, chance in drawn_fields(scene) if chance >= UNCLEAR}
    coloured = [one for one, edge in edges.items() if np.ptp(edge) > _VIVID]
    # Red marks an error, and green a valid entry.
    judged = any(edges[one].argmax() != _BLUE for one in coloured)
    return coloured if len(coloured) < len(edges) and not judged else []


def _edge_of(one: Input) -> Bgr:
    """Return the most vivid colour across the lower edge of a field."""
    box = one.box._replace(top=one.box.bottom - 2, bottom=one.box.bottom + one.unit // 4 + 2)
    rows = np.median(one.scene.pixels[box.intersection(one.scene.frame).slices], axis=1)
    return np.asarray(rows[np.ptp(rows, axis=1).argmax()] if len(rows) else (0, 0, 0))
