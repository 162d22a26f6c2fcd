"""Tells a map from other artwork."""

import re

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import GOOD, UNCLEAR
from device_agent_sidecar.local.screen.artwork import Patch, artwork_of
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind

# The shares of the screen that detail covers in the sparsest map, and in one that is sure.
_LEAST_SHARE, _SURE_SHARE = 0.02, 0.1
# A photograph has more colours than a map, and a dial or a pattern has fewer.
_PLAINNESS = (0.68, 0.9)
_PLAINEST = 0.93
_TO_THE_TURN = re.compile(r"(in )?\d[\d.,]{0,2} ?(m|ft|yd|km|mi|米|公里)(\b(?!/)|后|$)", re.I)
_LEAST_SPREAD, _FEWEST_NAMES = 0.45, 4
# With this many scattered names, a map may be of any colours.
_MANY_NAMES = 20


def maps_of(scene: Scene) -> list[tuple[Box, float]]:
    """Return all that may be a map, each with the chance that it is one."""
    patches = [one for one in artwork_of(scene).patches if one.share >= _LEAST_SHARE]
    patches = [one for one in patches if not _is_other_artwork(scene, one.box)]
    found = [(one.box, GOOD if _is_a_map(scene, one) else UNCLEAR) for one in patches]
    modelled = (one.box for one in scene.page.of_kind(Kind.MAP))
    return found + [
        (box, UNCLEAR) for box in modelled if not any(box.overlaps(it.box) for it in patches)
    ]


def _is_other_artwork(scene: Scene, box: Box) -> bool:
    """Tell whether a picture has neither the names of a map nor its lines on flat colours."""
    art = artwork_of(scene)
    flat = _PLAINNESS[0] < art.plainness(box) < _PLAINEST
    if scene.photographed or (flat and art.spread_of_lines(box) > _LEAST_SPREAD / 3):
        return False
    if len(_scattered_names(scene, box)) >= _FEWEST_NAMES:
        return False
    # A map that guides may be shaded, and have no names.
    numbers = (one.box for one in scene.page.of_kind(Kind.TEXT) if one.has_digit > UNCLEAR)
    return not any(_TO_THE_TURN.match(scene.text.read(it).text) for it in numbers)


def _is_a_map(scene: Scene, patch: Patch) -> bool:
    """Tell whether thin lines run all over a few flat colours, among names in no order."""
    art, box = artwork_of(scene), patch.box
    if scene.photographed or patch.share < _SURE_SHARE or art.spread_of_lines(box) < _LEAST_SPREAD:
        return False
    names = len(_scattered_names(scene, box))
    modelled = any(share_inside(one.box, box) > UNCLEAR for one in scene.page.of_kind(Kind.MAP))
    flat = _PLAINNESS[0] < art.plainness(box) < _PLAINNESS[1]
    return names >= _MANY_NAMES or (flat and (modelled or names >= _FEWEST_NAMES))


def _scattered_names(scene: Scene, area: Box) -> list[Box]:
    """Return the texts with no digit that stand in no row or column, if they are most texts."""
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if area.contains(*one.box.centre)]
    words = [one.box for one in texts if max(one.has_digit, one.chance(Flag.COVERED)) < UNCLEAR]
    scattered = [box for box in words if not any(_line_up(box, it) for it in words if it != box)]
    return scattered if 3 * len(scattered) >= len(texts) else []


def _line_up(one: Box, other: Box) -> bool:
    slack = max(1, one.height // 10)
    level = max(abs(one.top - other.top), abs(one.bottom - other.bottom)) <= slack
    return level or min(abs(one.left - other.left), abs(one.centre[0] - other.centre[0])) <= slack
