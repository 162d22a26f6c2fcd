"""Says whether a control is drawn greyed out."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import contrast_in, have_one_ground, ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import Surface, plate_of
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer, Role

# Ink with less than this between its channels is grey, and with this share of contrast is faded.
_GREY, _FADED = 30, 0.65
_MID_GREY, _VIVID = 128, 70
# In grey levels: how much darker than its page a plate is, and the darkest ink that looks faded.
_OFF_THE_PAGE, _DARKEST_FADED = 8, 100


def looks_available(
    scene: Scene, box: Box, label: Element, controls: list[Element], *, commands: bool = False
) -> float:
    """Return the chance that a label, found in a box, and its controls are not greyed out."""
    # Some pages fade a control and leave its label as it is.
    chances = [1 - part.chance(Flag.DISABLED) for part in (label, *controls)]
    if min(chances) < UNCLEAR < max(chances):
        return UNCLEAR
    truth = min(chances, key=lambda chance: abs(chance - UNCLEAR))
    # The network has seen few faded icons, so pale ink is a second witness.
    boxes = [box, *(part.box for part in controls if part.kind is not Kind.SWITCH)]
    pale = any(legibility.is_pale(*ink_and_ground(scene, one)) for one in boxes)
    if truth < UNCLEAR and _is_a_link(scene, label):
        return UNCLEAR
    if truth < UNCLEAR and not pale and _is_the_second_choice(scene, label):
        return UNCLEAR
    if _is_a_grey_submit_button(scene, label):
        return 1 - GOOD
    if not pale and not _is_fainter(scene, label):
        return truth
    # A link, a hint or an unselected tab is grey too.
    plain = _is_a_filled_button(scene, label) or label.chance(Layer.MENU) > LEANING
    if (plain or (commands and label.kind is Kind.ICON)) and truth < 1 - LEANING:
        return min(truth, 1 - GOOD)
    return 1 - FAIR if plain and pale else min(truth, UNCLEAR)


def _is_a_link(scene: Scene, label: Element) -> bool:
    """A question with no plate, such as "Forgot password?", is often grey by design."""
    asks = label.kind is Kind.TEXT and scene.text.read(label.box).text.endswith(("?", "？"))
    return asks and not _plate_under(scene, label)


def _is_a_grey_submit_button(scene: Scene, label: Element) -> bool:
    """A lesser button may be grey by design, but not the one that sends a light page's form."""
    ink, ground = ink_and_ground(scene, label.box)
    light = np.median(scene.grey[::8, ::8]) - _OFF_THE_PAGE > ground.mean() > _MID_GREY
    weak = max(np.ptp(ink), np.ptp(ground)) < _GREY and ink.mean() > _DARKEST_FADED
    if not (light and weak and label.role is Role.BUTTON and _plate_under(scene, label)):
        return False
    submits = lexicon().has("SUBMITS", scene.text.read(label.box).text)
    return submits and not _is_the_second_choice(scene, label)


def _is_the_second_choice(scene: Scene, label: Element) -> bool:
    """Tell whether a button stands beside a vivid one.

    Beside a button in colour, another may be grey by design.
    """
    buttons = [it for it in scene.page.of_kind(Kind.TEXT) if it.role is Role.BUTTON]
    tints = (np.ptp(ink_and_ground(scene, it.box)[1]) for it in buttons if it is not label)
    return label in buttons and any(tint > _VIVID for tint in tints)


def is_a_faded_button(scene: Scene, box: Box) -> bool:
    """Tell whether a faint text is on a plate of its own, with nothing drawn over the page."""
    label = scene.page.at(box, Kind.TEXT)
    clear = label is not None and label.chance(Flag.COVERED) < POSSIBLE and not scene.photographed
    plate = _plate_under(scene, label) if label and clear else None
    return plate is not None and abs(plate.box.centre[0] - box.centre[0]) < box.height


def _plate_under(scene: Scene, label: Element) -> Surface | None:
    others = [one.box for one in scene.page.of_kind(Kind.TEXT) if one is not label]
    return plate_of(scene, label.box, others)


def _is_a_filled_button(scene: Scene, label: Element) -> bool:
    plate = _plate_under(scene, label)
    ink, ground = ink_and_ground(scene, label.box)
    return label.role is Role.BUTTON and plate is not None and ink.mean() > ground.mean()


def _is_fainter(scene: Scene, element: Element) -> bool:
    """Tell whether its like, in its row or column, has much more contrast."""
    box = element.box
    peers = [
        one.box
        for one in scene.page.of_kind(element.kind)
        if one.role is element.role
        and min(abs(a - b) for a, b in zip(one.box.centre, box.centre, strict=True)) < box.height
        and have_one_ground(scene, one.box, box)
    ]
    ink, _ = ink_and_ground(scene, box)
    strongest = max(contrast_in(scene, peer) for peer in peers)
    return bool(np.ptp(ink) < _GREY) and contrast_in(scene, box) < _FADED * strongest
