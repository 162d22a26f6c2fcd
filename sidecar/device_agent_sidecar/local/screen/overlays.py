"""Says whether something is open over the page, or a spinner is turning."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD, pooled
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CONFIRMED, FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.floating import (
    alert_that_fills,
    is_all_one_page,
    lies_over_the_page,
    may_be_an_alert,
    may_float,
    modal_panel,
)
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.panels import (
    NO_PANEL,
    bright_panel,
    dimmed_panel,
    is_an_alert_box,
    is_an_answer,
    is_inset,
    what_is_lacking,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.spinners import spinner_on
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer, Role
from device_agent_sidecar.local.screen.toasts import reads_as_a_button, toast_by_its_plate

LAYERS = {
    Overlay.DIALOG: (Layer.DIALOG,),
    Overlay.POPUP: (Layer.DIALOG, Layer.SHEET, Layer.MENU),
    Overlay.MENU: (Layer.MENU,),
    Overlay.SHEET: (Layer.SHEET,),
    Overlay.DRAWER: (Layer.DRAWER,),
    Overlay.KEYBOARD: (Layer.KEYBOARD,),
    Overlay.TOAST: (Layer.TOAST,),
}
# What some people would call by the same name. It proves nothing, and bars an absence.
AKIN = {
    Overlay.DIALOG: (Layer.SHEET, Layer.MENU),
    Overlay.POPUP: (Layer.DRAWER, Layer.TOAST),
    Overlay.MENU: (Layer.DRAWER, Layer.SHEET, Layer.DIALOG),
    Overlay.DRAWER: (Layer.MENU,),
    Overlay.SHEET: (Layer.DIALOG,),
}
_MODAL = (Layer.DIALOG, Layer.SHEET, Layer.DRAWER)
_PANELS = (Layer.DIALOG, Layer.SHEET)
# From this chance, a panel on a dimmed page settles what the network leans to.
_LIKELY = 0.65
_STACKED = 3
# Shares of the height: above which no sheet ends, and below which only the system's bar lies.
_HIGH, _BOTTOM = 0.75, 0.9
# The share of the width that a sheet takes.
_ACROSS = 0.98
_EDGE_CONTRAST, _WHITE = 8, 230
_DIALOG_IDS = ("id/parentPanel", "id/alertTitle", "id/buttonPanel", "id/select_dialog_listview")


def showing(scene: Scene, kind: Overlay) -> Finding:
    """Check whether an overlay is showing. If it is, the first box is around what is on it."""
    if kind is Overlay.SPINNER:
        return spinner_on(scene)
    drawn = _drawn(scene, kind)
    if kind is Overlay.TOAST:
        return _as_a_toast(scene, drawn)
    listed = [bounds(n) for n in scene.nodes if n.visible and n.resource_id.endswith(_DIALOG_IDS)]
    if not listed or Layer.DIALOG not in LAYERS[kind]:
        return drawn
    place = Box.around(listed)
    if drawn.truth > UNCLEAR and drawn.boxes and drawn.boxes[0].overlaps(place):
        return replace(drawn, truth=CONFIRMED, by_hierarchy=True)
    seen = f"the hierarchy lists a dialog, but in the pixels {drawn.seen}"
    return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, (place,))


def panel_of(scene: Scene, kind: Overlay) -> Box | None:
    """Return the outline of a dialog, a sheet or a toast, where the pixels give one."""
    if kind is Overlay.TOAST:
        plated = toast_by_its_plate(scene)
        return plated.boxes[0] if plated and plated.truth >= GOOD else None
    if not set(_PANELS) & set(LAYERS[kind]):
        return None
    return scene.memo(
        "panel",
        lambda: modal_panel(scene) or dimmed_panel(scene, _PANELS) or alert_that_fills(scene),
    )


def _as_a_toast(scene: Scene, drawn: Finding) -> Finding:
    """Weigh the network's answer on a toast against its plate and its words.

    The network takes toasts for buttons, and some buttons for toasts.
    """
    if drawn.truth < PASS_THRESHOLD:
        plated = toast_by_its_plate(scene)
        return plated if plated and plated.truth >= min(drawn.truth, UNCLEAR) else drawn
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if one.layer is Layer.TOAST]
    if len(texts) == 1 and reads_as_a_button(scene.text.read(texts[0].box).text):
        return Finding.doubt(Cause.AMBIGUOUS, f"{drawn.seen}, unless that is a button")
    return drawn


def _drawn(scene: Scene, kind: Overlay) -> Finding:
    layers = _layers_meant(scene, kind)
    chance = _chance_of(scene, layers)
    parts = [one.box for one in scene.page.elements if one.chance(*layers) > UNCLEAR]
    if chance < GOOD and Layer.DIALOG in layers and (panel := modal_panel(scene)):
        return Finding(
            truth=GOOD, seen=f"a {kind} is showing at {scene.where(panel)}", boxes=(panel,)
        )
    if chance < GOOD and Layer.DIALOG in layers and (panel := alert_that_fills(scene)):
        return Finding(truth=GOOD, seen="an alert fills the screen", boxes=(panel,))
    if chance < GOOD and kind is Overlay.SHEET and (placed := _as_a_sheet(scene)):
        return placed
    if chance <= UNCLEAR or not parts:
        return _akin(scene, kind) or _absent(scene, kind, chance)
    box = Box.around(parts)
    lack = what_is_lacking(scene, layers)
    if not lack or (chance > GOOD and kind is not Overlay.MENU and is_an_alert_box(scene, layers)):
        truth = max(chance, GOOD) if chance > _LIKELY and panel_of(scene, kind) else chance
        return Finding(truth=truth, seen=f"a {kind} is showing at {scene.where(box)}", boxes=(box,))
    if lack == NO_PANEL and Layer.DIALOG in layers and is_all_one_page(scene):
        seen = f"no {kind} has a panel of its own or covers anything"
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    seen = f"a {kind} may be showing at {scene.where(box)}, but {lack}"
    return Finding(truth=min(chance, LEANING), seen=seen, boxes=(box,))


def _as_a_sheet(scene: Scene) -> Finding | None:
    """Tell a sheet from a dialog by whether its panel stands on the bottom of the screen."""
    if showing(scene, Overlay.POPUP).truth < GOOD or not (panel := panel_of(scene, Overlay.POPUP)):
        return None
    frame, where = scene.frame, scene.where(panel)
    if is_inset(scene, panel) and panel.bottom < _HIGH * frame.height:
        seen = f"the panel at {where} does not reach the bottom"
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    across = panel.width > _ACROSS * frame.width
    docked = across and panel.bottom > _BOTTOM * frame.height and panel.top > frame.height / 5
    seen = f"a bottom sheet is showing at {where}"
    return Finding(truth=GOOD, seen=seen, boxes=(panel,)) if docked else None


def _layers_meant(scene: Scene, kind: Overlay) -> tuple[Layer, ...]:
    """A sheet that asks for a button to be pressed is a dialog too.

    A dialog whose buttons are stacked down to the bottom of the screen is an action sheet.
    """
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(*_PANELS) > UNCLEAR]
    if kind is Overlay.DIALOG:
        low = (one for one in texts if one.chance(Layer.SHEET) > UNCLEAR)
        asks = any(one.chance(Role.BUTTON) > UNCLEAR or is_an_answer(scene, one) for one in low)
        return _PANELS if asks else LAYERS[kind]
    last = [one.box for one in texts if one.role is Role.BUTTON][-_STACKED:]
    stacked = len(last) == _STACKED and all(a.bottom < b.top for a, b in pairwise(last))
    docked = stacked and last[-1].bottom > LEANING * scene.frame.height
    return _PANELS if kind is Overlay.SHEET and docked else LAYERS[kind]


def _akin(scene: Scene, kind: Overlay) -> Finding | None:
    """Doubt an absence where something is showing that may go by the same name."""
    chances = {layer: _chance_of(scene, (layer,)) for layer in AKIN.get(kind, ())}
    if not (found := [layer for layer, chance in chances.items() if chance > POSSIBLE]):
        return None
    sure = chances[found[0]] > LEANING
    seen = f"a {found[0]} {'is' if sure else 'may be'} showing, which may be meant"
    drops_down = kind is Overlay.DIALOG and found == [Layer.MENU] and sure
    no_toast = found == [Layer.TOAST] and showing(scene, Overlay.TOAST).truth < GOOD
    # A menu has no Cancel button.
    answers = (is_an_answer(scene, one, "LEAVES_AN_ALERT") for one in scene.page.of_kind(Kind.TEXT))
    alert = kind is Overlay.MENU and found == [Layer.DIALOG] and sure and any(answers)
    if alert or ((drops_down or no_toast) and not bright_panel(scene)):
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    return Finding.doubt(Cause.AMBIGUOUS, seen)


def _absent(scene: Scene, kind: Overlay, chance: float) -> Finding:
    if kind is Overlay.DRAWER and _is_split(scene):
        if chance < POSSIBLE and _is_undimmed(scene):
            seen = "neither side of the page is dimmed"
            return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
        return Finding.doubt(Cause.LOW_CONFIDENCE, "a panel at the side may be a drawer")
    unnamed = kind in AKIN and _chance_of(scene, (*_MODAL, Layer.MENU)) < LEANING
    if unnamed and (panel := bright_panel(scene)):
        seen = f"a panel on a dimmed page at {scene.where(panel)} may be one"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (panel,))
    if Layer.DIALOG in LAYERS[kind] and (panel := lies_over_the_page(scene)):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"the panel at {scene.where(panel)} may be one")
    if Layer.DIALOG in LAYERS[kind] and may_be_an_alert(scene):
        return Finding.doubt(Cause.AMBIGUOUS, "the page may be an alert that fills the screen")
    if Layer.DIALOG in LAYERS[kind] and not may_float(scene, LAYERS[kind]):
        chance = min(chance, 1 - (GOOD if chance < POSSIBLE else FAIR))
    seen = f"no {kind} is showing" if chance < POSSIBLE else f"a {kind} may be showing"
    truth = max(min(chance, UNCLEAR), (1 - FAIR) * scene.photographed)
    return Finding(truth=truth, seen=seen, from_absence=True)


def _chance_of(scene: Scene, layers: tuple[Layer, ...]) -> float:
    """Join what the network says of the elements with what it says of the whole page."""
    page = scene.page
    on_it = _second_surest(one.chance(*layers) for one in page.elements)
    whole = min(1.0, sum(page.opened[layer] for layer in layers))
    if min(on_it, whole) > UNCLEAR and any(layer in _MODAL for layer in layers):
        # A dimmed page adds to the evidence, but grey bars look dimmed too.
        whole = max(whole, _second_surest(one.chance(Flag.COVERED) for one in page.elements))
    # A toast may have only one line.
    if layers == (Layer.TOAST,):
        on_it = max((one.chance(*layers) for one in page.elements), default=0.0)
    return pooled(whole, on_it) if page.elements else whole


def _second_surest(chances: Iterable[float]) -> float:
    return sorted([0.0, 0.0, *chances])[-2]


def _is_undimmed(scene: Scene) -> bool:
    """Tell whether both sides of a page have white, which a drawer's scrim would leave on one."""
    height, width = scene.grey.shape
    middle = scene.grey[height // 4 : -height // 4 : 4]
    sides = middle[:, : width // 8], middle[:, -width // 8 :]
    return all((side > _WHITE).mean() > POSSIBLE for side in sides)


def _is_split(scene: Scene) -> bool:
    """Tell whether an edge runs down most of an upright screen, as a drawer's does."""
    height, width = scene.grey.shape
    middle = scene.grey[::8, width // 4 : -(width // 12) or None].astype(int)
    edges = abs(middle[:, 4:] - middle[:, :-4]) > _EDGE_CONTRAST
    return height > width and bool(edges.size) and bool(edges.mean(0).max() > LEANING)
