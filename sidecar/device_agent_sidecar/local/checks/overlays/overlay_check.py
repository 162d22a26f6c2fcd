"""Whether an overlay is showing, with the title and in the place that the claim gives."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    InArea,
    Near,
    Place,
    Showing,
    Unchecked,
    Within,
    Wording,
)
from device_agent_sidecar.claims.vocabulary import Overlay, Relation
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, LEANING, NEVER
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.overlays.keyboards import check_kind_of_keyboard
from device_agent_sidecar.local.checks.overlays.overlay_topics import is_about, parts_of, texts_of
from device_agent_sidecar.local.checks.overlays.silence import unsaid
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.overlays import panel_of, showing
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Layer, Role

# The share of the screen that glare or a redaction may take without hiding a whole overlay.
_HARMLESS_SHARE = 0.05
# The share of the height below which a sheet ends.
_LOW = 0.9
# The same of a keyboard's letters, which have the space bar under them.
_LAST_KEYS = 0.7


def check_overlay(scene: Scene, claim: Showing, zones: list[Zone]) -> Finding:
    """Check that an overlay is showing."""
    if claim.about and lexicon().has("DROPS_DOWN", claim.about.name):
        claim = replace(claim, overlay=Overlay.MENU, about=None)
    finding = _as_drawn(scene, claim, zones)
    undecided = finding.cause or 1 - FAIR < finding.truth < SURE
    if not undecided or claim.about is None:
        return finding
    sure = showing(scene, claim.overlay).truth >= SURE
    own = texts_of(scene, parts_of(scene, claim.overlay)) if sure else None
    return unsaid(scene, claim.about.name, own=own) or finding


def _as_drawn(scene: Scene, claim: Showing, zones: list[Zone]) -> Finding:
    typed_on = claim.about if claim.overlay is Overlay.KEYBOARD else None
    if typed_on and (keys := check_kind_of_keyboard(scene, typed_on.name)):
        shown, claim = keys, replace(claim, about=None)
    else:
        shown = showing(scene, claim.overlay)
    if shown.truth < NO_IDEA and claim.may_be_flat:
        return Finding.doubt(Cause.AMBIGUOUS, f"{shown.seen}, but a part of the page may be meant")
    if shown.truth < NO_IDEA and claim.about and _is_on_a_bubble(scene, claim.about.name):
        return Finding.doubt(Cause.AMBIGUOUS, f"{shown.seen}, but {claim.about.called} is offered")
    if shown.truth < NO_IDEA:
        return _doubt_of_absence(scene, claim.overlay) or replace(shown, from_absence=True)
    if shown.cause or not (claim.about or zones or scene.region != scene.frame):
        return shown
    if not shown.boxes or not shown.boxes[0].overlaps(scene.region):
        seen = f"{shown.seen}, perhaps not where the claim looks"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen)
    for zone, place in zip(zones, claim.places, strict=True):
        # A sheet is at the bottom however far up it reaches.
        given = place == InArea("bottom") and _is_docked(scene, claim.overlay, shown.boxes[0])
        given = given or (claim.overlay is Overlay.DRAWER and _is_at_its_side(scene, place, shown))
        given = given or _covers_a_page_named(scene, place, shown.boxes[0])
        cornered = _is_a_menu_in_a_corner(scene, place)
        if given or _reaches(zone, _outline(scene, shown.boxes[0]), cornered=cornered):
            continue
        if _is_elsewhere(claim, place, zone.admits(shown.boxes[0])) and shown.truth >= FAIR:
            return Finding(truth=1 - FAIR, seen=f"{shown.seen}, not {place}", fails_only=True)
        if claim.about is None and _is_what_it_covers(place):
            return replace(shown, fails_only=True, seen=f"{shown.seen}, perhaps not {place}")
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{shown.seen}, perhaps not {place}")
    if claim.about is None:
        return shown
    topic = is_about(scene, claim.overlay, claim.about, shown)
    seen = f"{shown.seen}; {topic.seen}"
    return replace(topic, truth=min(topic.truth, shown.truth), seen=seen, boxes=shown.boxes)


def _covers_a_page_named(scene: Scene, place: Place, overlay: Box) -> bool:
    """Tell whether "over the Settings page" gives the title of what is behind an overlay."""
    if not isinstance(place, Near) or place.relation is not Relation.ABOVE:
        return False
    wanted = gist_of(place.anchor.name).without("PAGE_WORD")
    titles = (one for one in passages_of(scene) if one.first.role is Role.TITLE)
    behind = (one for one in titles if one.first.layer is Layer.PAGE)
    return any(not one.box.overlaps(overlay) and one.gist.says_the_same(wanted) for one in behind)


def _is_at_its_side(scene: Scene, place: Place, drawer: Finding) -> bool:
    """Tell whether a place is the side that a drawer comes from, however wide that is."""
    box = drawer.boxes[0]
    return place == InArea("left" if box.left < scene.frame.right - box.right else "right")


def _is_on_a_bubble(scene: Scene, name: str) -> bool:
    """The small bubble that offers "Paste" is called a pop-up too."""
    offered = lexicon().has("EDITS_TEXT", name)
    return offered and any(lexicon().has("EDITS_TEXT", one.text) for one in passages_of(scene))


def _is_a_menu_in_a_corner(scene: Scene, place: Place) -> bool:
    corner = isinstance(place, InArea) and lexicon().has("CORNER", place.name)
    return corner and showing(scene, Overlay.MENU).truth >= LEANING


def _is_elsewhere(claim: Showing, place: Place, fit: float) -> bool:
    """A screen has one dialog or drawer, but may have a spinner that was missed."""
    return isinstance(place, InArea) and fit == NEVER and claim.overlay is not Overlay.SPINNER


def _is_docked(scene: Scene, kind: Overlay, parts: Box) -> bool:
    panel, height = panel_of(scene, kind), scene.frame.height
    if kind is Overlay.KEYBOARD:
        return parts.bottom > _LAST_KEYS * height and parts.top > (1 - _LAST_KEYS) * height
    docked = panel is not None and panel.bottom > _LOW * height and panel.top > (1 - _LOW) * height
    return docked or showing(scene, Overlay.SHEET).truth > FAIR


def _outline(scene: Scene, parts: Box) -> Box:
    under = (one.box for one in surfaces_under(scene, parts))
    return next((box for box in under if box.area < scene.frame.area / 2), parts)


def _reaches(zone: Zone, box: Box, *, cornered: bool) -> bool:
    """A menu that drops from a corner is in that corner, wherever its middle is."""
    # Its texts end short of its edge, and its outline may be missed.
    reach = box.grown(box.width // 4, 0).intersection(zone.extent)
    corner = any(zone.admits(Box(x, y, x, y)) >= SURE for x in reach[::2] for y in reach[1::2])
    middle = zone.admits(box)
    return middle >= SURE or (cornered and corner and middle >= NO_IDEA)


def _is_what_it_covers(place: Place) -> bool:
    """Tell whether a place only names what is under an overlay.

    "No dialog covers the board" is about the page, whatever that is called.
    """
    if isinstance(place, Near):
        return place.relation is Relation.ABOVE and place.anchor.wording is Wording.DESCRIPTION
    over = isinstance(place, Unchecked) and place.words.startswith(("over ", "above "))
    return over or isinstance(place, Within)


def _doubt_of_absence(scene: Scene, kind: Overlay) -> Finding | None:
    """Glare or a redaction can hide a spinner or a toast, but not a whole dialog or keyboard."""
    doubt = absence_doubt(scene, scene.region)
    hidden = sum(box.area for box in (*scene.redacted, *scene.unreadable))
    large = kind not in (Overlay.SPINNER, Overlay.TOAST)
    harmless = doubt and doubt.boxes and large and hidden < _HARMLESS_SHARE * scene.frame.area
    return None if harmless else doubt
