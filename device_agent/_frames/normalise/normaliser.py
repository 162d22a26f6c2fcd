"""One source's frames, turned into views."""

from typing import TYPE_CHECKING

import numpy as np

from device_agent._core.errors import UsageError
from device_agent._core.observation import View
from device_agent._core.source import Frame, Hierarchy, SourceTraits
from device_agent._frames.normalise.layout import FrameLayout, Matrix, Size, flat, size_of
from device_agent._frames.normalise.redaction import painted_over, without_words_in
from device_agent._profiles import Profile
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

if TYPE_CHECKING:
    from device_agent._frames.normalise.photograph import Restorer

_SAME: Matrix = np.eye(3)


class Normaliser:
    """Crops, scales, corrects and redacts frames, as a profile says.

    Keep one for each source: it remembers the geometry, so that views line up.
    """

    def __init__(self, profile: Profile, traits: SourceTraits) -> None:
        self._profile = profile
        self._traits = traits
        self._layouts: dict[tuple[Size, bool], FrameLayout] = {}
        self._restorer: Restorer | None = None
        self._last: tuple[Pixels, View] | None = None

    def view(self, frame: Frame) -> View:
        """Raises UsageError rather than guess where a redaction or a crop belongs."""
        if self._traits.live:
            return self._view_of(frame.pixels)
        # A file is looked at again and again, and recognising it is not free.
        if self._last is None or self._last[0] is not frame.pixels:
            self._last = frame.pixels, self._view_of(frame.pixels)
        return self._last[1]

    def redact(self, hierarchy: Hierarchy, view: View) -> Hierarchy:
        return without_words_in(hierarchy, [box.mapped(view.to_device) for box in view.redacted])

    def _view_of(self, pixels: Pixels) -> View:
        photographed = self._is_photographed(pixels)
        to_device, is_screen = _SAME, True
        unreadable: tuple[Box, ...] = ()
        if photographed:
            restored = self._restorer_for_photographs().restore(pixels)
            pixels, unreadable = restored.pixels, restored.unreadable
            to_device, is_screen = restored.to_device, restored.is_screen
        if is_screen:
            layout = self._layout_of(size_of(pixels), photographed)
        else:
            layout = FrameLayout.without_areas(self._profile, size_of(pixels))
        to_device = to_device @ np.linalg.inv(layout.from_screen)
        return View(
            pixels=layout.apply(painted_over(pixels, layout.hidden)),
            to_device=flat(to_device),
            from_device=flat(np.linalg.inv(to_device)),
            photographed=photographed,
            unreadable=layout.in_view(unreadable),
            redacted=layout.in_view(layout.hidden),
            masked=layout.masked,
            regions=layout.regions,
        )

    def _layout_of(self, size: Size, photographed: bool) -> FrameLayout:
        key = size, photographed
        if key not in self._layouts:
            self._layouts[key] = FrameLayout.of(self._profile, size, photographed=photographed)
        return self._layouts[key]

    def _is_photographed(self, pixels: Pixels) -> bool:
        camera = self._profile.camera
        if self._traits.photographed is not None:
            return self._traits.photographed
        if camera.photographs != "auto":
            return camera.photographs == "always"
        if camera.corners and camera.size == size_of(pixels) != self._profile.screen.size:
            return True
        from device_agent._frames.normalise.recognition import is_photograph

        return is_photograph(pixels)

    def _restorer_for_photographs(self) -> "Restorer":
        profile = self._profile
        if profile.redact and not (profile.camera.corners and profile.screen.size):
            raise UsageError(
                f"{profile.path}: redact: a camera's picture can be redacted only where "
                "camera.corners and screen.size are given; run device_agent profile calibrate"
            )
        if self._restorer is None:
            # OpenCV takes a while to load, and a screenshot never needs it.
            from device_agent._frames.normalise.photograph import Restorer

            self._restorer = Restorer(profile)
        return self._restorer
