"""Judges claims about time (it blinks, it is steady) on a series of frames."""

import random
from collections.abc import Sequence
from dataclasses import replace

from device_agent._checking.asker import Answer, Asker
from device_agent._checking.claim_tracker import VIDEO_ENDED, ClaimTracker
from device_agent._checking.feed import Feed
from device_agent._checking.look import Look
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.observation import Observation
from device_agent._frames.settle.settler import SettleState
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Clock

# Two whole periods fit into three, wherever the first begins.
_PERIODS = 3
# A rate may need a longer series, so the length doubles up to this many periods.
_MOST_PERIODS = 12
_SAMPLES_PER_PERIOD = 16
_MOST_DISTINCT_FRAMES = 96

_Sample = tuple[float, Look]


def watch_series(
    trackers: Sequence[ClaimTracker], feed: Feed, asker: Asker, period_s: float
) -> None:
    """Record and judge series until each claim is decided, and replace its tracker's answer."""
    clock, options = asker.deadline.clock, asker.options
    wait_until_s = clock.now() + options.wait_s
    periods = _PERIODS
    # Only recorded time counts toward a hold: nothing is captured while a series is judged.
    held_s: dict[ClaimTracker, float] = {}
    while trackers:
        try:
            observation, *others = _record(feed, clock, periods, period_s)
            answers = _judge(asker, [tracker.claim for tracker in trackers], observation, others)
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
                held_s[tracker] = held_s.get(tracker, 0.0) + periods * period_s
                done = held_s[tracker] >= options.holds_s
            elif answer.result.needs_series:
                done = periods == _MOST_PERIODS
            else:
                held_s.pop(tracker, None)
                done = clock.now() >= wait_until_s
            tracker.finish(answer)
            if not done:
                still_open.append(tracker)
        trackers = still_open
        if any(answer.result.needs_series for answer in answers):
            periods = min(2 * periods, _MOST_PERIODS)


def _judge(
    asker: Asker, claims: Sequence[str], last: Observation, others: Sequence[Observation]
) -> list[Answer]:
    """Judge the last frame. A pass that rests on an absence must pass on the other frames too.

    The sidecar uses the series only for blinking, and judges the rest of a claim on one frame.
    """
    answers = dict(zip(claims, asker.ask(last, claims, models=False), strict=True))
    watched = [claim for claim, answer in answers.items() if answer.result.rests_on_absence]
    for other in others:
        if watched := [claim for claim in watched if answers[claim].passed]:
            answers.update(zip(watched, asker.ask(other, watched, models=False), strict=True))
    return [answers[claim] for claim in claims]


def _record(feed: Feed, clock: Clock, periods: int, period_s: float) -> list[Observation]:
    """Record a series, and return it with each of its distinct frames, the last one first."""
    samples, last = _sample(feed, clock, periods, period_s)
    views = {look: feed.view(look) for look in _distinct(samples)}
    series = tuple(
        (at_s, views[look].pixels)
        for at_s, look in samples
        if look.view.pixels.shape == last.view.pixels.shape
    )
    unsettled = last.stillness.state is SettleState.NEVER or len(series) < len(samples)
    others = [look for look in _distinct(samples) if look.differs_from(last).any()]
    return [
        replace(feed.observation(look, hierarchy=False), series=series, unsettled=unsettled)
        for look in (last, *others)
    ]


def _sample(feed: Feed, clock: Clock, periods: int, period_s: float) -> tuple[list[_Sample], Look]:
    """Take samples for so many periods, and also return the last look. Equal frames share one."""
    began_s = clock.now()
    feed.timeline.follow(0, clock)  # So that the pauses below set the times of the captures.
    while (look := feed.next()).at_s < began_s:
        pass
    first = look
    samples = [(look.at_s, look)]
    while look.at_s - first.at_s < periods * period_s:
        if len(_distinct(samples)) == _MOST_DISTINCT_FRAMES:
            break
        if periods > _PERIODS:
            # On evenly spaced frames, a fast blink can pass for a slow one.
            clock.sleep(random.uniform(0, look.span.seconds / 2))
        look = feed.next()
        if look.at_s - samples[-1][0] < period_s / _SAMPLES_PER_PERIOD:
            continue
        # A blink has two looks, so the last two distinct frames are the ones worth comparing.
        same = (known for known in _distinct(samples)[:2] if not look.differs_from(known).any())
        samples.append((look.at_s, next(same, look)))
    return samples, look


def _distinct(samples: Sequence[_Sample]) -> list[Look]:
    """The different looks among the samples, latest first."""
    return list(dict.fromkeys(look for _, look in reversed(samples)))
