"""A live source as a stream of looks, with no gap while the judge is busy."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import TypeVar

from device_agent._checking.concealer import Concealer
from device_agent._core.errors import DeviceError
from device_agent._core.observation import Observation, View
from device_agent._core.source import Frame, Hierarchy, Source
from device_agent._frames.normalise import Normaliser
from device_agent._frames.settle.settler import Settler, SettleState, Stillness
from device_agent._frames.settle.tiles import Tiles, is_small
from device_agent._profiles import Profile
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box

_T = TypeVar("_T")

# Capturing faster would only take processor time from the device and the judge.
_MIN_INTERVAL_S = 0.05
_MOST_WAITING = 24
# Work that is done this soon need not wait for a capture to end.
_HEAD_START_S = 0.005


@dataclass(frozen=True, eq=False, kw_only=True)
class Look:
    """A frame and its view, with whether the screen was at rest."""

    frame: Frame
    view: View
    stillness: Stillness
    starts_motion: bool = False
    after_gap: bool = False
    """Looks before this one were dropped unjudged."""

    @property
    def at_s(self) -> float:
        return self.frame.captured_at

    def differs_from(self, other: "Look") -> Tiles:
        return self.stillness.grid.changed(other.view.pixels, self.view.pixels)


@dataclass(frozen=True)
class _Dump:
    hierarchy: Hierarchy | None
    began_s: float
    next_look: Look

    def describes(self, look: Look) -> bool:
        """Whether the screen stood still across both the dump and the look."""
        later = max(look, self.next_look, key=lambda candidate: candidate.at_s)
        return later.stillness.since_s <= min(self.began_s, look.at_s)


class Feed:
    """Captures a live source, and hands out its looks in order."""

    def __init__(
        self,
        source: Source,
        normaliser: Normaliser,
        profile: Profile,
        deadline: Deadline,
        *,
        first: Frame,
        concealer: Concealer | None = None,
    ) -> None:
        self._concealer = concealer if concealer and concealer.is_needed else None
        self._source = source
        self._normaliser = normaliser
        self._settler = Settler(profile.settle)
        self._no_hierarchy = profile.no_hierarchy
        self._deadline = deadline
        self._dump: _Dump | None = None
        self._trouble: DeviceError | None = None
        self._latest = self._look_at(first)
        self._waiting = deque([self._latest])

    def next(self) -> Look:
        """The oldest look not yet taken, or else a new one."""
        if not self._waiting:
            self._capture()
        return self._waiting.popleft()

    def during(self, work: Callable[[], _T]) -> _T:
        """Do the work, and go on capturing meanwhile."""
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            while not wait([future], max(self._pause_s(), _HEAD_START_S)).done:
                try:
                    self._capture()
                except DeviceError as error:
                    # The frame in hand still deserves its answer; the next look reports this.
                    self._trouble = error
                    break
            return future.result()

    def observation(self, look: Look, *, hierarchy: bool = True) -> Observation:
        stillness = look.stillness
        live = stillness.grid.boxes(stillness.live & stillness.restless)
        found = self._hierarchy_for(look) if hierarchy and not self._no_hierarchy else None
        if found and self._concealer:
            found = self._concealer.hierarchy(found)
        if found:
            found = self._normaliser.redact(_without_live_text(found, live, look.view), look.view)
        return Observation(frame=look.frame, view=self.view(look), hierarchy=found, live=live)

    def view(self, look: Look) -> View:
        """The look's view as it may be judged and kept: without any secret that was typed."""
        if (concealer := self._concealer) is None:
            return look.view
        found = None if self._no_hierarchy else self._hierarchy_for(look)
        return self.during(lambda: concealer.view(look.frame, look.view, found, self._deadline))

    def settled(self, *, hierarchy: bool) -> Observation:
        """The first look at rest, or one marked unsettled once the screen counts as never so."""
        look = self.next()
        if hierarchy and not self._no_hierarchy:
            self._hierarchy_for(look)  # Spends the quiet period well, if the frame holds.
        while True:
            while look.stillness.state is SettleState.MOVING or self._waiting:
                look = self.next()
            observation = self.observation(look, hierarchy=hierarchy)
            if look.stillness.state is SettleState.NEVER:
                return replace(observation, unsettled=True)
            if self._latest.stillness.since_s <= look.at_s:
                return observation

    def _hierarchy_for(self, look: Look) -> Hierarchy | None:
        """None rather than the hierarchy of another moment."""
        if self._dump and self._dump.describes(look):
            return self._dump.hierarchy
        if self._latest.stillness.since_s > look.at_s:
            return None
        began_s = self._deadline.clock.now()
        found = self.during(lambda: self._source.hierarchy(self._deadline))
        if found is not None:
            self._capture()
        self._dump = _Dump(found, began_s, self._latest)
        return found if self._dump.describes(look) else None

    def _pause_s(self) -> float:
        return max(0.0, self._latest.at_s + _MIN_INTERVAL_S - self._deadline.clock.now())

    def _capture(self) -> None:
        if self._trouble:
            raise self._trouble
        self._deadline.sleep(self._pause_s())
        if self._deadline.expired:
            message = f"{self._source.name}: the deadline passed while watching the screen"
            raise DeviceError(message, cause=Cause.DEADLINE)
        look = self._look_at(self._source.grab(self._deadline))
        if self._latest.stillness.at_rest and not look.stillness.at_rest:
            look = replace(look, starts_motion=True)
        self._latest = look
        if self._waiting and _adds_nothing(self._waiting[-1], look):
            earlier = self._waiting.pop()
            starts_motion = earlier.starts_motion and not look.stillness.at_rest
            look = replace(look, after_gap=earlier.after_gap, starts_motion=starts_motion)
        self._waiting.append(look)
        if len(self._waiting) > _MOST_WAITING:
            self._waiting.popleft()
            self._waiting[0] = replace(self._waiting[0], after_gap=True)

    def _look_at(self, frame: Frame) -> Look:
        view = self._normaliser.view(frame)
        stillness = self._settler.feed(view.pixels, frame.captured_at, view.masked)
        return Look(frame=frame, view=view, stillness=stillness)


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
