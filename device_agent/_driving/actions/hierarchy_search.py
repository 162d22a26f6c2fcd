"""Finds targets in a hierarchy, which also lists what is covered or was never drawn."""

from collections.abc import Iterator, Sequence

from device_agent._core.observation import Observation
from device_agent._core.source import Node
from device_agent._driving.actions.candidates import Candidate
from device_agent._driving.actions.wording import same_text
from device_agent_protos.geometry import Box


class HierarchySearch:
    """Searches one observation's hierarchy. A view is known by its index in it."""

    def __init__(self, seen: Observation) -> None:
        self._frame = seen.frame
        self._screen = Box(0, 0, *seen.frame.size)
        self.nodes: Sequence[Node] = seen.hierarchy.nodes if seen.hierarchy else ()

    def with_label(self, label: str) -> list[int]:
        """The reachable views whose text, description or hint is this label."""
        return [
            at
            for at, node in enumerate(self.nodes)
            if any(text and same_text(text, label) for text in labels_of(node))
            and self.is_reachable(at)
        ]

    def with_id(self, resource_id: str) -> list[int]:
        """The reachable views with this resource id, given with or without its package."""
        return [
            at
            for at, node in enumerate(self.nodes)
            if resource_id in (node.resource_id, node.resource_id.rpartition(":id/")[2])
            and self.is_reachable(at)
        ]

    def belong_together(self, one: int, other: int) -> bool:
        """Whether two views name one control, as a row and its title do."""
        nested = one in self._lineage(other) or other in self._lineage(one)
        return nested or self._owner(one) == self._owner(other) or self._control(one) == other

    def labels_of_control(self, at: int) -> list[str]:
        """A view's own words, or else the words that belong to it."""
        own = [text for text in labels_of(self.nodes[at]) if text]
        return own or [
            text
            for other, node in enumerate(self.nodes)
            if (text := node.text or node.description) and self.belong_together(other, at)
        ]

    def touchable(self, found: Sequence[int]) -> list[Candidate]:
        """One candidate for each control. A button outranks a heading with the same words."""
        by_owner = {self._owner(at): at for at in found}
        clickable = [at for owner, at in by_owner.items() if self.nodes[owner].clickable]
        by_place = {self._box(at): at for at in clickable or by_owner.values()}
        return [self.candidate(at) for at in by_place.values()]

    def switches(self, found: Sequence[int]) -> list[Candidate]:
        """The switches that these labels belong to."""
        controls = {self._control(at): at for at in found}
        return [
            self.candidate(at, named_by=label) for at, label in controls.items() if at is not None
        ]

    def candidate(self, at: int, *, named_by: int | None = None) -> Candidate:
        """A view as a candidate, with the label of the view `named_by` if that is given."""
        node = self.nodes[at]
        return Candidate(
            box=self._box(at),
            by="hierarchy",
            label=next(
                filter(None, labels_of(self.nodes[at if named_by is None else named_by])), ""
            ),
            resource_id=node.resource_id,
            is_on=node.checked if node.checkable else None,
            enabled=node.enabled,
        )

    def scroller(self, around: tuple[int, int] | None) -> Box | None:
        """The innermost list around a point, or else the largest."""
        boxes = [self._box(at) for at, node in enumerate(self.nodes) if node.scrollable]
        if around:
            return min((b for b in boxes if b.contains(*around)), key=_area, default=None)
        return max(filter(_area, boxes), key=_area, default=None)

    def is_reachable(self, at: int) -> bool:
        """Whether a finger could touch the view: it is on the screen, drawn and not covered."""
        box = self._box(at)
        if not self.nodes[at].visible or not box.area or self._is_covered(at):
            return False
        pixels = self._frame.pixels[box.slices]
        is_blank = bool(self.nodes[at].text.strip()) and not (pixels != pixels[0, 0]).any()
        return not self._frame.asleep and (self._frame.protected or not is_blank)

    def _is_covered(self, at: int) -> bool:
        """By a smaller window, since dumps list windows in any order; or by a later panel.

        Such a panel may be transparent. Then the pixels still show the text, and find it.
        """
        lineage = list(self._lineage(at))
        window, centre = self.nodes[lineage[-1]], self._box(at).centre
        for other, node in enumerate(self.nodes):
            if other in lineage or not node.visible or not node.bounds.contains(*centre):
                continue
            if node.parent < 0 and node.bounds.area < window.bounds.area:
                return True
            is_above = other > at and node.clickable and bool(self.nodes[at].text)
            if (
                is_above
                and lineage[-1] in (above := list(self._lineage(other)))
                and at not in above
            ):
                return True
        return False

    def _control(self, at: int) -> int | None:
        """The switch that a label belongs to: around it, or the only one in its row."""
        lineage = list(self._lineage(at))
        label = self.nodes[at].bounds
        row = Box(0, label.top - label.height // 2, self._screen.right, label.bottom + label.height)
        checkable = [i for i, node in enumerate(self.nodes) if node.checkable and node.visible]
        for holder in lineage:
            inside = [i for i in checkable if holder in self._lineage(i)]
            if holder not in checkable and not self.nodes[holder].clickable:
                inside = [i for i in inside if row.contains(*self.nodes[i].bounds.centre)]
            if inside:
                nested = all(i in self._lineage(inside[-1]) for i in inside)
                return inside[-1] if nested and not self._has_own_label(inside[-1], at) else None
        return None

    def _has_own_label(self, control: int, label: int) -> bool:
        """Whether the control sits in another tappable row, as in a second pane."""
        rows = (i for i in self._lineage(control) if i != control and self.nodes[i].clickable)
        row = next(rows, None)
        return row is not None and row not in self._lineage(label) and control != label

    def _owner(self, at: int) -> int:
        return next((i for i in self._lineage(at) if self.nodes[i].clickable), at)

    def _lineage(self, at: int) -> Iterator[int]:
        while at >= 0:
            yield at
            at = self.nodes[at].parent

    def _box(self, at: int) -> Box:
        return self.nodes[at].bounds.intersection(self._screen)


def labels_of(node: Node) -> tuple[str, str, str]:
    """The words that a view may be called by."""
    return node.text, node.description, node.hint


def _area(box: Box) -> int:
    return box.area
