"""One step's way through a timeline: its looks in order, and what the judge is told of them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from device_agent._checking.concealer import Concealer
from device_agent._checking.dumps import Dumps
from device_agent._checking.look import Look
from device_agent._checking.timeline import Timeline
from device_agent._core.observation import Observation, View
from device_agent._core.source import Hierarchy
from device_agent._frames.normalise import Normaliser
from device_agent._frames.settle.settler import SettleState
from device_agent._frames.settle.tiles import is_small
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box

_T = TypeVar("_T")
# Where a capture takes longer, waiting for a frame to repeat wastes much of the quiet period.
_QUICK_CAPTURE_S = 0.1
_JUST_BEFORE_S = 1.0


class Feed:
    """Hands out a timeline's looks in order, from `first` on."""

    def __init__(
        self,
        timeline: Timeline,
        normaliser: Normaliser,
        deadline: Deadline,
        *,
        first: Look,
        dumps: Dumps | None,
        concealer: Concealer | None = None,
    ) -> None:
        self.timeline = timeline
        self.first = first
        self.skipped: list[Look] = []
        """The looks that the last `next` passed over, since they showed nothing of their own."""
        self._concealer = concealer if concealer and concealer.is_needed else None
        self._normaliser = normaliser
        self._deadline = deadline
        self._dumps = dumps
        self._taken: Look | None = None

    def next(self) -> Look:
        """The oldest look not yet taken that shows something of its own, or else a new one."""
        taken, self.skipped = self._taken, []
        look, *others = self.timeline.after(taken, self._deadline) if taken else [self.first]
        after_gap = bool(taken and look.number > taken.number + 1)
        for later in others:
            if not _adds_nothing(look, later):
                break
            self.skipped.append(look)
            look = replace(later, starts_motion=look.starts_motion and not later.stillness.at_rest)
        self._taken = replace(look, after_gap=after_gap)
        return self._taken

    def go_back_to(self, at_s: float) -> None:
        """Start just before that time instead, or as near to it as the timeline reaches."""
        looks = self.timeline.recent(at_s - _JUST_BEFORE_S).looks or (self.first,)
        self.first = next((look for look in looks[::-1] if look.latest_s <= at_s), looks[0])

    def is_newest(self, look: Look) -> bool:
        """Whether no look has followed this one."""
        return (self.timeline.latest or look).number == look.number

    def during(self, work: Callable[[], _T]) -> _T:
        """Do the work, and go on capturing meanwhile."""
        with self.timeline.watching(self._deadline.clock):
            return work()

    def read_hierarchy_early(self, look: Look) -> None:
        """Spend the quiet period on the hierarchy, if this look may be the one that holds."""
        is_slow = look.latest_s - look.at_s > _QUICK_CAPTURE_S
        if self._dumps and not look.before_effect and (is_slow or may_hold(look)):
            self._dumps.likely(look, self._deadline)

    def observation(self, look: Look, *, hierarchy: bool = True, sure: bool = True) -> Observation:
        """What the judge is told of a look. Unless `sure`, its hierarchy may be of a later one."""
        stillness = look.stillness
        live = stillness.grid.boxes(stillness.live & stillness.restless)
        found = self._hierarchy_for(look, sure=sure) if hierarchy else None
        if found and self._concealer:
            found = self._concealer.hierarchy(found)
        if found:
            found = self._normaliser.redact(_without_live_text(found, live, look.view), look.view)
        return Observation(frame=look.frame, view=self.view(look), hierarchy=found, live=live)

    def view(self, look: Look) -> View:
        """The look's view as it may be judged and kept: without any secret that was typed."""
        if (concealer := self._concealer) is None:
            return look.view
        found = self._hierarchy_for(look)
        view = self.during(lambda: concealer.view(look.frame, look.view, found, self._deadline))
        self.timeline.concealed[look.view] = view
        return view

    def settled(self, *, hierarchy: bool) -> Observation:
        """The first look at rest, or one marked unsettled once the screen counts as never so."""
        while True:
            look = self.next()
            if not self.is_newest(look):
                continue
            if look.stillness.state is SettleState.MOVING:
                if hierarchy:
                    self.read_hierarchy_early(look)
                continue
            observation = self.observation(look, hierarchy=hierarchy)
            if look.stillness.state is SettleState.NEVER:
                return replace(observation, unsettled=True)
            if (self.timeline.latest or look).stillness.since_s <= look.at_s:
                return observation

    def _hierarchy_for(self, look: Look, *, sure: bool = True) -> Hierarchy | None:
        if self._dumps is None:
            return None
        return (self._dumps.certain if sure else self._dumps.likely)(look, self._deadline)


def may_hold(look: Look) -> bool:
    """Whether a look that is not yet at rest repeats the one before it, or a stream's last."""
    repeats = look.stood or not (look.stillness.changed & ~look.stillness.live).any()
    return bool(repeats) and not look.before_effect


def _adds_nothing(earlier: Look, later: Look) -> bool:
    """Whether a waiting look can give way to the next without hiding a toast or a flash."""
    after = later.stillness
    if not after.changed.any():
        return True
    if (after.changed & after.blinking).any():
        return False
    if earlier.stillness.at_rest:
        return after.at_rest
    return not earlier.starts_motion and not is_small(after.changed & ~after.live)


def _without_live_text(hierarchy: Hierarchy, live: tuple[Box, ...], view: View) -> Hierarchy:
    """A dump and a frame are never of the same instant, so they differ on what keeps changing."""
    boxes = [box.mapped(view.to_device) for box in live]
    nodes = tuple(
        replace(node, text="") if node.text and any(map(node.bounds.overlaps, boxes)) else node
        for node in hierarchy.nodes
    )
    return replace(hierarchy, nodes=nodes)
