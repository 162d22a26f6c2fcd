"""One source's frames, turned into views."""

import numpy as np

from device_agent._core.observation import View
from device_agent._core.source import Frame, Hierarchy
from device_agent._normalise.layout import Layout, Size, flat
from device_agent._normalise.redaction import painted_over, without_words_in
from device_agent._profiles import Profile


class Normaliser:
    """Keep one for each source: it remembers the geometry, so that views line up."""

    def __init__(self, profile: Profile, kind: str) -> None:
        self._profile = profile
        self._kind = kind
        self._layouts: dict[Size, Layout] = {}

    def view(self, frame: Frame) -> View:
        if frame.size not in self._layouts:
            self._layouts[frame.size] = Layout.of(self._profile, frame.size)
        layout = self._layouts[frame.size]
        return View(
            pixels=layout.apply(painted_over(frame.pixels, layout.hidden)),
            to_device=flat(np.linalg.inv(layout.from_screen)),
            from_device=flat(layout.from_screen),
            photographed=self._kind == "camera",
            redacted=layout.redacted,
            masked=layout.masked,
            regions=layout.regions,
        )

    def redact(self, hierarchy: Hierarchy, view: View) -> Hierarchy:
        return without_words_in(hierarchy, [box.mapped(view.to_device) for box in view.redacted])
