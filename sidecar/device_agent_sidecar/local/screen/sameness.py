"""Says whether an entry is drawn just as its neighbours are, so that nothing marks it."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.reading.underlines import underline_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.indicators import row_of
from device_agent_sidecar.local.screen.ink import Bgr, ink_and_ground
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Tie

# Distances between colours, in levels: two inks or grounds, and two rims, that look alike.
_SAME_INK, _SAME_GROUND, _SAME_RIM = 40, 8, 10
# So many must look like it. Of two, either may be the marked one.
_FEWEST_TWINS = 2
_RIM_PX = 4
# Levels between the channels of a grey, and of a colour.
_GREY, _VIVID = 25, 90


def is_unmarked(scene: Scene, element: Element) -> bool:
    """Tell whether most of a row's or a tile's siblings have its look, down to the border."""
    page = scene.page
    lead = page.lead_of(element)
    others = [one for one in page.tied(lead, Tie.SIBLING) if one is not lead]
    others = [one for one in others if one.kind is lead.kind is Kind.TEXT]
    if scene.photographed or lead.chance(Flag.COVERED) > POSSIBLE:
        return False
    boxes = [one.box for one in (lead, *others)]
    twins = [one for one in others if _look_alike(scene, lead, one, boxes)]
    # A bar always has an open tab, so if all look alike the mark is one that is not measured.
    in_a_bar = lead.chance(Bar.NONE) < UNCLEAR
    enough = len(twins) >= max(_FEWEST_TWINS, len(others) / 2)
    favoured = lead.chance(Flag.SELECTED) > (LEANING if twins == others else POSSIBLE)
    return enough and not favoured and not (in_a_bar and twins == others)


def is_the_dull_one(scene: Scene, text: Box) -> bool:
    """Tell whether a grey text has one neighbour in its row, on its ground and in a colour."""
    others = [it for it in row_of(scene, text) if not it.contains(*text.centre)]
    if len(others) != 1:
        return False
    (ink, ground), (its_ink, its_ground) = (ink_and_ground(scene, it) for it in (text, *others))
    one_ground = np.linalg.norm(ground - its_ground) < _SAME_GROUND
    underlined = underline_of(scene.pixels, text) and not underline_of(scene.pixels, others[0])
    return bool(one_ground and np.ptp(ink) < _GREY < _VIVID < np.ptp(its_ink) and not underlined)


def _look_alike(scene: Scene, one: Element, other: Element, boxes: list[Box]) -> bool:
    looks = (np.stack(ink_and_ground(scene, it.box)) for it in (one, other))
    inks, grounds = np.linalg.norm(np.subtract(*looks), axis=1)
    rims = [_rim_of(scene, it.box, boxes) for it in (one, other)]
    return bool(
        inks < _SAME_INK
        and grounds < _SAME_GROUND
        and np.linalg.norm(rims[0] - rims[1]) < _SAME_RIM
        and _ornaments(scene, one) == _ornaments(scene, other)
    )


def _rim_of(scene: Scene, box: Box, boxes: list[Box]) -> Bgr:
    """Return the colour along the upper and lower edges of a text's own plate."""
    plate = plate_of(scene, box, (it for it in boxes if it != box))
    if plate is None:
        return ink_and_ground(scene, box)[1]
    around = scene.pixels[plate.box.grown(0, _RIM_PX).intersection(scene.frame).slices]
    return np.asarray(np.vstack([around[:_RIM_PX], around[-_RIM_PX:]]).mean(axis=(0, 1)))


def _ornaments(scene: Scene, lead: Element) -> tuple[int, bool]:
    """Count what is drawn in a text's row, as a tick is, and say if a line is under it."""
    drawn = [one for one in scene.page.elements if is_a_symbol(one) and one.bar is lead.bar]
    count = sum(one.box.top < lead.box.centre[1] < one.box.bottom for one in drawn)
    return count, underline_of(scene.pixels, lead.box) is not None
