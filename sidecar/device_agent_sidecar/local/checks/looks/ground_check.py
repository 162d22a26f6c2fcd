"""Claims that a bar or the whole page has a colour, or is dark or light."""

from statistics import mode

import cv2
import numpy as np

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Shaded
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.colour_names import Colour, is_called, name_of
from device_agent_sidecar.local.checks.basics.colours import (
    colours_in,
    hsv_of,
)
from device_agent_sidecar.local.checks.places.area_zones import BARS, area_zone
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind

# Shares of full brightness.
_DARK, _LIGHT = 0.35, 0.7
# The samples of a page, across and down.
_GRID = (24, 24)


def check_ground(scene: Scene, claim: Shaded) -> Finding:
    """Check the colour of a bar, or whether the page is dark or light."""
    page = scene.page
    if scene.photographed or any(one.chance(Flag.COVERED) > UNCLEAR for one in page.elements):
        return Finding.doubt(Cause.AMBIGUOUS, "a scrim or a camera changes the screen's colours")
    whole, zone = claim.area == "screen", area_zone(scene, claim.area)
    parts = page.of_kind(Kind.TEXT, Kind.ICON)
    parts = [one for one in parts if scene.region.contains(*one.box.centre)]
    parts = [one for one in parts if whole or one.bar in BARS.get(claim.area, ())]
    grounds = [colours_in(scene, one.box)[1] for one in parts if zone.admits(one.box) >= SURE]
    if len(grounds) < 2:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no {claim.area} was made out")
    if whole and claim.shade in ("dark", "light"):
        return _shade_of_screen(scene, claim.shade, grounds)
    if whole:
        return _colour_of_page(scene, claim.shade, grounds)
    answers = {is_called(ground, claim.shade) for ground in grounds}
    seen = f"the {claim.area} is {' and '.join(sorted(set(map(name_of, grounds))))}"
    return Finding(truth=answers.pop() if len(answers) == 1 else UNCLEAR, seen=seen)


def _colour_of_page(scene: Scene, wanted: str, grounds: list[Colour]) -> Finding:
    """Check the colour of most of the pixels and texts, whatever the bars and buttons have."""
    grid = cv2.resize(scene.pixels[scene.region.slices], _GRID, interpolation=cv2.INTER_NEAREST)
    colours = [hsv_of(*pixel) for pixel in grid.reshape(-1, 3)]
    seen = f"the screen is mostly {mode(map(name_of, colours))}"
    everywhere, behind = (
        np.array([is_called(it, wanted) for it in some]) for some in (colours, grounds)
    )
    if np.mean(everywhere > UNCLEAR) > LEANING and np.mean(behind > UNCLEAR) >= UNCLEAR:
        return Finding(truth=GOOD, seen=seen)
    # Cards may hide most of the page, but not its margins.
    margins = (everywhere.reshape(_GRID)[:, [0, -1]] >= UNCLEAR).mean()
    rare = max(np.mean(everywhere >= UNCLEAR), margins) < 1 - LEANING
    return Finding(truth=1 - GOOD if rare else UNCLEAR, seen=seen)


def _shade_of_screen(scene: Scene, wanted: str, grounds: list[Colour]) -> Finding:
    """A dark photograph or map is no dark theme, so the ground of the texts must agree."""
    levels = scene.grey[scene.region.slices][::8, ::8] / 255
    behind = np.array([value for _, _, value in grounds])
    shares = {
        "dark": min(np.mean(levels < _DARK), np.mean(behind < _DARK)),
        "light": min(np.mean(levels > _LIGHT), np.mean(behind > _LIGHT)),
    }
    shade = max(shares, key=shares.__getitem__)
    if shares[shade] < LEANING:
        return Finding.doubt(Cause.AMBIGUOUS, "the screen is neither plainly dark nor light")
    return Finding(truth=graded(shade == wanted, GOOD), seen=f"the screen is {shade}")
