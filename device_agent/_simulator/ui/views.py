"""The tree from which a screen's pixels, hierarchy and touch targets all come."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from device_agent_protos.geometry import Box


@dataclass(frozen=True)
class UiView:
    """Equal trees look the same. Boxes are in density-independent pixels."""

    kind: str
    box: Box
    text: str = ""
    children: tuple["UiView", ...] = ()
    id: str = ""
    description: str = ""
    hint: str = ""
    package: str = ""
    """Set on windows."""
    icon: str = ""
    size: int = 20
    ink: str = "text"
    fill: str = ""
    """A colour of the theme, or a CSS one."""
    radius: int = 0
    centred: bool = False
    checked: bool = False
    enabled: bool = True
    focused: bool = False
    password: bool = False
    phase: float = 0.0
    """How far a thumb has travelled, a spinner has turned or a window has slid."""
    action: Callable[[], object] | None = field(default=None, compare=False)

    @property
    def label(self) -> str:
        return (
            self.text or self.description or next((c.label for c in self.children if c.label), "")
        )


Windows = tuple[UiView, ...]
"""Bottom first."""


def at(left: int, top: int, width: int, height: int) -> Box:
    return Box(left, top, left + width, top + height)


def to_pixels(box: Box, scale: float) -> Box:
    return Box(*(round(edge * scale) for edge in box))


def walk(view: UiView, clip: Box | None = None) -> Iterator[tuple[UiView, Box]]:
    """Every view that shows, with the part of it that does."""
    box = view.box.intersection(clip or view.box)
    if box.area:
        yield view, box
        for child in view.children:
            yield from walk(child, box)
