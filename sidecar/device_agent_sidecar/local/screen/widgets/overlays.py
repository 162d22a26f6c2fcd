"""Whether a dialog, menu, sheet, drawer or spinner is showing."""

from dataclasses import replace

import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.icons import icon_shapes, sureness
from device_agent_sidecar.local.screen.widgets.listing import bounds
from device_agent_sidecar.local.screen.widgets.panels import Panel, panels_of
from device_agent_sidecar.local.screen.widgets.survey import Survey, longer_side, share_inside

# The shapes that answer to each word.
_SHAPES = {
    Overlay.DIALOG: {Overlay.DIALOG},
    Overlay.POPUP: {Overlay.DIALOG, Overlay.SHEET, Overlay.MENU},
    Overlay.SHEET: {Overlay.SHEET},
    Overlay.DRAWER: {Overlay.DRAWER},
    Overlay.MENU: {Overlay.MENU},
}
_DIALOG_IDS = ("id/parentPanel", "id/alertTitle", "id/buttonPanel", "id/select_dialog_listview")
# Scrims leave from 40% (Android) to 68% (Material 3) of the page's light.
_DIMMED, _UNDIMMED = 0.72, 0.88
_DARK_PAGE = 100


def floating(scene: Scene, kind: Overlay) -> Finding:
    drawn = _drawn(scene, kind)
    listed = [
        bounds(node)
        for node in scene.nodes
        if node.visible and node.resource_id.endswith(_DIALOG_IDS)
    ]
    if not listed or kind not in (Overlay.DIALOG, Overlay.POPUP):
        return drawn
    place = Box.around(listed)
    if drawn.truth > 0.9:
        return (
            replace(drawn, truth=0.998, by_hierarchy=True)
            if drawn.boxes[0].overlaps(place)
            else drawn
        )
    outlines = [
        p.box
        for p in panels_of(scene)
        if share_inside(p.box, place) > 0.9 and p.box.area > 0.5 * place.area
    ]
    if outlines:
        extent = max(outlines, key=lambda box: box.area)
        seen = f"a dialog is showing at {scene.where(extent)}"
        return Finding(truth=0.99, seen=seen, boxes=(extent,), by_hierarchy=True)
    seen = "the hierarchy lists a dialog, but the pixels show no outline of one"
    return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, (place,))


def _drawn(scene: Scene, kind: Overlay) -> Finding:
    panels = panels_of(scene)
    if over_scrim := [panel for panel in panels if _is_over_scrim(panel)]:
        # Of panels that nest, the smallest that leaves nothing bright outside it is the real one.
        panel = min(over_scrim, key=lambda p: p.box.area)
        seen = f"a {panel.shape} is showing at {scene.where(panel.box)}, over a dimmed page"
        if panel.shape in _SHAPES[kind] and panel.shape is not Overlay.MENU:
            step = f"the page has {panel.dimming:.0%} of the panel's brightness"
            return Finding(truth=0.985, seen=seen, boxes=(panel.box,), steps=(step,))
        # People call a sheet a dialog, and a drawer a menu, about as often as not.
        return Finding.doubt(Cause.AMBIGUOUS, seen, (panel.box,))
    shapes = _SHAPES[kind] | ({Overlay.DRAWER, Overlay.DIALOG} if kind is Overlay.MENU else set())
    if suspects := [p for p in panels if _may_float(p) and (p.shape in shapes or _may_dim(p))]:
        box = max(suspects, key=lambda p: p.box.area).box
        seen = f"the panel at {scene.where(box)} may be a {kind} or a part of the page"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (box,))
    if not _is_evenly_lit(scene):
        return Finding.doubt(
            Cause.LOW_CONFIDENCE,
            f"no {kind} has a clear outline, but part of the screen may be dimmed",
        )
    if kind is Overlay.MENU and np.median(scene.grey[::8, ::8]) < _DARK_PAGE:
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"on a dark page, a {kind} may have no outline")
    # Only dialogs reliably dim the page or sit in its middle; the rest can blend in.
    truth = 0.02 if kind in (Overlay.DIALOG, Overlay.POPUP) and not scene.photographed else 0.05
    return Finding(truth=truth, seen=f"no {kind} is showing", from_absence=True)


def _is_over_scrim(panel: Panel) -> bool:
    lighter = panel.ground_inside > panel.ground_outside + 8
    # A dark sheet is told from the dark lower half of a page by nothing that we can see.
    plain = panel.shape is Overlay.DIALOG or panel.ground_inside > panel.peak_outside + 40
    return (
        panel.dimming < _DIMMED
        and lighter
        and plain
        and panel.page_visible
        and panel.flatness > 0.3
    )


def _may_dim(panel: Panel) -> bool:
    return panel.dimming < _DIMMED and panel.flatness > 0.2


def _may_float(panel: Panel) -> bool:
    if panel.shape in (Overlay.SHEET, Overlay.DRAWER):
        return panel.dimming < _UNDIMMED or abs(panel.ground_inside - panel.ground_outside) > 12
    if panel.flatness < 0.12:
        return False  # a picture
    # On a light page, a dialog without a scrim is too rare to count. A menu never has one.
    return not (panel.shape is Overlay.DIALOG and panel.ground_outside > 225)


def _is_evenly_lit(scene: Scene) -> bool:
    """Whether something bright lies outside the middle, where a dialog would have dimmed it."""
    height, _width = scene.grey.shape
    page = scene.pixels[round(0.05 * height) : round(0.93 * height) : 2, ::2]
    rows, columns = page.shape[:2]
    margins = (page[: rows // 6], page[:, : columns // 16 + 1], page[:, -(columns // 16 + 1) :])
    return any(margin.size and (margin > 215).mean() > 0.001 for margin in margins)


def spinner(survey: Survey) -> Finding:
    scene = survey.scene
    glyphs = survey.classify(icon_shapes(survey, scene.region))
    chances = {glyph.box: sureness(survey, glyph, ("spinner",), glyphs) for glyph in glyphs}
    box = max(chances, key=chances.__getitem__, default=None)
    bars = [bounds(n) for n in scene.nodes if n.visible and n.class_name.endswith("ProgressBar")]
    if box is not None and chances[box] > 0.5:
        moving = any(box.overlaps(live) for live in scene.live)
        listed = any(box.overlaps(bar) for bar in bars)
        # A still arc may be a gauge, or a ring around a play button.
        ringed = any(
            g.box != box and share_inside(g.box, box.grown(-box.width // 5, -box.height // 5)) > 0.9
            for g in glyphs
        )
        small = longer_side(box) < 16
        truth = 0.995 if moving or listed else min(chances[box], 0.7 if ringed or small else 0.985)
        seen = f"a spinner is showing at {scene.where(box)}"
        return Finding(truth=truth, seen=seen, boxes=(box,), by_hierarchy=listed)
    if moving_parts := [b for b in (*scene.live, *bars) if 0.6 < b.width / max(1, b.height) < 1.6]:
        seen = f"something at {scene.where(moving_parts[0])} may be a spinner"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, tuple(moving_parts))
    truth = max(
        0.055 if scene.photographed or scene.live else 0.025, chances[box] / 3 if box else 0
    )
    return Finding(truth=truth, seen="no spinner is showing", from_absence=True)
