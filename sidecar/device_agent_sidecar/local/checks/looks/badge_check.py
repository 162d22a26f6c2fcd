"""Claims that an icon has a red dot or a badge."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.icon_words import icon_named
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InPart, Near, Place, Subject, Within, Wording
from device_agent_sidecar.claims.vocabulary import Relation, Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed
from device_agent_sidecar.local.screen.badges import corner_of, may_have_a_badge, red_badge_on
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Tie


def check_badge(finder: Finder, badge: Subject) -> Finding:
    """Check the corner of the icon that the claim names, or of the one that goes with a label."""
    wearer = _wearer(badge.places)
    if wearer is None or badge.rank or badge.colour not in ("", "red") or finder.scene.photographed:
        return Finding.doubt(Cause.UNSUPPORTED, "only a red badge on one named icon is checked")
    for form in _forms_of(wearer):
        if found := finder.search_for(form).every():
            red = badge.colour == "red" or badge.name == Role.RED_DOT
            finding = agreed([_badge_at(finder.scene, one.box, form, red=red) for one in found])
            # Its number is not read.
            return replace(finding, fails_only=finding.fails_only or badge.name == Role.COUNT_BADGE)
    return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no {wearer} was made out")


def _wearer(places: tuple[Place, ...]) -> Subject | None:
    """Return what is said to have a badge. It is in the badge's other places too."""
    for place in places:
        match place:
            case Within(holder) | InPart("top right", Within(holder)) | Near(Relation.WITH, holder):
                others = tuple(one for one in places if one is not place)
                return replace(holder, places=(*holder.places, *others))
    return None


def _forms_of(wearer: Subject) -> list[Subject]:
    """List what some words may be: a label, and then the name of an icon."""
    if wearer.form is not Form.TEXT:
        return [wearer]
    words = lexicon().trimmed(wearer.name, before="", after="DRAWING")
    label = replace(wearer, name=words, wording=Wording.DESCRIPTION)
    icon = icon_named(words)
    return [label, *([Subject(form=Form.ICON, name=icon, places=wearer.places)] if icon else [])]


def _badge_at(scene: Scene, box: Box, wearer: Subject, *, red: bool) -> Finding:
    icons, around = _parts_of(scene, box, wearer)
    if badge := next(filter(None, (red_badge_on(scene, icon) for icon in icons)), None):
        seen = f"{wearer.called} has a red badge at {scene.where(badge)}"
        return Finding(truth=GOOD, seen=seen, boxes=(box, badge))
    seen = f"{wearer.called} at {scene.where(box)} has no red badge"
    if doubt := absence_doubt(scene, around):
        return doubt
    if not icons or may_have_a_badge(scene, around, min(it.height for it in icons), red=red):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen} of a usual shape", (box,))
    return Finding(truth=1 - FAIR, seen=seen, boxes=(around,), from_absence=True)


def _parts_of(scene: Scene, box: Box, wearer: Subject) -> tuple[list[Box], Box]:
    """Return a thing's icons, and all the room where a badge of it can be."""
    page = scene.page
    label = page.at(box, Kind.TEXT) if wearer.form is Form.TEXT else None
    parts = page.tied(label, Tie.ITEM, GOOD) if label else []
    icons = [one.box for one in parts if one.kind is Kind.ICON] if label else [box]
    loosely = [one.box for one in page.tied(label, Tie.ITEM, UNCLEAR)] if label else []
    return icons, Box.around([box, *loosely, *(corner_of(scene, icon) for icon in icons)])
