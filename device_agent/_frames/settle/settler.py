"""Fed frame after frame, says whether the screen has come to rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from device_agent._frames.settle.cursor import is_cursor
from device_agent._frames.settle.liveness import Liveness
from device_agent._frames.settle.tiles import Grid, Tiles, groups, grown, is_small
from device_agent._profiles import Settle
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Longer than the pause of a clock that shows seconds.
_LIVE_MEMORY_S = 2.5
# The longer an animation, the slower its last pixels arrive, so the quiet period grows with it.
_PATIENCE_PER_S = 0.7
_MOST_PATIENCE = 1.5


class SettleState(StrEnum):
    MOVING = "moving"
    SETTLED = "settled"
    LIVE = "settled apart from live regions"
    NEVER = "never settled"


@dataclass(frozen=True, eq=False, kw_only=True)
class Stillness:
    state: SettleState
    grid: Grid
    since_s: float
    """When the first frame like this one was captured, live regions and cursors apart."""
    rests_at_s: float
    """From when a frame like this one counts as at rest."""
    changed: Tiles
    """Since the frame before."""
    live: Tiles
    """Learnt, or masked by the profile."""
    blinking: Tiles
    """Regions that have lately gone back and forth between two looks."""
    restless: Tiles
    """Changed more than once in the last few seconds, whether known to be live or not."""

    @property
    def at_rest(self) -> bool:
        return self.state in (SettleState.SETTLED, SettleState.LIVE)


class Settler:
    """Takes a source's frames in order, and says whether the screen is at rest."""

    def __init__(self, settings: Settle) -> None:
        self._settings = settings
        self._tracker: _Tracker | None = None
        self._moving_since_s: float | None = None

    def resume(self, paused_s: float) -> None:
        """Go on after an input, or after so long without frames. Live regions are kept.

        What changes next has a cause of its own, so it is no sequel to the motion before.
        """
        self._moving_since_s = None
        if self._tracker:
            self._tracker.resume(paused_s)

    def feed(
        self,
        pixels: Pixels,
        at_s: float,
        masks: Sequence[Box] = (),
        *,
        shown_s: float | None = None,
    ) -> Stillness:
        """`shown_s` is since when another witness has seen this very picture."""
        rotated = self._tracker is not None and not self._tracker.fits(pixels)
        if self._tracker is None or rotated:
            self._tracker = _Tracker(pixels, at_s, self._settings)
        tracker = self._tracker
        masked = tracker.grid.covering(masks)
        changed = tracker.update(pixels, at_s)
        live = tracker.live(at_s) | masked
        since_s = tracker.still_since_s(live)
        if shown_s is not None:
            tracker.backdate(shown_s)
        rests_at_s = self._rests_at_s(at_s, tracker.still_since_s(live))
        is_quiet = at_s >= rests_at_s
        return Stillness(
            state=self._state(at_s, is_quiet=is_quiet, has_live=tracker.changed_lately(live, at_s)),
            grid=tracker.grid,
            since_s=since_s,
            rests_at_s=rests_at_s,
            changed=changed | rotated,
            live=live,
            blinking=tracker.blinking(at_s),
            restless=tracker.restless(at_s),
        )

    def _rests_at_s(self, at_s: float, since_s: float) -> float:
        if self._moving_since_s is None:
            self._moving_since_s = at_s
        moved_for_s = max(0.0, since_s - self._moving_since_s)
        patience = 1 + min(_MOST_PATIENCE, _PATIENCE_PER_S * moved_for_s)
        return since_s + self._settings.quiet_s * patience

    def _state(self, at_s: float, *, is_quiet: bool, has_live: bool) -> SettleState:
        assert self._moving_since_s is not None
        if is_quiet:
            self._moving_since_s = None
            return SettleState.LIVE if has_live else SettleState.SETTLED
        return (
            SettleState.NEVER
            if at_s - self._moving_since_s >= self._settings.max_s
            else SettleState.MOVING
        )


class _Tracker:
    """The history of each tile, for frames of one size."""

    def __init__(self, pixels: Pixels, at_s: float, settings: Settle) -> None:
        height, width = pixels.shape[:2]
        self.grid = Grid(width, height, settings.pixel_threshold, settings.min_changed_pixels)
        self._started_s = at_s
        # Each tile as it was at its last change, so that a slow fade adds up to one.
        self._anchor = pixels.copy()
        self._anchor_before: Pixels | None = None
        self._liveness = Liveness()
        self._changed_s = np.full(self.grid.none().shape, -np.inf)
        # The same, but for a cursor, and as early as a witness knows it.
        self._moved_s = self._changed_s.copy()
        self._live_s = self._changed_s.copy()
        self._blinked_s = self._changed_s.copy()

    def fits(self, pixels: Pixels) -> bool:
        return pixels.shape == self._anchor.shape

    def resume(self, paused_s: float) -> None:
        self._liveness, self._anchor_before = Liveness(), None
        self._live_s += paused_s

    def backdate(self, since_s: float) -> None:
        np.minimum(self._moved_s, since_s, out=self._moved_s)

    def update(self, pixels: Pixels, at_s: float) -> Tiles:
        changed = self.grid.changed(self._anchor, pixels)
        self._liveness.add(at_s, changed, pixels, known=self.live(at_s))
        if not changed.any():
            return changed
        self._changed_s[changed] = at_s
        if not self._is_cursor(pixels, changed):
            self._moved_s[changed] = at_s
        known = changed & (at_s - self._live_s <= _LIVE_MEMORY_S)
        self._live_s[known] = at_s
        if (unexplained := changed & ~known).any():
            learnt = self._liveness.learn(unexplained)
            self._live_s[learnt] = at_s
            self._forget_live_beside(unexplained & ~learnt, at_s)
        self._note_blinks(pixels, changed, at_s)
        self.grid.copy(pixels, self._anchor, changed)
        return changed

    def live(self, at_s: float) -> Tiles:
        return np.asarray(at_s - self._live_s <= _LIVE_MEMORY_S)

    def blinking(self, at_s: float) -> Tiles:
        return np.asarray(at_s - self._blinked_s <= _LIVE_MEMORY_S)

    def restless(self, at_s: float) -> Tiles:
        return grown((self._liveness.change_counts() > 1) | self.live(at_s))

    def changed_lately(self, tiles: Tiles, at_s: float) -> bool:
        return bool((at_s - self._changed_s[tiles] <= _LIVE_MEMORY_S).any())

    def still_since_s(self, live: Tiles) -> float:
        return float(self._moved_s[~live].max(initial=self._started_s))

    def _is_cursor(self, pixels: Pixels, changed: Tiles) -> bool:
        return is_small(changed) and is_cursor(
            self._anchor, pixels, changed, self.grid.pixel_threshold
        )

    def _forget_live_beside(self, changed: Tiles, at_s: float) -> None:
        """A large change may have replaced the live regions that it touches."""
        if is_small(changed):
            return
        for region in groups(self.live(at_s)):
            if (grown(region) & changed).any():
                self._live_s[region] = -np.inf

    def _note_blinks(self, pixels: Pixels, changed: Tiles, at_s: float) -> None:
        if self._anchor_before is None:
            self._anchor_before = self._anchor.copy()
            return
        unlike_before = self.grid.changed(self._anchor_before, pixels)
        for region in groups(changed):
            if not (region & unlike_before).any():
                self._blinked_s[region] = at_s
        self.grid.copy(self._anchor, self._anchor_before, changed)
