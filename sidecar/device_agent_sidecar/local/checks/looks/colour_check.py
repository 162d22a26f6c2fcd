"""Claims that a text, a button or an icon has a named colour."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Coloured, Form
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.colour_names import HUES, Colour, is_called, name_of
from device_agent_sidecar.local.checks.basics.colours import (
    border_of,
    colours_in,
    has_colour,
    is_on_a_plate,
)
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.looks.plate_check import check_plate
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.checks.search.text_search import TextSighting
from device_agent_sidecar.local.checks.states.lamp_check import check_lit
from device_agent_sidecar.local.screen.lettered_icons import icons_over
from device_agent_sidecar.local.screen.scene import Scene

# Shares of full brightness.
_BLACK, _DARK = 0.2, 0.35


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
