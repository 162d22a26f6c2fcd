"""Claims that a text, a button, an icon or a bar has a named colour."""

from dataclasses import replace
from statistics import mode

import cv2
import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Coloured, Form, Shaded
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING, STRONG, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.colour_names import HUES, Colour, is_called, name_of
from device_agent_sidecar.local.checks.basics.colours import (
    border_of,
    colours_in,
    has_colour,
    hsv_of,
    is_on_a_plate,
)
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.looks.plate_check import check_plate
from device_agent_sidecar.local.checks.places.area_zones import BARS, area_zone
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.checks.search.text_search import TextSighting
from device_agent_sidecar.local.checks.states.lamp_check import check_lit
from device_agent_sidecar.local.screen.lettered_icons import icons_over
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind

# Shares of full brightness.
_BLACK, _DARK, _LIGHT = 0.2, 0.35, 0.7
# The samples of a page, across and down.
_GRID = (24, 24)


def check_colour(finder: Finder, claim: Coloured) -> Finding:
    search, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding) and len(parts := _in_longer_texts(search)) == 1:
        labels = parts
    if isinstance(labels, Finding) and claim.target.noun == Role.LAMP:
        # A lamp that is not lit has no colour.
        lit = check_lit(finder, claim.target)
        return replace(lit, fails_only=True) if lit.truth < UNCLEAR else labels
    if isinstance(labels, Finding):
        return check_plate(finder, claim) or labels
    return agreed([resting_on(_colour_at(finder.scene, claim, label), label) for label in labels])


def _in_longer_texts(search: TargetSearch) -> list[TargetCandidate]:
    """A link has a colour of its own in its sentence."""
    found = (seen.sighting for seen in search.seen if isinstance(seen.sighting, TextSighting))
    unplaced = not (search.target.places or search.target.rank or search.target.every)
    return [
        TargetCandidate(one)
        for one in found
        if unplaced and one.probability >= SURE and not one.remark
    ]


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


def _is_deep(scene: Scene, box: Box, ground: Colour) -> bool:
    """Tell whether a text is on a plate in a dark colour, such as navy."""
    return ground[2] > _BLACK and is_on_a_plate(scene, box)


def _colour_at(scene: Scene, claim: Coloured, label: TargetCandidate) -> Finding:
    ink, ground = colours_in(scene, label.sighting.box)
    seen = (
        f"{label.sighting.name} at {scene.where(label.box)} is {name_of(ink)} on {name_of(ground)}"
    )
    as_ink, as_ground = (is_called(colour, claim.colour) for colour in (ink, ground))
    target = claim.target
    truth = as_ground if claim.part == "ground" else as_ink
    if claim.part == "border":
        border = border_of(scene, label.box)
        truth = is_called(border, claim.colour) if border else UNCLEAR
        seen = f"{seen}, with {f'a {name_of(border)}' if border else 'no plain'} border"
    elif claim.part:
        # A card's colour need not reach to its label.
        own = claim.part == "ink" or target.noun == "button" or is_on_a_plate(scene, label.box)
        truth = truth if own else UNCLEAR
    elif target.form is Form.TEXT and target.noun in ("button", "item", "tab"):
        # A filled button has the colour of its fill; a flat one that of its text.
        filled = ground[1] > (0.2 if as_ground > UNCLEAR else 0.3) and (
            ground[2] > 0.3 or _is_deep(scene, label.box, ground)
        )
        if not filled and (drawn := icons_over(scene, label.box)):
            # A call's buttons are coloured discs with a word under each.
            truth = max(as_ink, has_colour(scene, drawn[0].box, claim.colour))
            truth = truth if claim.colour in HUES else min(max(truth, as_ground), UNCLEAR)
        elif filled:
            truth = as_ground if as_ground > UNCLEAR or as_ink < UNCLEAR else UNCLEAR
        elif claim.colour not in HUES or target.noun != "button":
            truth = (
                min(max(as_ink, as_ground), UNCLEAR)
                if claim.colour not in HUES
                else max(as_ink, UNCLEAR)
            )
    elif target.form is Form.ICON and has_colour(scene, label.box, claim.colour) > UNCLEAR:
        truth = STRONG
    elif (
        target.noun != "text"
        and as_ink < UNCLEAR <= as_ground
        and (as_ground > UNCLEAR or ground[2] > _DARK)
    ):
        truth = UNCLEAR
    # A camera shifts hues and washes them out.
    washed = scene.photographed and (claim.colour not in HUES or ink[1] < 0.3)
    unclear = truth == UNCLEAR or washed
    return Finding(truth=truth, seen=seen, cause=Cause.LOW_CONFIDENCE if unclear else None)
