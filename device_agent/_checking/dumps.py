"""Pairs a display's looks with the hierarchy of the same moment, and reads none twice."""

import math
from dataclasses import dataclass, replace

from device_agent._checking.look import Look
from device_agent._checking.timeline import Timeline
from device_agent._core.source import Hierarchy
from device_agent_protos.clock import Deadline

# A hierarchy can change while the pixels do not, so a later step reuses one only for this long.
_REUSE_S = 5.0
# How long a video stream must have stayed silent after a dump, to vouch for it.
_STREAM_LAG_S = 0.1


@dataclass(frozen=True, eq=False)
class _Dump:
    hierarchy: Hierarchy | None
    look: Look
    """The newest look when the dump began."""
    began_s: float
    ended_s: float

    def is_vouched_for(self, look: Look) -> bool:
        """Whether a video stream showed the look's picture for all of the dump."""
        since_s, until_s = look.stood or (math.inf, math.inf)
        is_covered = since_s <= self.began_s and self.ended_s + _STREAM_LAG_S <= until_s
        return is_covered and self.look.before_effect == look.before_effect


class Dumps:
    """Keeps the latest hierarchy for as long as the screen stands still."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._dump: _Dump | None = None
        self._is_confirmed = False

    def begin_step(self, look: Look) -> None:
        """Drop the hierarchy, unless this look has the very same pixels and no input came since."""
        dump = self._dump
        if dump and (
            dump.look.view is not look.view
            or look.frame.protected
            or look.at_s - dump.ended_s > _REUSE_S
            or self._timeline.inputs.since(dump.look.at_s)
        ):
            self._dump = None

    def likely(self, look: Look, deadline: Deadline) -> Hierarchy | None:
        """The look's hierarchy if the screen then holds still. It waits for no further frame."""
        if self._dump and self._dump.is_vouched_for(look):
            self._dump, self._is_confirmed = replace(self._dump, look=look), True
        if self._dump is None or not _same_screen(self._dump.look, look):
            newest = self._timeline.latest or look
            if not _same_screen(newest, look):
                return None
            began_s = deadline.clock.now()
            with self._timeline.watching(deadline.clock):
                found = self._timeline.source.hierarchy(deadline)
            self._dump = _Dump(found, newest, began_s, deadline.clock.now())
            self._is_confirmed = False
        return self._dump.hierarchy

    def certain(self, look: Look, deadline: Deadline) -> Hierarchy | None:
        """The look's hierarchy. None rather than that of another moment."""
        found, dump = self.likely(look, deadline), self._dump
        if found is None or dump is None or self._is_confirmed:
            return found
        later = dump.look
        while later.at_s < dump.ended_s and not dump.is_vouched_for(later):
            looks = self._timeline.after(later, deadline)
            later = next((one for one in looks if one.at_s >= dump.ended_s), looks[-1])
        self._is_confirmed = later.stillness.since_s <= dump.look.at_s
        return found if self._is_confirmed else None


def _same_screen(one: Look, other: Look) -> bool:
    """Whether nothing but live regions changed between the two, and no effect is due on one."""
    earlier, later = sorted((one, other), key=lambda look: look.number)
    return later.stillness.since_s <= earlier.at_s and earlier.before_effect == later.before_effect
