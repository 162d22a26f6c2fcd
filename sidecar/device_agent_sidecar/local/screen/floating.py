"""Says from the pixels alone whether anything floats over the page, or could be an alert."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.panels import bright_panel, is_an_answer, is_inset
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Layer, Role

# Shares of the frame: the smallest dialog, and how far from the middle one stands.
_SMALLEST, _OFF_CENTRE = 0.04, 0.17
_MOST_LINES = 5
# The share of the width that a rail at the side takes.
_RAIL = 0.1
# A large panel, and its border, as shares of the frame.
_LARGE, _RIM = 0.12, 0.02
_FEWEST_CUT = 3
# A drawn border: the step in grey levels across it, and the share of each side that has one.
_BORDER_CONTRAST, _BORDERED = 60, 0.85
_WORKING_PX = 640


def modal_panel(scene: Scene) -> Box | None:
    """Return a bright, inset panel with a text and a button, over a dimmed page that shows."""
    if (
        (panel := bright_panel(scene)) is None
        or panel.left == 0
        or panel.right >= scene.frame.right
    ):
        return None
    shown = [one for one in scene.page.elements if one.bar not in (Bar.STATUS, Bar.DOCK)]
    texts = [one for one in shown if one.kind is Kind.TEXT and panel.contains(*one.box.centre)]
    behind = any(not panel.overlaps(one.box) for one in shown)
    buttons = sum(one.chance(Role.BUTTON) > LEANING for one in texts)
    return panel if behind and 0 < buttons < len(texts) else None


def may_float(scene: Scene, layers: Sequence[Layer]) -> bool:
    """Tell whether the page is dimmed, or what may be on an overlay has a panel in the middle."""
    page, frame = scene.page, scene.frame
    if sum(one.chance(Flag.COVERED) > UNCLEAR for one in page.elements) > 2:
        return True
    texts = sorted(page.of_kind(Kind.TEXT), key=lambda one: -one.chance(*layers))
    likely = [one for one in texts if one.chance(*layers) > POSSIBLE] or texts[:2]
    return any(
        one.box.area > _SMALLEST * frame.area
        and _is_centred(scene, one.box)
        and (is_inset(scene, one.box) or one.box.top > frame.height / 3)
        and sum(one.holds(text.box) for text in likely) > max(1, len(likely) / 3)
        for one in surfaces_of(scene)
    )


def lies_over_the_page(scene: Scene) -> Box | None:
    """Return what may be a pop-up without a scrim: a panel that cuts texts or has a border."""
    texts = [it.box for it in scene.page.of_kind(Kind.TEXT) if it.role is not Role.SCALE]
    rim = round(_RIM * scene.frame.height)
    for one in surfaces_of(scene):
        if _LARGE < one.box.area / scene.frame.area < UNCLEAR and is_inset(scene, one.box):
            cut = sum(one.box.grown(rim, rim).overlaps(it) and not one.holds(it) for it in texts)
            if _FEWEST_CUT <= cut <= sum(map(one.holds, texts)):
                return one.box
    return next(
        (
            box
            for box in _bordered_areas(scene)
            if is_inset(scene, box)
            and _is_centred(scene, box)
            and box.contains(*scene.frame.centre)
            and any(box.contains(*it.centre) for it in texts)
        ),
        None,
    )


def _bordered_areas(scene: Scene) -> Iterator[Box]:
    """Yield the large rectangles with a bold edge all round, whatever shows through them."""
    step = -(-max(scene.grey.shape) // _WORKING_PX)
    grey = np.ascontiguousarray(scene.grey[::step, ::step])
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _BORDER_CONTRAST
    _, _, stats, _ = cv2.connectedComponentsWithStats((~edges).view(np.uint8), connectivity=4)
    for x, y, width, height, _ in stats[1:].tolist():
        if min(x, y) == 0 or not _LARGE < width * height / grey.size < LEANING:
            continue
        around = edges[y - 1 : y + height + 1, x - 1 : x + width + 1]
        sides = (around[:3].any(0), around[-3:].any(0), around[:, :3].any(1), around[:, -3:].any(1))
        if min(side.mean() for side in sides) > _BORDERED:
            yield Box(x * step, y * step, (x + width) * step, (y + height) * step)


def is_all_one_page(scene: Scene) -> bool:
    """Tell whether nothing looks covered, and no button answers an alert."""
    page = scene.page
    covered = any(one.chance(Flag.COVERED) > UNCLEAR for one in page.elements)
    return not covered and not any(is_an_answer(scene, one) for one in page.of_kind(Kind.TEXT))


def may_be_an_alert(scene: Scene) -> bool:
    """Tell whether a screen has only a message over buttons, as an alert that fills it has."""
    buttons = _buttons_under_a_message(scene)
    # On an upright screen a welcome page has that layout too, but other buttons.
    upright = scene.frame.height > scene.frame.width
    return any(not upright or is_an_answer(scene, one) for one in buttons)


def alert_that_fills(scene: Scene) -> Box | None:
    """Return what is on a screen that has only a message over both "OK" and "Cancel"."""
    buttons = _buttons_under_a_message(scene)
    sure = sum(is_an_answer(scene, one, "LEAVES_AN_ALERT") for one in buttons) > 1
    only_words = not scene.page.of_kind(*TOGGLES, Kind.FIELD, Kind.SLIDER)
    return Box.around(one.box for one in _in_the_middle(scene)) if sure and only_words else None


def _in_the_middle(scene: Scene) -> list[Element]:
    middle = scene.frame.grown(-round(_RAIL * scene.frame.width), 0)
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if middle.contains(*one.box.centre)]
    return [one for one in texts if one.chance(Bar.STATUS, Bar.DOCK) < UNCLEAR]


def _buttons_under_a_message(scene: Scene) -> list[Element]:
    texts = _in_the_middle(scene)
    if len(texts) > 2 * _MOST_LINES:
        return []
    low = [one for one in texts if one.box.top > scene.frame.height / 3]
    buttons = [one for one in low if one.role is Role.BUTTON or is_an_answer(scene, one)]
    lines = [one.box for one in texts if one not in buttons]
    if not buttons or not 0 < len(lines) <= _MOST_LINES:
        return []
    over = all(it.bottom < buttons[0].box.top and _is_centred(scene, it) for it in lines)
    return buttons if over else []


def _is_centred(scene: Scene, box: Box) -> bool:
    return abs(box.centre[0] - scene.frame.centre[0]) < _OFF_CENTRE * scene.frame.width
