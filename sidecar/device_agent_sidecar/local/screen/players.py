"""Finds the buttons of a media player."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes

_BACK, _ONWARD = ("previous", "rewind"), ("next", "fast_forward")


def player_buttons(scene: Scene) -> list[Box]:
    """Return the box round each "previous" and the "next" in its row."""
    shapes = sorted(icon_shapes(scene, scene.frame), key=lambda box: -box.area)
    glyphs = name_boxes(scene, shapes[:MOST_SHAPES])
    back, onward = (
        [g.box for g in glyphs if g.chance(*names) > LEANING] for names in (_BACK, _ONWARD)
    )
    return [
        Box.around([one, other])
        for one in back
        for other in onward
        if one.right < other.left and one.top < other.centre[1] < one.bottom
    ]
