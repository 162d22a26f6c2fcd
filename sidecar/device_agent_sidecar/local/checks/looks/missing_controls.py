"""Fails a checkbox or a radio button on a screen that has none."""

from device_agent_sidecar.claims.model import (
    Form,
    Subject,
)
from device_agent_sidecar.claims.targets import CONTROLS
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind
from device_agent_sidecar.local.screen.toggles import toggles_of


def no_such_control(finder: Finder, target: Subject) -> Finding | None:
    """Whatever its label may be, a screen with no checkbox at all has not that one."""
    scene = finder.scene
    # A tile or a button may be called a switch.
    boxed = target.noun in (Role.CHECKBOX, Role.RADIO)
    if target.form is not Form.TEXT or not boxed or scene.photographed:
        return None
    toggles = [one for one in toggles_of(scene) if _is_on_the_page(one.element)]
    if toggles or absence_doubt(scene, scene.region) or _has_a_bullet(scene):
        return None
    seen = f"no {CONTROLS[target.noun]} is on the screen"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _is_on_the_page(one: Element) -> bool:
    return one.chance(Bar.STATUS, Bar.DOCK, Flag.COVERED) < UNCLEAR


def _has_a_bullet(scene: Scene) -> bool:
    """Tell whether an icon or a shape stands right before a text, and so may be a control."""
    texts = [one.box for one in scene.page.of_kind(Kind.TEXT) if _is_on_the_page(one)]
    return any(
        same_row(box, text) and 0 < text.left - box.right < 2 * text.height > box.width
        for box in icon_shapes(scene, scene.region)
        if not any(map(box.overlaps, texts))
        for text in texts
    )
