"""Finds the areas and bars that a claim names, on this screen."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.terminals import named
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    NEVER,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.basics import neighbours
from device_agent_sidecar.local.checks.structure.areas import area_named, is_outermost
from device_agent_sidecar.local.checks.structure.containers import in_a_list
from device_agent_sidecar.local.checks.structure.fields import in_a_field
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.element import Term, share_inside
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Layer, Role

# What the screen model calls the places that may lie outside their usual area.
BARS: dict[str, tuple[Term, ...]] = {
    "status bar": (Bar.STATUS,),
    "title bar": (Bar.APP,),
    "top bar": (Bar.STATUS, Bar.APP, Bar.TABS),
    "bottom bar": (Bar.TABS, Bar.DOCK),
    "navigation bar": (Bar.TABS, Bar.DOCK, Bar.SIDE),
    "tab bar": (Bar.TABS,),
    **dict.fromkeys(("sidebar", "left sidebar", "right sidebar"), (Bar.SIDE, Layer.DRAWER)),
}
# Each is a screen of its own that shows a speed, unless the profile has such a region.
_WHOLE_SCREENS = ("cluster", "hud")
_OF_THE_SYSTEM = (Bar.STATUS, Bar.DOCK)


def area_zone(scene: Scene, name: str) -> Zone:
    """A region of the profile outranks the built-in guess of the same name."""
    if region := named(name, tuple(scene.regions)):
        box = scene.regions[region]
        return Zone(box, lambda other: _is_inside(other, box))
    if name == "grid":
        # An open menu has entries too, but is no grid.
        return Zone(
            scene.frame, lambda box: UNCLEAR if _is_on_a_menu(scene, box) else in_a_list(scene, box)
        )
    if name in ("list", "input field"):
        test = in_a_list if name == "list" else in_a_field
        return Zone(scene.frame, lambda box: test(scene, box))
    if name == "covered page":
        return Zone(scene.frame, lambda box: _is_covered(scene, box))
    if name in _WHOLE_SCREENS:
        return Zone(scene.frame, lambda _: CERTAIN if is_cluster(scene) else UNCLEAR)
    if not (area := area_named(name, scene.frame)):
        return Zone(scene.frame, lambda box: _in_bar(scene, box, name))
    frame, used = scene.frame, _above_black_margin(scene)

    def admits(box: Box) -> float:
        answer = max(area.admits(box, frame), min(UNCLEAR, area.admits(box, used)))
        if name.endswith(" bar") and answer and _is_on_a_menu(scene, box):
            return 1 - GOOD if name == "title bar" else UNCLEAR
        upright = name == "title bar" and frame.width < frame.height
        if (
            upright
            and (icon := scene.page.at(box, Kind.ICON))
            and icon.chance(*_OF_THE_SYSTEM) > FAIR
        ):
            return 1 - GOOD
        if name.endswith("sidebar") and answer and _is_outside_the_rail(scene, box):
            answer = UNCLEAR
        if answer and name in ("title bar", "top bar") and _is_under_the_app_bar(scene, box):
            return UNCLEAR
        if answer == UNCLEAR and is_outermost(scene, box, name):
            return GOOD
        return _in_bar(scene, box, name) if answer == UNCLEAR else answer

    return Zone(Box.around([area.extent(frame), area.extent(used)]), admits)


def _is_covered(scene: Scene, box: Box) -> float:
    element = scene.page.at(box, *Kind)
    is_open = showing(scene, Overlay.POPUP).truth > GOOD
    return element.chance(Flag.COVERED) if element and is_open else UNCLEAR


def _is_under_the_app_bar(scene: Scene, box: Box) -> bool:
    """Tell whether a box is the first of a page's content, which may begin very high."""
    one = scene.page.at(box, *SMALL_KINDS)
    if one is None or one.chance(Bar.NONE) < LEANING or one.role is Role.DETAIL:
        return False
    parts = (it for it in scene.page.elements if it.chance(Bar.APP, Role.TITLE) > LEANING)
    bar = [it.box for it in parts if it.layer is one.layer]
    return bool(bar) and all(it.bottom < box.top for it in bar)


def _is_on_a_menu(scene: Scene, box: Box) -> bool:
    """An open menu covers the bar that it drops from, and is no part of it."""
    text = scene.page.at(box, Kind.TEXT)
    return text is not None and text.chance(Layer.MENU) > LEANING


def _in_bar(scene: Scene, box: Box, name: str) -> float:
    page = scene.page
    if name not in BARS or (element := page.at(box, *SMALL_KINDS)) is None:
        return UNCLEAR
    # A column of entries with one selected serves as a side menu, whatever it stands on.
    chosen = selection_at(scene, element)[1] if Bar.SIDE in BARS[name] else None
    in_a_menu = chosen is not None and neighbours.aligned(chosen.box, page.lead_of(element).box)
    return presumed(max(element.chance(*BARS[name]), STRONG * (in_a_menu and name != "sidebar")))


def _is_outside_the_rail(scene: Scene, box: Box) -> bool:
    """Tell whether a box is in another bar, or in a column beside the side navigation."""
    rail = [one.box for one in scene.page.elements if one.chance(Bar.SIDE) > LEANING]
    element = scene.page.at(box, *SMALL_KINDS)
    elsewhere = element is not None and element.chance(Bar.DOCK, Bar.APP, Bar.STATUS) > LEANING
    return elsewhere or (bool(rail) and not any(neighbours.same_column(box, it) for it in rail))


def _above_black_margin(scene: Scene) -> Box:
    """Where a picture is letterboxed, "the bottom" may mean the bottom of what it shows."""
    lit = np.flatnonzero(scene.grey[:, ::4].any(axis=1))
    return scene.frame._replace(bottom=int(lit[-1]) + 1) if len(lit) else scene.frame


def _is_inside(box: Box, outer: Box) -> float:
    share = share_inside(box, outer)
    return CERTAIN if share > LEANING else UNCLEAR if share > 1 - LEANING else NEVER
