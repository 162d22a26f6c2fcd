"""One logical display: its size, its content and its latest pictures."""

import io
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from PIL import Image, ImageOps

from device_agent._simulator.ui.paint import paint
from device_agent._simulator.ui.parts import Content
from device_agent._simulator.ui.state import UiState
from device_agent._simulator.ui.views import Windows, to_pixels, walk
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Both phases of a blink.
_SHOTS_KEPT = 2


@dataclass(frozen=True, eq=False)
class Slide:
    pixels: Pixels
    hierarchy: str | None = None
    """XML, served as it is."""
    seconds: float = 1.0


class Shot:
    """One picture, encoded at most once in each way."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.raw: dict[bytes, bytes] = {}
        self._png = b""

    @property
    def png(self) -> bytes:
        if not self._png:
            file = io.BytesIO()
            self.image.convert("RGBA").save(file, "PNG", compress_level=3)
            self._png = file.getvalue()
        return self._png


@dataclass
class SimulatedDisplay:
    id: int
    name: str
    panel_size: tuple[int, int]
    surface_id: int
    content: Content
    short_side_dp: int
    virtual: bool = False
    rotation: int = 0
    override_size: tuple[int, int] | None = None
    _slides: Sequence[Slide] = ()
    _replay_began: float = 0.0
    _shots: list[tuple[Hashable, Shot]] = field(default_factory=list)

    @property
    def size(self) -> tuple[int, int]:
        return self._turned(self.override_size or self.panel_size)

    @property
    def scale(self) -> float:
        return min(self.size) / self.short_side_dp

    @property
    def unique_id(self) -> str:
        if self.virtual:
            return f"virtual:com.example.projection,1000,{self.name},{self.id}"
        return f"local:{self.surface_id}"

    @property
    def slide(self) -> Slide | None:
        remaining_s = time.monotonic() - self._replay_began
        for slide in self._slides:
            remaining_s -= slide.seconds
            if remaining_s < 0:
                return slide
        return self._slides[-1] if self._slides else None

    def replay(self, slides: Sequence[Slide]) -> None:
        if slides:
            self.panel_size = (slides[0].pixels.shape[1], slides[0].pixels.shape[0])
        self._slides, self._replay_began = slides, time.monotonic()

    def windows(self, state: UiState) -> Windows:
        if self._slides:
            return ()
        return self.content(state, Box(0, 0, *(round(side / self.scale) for side in self.size)))

    def box_of(self, state: UiState, label: str) -> Box:
        for window in reversed(self.windows(state)):
            for view, box in walk(window):
                if label in (view.text, view.description, view.id) and window.kind != "leaving":
                    return to_pixels(box, self.scale)
        raise LookupError(f"{label!r} is not on display {self.id}")

    def shot(self, state: UiState) -> Shot:
        """As the panel shows it: letterboxed when its size is overridden."""
        slide, windows, panel = self.slide, self.windows(state), self._turned(self.panel_size)
        key = slide or (windows, self.size, panel, state.night)
        for known, shot in self._shots:
            if known == key:
                return shot
        if slide:
            image = Image.fromarray(slide.pixels[:, :, ::-1])
        else:
            image = paint(windows, self.size, self.scale, night=state.night)
            image = ImageOps.pad(image, panel) if self.override_size else image
        shot = Shot(image)
        self._shots = [(key, shot), *self._shots][:_SHOTS_KEPT]
        return shot

    def _turned(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self.rotation % 2 else size
