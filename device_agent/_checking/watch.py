"""Judging claims on a live source: settle, ask, wait and hold."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from device_agent._checking.asker import Answer, Asker, Outcome
from device_agent._checking.changes import Need
from device_agent._checking.claim_tracker import ClaimTracker, Timing
from device_agent._checking.feed import Feed, may_hold
from device_agent._checking.inputs import Input
from device_agent._checking.look import Look
from device_agent._checking.over_time.timer import Timer
from device_agent._checking.series import watch_series
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.observation import Observation
from device_agent._frames.settle.settler import SettleState
from device_agent._profiles import Settle
from device_agent_protos.causes import Cause
from device_agent_protos.v1.judge_pb2 import ClaimResult


class Watch:
    """Feeds the looks of a live source to one tracker for each claim."""

    def __init__(self, feed: Feed, asker: Asker, settle: Settle) -> None:
        self._feed = feed
        self._asker = asker
        self._settle = settle
        self._early_look: Look | None = None
        self._early: dict[str, Answer] = {}
        self._timers: dict[ClaimTracker, Timer] = {}
        self._seen: Observation | None = None

    def run(self, claims: Sequence[str]) -> list[Outcome]:
        """Follow the claims until each has a final answer. Only a UsageError escapes."""
        options, origin = self._asker.options, self._origin()
        timing = Timing(
            wait_until_s=origin.delivered_s + (options.within_s or 0.0) + options.wait_s,
            blink_watch_s=2 * self._settle.blink_period_s,
            has_models=self._asker.has_models,
        )
        trackers = [ClaimTracker(claim, options, timing) for claim in claims]
        if options.within_s or options.wait_s:
            self._timers = {tracker: self._timer(tracker, origin) for tracker in trackers}
        self._follow(trackers, origin)
        with suppress(DeviceAgentError):  # The gap then stays a gap.
            while any(timer.awaits_the_stream() for timer in self._timers.values()):
                self._feed.next()
        blinking = [t for t in trackers if t.answer and t.answer.result.needs_series]
        if blinking and not options.within_s:
            watch_series(blinking, self._feed, self._asker, self._settle.blink_period_s)
        return [
            Outcome(self._timers.get(tracker, tracker).final_answer(), tuple(tracker.earlier))
            for tracker in trackers
        ]

    def _origin(self) -> Input:
        """What time is counted from. For `within`, the feed goes back to just before it."""
        if self._asker.options.within_s and (last := self._feed.timeline.inputs.last):
            self._feed.go_back_to(last.sent_s)
            return last
        at_s = self._feed.first.at_s
        return Input(what="the start of the step", sent_s=at_s, delivered_s=at_s)

    def _timer(self, tracker: ClaimTracker, origin: Input) -> Timer:
        def precheck(look: Look) -> Answer:
            observation = self._feed.observation(look, hierarchy=False)
            ask = partial(self._asker.ask, observation, [tracker.claim], models=False)
            return self._feed.during(ask)[0]

        options = self._asker.options
        return Timer(
            tracker,
            precheck,
            origin=origin,
            options=options,
            settle=self._settle,
            timeline=self._feed.timeline,
        )

    def _follow(self, trackers: Sequence[ClaimTracker], origin: Input) -> None:
        try:
            while still_open := [tracker for tracker in trackers if not tracker.done]:
                look = self._feed.next()
                self._tell_timers(self._feed.skipped, still_open)
                if look.at_s >= origin.delivered_s:
                    self._consider(look, still_open)
                self._tell_timers([look], still_open)
                for tracker in still_open:
                    self._advance(tracker, look)
        except UsageError:
            raise
        except DeviceAgentError as error:
            self._cut_short(trackers, error)

    def _tell_timers(self, looks: Sequence[Look], trackers: Sequence[ClaimTracker]) -> None:
        for look, tracker in product(looks, trackers if self._timers else ()):
            self._timers[tracker].add(look)

    def _advance(self, tracker: ClaimTracker, look: Look) -> None:
        tracker.advance(look)
        if timer := self._timers.get(tracker):
            timer.advance()

    def _start_early(self, look: Look, claims: Sequence[str]) -> None:
        """Run the pre-check while the quiet period does; it counts only if the frame holds."""
        earlier = self._early_look
        if not self._feed.is_newest(look) or (earlier and look.stillness.since_s <= earlier.at_s):
            return
        self._seen = self._seen or self._feed.observation(look, hierarchy=False)
        self._feed.read_hierarchy_early(look)
        if may_hold(look):
            self._seen = self._feed.observation(look, sure=False)
            answers = self._feed.during(partial(self._asker.ask, self._seen, claims, models=False))
            self._early_look, self._early = look, dict(zip(claims, answers, strict=True))

    def _consider(self, look: Look, trackers: Sequence[ClaimTracker]) -> None:
        unjudged = [tracker.claim for tracker in trackers if tracker.answer is None]
        if unjudged and look.stillness.state is SettleState.MOVING:
            self._start_early(look, unjudged)
        needs = {tracker: tracker.need(look) for tracker in trackers}
        for tracker in trackers:
            if needs[tracker] and (early := self._early_answer(tracker, look)):
                tracker.take(early, look, needs.pop(tracker))
        for need in (Need.PRECHECK, Need.ALL_TIERS):
            if due := [tracker for tracker in needs if needs[tracker] is need]:
                self._judge(look, due, need)

    def _early_answer(self, tracker: ClaimTracker, look: Look) -> Answer | None:
        first, early = self._early_look, self._early.get(tracker.claim)
        if first is None or early is None or tracker.answer is not None:
            return None
        held = (
            look.stillness.state is SettleState.SETTLED
            and look.stillness.since_s <= first.at_s
            and not look.differs_from(first).any()
            and (early.decided or not self._asker.has_models)
        )
        return early if held and self._has_its_hierarchy(early, look) else None

    def _has_its_hierarchy(self, early: Answer, look: Look) -> bool:
        used = early.observation and early.observation.hierarchy
        return not used or self._feed.observation(look).hierarchy == used

    def _judge(self, look: Look, trackers: Sequence[ClaimTracker], need: Need) -> None:
        at_rest = look.stillness.at_rest
        self._seen = self._seen or self._feed.observation(look, hierarchy=False)
        observation = self._seen = self._feed.observation(look, hierarchy=at_rest)
        models = need is Need.ALL_TIERS and look.stillness.state is not SettleState.NEVER
        answers = self._feed.during(partial(self._ask, observation, trackers, models=models))
        for tracker, answer in zip(trackers, answers, strict=True):
            tracker.take(answer, look, need)

    def _ask(
        self, observation: Observation, trackers: Sequence[ClaimTracker], *, models: bool
    ) -> list[Answer]:
        answers = self._asker.ask(
            observation, [tracker.claim for tracker in trackers], models=models
        )
        return [
            self._confirmed(tracker, answer, observation)
            if tracker.wants_confirmation(answer)
            else answer
            for tracker, answer in zip(trackers, answers, strict=True)
        ]

    def _confirmed(self, tracker: ClaimTracker, answer: Answer, observation: Observation) -> Answer:
        """A model that failed the claim a moment ago must pass it twice."""
        tracker.attempts += answer.result.attempts
        (vote,) = self._asker.ask(observation, [tracker.claim], models=True, fresh=True)
        if vote.failed:
            reason = f"a confirming vote did not repeat the pass: {vote.result.reason}"
            return vote.withdrawn(Cause.SPLIT_VOTE, reason)
        return vote

    def _cut_short(self, trackers: Sequence[ClaimTracker], error: DeviceAgentError) -> None:
        cause = Cause.DEADLINE if self._asker.deadline.expired else error.cause
        for tracker in trackers:
            if not tracker.done:
                request = self._asker.request(self._seen, [tracker.claim]) if self._seen else None
                tracker.cut_short(cause, str(error), Answer(ClaimResult(), self._seen, request))
