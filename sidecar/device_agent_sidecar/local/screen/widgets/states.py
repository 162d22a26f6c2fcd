"""The state of the control at a label: on, selected, highlighted, available or focused."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.widgets.availability import availability
from device_agent_sidecar.local.screen.widgets.colours import ink_in
from device_agent_sidecar.local.screen.widgets.listing import Listing, bounds
from device_agent_sidecar.local.screen.widgets.rows import line_height
from device_agent_sidecar.local.screen.widgets.selection import stands_out
from device_agent_sidecar.local.screen.widgets.survey import Survey, share_inside
from device_agent_sidecar.local.screen.widgets.toggled import read_toggle, toggle_at, toggle_of
from device_agent_sidecar.local.screen.widgets.toggles import KINDS, toggles_in

# How far the pixels must lean to confirm, or to contradict, the hierarchy.
_LEANING = 0.75
_HIERARCHY_ALONE = 0.985
_BOTH_WITNESSES = 0.998
_FAINT_CONTRAST = 2.7


class LabelledControl:
    """One label on one scene. `name` is how reasons call it."""

    def __init__(self, survey: Survey, label: Box, name: str, control: Control) -> None:
        self._survey, self._scene = survey, survey.scene
        self._label, self._name, self._control = label, name, control
        self._listing = Listing(survey.scene.nodes, label, name)

    def finding(self, state: State) -> Finding:
        if state is State.FOCUSED:
            return self._focused()
        if state is State.AVAILABLE:
            return self._available()
        if state is State.HIGHLIGHTED:
            return self._highlighted()
        if state is State.ENABLED:
            return self._enabled()
        if self._control is not Control.TAB and (toggled := self._toggled()):
            return toggled
        if state is State.SELECTED and self._control not in KINDS:
            return self._highlighted()
        return self._no_control()

    def _enabled(self) -> Finding:
        if self._control in (Control.BUTTON, Control.TAB):
            return self._available()
        toggled, available = self._toggled(), self._available()
        if toggled is None:
            if self._control in KINDS:
                return self._no_control()
            if available.truth > 0.5 and self._control is Control.UNNAMED and not self._is_button():
                # "Bluetooth is enabled" is about a setting, which strong ink says nothing of.
                return self._no_control()
            return available
        if toggled.truth > 0.5 and available.truth < 1 - _LEANING:
            seen = f"{toggled.seen}, but greyed out"
            return Finding.doubt(Cause.AMBIGUOUS, seen, toggled.boxes)
        return toggled

    def _is_button(self) -> bool:
        if self._name.endswith(("up icon", "down icon", "back icon", "forward icon")):
            return True
        # "Enabled" can only mean available there.
        return lexicon().has("COMMAND", self._name.strip('"')) or self._listing.is_button()

    def _toggled(self) -> Finding | None:
        drawn, node = self._drawn_toggle(), self._listing.checkable()
        if node is None:
            return drawn
        place = bounds(node)
        if drawn is None or drawn.cause or not drawn.boxes[-1].overlaps(place):
            size = line_height(self._scene, self._label)
            inside = [
                t for t in toggles_in(self._survey, place.grown(4, 4), size) if t.presence > 0.8
            ]
            inside = [t for t in inside if share_inside(t.box, self._label) < 0.5]
            if len(inside) == 1:
                subject = f"the {inside[0].kind} of {self._name}"
                drawn = read_toggle(self._survey, inside[0], self._label, subject)
            elif place.contains(*self._label.centre):
                drawn = self._stands_out()  # a segment or a chip
            elif ink_in(self._scene, place).contrast < 1.15:
                seen = f"the hierarchy lists a control for {self._name}, but none is drawn there"
                return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, (place,))
            else:
                drawn = None
        said = f"the control of {self._name} is {'on' if node.checked else 'off'}"
        return self._with_hierarchy(drawn, node.checked, said, place)

    def _drawn_toggle(self) -> Finding | None:
        if self._control in KINDS and not self._is_text():
            return toggle_at(self._survey, self._label, self._name) or self._beside()
        return self._beside()

    def _beside(self) -> Finding | None:
        return toggle_of(self._survey, self._label, self._name, self._control)

    def _stands_out(self) -> Finding | None:
        return stands_out(self._survey, self._label, self._name)

    def _highlighted(self) -> Finding:
        drawn, selected = self._stands_out(), self._listing.selected()
        if selected is None and (node := self._listing.checkable()) and drawn and not drawn.cause:
            selected = node.checked if node.checked == (drawn.truth > 0.5) else None
        # Android also sets `selected` to make long text scroll, so alone it proves nothing.
        if selected is not None and drawn is not None:
            said = f"{self._name} is {'selected' if selected else 'not selected'}"
            return self._with_hierarchy(drawn, selected, said, self._label)
        seen = f"nothing sets {self._name} or any of its neighbours apart"
        return drawn or Finding.doubt(Cause.TARGET_NOT_FOUND, seen, (self._label,))

    def _available(self) -> Finding:
        chance, ink = availability(self._scene, self._label), ink_in(self._scene, self._label)
        look = "is not greyed out" if chance > 0.5 else "is greyed out"
        look = look if abs(chance - 0.5) > 0.25 else "may or may not be greyed out"
        drawn = Finding(
            truth=chance,
            seen=f"{self._name} {look}",
            boxes=(self._label,),
            steps=(f"contrast {ink.contrast:.1f} to 1",),
        )
        if (enabled := self._listing.enabled()) is None:
            return (chance > 0.5 and self._faint_box()) or drawn
        said = f"{self._name} is {'enabled' if enabled else 'disabled'}"
        return self._with_hierarchy(drawn, enabled, said, self._label)

    def _faint_box(self) -> Finding | None:
        """Some pages fade a disabled checkbox or radio button, and leave its label as it is."""
        drawn = self._beside() if self._control in (Control.CHECKBOX, Control.RADIO) else None
        if drawn is None or drawn.cause:
            return None
        ink = ink_in(self._scene, drawn.boxes[-1].grown(2, 2))
        if ink.contrast >= _FAINT_CONTRAST or ink.colour.distance(ink.ground) > 45:
            return None
        seen = f"{self._name} is not greyed out, but its {self._control} is faint"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, drawn.boxes)

    def _focused(self) -> Finding:
        if (focused := self._listing.focused()) is None:
            seen = f"only a hierarchy can tell whether {self._name} has the focus"
            return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (self._label,))
        said = f"{self._name} {'has' if focused else 'does not have'} the focus"
        return self._with_hierarchy(None, focused, said, self._label)

    @staticmethod
    def _with_hierarchy(drawn: Finding | None, listed: bool, said: str, place: Box) -> Finding:
        agreement = (
            0.5 if drawn is None or drawn.cause else drawn.truth if listed else 1 - drawn.truth
        )
        if drawn and agreement < 1 - _LEANING:
            seen = f"in the hierarchy {said}, but in the pixels {drawn.seen}"
            return Finding.doubt(Cause.WITNESSES_DISAGREE, seen, drawn.boxes)
        if drawn and agreement > _LEANING:
            found = replace(drawn, truth=_BOTH_WITNESSES, by_hierarchy=True)
        else:
            seen = f"in the hierarchy {said}"
            found = Finding(
                truth=_HIERARCHY_ALONE,
                seen=seen,
                boxes=(place,),
                by_pixels=False,
                by_hierarchy=True,
            )
        return found if listed else found.negated()

    def _no_control(self) -> Finding:
        kind = self._control if self._control in KINDS else "switch, checkbox or radio button"
        return Finding.doubt(
            Cause.TARGET_NOT_FOUND, f"no {kind} belongs to {self._name}", (self._label,)
        )

    def _is_text(self) -> bool:
        return self._name.startswith(('"', "'", "“"))
