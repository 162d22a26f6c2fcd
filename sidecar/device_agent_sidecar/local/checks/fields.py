"""Says where the text fields are, and what is in one."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import CERTAIN, LEANING, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.neighbours import same_row
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer, Role

_FIELD_CLASSES = ("EditText", "AutoCompleteTextView")


def in_a_field(scene: Scene, box: Box) -> float:
    """Return the chance that a box is in a text field."""
    if listed_field(scene, box):
        return CERTAIN
    fields = [one for one in scene.page.of_kind(Kind.FIELD) if share_inside(box, one.box) > LEANING]
    text = scene.page.at(box, Kind.TEXT)
    typed = text.chance(Role.ENTRY, Role.HINT) if text else _beside_a_hint(scene.page, box)
    return max([presumed(typed), *(presumed(field.chance(Kind.FIELD)) for field in fields)])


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
