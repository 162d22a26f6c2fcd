"""The state of the control at a label: on, selected, highlighted, available or focused."""

import re
import unicodedata
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.local.finding import Finding
from device_agent_sidecar.widgets.availability import availability
from device_agent_sidecar.widgets.colours import Ink, ink_in
from device_agent_sidecar.widgets.highlight import chosen
from device_agent_sidecar.widgets.listing import Listing, bounds
from device_agent_sidecar.widgets.pairing import pairings
from device_agent_sidecar.widgets.peers import groups_of
from device_agent_sidecar.widgets.rows import line_height, lines_in
from device_agent_sidecar.widgets.survey import Survey, longer_side, share_inside
from device_agent_sidecar.widgets.toggles import KINDS, Toggle, is_lit, toggles_in

_WORDS = {
    Control.SWITCH: ("on", "off"),
    Control.CHECKBOX: ("checked", "unchecked"),
    Control.RADIO: ("selected", "not selected"),
}
# How far the pixels must lean to confirm, or to contradict, the hierarchy.
_LEANING = 0.75
_HIERARCHY_ALONE = 0.985
_BOTH_WITNESSES = 0.998
# Labels that are commands, never settings, so that "enabled" can only mean available.
_COMMANDS = re.compile(
    r"\W*(ok|okay|cancel|yes|no|allow|deny|save|send|submit|next|back|continue|confirm|done|apply|"
    r"accept|agree|decline|delete|retry|close|skip|finish|start|stop|connect|pair|install|"
    r"(log|sign) ?(in|up|out)|确定|确认|取消|允许|拒绝|保存|发送|提交|下一步|继续|完成|同意|删除|重试|"
    r"登录|注册)\W*",
    re.IGNORECASE,
)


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
        if state is State.SELECTED and self._control not in (Control.SWITCH, Control.CHECKBOX):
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
        return bool(_COMMANDS.fullmatch(self._name)) or self._listing.is_button()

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
                drawn = self._read(inside[0], f"the {inside[0].kind} of {self._name}")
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
        if own := self._toggle_at_label():
            return self._read(own, self._name)
        found = pairings(self._survey, self._label, right_to_left=self._right_to_left())
        named = [p for p in found if p.toggle.kind is self._control]
        # Round checkboxes and ticked radio buttons are common, so only a switch must match.
        if self._control in KINDS and not named:
            wanted_switch = self._control is Control.SWITCH
            named = [p for p in found if not wanted_switch and p.toggle.kind is not Control.SWITCH]
        found = named if self._control in KINDS else found
        found = [p for p in found if p.certain] or found
        findings = [
            self._read(p.toggle, f"the {p.toggle.kind} {p.side} {self._name}") for p in found
        ]
        if not findings:
            return None
        boxes = tuple(box for finding in findings for box in finding.boxes)
        if not found[0].certain:
            seen = f"{findings[0].seen}, but it may belong to the label on its other side"
            return Finding.doubt(Cause.AMBIGUOUS, seen, boxes)
        if len({finding.truth > 0.5 for finding in findings}) > 1:
            return Finding.doubt(Cause.AMBIGUOUS, " and ".join(f.seen for f in findings), boxes)
        return findings[0]

    def _toggle_at_label(self) -> Toggle | None:
        """Where the claim points at a control itself, as "the third switch" does."""
        label = self._label
        if self._control not in KINDS or label.width > 4 * label.height or self._is_text():
            return None
        found = toggles_in(
            self._survey, label.grown(label.height, label.height), label.height * 0.7
        )
        return next((t for t in found if share_inside(label, t.box.grown(3, 3)) > 0.7), None)

    def _read(self, toggle: Toggle, subject: str) -> Finding:
        on = toggle.on
        if toggle.kind is Control.SWITCH:
            on = 1 - on if self._right_to_left() and toggle.box.left < self._label.left else on
            if on < 0.5 and is_lit(self._survey, toggle):
                on = max(on, 0.2)  # off by its knob, on by its colour: perhaps a mirrored layout
        # Being a control at all is the lesser question once it sits where a control would.
        sureness = min(1.0, 0.5 + toggle.presence * 0.55)
        truth = 0.5 + (on - 0.5) * sureness
        word = _WORDS[toggle.kind][truth < 0.5]
        step = f"{toggle.kind} at {self._scene.where(toggle.box)}: control {toggle.presence:.3f}, on {on:.3f}"
        return Finding(
            truth=truth, seen=f"{subject} is {word}", boxes=(self._label, toggle.box), steps=(step,)
        )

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

    def _stands_out(self) -> Finding | None:
        scene, label = self._scene, ink_in(self._scene, self._label)
        size = line_height(scene, self._label)
        groups = groups_of(label, self._possible_peers(size), size)
        votes = [(group, cue) for group in groups for cue in chosen(scene, group, size)]
        if any(len(group.items) > 2 for group in groups):
            # Two items that merely line up are no group, where a real one is to hand.
            votes = [(g, cue) for g, cue in votes if len(g.items) > 2 or cue.name == "underline"]
        if not votes:
            return None
        group, cue = max(votes, key=lambda vote: vote[1].sureness)
        own, boxes = (
            cue.index == group.own,
            (Box.around(ink.box for ink in group.items).grown(size, 3 * size),),
        )
        if any((other.index == peers.own) != own for peers, other in votes):
            seen = f"{self._name} stands out in one way, and a neighbour in another"
            return Finding.doubt(Cause.AMBIGUOUS, seen, boxes)
        where = scene.where(group.items[cue.index].box)
        subject = self._name if own else f"not {self._name} but its neighbour at {where}"
        seen = f"{subject} stands out by its {cue.name}"
        step = f"compared with {len(group.items) - 1} others in its {'row' if group.horizontal else 'column'}"
        sureness = (
            cue.sureness if own or len({c.name for _, c in votes}) > 1 else min(cue.sureness, 0.98)
        )
        return Finding(
            truth=sureness if own else 1 - sureness,
            seen=seen,
            boxes=(self._label, *boxes),
            steps=(step,),
        )

    def _possible_peers(self, size: int) -> list[Ink]:
        scene, label = self._scene, self._label
        strips = [label.grown(scene.frame.width, 0), label.grown(2 * size, scene.frame.height)]
        if label.width > 1.6 * label.height:
            return list(dict.fromkeys(ink for strip in strips for ink in lines_in(scene, strip)))
        # An icon or a single character: the reader may have missed its siblings.
        side = longer_side(label)
        shapes = [
            box
            for strip in (
                label.grown(scene.frame.width, side),
                label.grown(side, scene.frame.height),
            )
            for box in self._survey.shapes(
                strip,
                scale=min(1.0, 24 / side),
                min_px=0.6 * side,
                max_px=1.5 * side,
                passes=((36, 3),),
            )
        ]
        return [ink_in(scene, box) for box in dict.fromkeys(shapes)]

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
            return drawn
        said = f"{self._name} is {'enabled' if enabled else 'disabled'}"
        return self._with_hierarchy(drawn, enabled, said, self._label)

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

    def _right_to_left(self) -> bool:
        return any(unicodedata.bidirectional(character) in ("R", "AL") for character in self._name)
