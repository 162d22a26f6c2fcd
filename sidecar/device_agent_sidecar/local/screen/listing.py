"""What the hierarchy says about the view at a label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from device_agent_protos.geometry import Box
from device_agent_protos.v1.screen_pb2 import Node
from device_agent_sidecar.local.screen.element import share_inside

# In label heights: a taller container is a list, not the label's row.
_TALLEST_ROW = 9
_TITLE_IDS = ("id/action_bar_title", "id/toolbar_title")


def bounds(node: Node) -> Box:
    return Box.from_wire(node.bounds)


class Listing:
    """The node that shows a label, and its relatives. Empty where there is no such node."""

    def __init__(self, nodes: Sequence[Node], label: Box, name: str) -> None:
        self._nodes, self._label = nodes, label
        self._children: dict[int, list[int]] = defaultdict(list)
        for index, node in enumerate(nodes):
            if 0 <= node.parent < index:
                self._children[node.parent].append(index)
        self._lineage = list(self._climb(self._node_at(label, name)))

    def checkable(self) -> Node | None:
        """The only checkable view in the label's row."""
        for index in self._lineage:
            family = [self._nodes[i] for i in self._subtree(index)]
            found = [node for node in family if node.checkable and node.visible]
            if not found:
                continue
            own, box = self._nodes[self._lineage[0]], bounds(found[0])
            slack = 2 * self._label.height
            level = box.top - slack < self._label.centre[1] < box.bottom + slack
            # A view with words of its own is its own label; a switch's "ON" is no label.
            labelled = found[0] != own and found[0].text and "Switch" not in found[0].class_name
            return found[0] if len(found) == 1 and level and not labelled else None
        return None

    def enabled(self) -> bool | None:
        """False where the view, or the button that holds it, is disabled."""
        if not self._lineage:
            return None
        for index in self._lineage:
            node = self._nodes[index]
            if not node.enabled or node.clickable:
                return node.enabled
        return True

    def is_button(self) -> bool:
        return any(self._nodes[i].class_name.endswith("Button") for i in self._lineage[:2])

    def is_title(self) -> bool:
        """Tell whether the view is the first text that an action bar or a toolbar draws itself."""
        own, bar = ([self._nodes[index] for index in self._lineage] + [Node(), Node()])[:2]
        texts = (self._nodes[index] for index in self._children.get(own.parent, []))
        first = next((text for text in texts if text.text), None)
        a_bar = re.search(
            "Toolbar$|[/_](action_?bar|tool_?bar)$", bar.resource_id or bar.class_name
        )
        unnamed = bool(a_bar) and own == first and not (own.resource_id or own.clickable)
        return unnamed or own.resource_id.endswith(_TITLE_IDS)

    def selected(self) -> bool | None:
        """None unless this view or a sibling is marked: many apps never set the flag."""
        if any(self._nodes[index].selected for index in self._lineage):
            return True
        for index in self._lineage:
            node = self._nodes[index]
            for sibling in self._children.get(node.parent, []):
                other = self._nodes[sibling]
                alike = abs(bounds(other).height - bounds(node).height) <= 0.1 * bounds(node).height
                if other.selected and other.class_name == node.class_name and alike:
                    return False
        return None

    def focused(self) -> bool | None:
        if any(self._nodes[index].focused for index in self._lineage):
            return True
        # A plain label never has the focus, though the field that it names may.
        takes_input = any(self._nodes[index].clickable for index in self._lineage)
        return False if takes_input and any(node.focused for node in self._nodes) else None

    def _node_at(self, label: Box, name: str) -> int | None:
        """By place and by words: a covered view can lie at the same place."""
        wanted = _letters(name)
        found = [
            (bounds(node).area, index)
            for index, node in enumerate(self._nodes)
            if node.visible and share_inside(label, bounds(node)) > 0.6
            for words in (_letters(node.text), _letters(node.description))
            if words and wanted and (words in wanted or wanted in words)
        ]
        return min(found)[1] if found else None

    def _climb(self, index: int | None) -> Iterator[int]:
        while index is not None:
            node = self._nodes[index]
            if bounds(node).height > _TALLEST_ROW * self._label.height or node.scrollable:
                return
            yield index
            index = node.parent if 0 <= node.parent < index else None

    def _subtree(self, index: int) -> Iterator[int]:
        waiting = [index]
        while waiting:
            yield (current := waiting.pop())
            waiting += self._children.get(current, [])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
