"""Says whether an icon, a button or an option is on, where it is its own switch."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import FAIR, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.greying import looks_available
from device_agent_sidecar.local.screen.ink import contrast_in, ink_and_ground
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_in
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role

# Levels between the channels of a grey, and of a colour.
_GREY, _VIVID = 30, 70
# The share of another's contrast that a dim icon has at most, and of its size at least.
_DIM, _LIKE_SIZE = 0.65, 0.65


def looks_on(scene: Scene, box: Box, element: Element) -> float:
    """Return the chance that what was found in a box is drawn as being on."""
    if scene.photographed or element.chance(Flag.COVERED) > POSSIBLE:
        return UNCLEAR
    if element.kind is Kind.ICON:
        return _among_icons(scene, element)
    if element.chance(Role.BUTTON, Role.OPTION) < UNCLEAR or element.chance(Bar.NONE) < UNCLEAR:
        return UNCLEAR
    if looks_available(scene, box, element, []) < 1 - LEANING:
        return 1 - FAIR
    # "Sport" is on if it is the chosen mode. "A/C" may only have the focus.
    words = scene.text.read(box).text
    a_mode = lexicon().has("A_MODE", words)
    if lexicon().has("QUICK_SETTING", words) or not (a_mode or element.role is Role.OPTION):
        return UNCLEAR
    chosen = selection_in(scene, box, element)[0]
    return chosen if a_mode else min(chosen, FAIR)


def _among_icons(scene: Scene, icon: Element) -> float:
    """An icon is likely lit if it alone in its row has a colour, and off if it is dim."""
    box, size = icon.box, max(icon.box.width, icon.box.height)
    symbols = (one.box for one in scene.page.elements if one is not icon and is_a_symbol(one))
    level = (it for it in symbols if it.top < box.centre[1] < it.bottom)
    row = [it for it in level if _LIKE_SIZE < max(it.width, it.height) / size < 1 / _LIKE_SIZE]
    if len(row) < 2:
        return UNCLEAR
    tint, *tints = (np.ptp(ink_and_ground(scene, it), axis=1).max() for it in (box, *row))
    contrast, strongest = contrast_in(scene, box), max(contrast_in(scene, it) for it in row)
    if max(tints) < _GREY and tint > _VIVID:
        # An error, a firm's mark or an avatar has a colour too, so this only fails "it is off".
        return FAIR
    return 1 - FAIR if tint < _GREY and contrast < _DIM * strongest else UNCLEAR
