"""Taking confidential areas out of the pixels and the hierarchy, before either goes anywhere."""

from collections.abc import Sequence
from dataclasses import replace

from device_agent._core.source import Hierarchy, Node
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_PAINT = 128


def painted_over(pixels: Pixels, boxes: Sequence[Box]) -> Pixels:
    """Flat paint on a copy. A blur or a mosaic of text can be undone."""
    if not boxes:
        return pixels
    pixels = pixels.copy()
    for box in boxes:
        pixels[box.slices] = _PAINT
    return pixels


def without_words_in(hierarchy: Hierarchy, boxes: Sequence[Box]) -> Hierarchy:
    """Nodes keep their places, so parents stay valid."""
    if not boxes:
        return hierarchy
    hidden: list[bool] = []
    for node in hierarchy.nodes:
        if node.bounds.area:
            hidden.append(any(node.bounds.overlaps(box) for box in boxes))
        else:
            # Scrolled away or collapsed, it belongs wherever its parent is.
            hidden.append(hidden[node.parent] if 0 <= node.parent < len(hidden) else True)
    pairs = zip(hierarchy.nodes, hidden, strict=True)
    return replace(hierarchy, nodes=tuple(_silenced(n, boxes) if hide else n for n, hide in pairs))


def _silenced(node: Node, boxes: Sequence[Box]) -> Node:
    node = replace(node, text="", description="", hint="")
    if any(box.contains(*node.bounds.centre) for box in boxes):
        # Web pages and Compose put content in ids, and a state can be as private as a word.
        return replace(node, resource_id="", checkable=False, checked=False, selected=False)
    return node
