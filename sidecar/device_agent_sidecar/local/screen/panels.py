"""Finds the panel that an overlay is drawn on, and the scrim round it, in the pixels alone.

The networks take many a welcome page for a dialog or a sheet. These are their second witness.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role

_WORKING_PX = 480
# Levels within which two pixels are of one ground.
_SAME_GROUND = 7
# Shares of the frame: the most that a panel takes, and what the system's bars may take.
_LARGEST, _STATUS_BAR, _NAVIGATION_BAR = 0.85, 0.05, 0.05
_LEAST_BRIGHT_PANEL, _INSET, _RECTANGULAR = 0.08, 0.03, 0.9
# The share of its box that a panel fills at least. A stripe of a pattern fills less.
_SOLID = 0.45
# The lightest scrim leaves white at about this level.
DIMMED_WHITE = 190
# The share of a dimmed page that may be brighter all the same, as a cursor or a close button is.
_STRAY = 0.0002
_KEYS_IN_A_ROW = 7
NO_PANEL = "it has no panel of its own"
# So many dimmed things are a page, and then a scrim may leave white as light as this.
_BEHIND, _VEILED_WHITE = 5, 215


def what_is_lacking(scene: Scene, layers: Sequence[Layer]) -> str:
    """Say which mark of an overlay the pixels lack, or return "" if they bear it out."""
    parts = [one for one in scene.page.elements if one.chance(*layers) > UNCLEAR]
    layer = max(layers, key=lambda layer: sum(one.chance(layer) for one in parts))
    if layer is Layer.KEYBOARD:
        return "" if _is_a_keyboard(scene, [one.box for one in parts]) else "it may be a keypad"
    texts = [one.box for one in parts if one.kind is Kind.TEXT]
    panel = _panel_under(scene, texts) if texts else None
    if layer is Layer.TOAST:
        return "" if panel and not _is_between_icons(scene, panel) else "it has no plate of its own"
    # A menu drops from a button, and may be white on white. A form stands in the middle.
    off_centre = panel and abs(panel.centre[0] - scene.frame.centre[0]) > _INSET * panel.width
    centred = panel and is_inset(scene, panel) and not off_centre
    if layer is Layer.DRAWER or (layer is Layer.MENU and not centred):
        return ""
    if dimmed := dimmed_panel(scene, layers):
        return "nothing shows behind it" if _is_all_there_is(scene, dimmed) else ""
    return "the page behind it is not dimmed" if panel else NO_PANEL


def _is_all_there_is(scene: Scene, panel: Box) -> bool:
    """A menu on a dark wallpaper has a panel too, but no page behind it and no button."""
    shown = [one for one in scene.page.elements if one.bar not in (Bar.STATUS, Bar.DOCK)]
    alone = all(one.box.overlaps(panel) and one.chance(Role.BUTTON) < UNCLEAR for one in shown)
    return alone and is_inset(scene, panel)


def is_an_alert_box(scene: Scene, layers: Sequence[Layer]) -> bool:
    """Tell whether a panel has a message over answers such as "OK" and "Cancel".

    On a black page a scrim does not show.
    """
    parts = [one for one in scene.page.elements if one.chance(*layers) > UNCLEAR]
    texts = [one for one in parts if one.kind is Kind.TEXT]
    answers = [is_an_answer(scene, one) for one in texts]
    if not any(answers) or answers[0]:
        return False
    behind = [one for one in scene.page.elements if one.chance(Flag.COVERED) > LEANING]
    words = (one.box for one in behind if one.kind is Kind.TEXT)
    covers = behind and all(scene.grey[box.slices].max() < DIMMED_WHITE for box in words)
    told = texts[0].chance(Role.TITLE, Role.HEADING, Role.BODY) > UNCLEAR
    if covers and told and any(is_an_answer(scene, one, "LEAVES_AN_ALERT") for one in texts):
        return True
    plain = len(texts) == len(parts) and answers == sorted(answers) and sum(answers) > 1
    panel = _panel_under(scene, [one.box for one in parts]) if plain else None
    return panel is not None and is_inset(scene, panel)


def is_an_answer(scene: Scene, text: Element, *classes: str) -> bool:
    """Tell whether a text is one that an alert's button has."""
    words = scene.text.read(text.box).text.strip(" .!")
    return any(
        lexicon().has(it, words) for it in classes or ("ANSWERS_AN_ALERT", "LEAVES_AN_ALERT")
    )


def dimmed_panel(scene: Scene, layers: Sequence[Layer]) -> Box | None:
    """Return the panel of what the network puts on some layers, if the page round it is dimmed."""
    parts = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(*layers) > UNCLEAR]
    if not (texts := [one.box for one in parts]):
        return None
    panels = [_panel_under(scene, texts)]
    if _shows_a_page_behind(scene):
        # A panel may be shaded, or have a title and buttons on grounds of their own.
        panels += [Box.around([*texts, panel]) for panel in panels if panel]
        panels += [one.box for one in surfaces_under(scene, *texts) if is_inset(scene, one.box)]
        panels += [it for it in [bright_panel(scene)] if it and all(map(it.overlaps, texts))]
    return next((it for it in panels if it and _is_dimmed_around(scene, it)), None)


def _shows_a_page_behind(scene: Scene) -> bool:
    return sum(one.chance(Flag.COVERED) > LEANING for one in scene.page.elements) >= _BEHIND


def _is_a_keyboard(scene: Scene, keys: list[Box]) -> bool:
    """A calculator has few keys in a row, and a picture of a keyboard does not span a phone."""
    in_a_row = max(sum(b.top < key.centre[1] < b.bottom for b in keys) for key in keys)
    upright = scene.frame.height > scene.frame.width
    spans = not upright or Box.around(keys).width > _LARGEST * scene.frame.width
    return in_a_row >= _KEYS_IN_A_ROW and spans


def _is_between_icons(scene: Scene, plate: Box) -> bool:
    """An address field in a bar has the look of a toast."""
    icons = (one.box.centre for one in scene.page.of_kind(Kind.ICON))
    level = [x for x, y in icons if plate.top < y < plate.bottom]
    return bool(level) and min(level) < plate.left and max(level) > plate.right


def _panel_under(scene: Scene, texts: Sequence[Box]) -> Box | None:
    """Return the patch of one colour that most of some texts are on, unless that is the page."""
    grounds = np.array([ink_and_ground(scene, box)[1] for box in texts]).reshape(-1, 3)
    apart = np.abs(grounds[:, None] - grounds[None]).max(axis=2)
    shared = grounds[np.argsort(-(apart <= _SAME_GROUND).sum(axis=1), kind="stable")]
    # Buttons have grounds of their own, and may outnumber the title.
    for ground in (*shared[:1], *grounds[:1]):
        alike = np.abs(_small(scene) - ground).max(axis=2) <= _SAME_GROUND
        for panel in _patches(scene, alike):
            if 2 * sum(panel.contains(*box.centre) for box in texts) > len(texts):
                small = panel.area < _LARGEST * _page(scene).area
                return panel if small or is_inset(scene, panel) else None
    return None


def bright_panel(scene: Scene) -> Box | None:
    """Return a large bright panel on a dimmed page."""
    bright = _small(scene).min(axis=2) > DIMMED_WHITE
    panel = next(iter(_patches(scene, bright, whole=True)), None)
    if panel is None or panel.area < _LEAST_BRIGHT_PANEL * scene.frame.area:
        return None
    # A white page under a dark title bar is no panel.
    floats = is_inset(scene, panel) or panel.top > scene.frame.height / 4
    return panel if floats and _is_dimmed_around(scene, panel) else None


def is_inset(scene: Scene, panel: Box) -> bool:
    """Tell whether a panel keeps clear of both sides of the screen."""
    return min(panel.left, scene.frame.right - panel.right) > _INSET * panel.width


def _is_dimmed_around(scene: Scene, panel: Box) -> bool:
    """Tell whether the page has nothing bright outside a panel, but for a keyboard."""
    outside = np.zeros(scene.grey.shape, bool)
    outside[_page(scene).slices] = True
    margin = max(scene.grey.shape) // 60
    bars = (one.box for one in scene.page.elements if one.bar in (Bar.STATUS, Bar.DOCK))
    for box in (panel, *bars):
        outside[box.grown(margin, margin).intersection(scene.frame).slices] = False
    if scene.page.opened[Layer.KEYBOARD] > UNCLEAR:
        outside[panel.bottom :] = False
    white = _VEILED_WHITE if _shows_a_page_behind(scene) else DIMMED_WHITE
    return bool(outside.any() and (scene.grey[outside] > white).mean() < _STRAY)


def _page(scene: Scene) -> Box:
    """No scrim covers the system's bars."""
    height = scene.frame.height
    top, bottom = round(_STATUS_BAR * height), round((1 - _NAVIGATION_BAR) * height)
    return scene.frame._replace(top=top, bottom=bottom)


def _small(scene: Scene) -> Pixels:
    step = -(-max(scene.grey.shape) // _WORKING_PX)
    return scene.pixels[::step, ::step]


def _patches(scene: Scene, mask: Pixels, *, whole: bool = False) -> list[Box]:
    """Return the extents of a mask's large patches, largest first; if `whole`, of rectangles."""
    # A hairline between two rows does not end a panel.
    joined = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    scale, found = scene.frame.width / mask.shape[1], []
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True)[:5]:
        x, y, width, height = cv2.boundingRect(outline)
        if cv2.contourArea(outline) > (_RECTANGULAR if whole else _SOLID) * width * height:
            found.append(Box(*(round(side * scale) for side in (x, y, x + width, y + height))))
    return found
