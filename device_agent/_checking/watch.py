"""Judging claims on a live source: settle, ask, wait and hold."""

from collections.abc import Sequence
from functools import partial

from device_agent._checking.asker import Answer, Asker
from device_agent._checking.changes import Need
from device_agent._checking.claim_tracker import ClaimTracker, Timing
from device_agent._checking.feed import Feed, Look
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
        self._clock = asker.deadline.clock
        self._first_look: Look | None = None
        self._early: dict[str, Answer] = {}
        self._seen: Observation | None = None

    def run(self, claims: Sequence[str]) -> list[ClaimTracker]:
        """Follow the claims until each has a final answer. Only a UsageError escapes."""
        look = self._feed.next()
        options = self._asker.options
        timing = Timing(
            wait_until_s=look.at_s + options.wait_s, blink_watch_s=2 * self._settle.blink_period_s
        )
        trackers = [ClaimTracker(claim, options, timing) for claim in claims]
        try:
            self._start_early(look, claims)
            while still_open := [tracker for tracker in trackers if not tracker.done]:
                self._consider(self._feed.next(), still_open)
        except UsageError:
            raise
        except DeviceAgentError as error:
            self._cut_short(trackers, error)
        over_time = [t for t in trackers if t.answer and t.answer.result.needs_series]
        if over_time:
            watch_series(over_time, self._feed, self._asker, self._settle.blink_period_s)
        return trackers

    def _start_early(self, look: Look, claims: Sequence[str]) -> None:
        """Run the pre-check while the quiet period does; it counts only if the frame holds."""
        self._seen = self._feed.observation(look, hierarchy=False)
        self._seen = self._feed.observation(look)
        answers = self._feed.during(partial(self._asker.ask, self._seen, claims, models=False))
        self._first_look, self._early = look, dict(zip(claims, answers, strict=True))

    def _consider(self, look: Look, trackers: Sequence[ClaimTracker]) -> None:
        needs = {tracker: tracker.need(look) for tracker in trackers}
        for tracker in trackers:
            if needs[tracker] and (early := self._early_answer(tracker, look)):
                tracker.take(early, look, needs.pop(tracker), watched_from_s=look.stillness.since_s)
        for need in (Need.PRECHECK, Need.ALL_TIERS):
            if due := [tracker for tracker in needs if needs[tracker] is need]:
                self._judge(look, due, need)
        for tracker in trackers:
            tracker.advance(look)

    def _early_answer(self, tracker: ClaimTracker, look: Look) -> Answer | None:
        first, early = self._first_look, self._early[tracker.claim]
        held = (
            first is not None
            and tracker.answer is None
            and look.stillness.state is SettleState.SETTLED
            and look.stillness.since_s <= first.at_s
            and not look.differs_from(first).any()
        )
        return early if held and (early.decided or not self._asker.has_models) else None

    def _judge(self, look: Look, trackers: Sequence[ClaimTracker], need: Need) -> None:
        at_rest = look.stillness.at_rest
        observation = self._seen = self._feed.observation(look, hierarchy=at_rest)
        models = need is Need.ALL_TIERS and look.stillness.state is not SettleState.NEVER
        ask = partial(self._ask, observation, trackers, models=models)
        if self._must_keep_watching(trackers):
            answers, watched_from_s = self._feed.during(ask), look.at_s
        else:
            answers, watched_from_s = ask(), self._clock.now()
        for tracker, answer in zip(trackers, answers, strict=True):
            tracker.take(answer, look, need, watched_from_s=watched_from_s)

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

    def _must_keep_watching(self, trackers: Sequence[ClaimTracker]) -> bool:
        options = self._asker.options
        return bool(options.wait_s or options.holds_s) or any(
            tracker.answer or self._early[tracker.claim].result.rests_on_absence
            for tracker in trackers
        )

    def _cut_short(self, trackers: Sequence[ClaimTracker], error: DeviceAgentError) -> None:
        cause = Cause.DEADLINE if self._asker.deadline.expired else error.cause
        for tracker in trackers:
            if not tracker.done:
                request = self._asker.request(self._seen, [tracker.claim]) if self._seen else None
                tracker.cut_short(cause, str(error), Answer(ClaimResult(), self._seen, request))
