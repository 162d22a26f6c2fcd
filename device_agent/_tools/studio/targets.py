"""Chooses the sturdiest target for a spot, by trying each as a step would."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from device_agent._core.observation import Observation
from device_agent._driving.actions.candidates import Candidate, in_reading_order
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped
from device_agent._driving.actions.target import Target
from device_agent._tools.studio.spot import Spot

NEEDS_HIERARCHY = "needs a hierarchy"
BARE_POINT = "a bare point, since nothing there has a name"
# Each try may read the screen, and a click should not wait for many.
_MOST_LABELS, _MOST_LANDMARKS = 3, 3


class Aimed(NamedTuple):
    target: Target
    weakness: str = ""


def aim(context: StepContext, spot: Spot, *, switch: bool = False) -> Aimed:
    """Prefer a target that also works from pixels alone, then any name, and last the point."""
    trial, pixels = _Trial(context, spot, switch), replace(spot.seen, hierarchy=None)
    fallback = Aimed(Target(point=spot.point), BARE_POINT)
    for target in trial.targets():
        if trial.hits(target, spot.seen):
            if trial.hits(target, pixels):
                return Aimed(target)
            if fallback.target.point:
                fallback = Aimed(target, NEEDS_HIERARCHY)
    return fallback


class _Trial(NamedTuple):
    context: StepContext
    spot: Spot
    switch: bool

    def targets(self) -> Iterator[Target]:
        """Yield the ways to name the spot, the sturdiest first."""
        labels, resource_id = self.spot.labels()[:_MOST_LABELS], self.spot.resource_id()
        plain = [Target(label=label) for label in labels]
        if resource_id:
            plain = [replace(one, resource_id=resource_id) for one in plain] + plain
            plain.append(Target(resource_id=resource_id))
        yield from plain
        crowded = [(one, found) for one in plain if len(found := self._matches(one)) > 1]
        for target, _ in crowded:
            yield from (replace(target, near=label) for label in self._landmarks(labels))
        for target, found in crowded:
            yield from (replace(target, index=n) for n, it in enumerate(found) if self._is_it(it))

    def hits(self, target: Target, seen: Observation) -> bool:
        """Whether a step would find this spot and no other."""
        search = ScreenSearch(self.context, seen, target, self.switch)
        try:
            match = search.only(search.exact())
        except Stopped:
            return False
        return match is not None and self._is_it(match)

    def _matches(self, target: Target) -> list[Candidate]:
        search = ScreenSearch(self.context, self.spot.seen, target, self.switch)
        return in_reading_order(search.exact())

    def _is_it(self, match: Candidate) -> bool:
        is_switch_here = self.switch and match.box.contains(*self.spot.point)
        return is_switch_here or self.spot.is_reached_by(match.box)

    def _landmarks(self, own: list[str]) -> list[str]:
        """Return the nearest texts, those in the spot's own row first."""
        x, y = self.spot.point
        texts = [
            (not box.top <= y <= box.bottom, math.dist(box.centre, (x, y)), one.label)
            for one, box in self.spot.drawn
            if one.kind == "text" and one.role != "value" and one.label.strip() not in ("", *own)
        ]
        return [label for *_, label in sorted(texts)[:_MOST_LANDMARKS]]
