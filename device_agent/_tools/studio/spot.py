"""Works out what lies under a finger, from the hierarchy and from the screen model."""

from collections.abc import Sequence
from functools import cached_property

import cv2

from device_agent._core.observation import Observation
from device_agent._core.source import Node
from device_agent._driving.actions.hierarchy_search import HierarchySearch, labels_of
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element

# Of the screen. On anything larger, such as a map, it matters where the finger lands.
_LARGEST_CONTROL = 0.25
_FINGER_PX = 6
# The corner of a frame can be read, doubtfully, as a letter.
_SURELY_READ = 0.8
_SAME_COLOUR = (3, 3, 3)
_SWITCHES = ("switch", "checkbox")


class Spot:
    """One point of a screen, in device pixels."""

    def __init__(
        self, seen: Observation, elements: Sequence[Element], point: tuple[int, int]
    ) -> None:
        self.seen, self.point = seen, point
        self._views = HierarchySearch(seen)
        self._largest = _LARGEST_CONTROL * Box(0, 0, *seen.frame.size).area
        placed = ((one, Box.from_wire(one.box).mapped(seen.view.to_device)) for one in elements)
        self.drawn = [(one, box) for one, box in placed if "covered" not in one.flags]
        """All that the screen model lists, with its box in device pixels."""

    @cached_property
    def control(self) -> int | None:
        """The innermost view that takes a tap here."""
        return self._control_at(self.point)

    @cached_property
    def area(self) -> Box | None:
        """The button, tile or text that was meant, unless only the point itself will do."""
        if self.is_slider:
            return None
        boxes = [self._node.bounds] if self._node else [self._patch()]
        boxes += [box for _, box in self._touched[:1]]
        return next((box for box in boxes if box and box.area <= self._largest), None)

    @property
    def is_slider(self) -> bool:
        """Whether the finger is on a slider, where its place is the value."""
        is_listed = self._node is not None and "SeekBar" in self._node.class_name
        return is_listed or any(one.kind == "slider" for one, _ in self._touched)

    @property
    def switch_is_on(self) -> bool | None:
        """The state of the switch or checkbox that the finger is on, if it is on one."""
        for at, node in reversed(list(enumerate(self._views.nodes))):
            if node.checkable and "Radio" not in node.class_name and self._covers(at, self.point):
                return node.checked
        states = (one.state for one, _ in self._touched if one.kind in _SWITCHES)
        return {"on": True, "off": False}.get(next(states, ""))

    @property
    def list_around(self) -> Box | None:
        """The list that a swipe from here would scroll."""
        return self._views.scroller(self.point)

    def labels(self) -> list[str]:
        """Return the words that may name it: labels first, since values and contents change."""
        if self.area is None:
            return []
        is_field = bool(self._node and self._node.is_field)
        inside = [one for one, box in self.drawn if self.area.contains(*box.centre)]
        inside.sort(key=lambda one: (one.kind == "icon", one.role in ("value", "detail")))
        read = [one.label for one in inside if one.role != "entry" and not is_field]
        listed = [word for node in self._named_views() for word in _words_of(node)]
        owners = [one.belongs_to for one in inside]
        return list(dict.fromkeys(filter(None, map(str.strip, [*listed, *read, *owners]))))

    def resource_id(self) -> str | None:
        """Return the control's id, without its package."""
        node = self._node if self.area else None
        return (node and node.resource_id.rpartition(":id/")[2]) or None

    def is_reached_by(self, box: Box) -> bool:
        """Whether a tap in the middle of a box does what this one would."""
        if self.area is None or not self.area.contains(*box.centre):
            return False
        return self._control_at(box.centre) == self.control

    @property
    def _node(self) -> Node | None:
        return None if self.control is None else self._views.nodes[self.control]

    @cached_property
    def _touched(self) -> list[tuple[Element, Box]]:
        """The elements under the finger, the smallest first."""
        near = (
            it for it in self.drawn if it[1].grown(_FINGER_PX, _FINGER_PX).contains(*self.point)
        )
        return sorted(near, key=lambda it: it[1].area)

    def _named_views(self) -> list[Node]:
        return [
            node
            for at, node in enumerate(self._views.nodes)
            if any(labels_of(node)) and self.is_reached_by(node.bounds)
            if self._views.is_reachable(at)
        ]

    def _control_at(self, point: tuple[int, int]) -> int | None:
        nodes = self._views.nodes
        takers = [at for at, node in enumerate(nodes) if node.clickable and self._covers(at, point)]
        return min(reversed(takers), key=lambda at: nodes[at].bounds.area, default=None)

    def _covers(self, at: int, point: tuple[int, int]) -> bool:
        return self._views.nodes[at].bounds.contains(*point) and self._views.is_reachable(at)

    def _patch(self) -> Box | None:
        """Return the patch of one colour around the point, if it is a plate under one label."""
        if self._touched and self._touched[0][0].label:
            return None
        flags = cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
        *_, (left, top, width, height) = cv2.floodFill(
            self.seen.frame.pixels.copy(), None, self.point, 0, _SAME_COLOUR, _SAME_COLOUR, flags
        )
        patch = Box(left, top, left + width, top + height)
        inside = (one for one, box in self.drawn if patch.contains(*box.centre))
        words = [one for one in inside if one.kind == "text" and one.confidence >= _SURELY_READ]
        return patch if len(words) == 1 else None


def _words_of(node: Node) -> tuple[str, ...]:
    """What was typed into a field is not its name."""
    return (node.hint, node.description) if node.is_field else labels_of(node)
