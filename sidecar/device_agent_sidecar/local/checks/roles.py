"""Asks the screen model for the things that a claim calls tabs, fields, lists and the like."""

from itertools import pairwise

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import InOverlay, Subject
from device_agent_sidecar.claims.vocabulary import Control, Role
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.calibration import GROUPS, calibrated, presumed
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.neighbours import aligned, like_sized, same_row
from device_agent_sidecar.local.screen import terms
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.states import KINDS
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Tie
from device_agent_sidecar.local.screen.toggles import Toggle, toggles_of

_DRAWN_AS = {
    Role.MAP: Kind.MAP,
    Role.PICTURE: Kind.PICTURE,
    Role.FIELD: Kind.FIELD,
    Role.SLIDER: Kind.SLIDER,
    Role.PROGRESS: Kind.SLIDER,
}
_IN_A_FIELD = (terms.Role.HINT, terms.Role.ENTRY)
_FIELD_CLASSES = ("EditText", "AutoCompleteTextView")
# The roles of a text that are checked. The rest merely name it.
CHECKED = (
    Role.TAB,
    Role.FIELD,
    Role.ALERT,
    Role.SLIDER,
    Role.PROGRESS,
    Role.LIST,
    Role.SECTION,
    Role.NOTICE,
)
# The share of the screen that a map or a picture has at least, to be called one.
_LEAST_SHARE = {Kind.MAP: 0.1, Kind.PICTURE: 0.02}


def plays(scene: Scene, box: Box, role: str) -> float:
    """Return the chance that a text has the role that a claim gives it. It is never ruled out."""
    if role not in CHECKED or (role == Role.FIELD and listed_field(scene, box)):
        return CERTAIN
    page = scene.page
    if (text := page.at(box, Kind.TEXT)) is None:
        return UNCLEAR
    if role == Role.TAB:
        one_of_several = STRONG * (selection_at(scene, text)[1] is not None)
        chance = max(
            text.chance(Bar.TABS, Bar.SIDE), text.chance(terms.Role.OPTION), one_of_several
        )
    elif role == Role.ALERT:
        chance = text.chance(Layer.DIALOG, Layer.TOAST, Layer.SHEET)
    elif role == Role.NOTICE:
        in_a_list = len(page.tied(text, Tie.SIBLING)) > 1
        heads_the_page = text.role is terms.Role.TITLE and text.layer is Layer.PAGE
        chance = STRONG * (not (in_a_list or heads_the_page))
    elif role == Role.LIST:
        chance = STRONG * bool(list_under(page, text))
    elif role == Role.SECTION:
        chance = text.chance(terms.Role.HEADING, terms.Role.TITLE, terms.Role.LABEL)
    else:
        kind = _DRAWN_AS[Role(role)]
        owned = [p for one, p in page.belongings(text) if one.kind is kind]
        inside = any(share_inside(text.box, field.box) > LEANING for field in page.of_kind(kind))
        typed = max(STRONG * inside, text.chance(terms.Role.HINT, terms.Role.ENTRY))
        owned += [
            p for one, p in page.belongings(text) if one.role in _IN_A_FIELD and kind is Kind.FIELD
        ]
        chance = max([*owned, typed * (kind is Kind.FIELD)])
    return presumed(chance)


def listed_field(scene: Scene, box: Box) -> Box | None:
    """Return the text field that the hierarchy has at a box."""
    return next((field for field in listed_fields(scene) if field.contains(*box.centre)), None)


def listed_fields(scene: Scene) -> list[Box]:
    """Return the hierarchy's text fields, where something is drawn and nothing covers it."""
    fields = (bounds(n) for n in scene.nodes if n.visible and n.class_name.endswith(_FIELD_CLASSES))
    return [box for box in fields if box.overlaps(scene.frame) and _shows_a_field(scene, box)]


def _shows_a_field(scene: Scene, box: Box) -> bool:
    there = [one for one in scene.page.elements if one.box.overlaps(box)]
    covered = any(one.chance(Flag.COVERED, Layer.KEYBOARD) > UNCLEAR for one in there)
    sticks_out = any(share_inside(one.box, box) < UNCLEAR for one in there if one.kind is Kind.TEXT)
    pixels = scene.grey[box.intersection(scene.frame).slices]
    return not (covered or sticks_out or legibility.is_blank(pixels, photographed=False))


def find_elements(scene: Scene, target: Subject) -> Search:
    """Find what a claim knows only by its role. Finding none proves little."""
    page, name = scene.page, f"a {target.name}"
    if kind := _DRAWN_AS.get(Role(target.name)):
        least = _LEAST_SHARE.get(kind, 0) * scene.frame.area
        found = [(e.box, e.chance(kind)) for e in page.of_kind(kind) if e.box.area > least]
        listed = [(box, STRONG) for box in listed_fields(scene)] if kind is Kind.FIELD else []
        found = listed or found
    elif target.name == Role.BUTTON:
        found = [(one.box, one.chance(terms.Role.BUTTON)) for one in page.of_kind(Kind.TEXT)]
    elif target.name == Role.TITLE:
        titles = (one for one in page.of_kind(Kind.TEXT) if one.chance(Flag.COVERED) < UNCLEAR)
        found = [(e.box, presumed(e.chance(e.role))) for e in titles if e.role is terms.Role.TITLE]
    elif target.name == Role.LIST:
        found = [
            (Box.around(e.box for e in rows), min(cohesion(page, rows), most))
            for rows in lists_of(page)
            for most in [CERTAIN if looks_like_a_list(rows) else LEANING]
        ]
    else:
        found = []
    sightings = [Sighting(box=box, probability=p, name=name) for box, p in found if p > POSSIBLE]
    sightings.sort(key=lambda sighting: -sighting.probability)
    counted = target.name == Role.BUTTON and _buttons_are_plain(page, target)
    return Search(sightings=tuple(sightings), thoroughness=GOOD if counted else LEANING)


def _buttons_are_plain(page: Page, target: Subject) -> bool:
    """Tell whether the target is in an overlay whose every part surely is or is not a button."""
    parts = [one for one in page.elements if one.layer is not Layer.PAGE]
    worded = all(one.kind is Kind.TEXT for one in parts)
    plain = all(not POSSIBLE < one.chance(terms.Role.BUTTON) < LEANING for one in parts)
    return worded and plain and any(isinstance(place, InOverlay) for place in target.places)


def find_controls(scene: Scene, control: Control) -> Search:
    """Find every switch, checkbox or radio button."""
    if control not in KINDS:
        return Search(sightings=(), thoroughness=0, note=f"a {control} has no shape of its own")
    sightings = [
        Sighting(box=toggle.box, probability=_on_its_own(scene.page, toggle), name=f"a {control}")
        for toggle in toggles_of(scene)
        if toggle.kind is KINDS[control]
    ]
    sightings.sort(key=lambda sighting: -sighting.probability)
    return Search(sightings=tuple(sightings), thoroughness=LEANING if scene.photographed else FAIR)


def _on_its_own(page: Page, toggle: Toggle) -> float:
    """With no label, a ring is as likely a home button or a marker, and a tick a button."""
    label, belongs = page.owner(toggle.element)
    if label and label.kind is Kind.TEXT and belongs > LEANING:
        return toggle.presence
    return toggle.element.chance(Kind.SWITCH) if toggle.kind is Kind.SWITCH else LEANING


def tab_bars_of(page: Page) -> list[list[Element]]:
    """Return the tabs of each tab bar or side navigation."""
    return [g for g in page.groups() if len(g) > 1 and _mean(g, Bar.TABS, Bar.SIDE) > UNCLEAR]


def lists_of(page: Page) -> list[list[Element]]:
    """Return the rows or tiles of each list or grid."""
    groups = [group for group in page.groups() if len(group) > 1]
    menus = [g for g in groups if g[0].kind is Kind.TEXT and _is_a_column(g)]
    return [g for g in groups if _mean(g, terms.Role.LABEL) > UNCLEAR] or menus


def looks_like_a_list(members: list[Element]) -> bool:
    """Two labels may be a form or a pair of buttons, and a single row a bar."""
    return len(members) > 2 and not all(same_row(one.box, members[0].box) for one in members)


def list_under(page: Page, heading: Element) -> list[Element]:
    """Return the rows of the list that a title or heading names, or none."""
    lists = [rows for rows in lists_of(page) if rows[0].box.top >= heading.box.bottom]
    lists = [rows for rows in lists if rows[0].layer is heading.layer]
    if not lists or heading.chance(terms.Role.HEADING, terms.Role.TITLE) < LEANING:
        return []
    between = (
        one
        for one in page.of_kind(Kind.TEXT)
        if heading.box.bottom <= one.box.top < lists[0][0].box.top
    )
    return [] if any(one.role is terms.Role.HEADING for one in between) else lists[0]


def cohesion(page: Page, members: list[Element]) -> float:
    """Return the chance that a group has exactly these members."""
    doubts = []
    for one in page.elements:
        others = [page.tie(one, Tie.SIBLING, member) for member in members if member is not one]
        inside = max(others, default=0.0) if one in members else sum(others) / len(others)
        doubts.append(1 - inside if one in members else min(inside, one.chance(Flag.LEAD)))
    chance = calibrated(GROUPS, 1 - max(doubts))
    return max(chance, GOOD) if chance > POSSIBLE and _is_evenly_set(page, members) else chance


def _is_a_column(group: list[Element]) -> bool:
    stacked = all(aligned(one.box, group[0].box) for one in group)
    return stacked and len(group) > 2 and _mean(group, terms.Role.BUTTON) < UNCLEAR


def _is_evenly_set(page: Page, members: list[Element]) -> bool:
    """Tell whether rows stand at one pitch, with nothing like them before, between or after."""
    first, middles = members[0], [one.box.centre[1] for one in members]
    pitches = [after - before for before, after in pairwise(middles)]
    if not _is_a_column(members) or max(pitches) - min(pitches) > first.box.height / 2:
        return False
    return not any(
        one not in members
        and one.layer is first.layer
        and one.role not in (terms.Role.TITLE, terms.Role.DETAIL)
        and one.bar is first.bar
        and aligned(one.box, first.box)
        and like_sized(one.box, first.box)
        for one in page.of_kind(first.kind)
    )


def _mean(group: list[Element], *wanted: Bar | terms.Role) -> float:
    return sum(one.chance(*wanted) for one in group) / len(group)
