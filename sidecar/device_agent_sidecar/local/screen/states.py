"""The state of the control at a label, from the screen model and from the hierarchy."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Subject
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import (
    CONFIRMED,
    FAIR,
    GOOD,
    LEANING,
    STRONG,
    UNCLEAR,
    weakened,
)
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.greying import looks_available
from device_agent_sidecar.local.screen.listing import Listing, bounds
from device_agent_sidecar.local.screen.own_switches import looks_on
from device_agent_sidecar.local.screen.sameness import is_the_dull_one, is_unmarked
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_in, tick_at
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer, Role
from device_agent_sidecar.local.screen.tiles import lit_at
from device_agent_sidecar.local.screen.toggle_columns import toggles_for
from device_agent_sidecar.local.screen.toggles import Toggle, toggles_at, toggles_of

KINDS = {Control.SWITCH: Kind.SWITCH, Control.CHECKBOX: Kind.CHECKBOX, Control.RADIO: Kind.RADIO}
_WORDS = {
    Kind.SWITCH: ("on", "off"),
    Kind.CHECKBOX: ("checked", "unchecked"),
    Kind.RADIO: ("selected", "not selected"),
}
_COMMAND_ICONS = ("up", "down", "back", "forward", "next", "previous", "undo", "redo", "minus")


class LabelledControl:
    """What a claim names, found in a box of a scene."""

    def __init__(self, scene: Scene, box: Box, target: Subject, control: Control) -> None:
        self._scene, self._page, self._box = scene, scene.page, box
        self._target, self._name, self._control = target, target.called, control
        self._element = scene.page.at(box, *kinds_of(target))
        self._listing = Listing(scene.nodes, box, target.name)

    def finding(self, state: State) -> Finding:
        """Check whether the control is in a state."""
        if state is State.FOCUSED:
            return self._focused()
        if state is State.AVAILABLE:
            return self._available()
        if state is State.HIGHLIGHTED:
            return self._lit() or self._highlighted()
        if state is State.ENABLED:
            return self._enabled()
        if self._control is not Control.TAB and (toggled := self._toggled()):
            return toggled
        if state is State.SELECTED and self._control not in KINDS:
            return self._highlighted()
        return self._by_its_look() or self._no_control()

    def _by_its_look(self) -> Finding | None:
        """Tell whether an icon, a button or an option that is its own switch is on."""
        if self._element is None or self._control in (Control.CHECKBOX, Control.RADIO):
            return None
        truth = looks_on(self._scene, self._box, self._element)
        seen = f"{self._name} is {'lit' if truth > UNCLEAR else 'not lit'}"
        finding = Finding(truth=truth, seen=seen, boxes=(self._box,), fails_only=truth < GOOD)
        return None if 1 - FAIR < truth < FAIR else finding

    def _enabled(self) -> Finding:
        if self._control in (Control.BUTTON, Control.TAB):
            return self._available()
        toggled, available = self._toggled(), self._available()
        if toggled is None:
            # "Bluetooth is enabled" is about a setting, which strong ink says nothing of.
            a_setting = self._control is Control.UNNAMED and not self._is_button()
            unknown = self._control in KINDS or (a_setting and available.truth > UNCLEAR)
            return (self._by_its_look() or self._no_control()) if unknown else available
        if toggled.truth > UNCLEAR > available.truth:
            return Finding.doubt(Cause.AMBIGUOUS, f"{toggled.seen}, but greyed out", toggled.boxes)
        return toggled

    def _is_button(self) -> bool:
        if self._target.form is Form.ICON:
            return self._is_a_command()
        drawn = (
            self._element is not None and self._element.chance(Role.BUTTON, Layer.MENU) > LEANING
        )
        return drawn or self._is_a_command() or self._listing.is_button()

    def _is_a_command(self) -> bool:
        if self._target.form is Form.ICON:
            return self._target.name in _COMMAND_ICONS
        return lexicon().has("COMMAND", self._target.name)

    def _toggled(self) -> Finding | None:
        drawn, node = self._drawn_toggle(), self._listing.checkable()
        if node is None:
            return drawn
        place = bounds(node)
        if drawn is None or drawn.cause or not drawn.boxes[-1].overlaps(place):
            inside = [t for t in toggles_of(self._scene) if share_inside(t.box, place) > UNCLEAR]
            if len(inside) == 1:
                drawn = self._read(inside[0], 1.0)
            elif place.contains(*self._box.centre):
                drawn = self._stands_out()  # a segment or a chip
            elif legibility.is_blank(self._scene.grey[place.slices], photographed=False):
                seen = f"the hierarchy lists a control for {self._name}, but none is drawn there"
                return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, (place,))
            else:
                drawn = None
        said = f"the control of {self._name} is {'on' if node.checked else 'off'}"
        return _with_hierarchy(drawn, node.checked, said, place)

    def _drawn_toggle(self) -> Finding | None:
        if self._element is None:
            return None
        found = [pair for pair in toggles_for(self._scene, self._element) if self._fits(pair[0])]
        if len(lines := self._page.lines_of(self._element)) == len(found) > 1:
            # Options that stand close are taken for one text, but each line has its own control.
            level = [it for it in found if it[0].box.top < self._box.centre[1] < it[0].box.bottom]
            found = (
                level if len(level) == 1 and self._box.height < 2 * lines[0].box.height else found
            )
        found.sort(key=lambda pair: -pair[0].presence * pair[1])
        if not found or found[0][0].presence * found[0][1] < 1 - LEANING:
            return self._ticked() or self._lit()
        rivals = [(t, own) for t, own in found[1:] if t.presence * own > UNCLEAR]
        findings = [self._read(*pair) for pair in (found[0], *rivals)]
        if len({finding.truth > UNCLEAR for finding in findings}) > 1:
            boxes = tuple(box for finding in findings for box in finding.boxes)
            return Finding.doubt(Cause.AMBIGUOUS, " and ".join(f.seen for f in findings), boxes)
        return min(findings, key=lambda finding: abs(finding.truth - UNCLEAR))

    def _fits(self, toggle: Toggle) -> bool:
        """Round checkboxes and ticked radio buttons are common, so only a switch is told apart."""
        is_switch = toggle.kind is Kind.SWITCH
        return self._control not in KINDS or is_switch == (self._control is Control.SWITCH)

    def _read(self, toggle: Toggle, belongs: float) -> Finding:
        # Being a control at all is the lesser question once it sits where a control would.
        truth = weakened(toggle.on, belongs * presumed(toggle.presence))
        subject = self._name if toggle.element is self._element else None
        state = _WORDS[toggle.kind][truth < UNCLEAR]
        step = (
            f"{toggle.kind} at {self._scene.where(toggle.box)}: control {toggle.presence:.3f}, "
            f"belongs {belongs:.3f}, on {toggle.on:.3f}"
        )
        return Finding(
            truth=truth,
            seen=f"{subject or f'the {toggle.kind} of {self._name}'} is {state}",
            boxes=(self._box, toggle.box),
            steps=(step,),
        )

    def _ticked(self) -> Finding | None:
        if self._element is None or self._control is Control.SWITCH:
            return None
        truth, tick = tick_at(self._page, self._element)
        whose = "is" if truth > UNCLEAR else "is not"
        seen = f"the list's tick {whose} at {self._name}"
        return Finding(truth=truth, seen=seen, boxes=(self._box, tick.box)) if tick else None

    def _lit(self) -> Finding | None:
        truth = lit_at(self._scene, self._element) if self._element else UNCLEAR
        if truth == UNCLEAR or self._control in (Control.CHECKBOX, Control.RADIO):
            return None
        seen = f"the tile of {self._name} is {'lit' if truth > UNCLEAR else 'grey'}"
        return Finding(truth=truth, seen=seen, boxes=(self._box,))

    def _stands_out(self) -> Finding | None:
        truth, chosen = selection_in(self._scene, self._box, self._element)
        if chosen is None:
            return None
        other = f"the one at {self._scene.where(chosen)} is selected, not {self._name}"
        seen = f"{self._name} stands out from its siblings" if truth > UNCLEAR else other
        return Finding(truth=truth, seen=seen, boxes=(self._box, chosen))

    def _highlighted(self) -> Finding:
        drawn, selected = self._stands_out(), self._listing.selected()
        if selected is None and (node := self._listing.checkable()) and drawn:
            selected = node.checked if node.checked == (drawn.truth > UNCLEAR) else None
        # Android also sets `selected` to make long text scroll, so alone it proves nothing.
        if selected is not None and drawn is not None:
            said = f"{self._name} is {'selected' if selected else 'not selected'}"
            return _with_hierarchy(drawn, selected, said, self._box)
        seen = f"nothing sets {self._name} or any of its neighbours apart"
        unclear = drawn is None or 1 - FAIR < drawn.truth < FAIR
        if unclear and not selected and (plain := self._unmarked()):
            return plain
        if (drawn is None or UNCLEAR < drawn.truth < GOOD) and self._target.form is Form.ICON:
            drawn = self._by_its_look() or drawn
        return drawn or Finding.doubt(Cause.TARGET_NOT_FOUND, seen, (self._box,))

    def _unmarked(self) -> Finding | None:
        if self._element is None:
            return None
        if is_unmarked(self._scene, self._element):
            seen = f"{self._name} is drawn just as its neighbours are"
        elif self._control is Control.TAB and is_the_dull_one(self._scene, self._box):
            seen = f"{self._name} is grey, and the tab beside it is in colour"
        else:
            return None
        return Finding(truth=1 - FAIR, seen=seen, fails_only=True)

    def _available(self) -> Finding:
        drawn, enabled = self._looks_available(), self._listing.enabled()
        if enabled is None or drawn.cause is Cause.AMBIGUOUS:
            return drawn
        if enabled and not drawn.cause and drawn.truth <= UNCLEAR:
            # Many apps grey a button out and leave it enabled.
            seen = f"in the hierarchy {self._name} is enabled, but {drawn.seen}"
            return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, drawn.boxes)
        said = f"{self._name} is {'enabled' if enabled else 'disabled'}"
        return _with_hierarchy(drawn, enabled, said, self._box)

    def _looks_available(self) -> Finding:
        if (element := self._element) is None:
            return Finding.doubt(Cause.LOW_CONFIDENCE, f"{self._name} is hard to make out")
        if element.chance(Flag.COVERED) > UNCLEAR:
            seen = f"{self._name} is dimmed behind something else"
            return Finding.doubt(Cause.AMBIGUOUS, seen, (self._box,))
        own = [toggle.element for toggle, p in toggles_at(self._scene, element) if p > UNCLEAR]
        if self._control in KINDS and not own:
            return self._no_control()
        truth = looks_available(self._scene, self._box, element, own, commands=self._is_a_command())
        look = "is not" if truth > LEANING else "is" if truth < 1 - LEANING else "may be"
        return Finding(truth=truth, seen=f"{self._name} {look} greyed out", boxes=(self._box,))

    def _focused(self) -> Finding:
        if (focused := self._listing.focused()) is None:
            seen = f"only a hierarchy can tell whether {self._name} has the focus"
            plain = None if self._target.noun == "field" else self._lacks_the_focus()
            return plain or Finding.doubt(Cause.LOW_CONFIDENCE, seen, (self._box,))
        said = f"{self._name} {'has' if focused else 'does not have'} the focus"
        return _with_hierarchy(None, focused, said, self._box)

    def _lacks_the_focus(self) -> Finding | None:
        """Fail a focus by the pixels alone.

        A head unit marks what has the focus. A default has a mark too, so this only fails.
        """
        drawn, frame = self._stands_out(), self._scene.frame
        elsewhere = drawn and drawn.truth < UNCLEAR and frame.width > frame.height
        return self._unmarked() or (
            replace(drawn, fails_only=True) if drawn and elsewhere else None
        )

    def _no_control(self) -> Finding:
        kind = self._control if self._control in KINDS else "switch, checkbox or radio button"
        seen = f"no {kind} belongs to {self._name}"
        return Finding.doubt(Cause.TARGET_NOT_FOUND, seen, (self._box,))


def kinds_of(target: Subject) -> tuple[Kind, ...]:
    """Return the kinds of element that a target can have been found on."""
    if target.form is Form.TEXT:
        return (Kind.TEXT,)
    drawn = (Kind.ICON, *KINDS.values())
    return (Kind.TEXT, Kind.FIELD, Kind.SLIDER, *drawn) if target.form is Form.ELEMENT else drawn


def _with_hierarchy(drawn: Finding | None, listed: bool, said: str, place: Box) -> Finding:
    agreement = UNCLEAR
    if drawn and not drawn.cause:
        agreement = drawn.truth if listed else 1 - drawn.truth
    if drawn and agreement < 1 - LEANING:
        seen = f"in the hierarchy {said}, but in the pixels {drawn.seen}"
        return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, drawn.boxes)
    if drawn and agreement > LEANING:
        found = replace(drawn, truth=CONFIRMED, by_hierarchy=True)
    else:
        seen = f"in the hierarchy {said}"
        found = Finding(truth=STRONG, seen=seen, boxes=(place,), by_pixels=False, by_hierarchy=True)
    return found if listed else found.negated()
