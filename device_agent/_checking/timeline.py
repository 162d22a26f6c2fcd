"""The continuous record of one display or camera, which every step reads from.

Steps read it in order through a `Feed`. Evidence takes the last seconds from `recent`.
"""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from device_agent._checking.inputs import Input, Inputs
from device_agent._checking.look import Look
from device_agent._checking.look_maker import LookMaker
from device_agent._checking.overlap import second_capture_at_s
from device_agent._core.errors import DeviceAgentError, DeviceError
from device_agent._core.observation import View
from device_agent._core.source import FRAMEBUFFER, Frame, Source
from device_agent._core.video import Video
from device_agent_protos.causes import Cause
from device_agent_protos.clock import SYSTEM_CLOCK, Clock, Deadline

# Capturing faster would only take processor time from the device and the judge.
_MIN_INTERVAL_S = 0.05
# Work that is done this soon is not worth a capture.
_HEAD_START_S = 0.005
# A look that ended this recently is as good as a new one; for longer, while a stream is silent.
_JUST_NOW_S, _JUST_NOW_STREAMED_S = 0.1, 0.3
_MOST_LOOKS, _MOST_BYTES = 600, 192 * 2**20
_STOP_S = 1.0


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A stretch of a timeline. Each part is in order, oldest first."""

    looks: tuple[Look, ...]
    inputs: tuple[Input, ...]


@dataclass(frozen=True, eq=False)
class _Turn:
    """A capture that is under way."""

    began_s: float


class Timeline:
    """Captures a live source, and keeps its latest looks in bounded memory. It is thread safe.

    It captures when a reader wants a look that it lacks, inside `watching`, and for as long as
    `follow` asks. At other times it leaves the device alone.
    """

    def __init__(
        self,
        source: Source,
        inputs: Inputs,
        begin: Callable[[Frame, Deadline], LookMaker],
        *,
        timeout_s: float,
    ) -> None:
        """`begin` gets the first frame. `timeout_s` is for each capture in the background."""
        self.source = source
        self.inputs = inputs
        self.video: Video | None = None
        self.concealed: WeakKeyDictionary[View, View] = WeakKeyDictionary()
        """For each view that was searched for typed secrets, the same without them."""
        self._begin = begin
        self._timeout_s = timeout_s
        self._maker: LookMaker | None = None
        self._state = threading.Condition()
        self._looks: deque[Look] = deque(maxlen=_MOST_LOOKS)
        self._turns: list[_Turn] = []
        self._watchers = 0
        self._follow_until_s = -math.inf
        self._follower: threading.Thread | None = None
        self._trouble: DeviceAgentError | None = None

    @property
    def latest(self) -> Look | None:
        """The newest look, however old it is."""
        with self._state:
            return self._looks[-1] if self._looks else None

    def recent(self, since_s: float) -> Excerpt:
        """All that is still kept from that time on. It captures nothing."""
        with self._state:
            return Excerpt(
                looks=tuple(look for look in self._looks if look.latest_s >= since_s),
                inputs=tuple(self.inputs.since(since_s)),
            )

    def changed_since(self, given: Input) -> bool:
        """Whether a look has shown a change after this input."""
        return bool(self._maker and self._maker.changed_since(given))

    def current(self, deadline: Deadline) -> Look:
        """A look at the screen as it is now: it ended just now, and began after the last input."""
        with self._state:
            self._trouble, look = None, self.latest
        now_s, since_s = deadline.clock.now(), self.inputs.undisturbed_since_s
        while not look or look.at_s < since_s or not self._is_fresh(look, now_s):
            look = self.after(look, deadline)[-1]
        return look

    def after(self, look: Look | None, deadline: Deadline) -> list[Look]:
        """The looks that followed this one. If there is none yet, it waits for the next."""
        with self._state:
            while not self._later_than(look):
                if (pause_s := self._may_capture_at_s() - deadline.clock.now()) <= 0:
                    break
                left_s = deadline.remaining_s
                if not self._state.wait(min(pause_s, left_s)) and left_s <= pause_s:
                    raise self._out_of_time()
            if later := self._later_than(look):
                return later
            if trouble := self._trouble:
                self._trouble = None
                raise trouble
            turn = self._begin_turn(deadline.clock)
        try:
            self._capture(turn, deadline)
        finally:
            self._end_turn(turn)
        with self._state:
            return self._later_than(look)

    @contextmanager
    def watching(self, clock: Clock = SYSTEM_CLOCK) -> Iterator[None]:
        """Capture in the background while the block runs."""
        with self._state:
            self._watchers += 1
            self._start_following(clock)
        try:
            yield
        finally:
            with self._state:
                self._watchers -= 1
                self._state.notify_all()

    def follow(self, seconds: float, clock: Clock = SYSTEM_CLOCK) -> None:
        """Capture in the background for so long from now."""
        with self._state:
            self._follow_until_s = clock.now() + seconds
            self._start_following(clock)

    def stop(self) -> None:
        """End the captures in the background. What was learnt is kept."""
        with self._state:
            self._follow_until_s, follower = -math.inf, self._follower
            self._state.notify_all()
        if follower:
            follower.join(_STOP_S)
        if self.video:
            self.video.close()

    def _is_fresh(self, look: Look, now_s: float) -> bool:
        age_s = now_s - look.latest_s
        if age_s < _JUST_NOW_S or not (self.video and look.stood):
            return age_s < _JUST_NOW_S
        return age_s < _JUST_NOW_STREAMED_S and self.video.is_silent_since(look.stood.earliest_s)

    def _start_following(self, clock: Clock) -> None:
        if self._follower is None:
            self._follower = threading.Thread(target=self._follow, args=(clock,), daemon=True)
            self._follower.start()

    def _follow(self, clock: Clock) -> None:
        with self._state:
            self._state.wait_for(lambda: not self._is_wanted(clock), _HEAD_START_S)
        while turn := self._await_turn(clock):
            trouble = None
            try:
                self._capture(turn, Deadline.after(self._timeout_s, clock))
            except DeviceAgentError as error:
                # The looks in hand still deserve their answers; the next reader gets this.
                trouble = error
            finally:
                self._end_turn(turn, trouble)

    def _await_turn(self, clock: Clock) -> _Turn | None:
        with self._state:
            self._state.wait_for(lambda: not self._turns or not self._is_wanted(clock))
            if not self._is_wanted(clock):
                self._follower = None
                return None
            return self._begin_turn(clock)

    def _may_capture_at_s(self) -> float:
        if not self._turns:
            return -math.inf
        if len(self._turns) > 1 or self.source.traits is not FRAMEBUFFER:
            return math.inf
        look = self.latest
        moving = look if look and not look.stillness.at_rest else None
        return second_capture_at_s(self._turns[0].began_s, self.inputs.last, moving)

    def _begin_turn(self, clock: Clock) -> _Turn:
        self._turns.append(_Turn(clock.now()))
        return self._turns[-1]

    def _is_wanted(self, clock: Clock) -> bool:
        return not self._trouble and (self._watchers > 0 or clock.now() < self._follow_until_s)

    def _capture(self, turn: _Turn, deadline: Deadline) -> None:
        if last := self.latest:
            deadline.sleep(last.at_s + _MIN_INTERVAL_S - deadline.clock.now())
            if deadline.expired:
                raise self._out_of_time()
        frame = self.source.grab(deadline)
        latest_s = deadline.clock.now()
        with self._state:
            if not self._state.wait_for(lambda: self._turns[0] is turn, deadline.remaining_s):
                raise self._out_of_time()
            last = self.latest
        self._maker = self._maker or self._begin(frame, deadline)
        look = self._maker.look_at(frame, latest_s, self._streamed_since_s(frame, latest_s))
        with self._state:
            self._looks.append(look)
            if not last or look.view is not last.view:
                self._drop_oldest()

    def _streamed_since_s(self, frame: Frame, latest_s: float) -> float | None:
        if self.video is None:
            return None
        self.video.check(frame, latest_s)
        return self.video.shown_since_s(frame)

    def _end_turn(self, turn: _Turn, trouble: DeviceAgentError | None = None) -> None:
        with self._state:
            self._turns.remove(turn)
            self._trouble = trouble
            self._state.notify_all()

    def _drop_oldest(self) -> None:
        sizes: dict[int, int] = {}
        for kept, look in enumerate(reversed(self._looks)):
            sizes |= {id(p): p.nbytes for p in (look.frame.pixels, look.view.pixels)}
            if kept and sum(sizes.values()) > _MOST_BYTES:
                self._looks = deque(list(self._looks)[-kept:], maxlen=_MOST_LOOKS)
                return

    def _later_than(self, look: Look | None) -> list[Look]:
        return [kept for kept in self._looks if not look or kept.number > look.number]

    def _out_of_time(self) -> DeviceError:
        message = f"{self.source.name}: the deadline passed while watching the screen"
        return DeviceError(message, cause=Cause.DEADLINE)
