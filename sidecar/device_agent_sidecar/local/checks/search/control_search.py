"""Finds the switches, checkboxes and radio buttons of a screen."""

from device_agent_sidecar.claims.vocabulary import Control
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import (
    FAIR,
    GOOD,
    LEANING,
    UNCLEAR,
)
from device_agent_sidecar.local.screen import terms
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.states import KINDS
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind
from device_agent_sidecar.local.screen.toggle_columns import toggles_for
from device_agent_sidecar.local.screen.toggles import Toggle, toggles_of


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
    thoroughness = GOOD if _each_row_has_one(scene) else FAIR
    return Search(
        sightings=tuple(sightings), thoroughness=LEANING if scene.photographed else thoroughness
    )


def _each_row_has_one(scene: Scene) -> bool:
    """Tell whether every label that shows has a sure control, so that none can be missed."""
    texts = (one for one in scene.page.of_kind(Kind.TEXT) if one.chance(Bar.NONE) > UNCLEAR)
    others = (terms.Role.TITLE, terms.Role.BUTTON, terms.Role.DETAIL, Flag.COVERED)
    labels = {scene.page.lines_of(one)[0] for one in texts if one.chance(*others) < LEANING}
    served = [
        label
        for label in labels
        if any(min(toggle.presence, own) > FAIR for toggle, own in toggles_for(scene, label))
    ]
    # A label that is not flush with those is no row of theirs.
    rest = (it.box for it in labels.difference(served))
    flush = any(abs(box.left - it.box.left) < box.height for box in rest for it in served)
    return len(served) > 1 and not flush


def _on_its_own(page: Page, toggle: Toggle) -> float:
    """With no label, a ring is as likely a home button or a marker, and a tick a button."""
    label, belongs = page.owner(toggle.element)
    if label and label.kind is Kind.TEXT and belongs > LEANING:
        return toggle.presence
    return toggle.element.chance(Kind.SWITCH) if toggle.kind is Kind.SWITCH else LEANING
