"""Gives what was seen in the pixels the id and description that the hierarchy has for it."""

from collections.abc import Iterator, Sequence

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element
from device_agent_protos.v1.screen_pb2 import Node

# Of a view's area. A view that an element fills less is only the page or panel behind it.
_LEAST_FILLED = 0.05


def identified(element: Element, nodes: Sequence[Node]) -> Element:
    """Fill in the element's id and description, and return it."""
    fitting = [node for node in nodes if node.visible and _fit(element, node) > _LEAST_FILLED]
    if fitting:
        own = max(fitting, key=lambda node: _fit(element, node))
        views = [own, *(node for node in _holders(own, nodes) if node.clickable)]
        views = views[: 1 if own.clickable else 2]
        element.resource_id = next(filter(None, (view.resource_id for view in views)), "")
        element.description = next(filter(None, (view.description for view in views)), "")
    return element


def _fit(element: Element, node: Node) -> float:
    """Return how well the boxes agree, from 0 to 1, and 1 more for the same words."""
    box, bounds = Box.from_wire(element.box), Box.from_wire(node.bounds)
    if not bounds.contains(*box.centre):
        return 0.0
    overlap = box.intersection(bounds).area / Box.around([box, bounds]).area
    if not node.text or node.checkable or element.kind == "field":
        return overlap
    # A view with other words lies under a dialog, or was never drawn.
    return 1 + overlap if element.label and fold(element.label) in fold(node.text) else 0.0


def _holders(node: Node, nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield the views around a view, the innermost first. A parent comes before its children."""
    at, limit = node.parent, len(nodes)
    while 0 <= at < limit:
        yield nodes[at]
        at, limit = nodes[at].parent, at
