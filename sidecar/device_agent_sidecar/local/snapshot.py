"""Holds a screen's pixels and hierarchy as the agent sent them, before anything is read."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeVar, cast

import cv2

from device_agent_protos import pictures
from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box, map_point
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1 import screen_pb2

Value = TypeVar("Value")


class Snapshot:
    """One screen. Work on it is done on demand, and kept for later ones of the same pixels."""

    def __init__(
        self,
        screen: screen_pb2.Screen,
        memos_of: Callable[[Pixels], dict[Hashable, object]],
        *,
        region: Box | None = None,
    ) -> None:
        self.screen = screen
        self.pixels = pictures.from_wire(screen.frame)
        self._memos = memos_of(self.pixels)
        self.frame = Box(0, 0, self.pixels.shape[1], self.pixels.shape[0])
        self.region = self.frame.intersection(region or self.frame)
        self.nodes = screen.nodes
        self.live = _boxes(screen.live)
        self.unreadable = _boxes(screen.unreadable)
        self.redacted = _boxes(screen.redacted)
        self.masked = _boxes(screen.masked)
        self.regions = {name: Box.from_wire(box) for name, box in screen.regions.items()}
        self.photographed = screen.photographed
        self.unsettled = screen.unsettled
        self.protected = screen.protected

    @cached_property
    def grey(self) -> Pixels:
        """The pixels in grey levels."""
        return self.memo(
            "grey", lambda: cast(Pixels, cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY))
        )

    @cached_property
    def listed(self) -> list[tuple[Box, str]]:
        """The hierarchy's texts, folded, and where it says that they are."""
        texts = ((node, node.text or node.hint or node.description) for node in self.nodes)
        return [(Box.from_wire(n.bounds), fold(text)) for n, text in texts if text and n.visible]

    def memo(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Compute once for these pixels. The value must depend on nothing but them and the key."""
        if key not in self._memos:
            self._memos[key] = compute()
        return cast(Value, self._memos[key])

    def knows(self, key: Hashable) -> bool:
        """Tell whether `memo` already has a value for a key."""
        return key in self._memos

    def where(self, box: Box) -> str:
        """The centre of a box in device pixels, for a reason: "412,96"."""
        x, y = map_point(self.screen.to_device, *box.centre)
        return f"{round(x)},{round(y)}"


def _boxes(boxes: Iterable[screen_pb2.Box]) -> tuple[Box, ...]:
    return tuple(Box.from_wire(box) for box in boxes)
