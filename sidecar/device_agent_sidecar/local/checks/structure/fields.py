"""Says where the text fields are, and what is in one."""

import re

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    NEVER,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.hints import shows_a_hint
from device_agent_sidecar.local.screen.inputs import Input, is_pale
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.panels import is_inset
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import slots_of
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie
from device_agent_sidecar.local.screen.text_fields import Field, drawn_fields, may_be_a_field

_FIELD_CLASSES = ("EditText", "AutoCompleteTextView")
_ADDRESS = re.compile(r"(https?://|www\.|m\.)\S+|[\w.-]+\.(com|org|net|cn|de|io)(/\S*)?")
# The share of the height, at either end, in which a browser has its bar.
_BROWSER_BAR = 0.15


def in_a_field(scene: Scene, box: Box) -> float:
    """Return the chance that a box is in a text field."""
    if listed_field(scene, box):
        return CERTAIN
    if is_in_an_address_bar(scene, box):
        return GOOD
    if (icon := scene.page.at(box, Kind.ICON)) and icon.chance(Bar.STATUS) > FAIR:
        return 1 - GOOD
    fields = [one for one in scene.page.of_kind(Kind.FIELD) if share_inside(box, one.box) > LEANING]
    text = scene.page.at(box, Kind.TEXT)
    typed = text.chance(Role.ENTRY, Role.HINT) if text else _beside_a_hint(scene.page, box)
    # The screen model takes some headings in a list of them for entries.
    typed = min(typed, UNCLEAR) if text and len(scene.page.tied(text, Tie.SIBLING)) > 2 else typed
    drawn = drawn_fields(scene)
    here = [
        max(chance, UNCLEAR * may_be_a_field(one))
        for one, chance in drawn
        if _reach_of(one).contains(*box.centre)
    ]
    ends = (one.buttons + one.texts[1:] * (one.text in one.texts[:1]) for one, _ in drawn)
    if any(text in texts for texts in ends):
        # A button at the end of a field is neither its hint nor its entry.
        return UNCLEAR
    modelled = max([typed, *(field.chance(Kind.FIELD) for field in fields)])
    if max([modelled, *here]) <= POSSIBLE and any(field.chance >= GOOD for field in drawn):
        return UNCLEAR if _may_be_in_a_missed_one(scene, box) else 1 - GOOD
    return max([presumed(modelled), *here])


def is_in_an_address_bar(scene: Scene, box: Box) -> bool:
    """A browser shows its address between icons at an edge, often with no outline round it."""
    page, height = scene.page, scene.frame.height
    level = [one for one in page.of_kind(Kind.TEXT, Kind.ICON) if same_row(one.box, box)]
    texts = [one.box for one in level if not is_a_symbol(one)]
    # Only a keyboard lifts the bar off the edge. A row of bookmarks has icons too.
    inside = _BROWSER_BAR < box.centre[1] / height < 1 - _BROWSER_BAR
    misplaced = inside and page.opened[Layer.KEYBOARD] < UNCLEAR
    if misplaced or len(texts) != 1 or len(level) <= 2:
        return False
    if not _ADDRESS.fullmatch(scene.text.read(texts[0]).text):
        return False
    # The padlock stands right before the address.
    return box.overlaps(texts[0]._replace(left=texts[0].left - texts[0].height)) or any(
        it.box.contains(*box.centre) and it.box.overlaps(texts[0]) and is_inset(scene, it.box)
        for it in surfaces_under(scene, box)
    )


def _may_be_in_a_missed_one(scene: Scene, box: Box) -> bool:
    """A field with no outline still has a pale hint, and an address bar has icons in its box."""
    boxed = (slot for slot in slots_of(scene) if not slot.underline and slot.box.overlaps(box))
    hints = scene.page.at(box, Kind.TEXT) is not None and is_pale(scene, box)
    return hints or any(Input(scene, slot).icons for slot in boxed)


def _reach_of(one: Input) -> Box:
    """The text of an underlined field may begin some lines above its last."""
    lines = one.scene.page.lines_of(one.text) if one.text else []
    return Box.around([one.box, *(line.box for line in lines)])


def field_named_by(scene: Scene, box: Box) -> Field | None:
    """Return the likeliest drawn field that is at a box, or has its label there."""
    for field in drawn_fields(scene):
        one = field.input
        labelled = one.label is not None and share_inside(one.label.box, box) > UNCLEAR
        if field.chance >= LEANING and (labelled or one.box.contains(*box.centre)):
            return field
    return None


def names_a_field(scene: Scene, text: Element) -> float:
    """Return the chance that a text is a field's label, or stands in one."""
    page, typed = scene.page, (Role.HINT, Role.ENTRY)
    owned = [p for one, p in page.belongings(text) if one.kind is Kind.FIELD or one.role in typed]
    inside = any(share_inside(text.box, field.box) > LEANING for field in page.of_kind(Kind.FIELD))
    return max(*owned, STRONG * inside, text.chance(*typed), _names_a_drawn_one(scene, text.box))


def _names_a_drawn_one(scene: Scene, box: Box) -> float:
    if (field := field_named_by(scene, box)) is None:
        return NEVER
    one = field.input
    if one.text and one.text.box.contains(*box.centre):
        return field.chance if shows_a_hint(one) > UNCLEAR else NEVER
    # A heading with a rule far under it has one sign of a field. A form has a sure one too.
    return field.chance if drawn_fields(scene)[0].chance >= GOOD else NEVER


def _beside_a_hint(page: Page, box: Box) -> float:
    """Return the chance that an icon is the one that leads a field's hint or entry."""
    texts = [one for one in page.of_kind(Kind.TEXT) if same_row(one.box, box)]
    next_to = (one for one in texts if 0 <= one.box.left - box.right < 2 * box.height)
    return max((one.chance(Role.ENTRY, Role.HINT) for one in next_to), default=NEVER)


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
