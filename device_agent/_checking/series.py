"""Claims about time (it blinks, it is steady), which are judged on a series of frames."""

from collections.abc import Sequence
from dataclasses import replace

from device_agent._checking.asker import Asker
from device_agent._checking.claim_tracker import VIDEO_ENDED, ClaimTracker
from device_agent._checking.feed import Feed
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.observation import Observation
from device_agent._frames.settle.settler import SettleState
from device_agent_protos.causes import Cause
from device_agent_protos.pictures import Pixels

# Two whole periods fit into three, wherever the first begins.
_PERIODS = 3
_MOST_DISTINCT_FRAMES = 48


def watch_series(
    trackers: Sequence[ClaimTracker], feed: Feed, asker: Asker, period_s: float
) -> None:
    """Record and judge series until each claim is decided, and replace its tracker's answer."""
    clock, options = asker.deadline.clock, asker.options
    wait_until_s = clock.now() + options.wait_s
    true_since_s: dict[ClaimTracker, float] = {}
    while trackers:
        began_s = clock.now()
        try:
            observation = _record(feed, began_s, _PERIODS * period_s)
            answers = asker.ask(observation, [tracker.claim for tracker in trackers], models=False)
        except UsageError:
            raise
        except DeviceAgentError as error:
            for tracker in trackers:
                tracker.finish(
                    tracker.final_answer().withdrawn(error.cause, str(error), error=True)
                )
            return
        still_open = []
        for tracker, answer in zip(trackers, answers, strict=True):
            if observation.frame.ended:
                answer, done = answer.withdrawn(Cause.UNSUPPORTED, VIDEO_ENDED), True
            elif answer.passed:
                done = clock.now() - true_since_s.setdefault(tracker, began_s) >= options.holds_s
            else:
                true_since_s.pop(tracker, None)
                done = clock.now() >= wait_until_s
            tracker.finish(answer)
            if not done:
                still_open.append(tracker)
        trackers = still_open


def _record(feed: Feed, began_s: float, seconds: float) -> Observation:
    while (look := feed.next()).at_s < began_s:
        pass
    first = look
    samples: list[tuple[float, Pixels]] = [(look.at_s, look.view.pixels)]
    while look.at_s - first.at_s < seconds:
        look = feed.next()
        if look.at_s - samples[-1][0] < seconds / _MOST_DISTINCT_FRAMES:
            continue
        # A blink has two looks, so the last two distinct frames are the ones worth comparing.
        recent = list({id(pixels): pixels for _, pixels in reversed(samples)}.values())[:2]
        changed = look.stillness.grid.changed
        same = (pixels for pixels in recent if not changed(pixels, look.view.pixels).any())
        samples.append((look.at_s, next(same, look.view.pixels)))
    return replace(
        feed.observation(look, hierarchy=False),
        series=tuple(s for s in samples if s[1].shape == look.view.pixels.shape),
        unsettled=look.stillness.state is SettleState.NEVER
        or any(pixels.shape != look.view.pixels.shape for _, pixels in samples),
    )
