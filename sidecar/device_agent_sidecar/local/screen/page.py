"""The screen model: a screen's elements, and what belongs to what."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import Element, Term, share_inside
from device_agent_sidecar.local.screen.networks.detector import Detection, Floats
from device_agent_sidecar.local.screen.networks.features import features_of
from device_agent_sidecar.local.screen.networks.session import session_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Layer, Role, Tie

MODEL = "relations.onnx"
# The work grows with the square of the number of elements. The least sure are left out.
MOST_ELEMENTS = 220


@dataclass(frozen=True, eq=False)
class Page:
    """What the networks make of one frame. Every answer is a probability."""

    # From top to bottom.
    elements: tuple[Element, ...]
    # The chance that each layer is open.
    opened: dict[Layer, float]
    # The chance that the page runs from right to left, with its switches mirrored.
    mirrored: float
    _owners: Floats
    _ties: Floats

    @cached_property
    def _follows(self) -> Floats:
        return np.tril(self._ties[..., list(Tie).index(Tie.CONTINUES)], -1)

    @cached_property
    def _mutual(self) -> dict[Tie, list[list[float]]]:
        both = (self._ties + self._ties.transpose(1, 0, 2)) / 2
        return {tie: both[..., at].tolist() for at, tie in enumerate(Tie)}

    def of_kind(self, *kinds: Kind) -> list[Element]:
        """Return the elements of some kinds."""
        return [element for element in self.elements if element.kind in kinds]

    def at(self, box: Box, *kinds: Kind) -> Element | None:
        """Return the element that a box was found on. Of a wrapped text, it is the first line."""
        near = [
            element
            for element in self.of_kind(*kinds)
            if element.box.top < box.bottom
            and box.top < element.box.bottom
            and max(share_inside(element.box, box), share_inside(box, element.box)) > UNCLEAR
        ]
        best = max(near, key=lambda one: _likeness(one.box, box), default=None)
        return best and self.lines_of(best)[0]

    def lines_of(self, element: Element) -> list[Element]:
        """Return all the lines of a text that wraps, or else the element alone."""
        follows, lines = self._follows, [element.index]
        while follows[lines[0]].max() > UNCLEAR:
            lines.insert(0, int(follows[lines[0]].argmax()))
        while follows[:, lines[-1]].max() > UNCLEAR:
            lines.append(int(follows[:, lines[-1]].argmax()))
        return [self.elements[index] for index in lines]

    def belongs(self, element: Element, label: Element) -> float:
        """Return the chance that a value, control or icon is that label's."""
        own = [line.index for line in self.lines_of(label) if line is not element]
        return float(self._owners[element.index, own].sum())

    def belongings(self, label: Element) -> Iterator[tuple[Element, float]]:
        """Yield what may belong to a label, with the chance that it does."""
        lines = [line.index for line in self.lines_of(label)]
        chances = self._owners[:, lines].sum(1)
        for index in np.flatnonzero(chances > POSSIBLE):
            if index not in lines:
                one, chance = self.elements[index], float(chances[index])
                paired = chance > UNCLEAR and self._fill_a_row(label, one)
                yield one, presumed(chance) if paired else chance

    def _fill_a_row(self, label: Element, one: Element) -> bool:
        """Tell whether two things are level, and nothing but icons shares their row."""
        top, bottom = max(label.box.top, one.box.top), min(label.box.bottom, one.box.bottom)
        level = bottom - top > LEANING * min(label.box.height, one.box.height)
        return level and not any(
            other.box.top < bottom and top < other.box.bottom
            for other in self.of_kind(Kind.TEXT, *TOGGLES)
            if other not in (label, one)
        )

    def owner(self, element: Element) -> tuple[Element | None, float]:
        """Return the likeliest label of an element, or None, and the chance that this is so."""
        index = int(self._owners[element.index].argmax())
        if index in (len(self.elements), element.index):
            return None, float(self._owners[element.index, index])
        label = self.lines_of(self.elements[index])[0]
        return label, self.belongs(element, label)

    def tie(self, one: Element, tie: Tie, other: Element) -> float:
        """Return the chance that two elements share an item, a card or a list."""
        return 1.0 if one is other else self._mutual[tie][one.index][other.index]

    def tied(self, element: Element, tie: Tie, least: float = UNCLEAR) -> list[Element]:
        """Return the element and those that are tied to it, from top to bottom."""
        return [other for other in self.elements if self.tie(element, tie, other) > least]

    def lead_of(self, element: Element) -> Element:
        """Return what stands for an element's row, tile or tab: mostly its label."""
        if element.chance(Flag.LEAD) > UNCLEAR:
            return element
        leads = [one for one in self.tied(element, Tie.ITEM) if one.chance(Flag.LEAD) > UNCLEAR]
        return max(leads, key=lambda lead: self.tie(element, Tie.ITEM, lead), default=element)

    def groups(self) -> list[list[Element]]:
        """Return the leads of each list, bar and set of options that is not covered."""
        groups: list[list[Element]] = []
        for one in self.elements:
            if one.chance(Flag.LEAD) > UNCLEAR > one.chance(Flag.COVERED):
                ties = [np.mean([self.tie(one, Tie.SIBLING, it) for it in g]) for g in groups]
                if ties and max(ties) > UNCLEAR:
                    groups[int(np.argmax(ties))].append(one)
                else:
                    groups.append([one])
        return groups


def page_of(frame: Box, working: Pixels, found: list[Detection]) -> Page:
    """Run the relation network on what the detector found in the working picture."""
    surest = sorted(found, key=lambda one: -one.kinds[one.kind])[:MOST_ELEMENTS]
    if not (found := sorted(surest, key=lambda one: (one.box[1], one.box[0]))):
        nothing = np.zeros((0, 0, len(Tie)), np.float32)
        return Page((), dict.fromkeys(Layer, UNCLEAR), 0.0, nothing[..., 0], nothing)
    outputs = session_of(MODEL).run(None, features_of(working, found))
    roles, layers, bars, flags, owners, ties, whole = outputs
    roles, layers, bars, flags = _shares(roles), _shares(layers), _shares(bars), _chances(flags)
    elements = []
    for index, one in enumerate(found):
        chances: dict[Term, float] = {}
        chances.update(one.kinds.items())
        for terms, rows in ((Role, roles), (Layer, layers), (Bar, bars), (Flag, flags)):
            chances.update(zip(terms, rows[index].tolist(), strict=True))
        role, layer, bar = (
            max(Role, key=chances.__getitem__),
            max(Layer, key=chances.__getitem__),
            max(Bar, key=chances.__getitem__),
        )
        box = one.on(frame, working)
        elements.append(Element(index, box, one.kind, role, layer, bar, one.has_digit, chances))
    *opened, mirrored = _chances(whole).tolist()
    layers = dict(zip(Layer, opened, strict=True))
    return Page(tuple(elements), layers, mirrored, _shares(owners), _chances(ties))


def _likeness(one: Box, other: Box) -> float:
    return one.intersection(other).area / Box.around([one, other]).area


def _chances(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


def _shares(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)
