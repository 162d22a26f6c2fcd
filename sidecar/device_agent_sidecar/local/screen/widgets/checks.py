"""What the local judge asks about controls, overlays and icons."""

from statistics import median

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Control, Overlay, State
from device_agent_sidecar.evidence.finding import Finding, Search, Sighting
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.classifier import Classifier
from device_agent_sidecar.local.screen.widgets.icons import find_icons, sharpened
from device_agent_sidecar.local.screen.widgets.keyboard import keyboard
from device_agent_sidecar.local.screen.widgets.overlays import floating, spinner
from device_agent_sidecar.local.screen.widgets.proposals import CROP_PX
from device_agent_sidecar.local.screen.widgets.rows import lines_in
from device_agent_sidecar.local.screen.widgets.states import LabelledControl
from device_agent_sidecar.local.screen.widgets.survey import Survey
from device_agent_sidecar.local.screen.widgets.toggles import KINDS, Toggle, toggles_in

_USUAL_LINE_PX = 20


class WidgetChecks:
    """Loads the model on first use. Thread safe."""

    def __init__(self, classifier: Classifier | None = None) -> None:
        self._classifier = classifier or Classifier()

    def warm_up(self) -> None:
        blank = np.zeros((CROP_PX, CROP_PX, 3), np.uint8)
        self._classifier.classify([Box(0, 0, CROP_PX, CROP_PX)], [blank])

    def state(self, scene: Scene, label: Box, name: str, control: Control, state: State) -> Finding:
        """Whether the control at a label is in a state. `name` is how the reason calls it."""
        return LabelledControl(self._survey(scene), label, name, control).finding(state)

    def overlay(self, scene: Scene, kind: Overlay) -> Finding:
        """Whether it is showing; if so, the first box is its extent."""
        if kind is Overlay.KEYBOARD:
            return keyboard(self._survey(scene))
        if kind is Overlay.SPINNER:
            return spinner(self._survey(scene))
        return floating(scene, kind)

    def icons(self, scene: Scene, name: str, area: Box) -> Search:
        """Every candidate in the area for one of `ICONS`."""
        return find_icons(self._survey(scene), name, area)

    def controls(self, scene: Scene, control: Control) -> Search:
        """Every switch, checkbox or radio button."""
        if control not in KINDS:
            return Search(sightings=(), thoroughness=0, note=f"a {control} has no shape of its own")
        sightings = [
            Sighting(box=toggle.box, probability=sharpened(toggle.presence), name=f"a {control}")
            for toggle in self.toggles(scene)
            if toggle.kind is control
        ]
        sightings.sort(key=lambda sighting: -sighting.probability)
        return Search(sightings=tuple(sightings), thoroughness=0.8 if scene.photographed else 0.95)

    def toggles(self, scene: Scene) -> list[Toggle]:
        """Every switch, checkbox and radio button in the scene's region, with its state."""
        lines = [ink.box for ink in lines_in(scene, scene.region)]
        line_px = median(box.height for box in lines) if lines else _USUAL_LINE_PX
        return toggles_in(self._survey(scene), scene.region, max(8, line_px), lines)

    def _survey(self, scene: Scene) -> Survey:
        return Survey(scene, self._classifier)
