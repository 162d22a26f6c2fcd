"""Reads switches, checkboxes and radio buttons. Two networks must agree on each."""

from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import TOGGLE, calibrated, pooled
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Kind, Role

_ON, _OFF = ([f"{kind}_{state}" for kind in TOGGLES] for state in ("on", "off"))
_MIXED = "checkbox_mixed"


@dataclass(frozen=True)
class Toggle:
    element: Element
    kind: Kind
    # That it is a control at all.
    presence: float
    # That it is on, given that it is a control.
    on: float

    @property
    def box(self) -> Box:
        """Where it is."""
        return self.element.box


def toggles_of(scene: Scene) -> list[Toggle]:
    """Return every control that may be in the scene's region."""
    inside = (one for one in scene.page.elements if scene.region.contains(*one.box.centre))
    return [toggle for element in inside if (toggle := as_toggle(scene, element))]


def toggles_at(scene: Scene, label: Element) -> list[tuple[Toggle, float]]:
    """Return the controls that may be a label's, each with the chance that it is."""
    if itself := as_toggle(scene, label):
        return [(itself, 1.0)]
    found = ((as_toggle(scene, one), chance) for one, chance in scene.page.belongings(label))
    return [(toggle, chance) for toggle, chance in found if toggle]


def as_toggle(scene: Scene, element: Element) -> Toggle | None:
    """Read an element as a control, or return None if it is none."""
    if element.kind not in (*TOGGLES, Kind.ICON) or element.role is Role.TICK:
        return None
    named = name_carefully(scene, element.box)
    detected, recognised = element.chance(*TOGGLES), named.chance(*_ON, *_OFF, _MIXED)
    # Either network may take a control that is new to it for an icon.
    presence = 1 - (1 - detected) * (1 - recognised * min(1, LEANING + detected))
    if presence < UNCLEAR:
        return None
    kind = max(TOGGLES, key=lambda k: element.chance(k) + named.chance(f"{k}_on", f"{k}_off"))
    # The namer sees no more than the control, and knows a switch by the side of its knob.
    unknown = 1 - named.chance(*_ON, *_OFF)
    by_shape = named.chance(*_ON) + unknown / 2
    if kind is Kind.SWITCH:
        by_shape += (1 - 2 * by_shape) * scene.page.mirrored
    in_context = element.chance(Flag.ON) if element.kind in TOGGLES else UNCLEAR
    mixed = named.chance(_MIXED) > POSSIBLE
    on = calibrated(TOGGLE, pooled(by_shape, in_context))
    return Toggle(element, kind, presence, UNCLEAR if mixed else on)
