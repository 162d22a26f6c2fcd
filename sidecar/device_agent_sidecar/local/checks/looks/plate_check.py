"""Claims about the colour of a round or floating button, which has no words on it."""

from device_agent_sidecar.claims.model import Coloured, Form, Subject, Wording
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, UNCLEAR
from device_agent_sidecar.local.checks.basics.colour_names import is_called, name_of
from device_agent_sidecar.local.checks.basics.colours import hsv_of
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed
from device_agent_sidecar.local.checks.places.holders import holder_named, in_a_holder
from device_agent_sidecar.local.screen.surfaces import Surface, surfaces_under
from device_agent_sidecar.local.screen.terms import Flag, Kind


def check_plate(finder: Finder, claim: Coloured) -> Finding | None:
    """Check the plates that a claim's words describe. Return None if there are none."""
    scene, target = finder.scene, claim.target
    dimmed = any(one.chance(Flag.COVERED) > UNCLEAR for one in scene.page.elements)
    if target.form is not Form.TEXT or target.wording is Wording.QUOTED or target.rank:
        return None
    if dimmed or scene.photographed or claim.part not in ("", "ground"):
        return None
    findings = [
        Finding(
            truth=is_called(colour, claim.colour),
            seen=f"the plate at {scene.where(one.box)} is {name_of(colour)}",
            boxes=(one.box,),
        )
        for one in _buttons(finder, target)
        for colour in [hsv_of(*one.colour)]
    ]
    return agreed(findings) if findings else None


def _buttons(finder: Finder, target: Subject) -> list[Surface]:
    scene, sort = finder.scene, holder_named(target.name)
    if sort not in ("floating button", "round button"):
        return []
    zones = finder.search_for(target).zones
    return [
        plate
        for one in scene.page.of_kind(Kind.ICON)
        if all(zone.admits(one.box) >= GOOD for zone in zones)
        and in_a_holder(scene, one.box, sort) >= GOOD
        for plate in surfaces_under(scene, one.box)[:1]
    ]
