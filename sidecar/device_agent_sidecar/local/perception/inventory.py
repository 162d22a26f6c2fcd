"""Everything that the judge can see on a screen."""

from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.perception.elements import (
    control_element,
    element,
    in_reading_order,
)
from device_agent_sidecar.local.perception.identity import identified
from device_agent_sidecar.local.screen import element as model
from device_agent_sidecar.local.screen.icon_names import PICTURES
from device_agent_sidecar.local.screen.icons import sureness
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import LARGE_KINDS, Bar, Flag, Kind, Layer, Role
from device_agent_sidecar.local.screen.toggles import toggles_of

_WORTH_LISTING = 0.8
_MOST_SHAPES = 900


def inventory(scene: Scene) -> list[Element]:
    """List texts, controls, icons, fields and pictures in reading order, each with its role."""
    page = scene.page
    controls = [
        _described(scene, control_element(toggle, _label_of(scene, toggle.element)), toggle.element)
        for toggle in toggles_of(scene)
        if toggle.presence >= _WORTH_LISTING
    ]
    drawn = [*controls, *_icons(scene, [Box.from_wire(control.box) for control in controls])]
    taken = [Box.from_wire(one.box).grown(3, 3) for one in drawn]
    texts = [
        _described(
            scene,
            element("text", line.box, line.text, line.confidence),
            page.at(line.box, Kind.TEXT),
        )
        for line in scene.text.lines()
        if not any(model.share_inside(line.box, box) > LEANING for box in taken)
    ]
    large = [
        _described(scene, element(one.kind, one.box, _label_of(scene, one), chance), one)
        for one in page.of_kind(*LARGE_KINDS)
        if (chance := one.chance(one.kind)) >= _WORTH_LISTING
    ]
    listed = [identified(one, scene.nodes) for one in (*texts, *drawn, *large)]
    return in_reading_order([*listed, *_described_icons(scene, listed)])


def _described_icons(scene: Scene, listed: list[Element]) -> list[Element]:
    """List the icons that have no built-in name, but that the hierarchy describes."""
    taken = [Box.from_wire(one.box) for one in listed if one.kind not in LARGE_KINDS]
    icons = (
        identified(_described(scene, element("icon", one.box, "", chance), one), scene.nodes)
        for one in scene.page.of_kind(Kind.ICON)
        if (chance := one.chance(Kind.ICON)) >= _WORTH_LISTING
        and not any(map(one.box.overlaps, taken))
    )
    return [icon for icon in icons if icon.description or icon.resource_id]


def _described(scene: Scene, listed: Element, seen: model.Element | None) -> Element:
    """Add what the screen model knows of an element."""
    if seen is None:
        return listed
    if seen.role is not Role.SYMBOL:
        listed.role = seen.role
    holders = [seen.layer] * (seen.layer is not Layer.PAGE) + [seen.bar] * (
        seen.bar is not Bar.NONE
    )
    listed.containers[:] = holders
    listed.belongs_to = _label_of(scene, seen) if seen.kind in (Kind.TEXT, Kind.ICON) else ""
    flags = {flag: seen.chance(flag) for flag in (Flag.DISABLED, Flag.COVERED)}
    flags[Flag.SELECTED] = selection_at(scene, seen)[0]
    listed.flags[:] = [flag for flag, chance in flags.items() if chance >= _WORTH_LISTING]
    return listed


def _label_of(scene: Scene, seen: model.Element) -> str:
    label, chance = scene.page.owner(seen)
    if label is None or label.kind is not Kind.TEXT or chance < _WORTH_LISTING:
        return ""
    return " ".join(scene.text.read(line.box).text for line in scene.page.lines_of(label))


def _icons(scene: Scene, taken: list[Box]) -> list[Element]:
    shapes = sorted(icon_shapes(scene, scene.region), key=lambda box: -box.area)
    glyphs = name_boxes(scene, shapes[:_MOST_SHAPES])
    named = [
        (sureness(scene, glyph, meaning.classes, glyphs), name, glyph.box)
        for glyph in glyphs
        if glyph.chance("other", "text") < 1 - _WORTH_LISTING
        for name, meaning in PICTURES.items()
        if glyph.name in meaning.classes
    ]
    icons, boxes = [], list(taken)
    for chance, name, box in sorted(named, reverse=True):
        if chance >= _WORTH_LISTING and not any(box.overlaps(other) for other in boxes):
            boxes.append(box)
            seen = scene.page.at(box, Kind.ICON)
            icons.append(_described(scene, element("icon", box, name, chance), seen))
    return icons
