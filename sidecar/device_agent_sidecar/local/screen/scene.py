"""One screen as every local check sees it."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeVar, cast

import cv2

from device_agent_protos import pictures
from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box, map_point
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1 import screen_pb2
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.screen_text import ScreenText

Value = TypeVar("Value")


class Scene:
    """Cheap to make: the work is done on demand, and kept for later scenes of the same pixels."""

    def __init__(
        self,
        screen: screen_pb2.Screen,
        reader: Reader,
        *,
        region: Box | None = None,
        references: Iterable[screen_pb2.Reference] = (),
    ) -> None:
        self.screen = screen
        self.reader = reader
        self.pixels = pictures.from_wire(screen.frame)
        self._memos = reader.memos_of(self.pixels)
        self.frame = Box(0, 0, self.pixels.shape[1], self.pixels.shape[0])
        self.region = self.frame.intersection(region or self.frame)
        self.references = {reference.name: reference for reference in references}
        self.nodes = screen.nodes
        self.live = _boxes(screen.live)
        self.unreadable = _boxes(screen.unreadable)
        self.redacted = _boxes(screen.redacted)
        self.masked = _boxes(screen.masked)
        self.regions = {name: Box.from_wire(box) for name, box in screen.regions.items()}
        self.photographed = screen.photographed
        self.unsettled = screen.unsettled
        self.protected = screen.protected

    @property
    def text(self) -> ScreenText:
        return ScreenText(self, self.reader)

    @cached_property
    def grey(self) -> Pixels:
        return self.memo(
            "grey", lambda: cast(Pixels, cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY))
        )

    @cached_property
    def listed(self) -> list[tuple[Box, str]]:
        """The hierarchy's texts, folded, and where it says that they are."""
        texts = ((node, node.text or node.hint or node.description) for node in self.nodes)
        return [(Box.from_wire(n.bounds), fold(text)) for n, text in texts if text and n.visible]

    def showing(self, picture: screen_pb2.Picture) -> "Scene":
        """The same view at another moment, of which there is no hierarchy."""
        screen = screen_pb2.Screen(
            frame=picture,
            unreadable=self.screen.unreadable,
            redacted=self.screen.redacted,
            regions=self.screen.regions,
            photographed=self.photographed,
            to_device=self.screen.to_device,
        )
        return Scene(screen, self.reader, region=self.region, references=self.references.values())

    def memo(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Compute once for these pixels. The value must depend on nothing but them and the key."""
        if key not in self._memos:
            self._memos[key] = compute()
        return cast(Value, self._memos[key])

    def knows(self, key: Hashable) -> bool:
        return key in self._memos

    def where(self, box: Box) -> str:
        """The centre of a box in device pixels, for a reason: "412,96"."""
        x, y = map_point(self.screen.to_device, *box.centre)
        return f"{round(x)},{round(y)}"


def _boxes(boxes: Iterable[screen_pb2.Box]) -> tuple[Box, ...]:
    return tuple(Box.from_wire(box) for box in boxes)
