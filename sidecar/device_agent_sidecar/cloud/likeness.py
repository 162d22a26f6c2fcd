"""Finds a cached verdict on a screen that differs only where it changes by itself."""

import json
from dataclasses import dataclass
from functools import cached_property

from device_agent_protos import fingerprint
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_sidecar.cloud.cache import CachedVerdict, VerdictCache, screen_key
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt

_Ignored = tuple[Box, ...]
# A clock is wider at 10:00 than at 9:59, and one claim may be asked of several screens.
_MOST_LAYOUTS = 8


@dataclass(frozen=True)
class CacheKeys:
    """The keys of one question about one screen.

    A verdict is stored under the digest of the screen without the regions that it ignores. So
    that it can be found again, each set of such regions is listed under the question's own key.
    """

    question: str
    prompt: ClaimPrompt

    @cached_property
    def exact(self) -> str:
        """The key for identical pixels."""
        return screen_key(self.question, self.prompt, ())

    def alike(self, cache: VerdictCache) -> list[str]:
        """Return the keys under which a verdict would hold for this screen too."""
        slack = fingerprint.LIVE_MARGIN
        # Where a spinner or a clock was, a message may stand now.
        room = [box.grown(slack, slack) for box in self.prompt.ignorable]
        return [
            screen_key(self.question, self.prompt, ignored)
            for ignored in (self._layouts(cache) if room else ())
            if all(any(box.intersection(free) == box for free in room) for box in ignored)
        ]

    def keep_for_alike(
        self, cache: VerdictCache, result: ClaimResult, entry: CachedVerdict
    ) -> None:
        """Store a verdict for alike screens, if it relied on nothing that changes by itself."""
        screen, ignored = self.prompt.request.screen, tuple(self.prompt.ignorable)
        changing = (*ignored, *map(Box.from_wire, (*screen.masked, *screen.live, *screen.clock)))
        marks = [Box.from_wire(box) for box in result.relied_on]
        if not marks or not ignored or fingerprint.clear_of(marks, changing) != changing:
            return
        cache.put(screen_key(self.question, self.prompt, ignored), entry)
        layouts = list(dict.fromkeys([ignored, *self._layouts(cache)]))[:_MOST_LAYOUTS]
        cache.put(self.question, CachedVerdict(json.dumps(layouts).encode(), entry.stored_unix_s))

    def _layouts(self, cache: VerdictCache) -> list[_Ignored]:
        listed = cache.get(self.question)
        layouts = json.loads(listed.result) if listed else []
        return [tuple(Box(*edges) for edges in ignored) for ignored in layouts]
