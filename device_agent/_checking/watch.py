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
    def __init__(self, feed: Feed, asker: Asker, settle: Settle) -> None:
        self._feed = feed
        self._asker = asker
        self._settle = settle
        self._clock = asker.deadline.clock
        self._first_look: Look | None = None
        self._early: dict[str, Answer] = {}
        self._seen: Observation | None = None

    def run(self, claims: Sequence[str]) -> list[ClaimTracker]:
        """Each vigil comes back with an answer. Only a UsageError escapes."""
        look = self._feed.next()
        options = self._asker.options
        timing = Timing(
            wait_until_s=look.at_s + options.wait_s, blink_watch_s=2 * self._settle.blink_period_s
        )
        vigils = [ClaimTracker(claim, options, timing) for claim in claims]
        try:
            self._start_early(look, claims)
            while still_open := [vigil for vigil in vigils if not vigil.done]:
                self._consider(self._feed.next(), still_open)
        except UsageError:
            raise
        except DeviceAgentError as error:
            self._cut_short(vigils, error)
        over_time = [v for v in vigils if v.answer and v.answer.result.needs_series]
        if over_time:
            watch_series(over_time, self._feed, self._asker, self._settle.blink_period_s)
        return vigils

    def _start_early(self, look: Look, claims: Sequence[str]) -> None:
        """Run the pre-check while the quiet period does; it counts only if the frame holds."""
        self._seen = self._feed.observation(look, hierarchy=False)
        self._seen = self._feed.observation(look)
        answers = self._feed.during(partial(self._asker.ask, self._seen, claims, models=False))
        self._first_look, self._early = look, dict(zip(claims, answers, strict=True))

    def _consider(self, look: Look, vigils: Sequence[ClaimTracker]) -> None:
        needs = {vigil: vigil.need(look) for vigil in vigils}
        for vigil in vigils:
            if needs[vigil] and (early := self._early_answer(vigil, look)):
                vigil.take(early, look, needs.pop(vigil), watched_from_s=look.stillness.since_s)
        for need in (Need.PRECHECK, Need.ALL_TIERS):
            if due := [vigil for vigil in needs if needs[vigil] is need]:
                self._judge(look, due, need)
        for vigil in vigils:
            vigil.advance(look)

    def _early_answer(self, vigil: ClaimTracker, look: Look) -> Answer | None:
        first, early = self._first_look, self._early[vigil.claim]
        held = (
            first is not None
            and vigil.answer is None
            and look.stillness.state is SettleState.SETTLED
            and look.stillness.since_s <= first.at_s
            and not look.differs_from(first).any()
        )
        return early if held and (early.decided or not self._asker.has_models) else None

    def _judge(self, look: Look, vigils: Sequence[ClaimTracker], need: Need) -> None:
        at_rest = look.stillness.at_rest
        observation = self._seen = self._feed.observation(look, hierarchy=at_rest)
        models = need is Need.ALL_TIERS and look.stillness.state is not SettleState.NEVER
        ask = partial(self._ask, observation, vigils, models=models)
        if self._must_keep_watching(vigils):
            answers, watched_from_s = self._feed.during(ask), look.at_s
        else:
            answers, watched_from_s = ask(), self._clock.now()
        for vigil, answer in zip(vigils, answers, strict=True):
            vigil.take(answer, look, need, watched_from_s=watched_from_s)

    def _ask(
        self, observation: Observation, vigils: Sequence[ClaimTracker], *, models: bool
    ) -> list[Answer]:
        answers = self._asker.ask(observation, [vigil.claim for vigil in vigils], models=models)
        return [
            self._confirmed(vigil, answer, observation)
            if vigil.wants_confirmation(answer)
            else answer
            for vigil, answer in zip(vigils, answers, strict=True)
        ]

    def _confirmed(self, vigil: ClaimTracker, answer: Answer, observation: Observation) -> Answer:
        """A model that failed the claim a moment ago must pass it twice."""
        vigil.attempts += answer.result.attempts
        (vote,) = self._asker.ask(observation, [vigil.claim], models=True, fresh=True)
        if vote.failed:
            reason = f"a confirming vote did not repeat the pass: {vote.result.reason}"
            return vote.withdrawn(Cause.SPLIT_VOTE, reason)
        return vote

    def _must_keep_watching(self, vigils: Sequence[ClaimTracker]) -> bool:
        options = self._asker.options
        return bool(options.wait_s or options.holds_s) or any(
            vigil.answer or self._early[vigil.claim].result.rests_on_absence for vigil in vigils
        )

    def _cut_short(self, vigils: Sequence[ClaimTracker], error: DeviceAgentError) -> None:
        cause = Cause.DEADLINE if self._asker.deadline.expired else error.cause
        for vigil in vigils:
            if not vigil.done:
                request = self._asker.request(self._seen, [vigil.claim]) if self._seen else None
                vigil.cut_short(cause, str(error), Answer(ClaimResult(), self._seen, request))
